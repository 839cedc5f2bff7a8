//! Reads the rows of a shaped maze, and finds the grid that they make.

use super::ShapeLine;
use super::validate::faults;
use crate::format::heading::Heading;
use crate::format::slips::border;
use crate::input::lines::{is_words, text_of};
use crate::input::scanner::{Event, Scanner, Token};
use crate::input::{Input, Numbering, Position, Problem, ReadError};
use crate::maze::{Cell, Grid, GridError, Links, Maze, Shape, Ways};
use crate::support::limits;

/// The numbers as they are written, and where.
#[derive(Default)]
struct Rows {
    numbers: Vec<Ways>,
    /// Of each number. It is 0 where it does not fit.
    columns: Vec<u16>,
    /// The cells and the line of each row.
    lengths: Vec<usize>,
    lines: Vec<usize>,
}

pub(in crate::format) fn read(
    input: &mut Input<'_>,
    mut heading: Heading,
    line: ShapeLine,
) -> Result<Maze, ReadError> {
    let mut rows = Rows::default();
    while !is_at_next_maze(input, &rows)? {
        match input.scanner.next(&mut input.source)? {
            Event::Row => rows.add(&input.scanner, &mut heading)?,
            Event::Gap => {}
            Event::End => break,
        }
    }
    check_options(input, line)?;
    if line.levels == Some(0) {
        let message = "expected the number of levels after @3d, such as @3d 4";
        return Err(Problem::at(line.position, message).into());
    }
    let hint = rows.hint();
    rows.into_maze(input, heading, line).map_err(|mut error| {
        if let ReadError::Malformed(problems) = &mut error {
            problems.set_hint(hint.map(Problem::new));
        }
        error
    })
}

/// Whether the next `@` line comes, or a title above one.
fn is_at_next_maze(input: &mut Input<'_>, rows: &Rows) -> Result<bool, ReadError> {
    if !input.scanner.is_between_lines() {
        return Ok(false);
    }
    let next = input.source.next_filled_line()?;
    if next.trim_ascii_start().first().is_none_or(u8::is_ascii_digit) {
        return Ok(false);
    }
    let next = text_of(next);
    Ok(ShapeLine::is_in(&next) || !rows.lengths.is_empty() && is_words(&next))
}

fn check_options(input: &Input<'_>, line: ShapeLine) -> Result<(), ReadError> {
    let options = &input.options;
    let shape = line.shape;
    let (message, advice) = match options.shape.filter(|&given| given != shape) {
        Some(given) => {
            (format!("the maze says that it is {shape}, not {given}"), "leave out --shape")
        }
        None if options.flip || options.transpose => (
            format!("a {shape} maze cannot be flipped or transposed"),
            "--flip and --transpose are for square mazes",
        ),
        None if options.numbering.is_some() && !shape.has_directions() => (
            format!("a {shape} maze has no north, east, south and west to number"),
            "leave out --bits",
        ),
        None => return Ok(()),
    };
    Err(ReadError::Refused(Problem::at(line.position, message).advising(advice)))
}

/// A numbering orders the four lowest bits. A side that a cell lacks is no wall and no passage.
fn decoded(grid: &Grid, written: &[Ways], numbering: Numbering) -> Vec<Ways> {
    if numbering == Numbering::default() {
        return written.to_vec();
    }
    let decode = |(cell, &number): (Cell, &Ways)| {
        let low = Ways::from(numbering.decode(number.links()));
        number & !Ways::from(Links::ALL)
            | if numbering.is_walls() { low & grid.ways(cell) } else { low }
    };
    grid.cells().zip(written).map(decode).collect()
}

impl Rows {
    /// A blank line parts square mazes, so people expect it to end a shaped one too.
    fn hint(&self) -> Option<String> {
        let mut gaps = self.lines.windows(2).filter(|pair| pair[1] > pair[0] + 1);
        let gap = gaps.next()?;
        if gaps.next().is_some() {
            return None;
        }
        Some(format!("if another maze begins at line {}, put --- above it", gap[1]))
    }

    fn into_maze(
        self,
        input: &mut Input<'_>,
        mut heading: Heading,
        line: ShapeLine,
    ) -> Result<Maze, ReadError> {
        if self.lengths.is_empty() {
            return Err(Problem::at(line.position, "there are no rows below this line").into());
        }
        std::mem::take(&mut heading.problems).into_result()?;
        let numbering = input.options.numbering.unwrap_or_default();
        let grid = self.grid(line, numbering)?;
        let numbers = decoded(&grid, &self.numbers, numbering);
        for (cell, message) in faults(&grid, &numbers, &self.numbers) {
            let column = self.columns[grid.index(cell)].max(1).into();
            heading.problems.add(|| {
                Problem::at(Position::new(self.lines[cell.y], column), message()).in_cell(cell)
            });
        }
        let notes = heading.finish(grid.clone())?;
        let maze = Maze::from_numbers(grid, numbers).with_notes(notes);
        input.notices.slip(border::doubt(&maze, self.lines[0], self.lines[self.lines.len() - 1]));
        Ok(maze)
    }

    fn add(&mut self, scanner: &Scanner, heading: &mut Heading) -> Result<(), ReadError> {
        let count =
            if scanner.tokens.is_empty() { scanner.small.len() } else { scanner.tokens.len() };
        limits::reserve_row(&mut self.numbers, count)?;
        if scanner.tokens.is_empty() {
            let mut column = 1;
            for &links in &scanner.small {
                self.push(links.into(), column);
                column += if links.bits() < 10 { 2 } else { 3 };
            }
        }
        for (x, Token { position, value }) in scanner.tokens.iter().enumerate() {
            let number = value.as_ref().ok().and_then(|&value| value.try_into().ok());
            self.push(Ways(number.unwrap_or(0)), position.column);
            if number.is_none() {
                let cell = Cell::new(x, self.lengths.len());
                let complaint = || {
                    value.as_ref().map_or_else(
                        |text| Token::complaint(text),
                        |value| format!("is {value}, which is no sum of its bits"),
                    )
                };
                heading.problems.add(|| {
                    Problem::at(*position, format!("cell {cell} {}", complaint())).in_cell(cell)
                });
            }
        }
        self.lengths.push(count);
        self.lines.push(scanner.tokens.first().map_or(scanner.line, |first| first.position.line));
        Ok(())
    }

    fn push(&mut self, number: Ways, column: usize) {
        self.numbers.push(number);
        self.columns.push(column.try_into().unwrap_or(0));
    }

    fn grid(&self, line: ShapeLine, numbering: Numbering) -> Result<Grid, ReadError> {
        let with_levels = |levels: usize| Grid::of_rows(line.shape, &self.lengths, levels);
        let blame = |error| match error {
            GridError::TooLarge(error) => ReadError::from(error),
            GridError::Misfit { row: Some(y), cause } => {
                Problem::at(Position::new(self.lines[y], 1), cause).into()
            }
            error => Problem::at(
                line.position.unwrap_or(Position::new(self.lines[0], 1)),
                error.to_string(),
            )
            .into(),
        };
        let grid = with_levels(line.levels.unwrap_or(1)).map_err(blame)?;
        if line.shape != Shape::Levels || line.levels.is_some() {
            return Ok(grid);
        }
        // As one level, every stair would pass for an opening.
        let is_valid = |grid: &Grid| {
            faults(grid, &decoded(grid, &self.numbers, numbering), &self.numbers).next().is_none()
        };
        let rows = self.lengths.len();
        let mut stacks = (2..=rows)
            .rev()
            .filter(|levels| rows.is_multiple_of(*levels))
            .filter_map(|levels| with_levels(levels).ok());
        let is_flat = self.numbers.iter().all(|number| number.bits() < 16);
        let message = "no number of levels makes these rows a valid maze; give it in a line above them, such as @3d 4";
        stacks
            .find(|stack| !is_flat && is_valid(stack))
            .or(is_flat.then_some(grid))
            .ok_or_else(|| Problem::at(line.position, message).into())
    }
}
