//! `links`, the pipe format for mazes: a row a line, a number from 0 to 15 a cell.
//!
//! It is read a row at a time, so memory does not grow with the height.

mod fast;
pub(super) mod first_lines;
mod gaps;
pub(crate) mod hints;
pub(super) mod scanner;

use std::io::{self, Write};

pub(crate) use fast::spell_row;

use self::gaps::Crossing;
use self::scanner::{Event, Scanner, Token};
use super::error::{Position, Problem, ReadError};
use super::heading::{Heading, is_empty, is_separator, split_note, write_notes};
use super::source::text_of;
use super::{Context, LOOKAHEAD, Numbering};
use crate::limits;
use crate::maze::{Cell, Direction, Links, Maze, Notes, Size, validate};

/// How many cells are kept as written, to try other numberings on.
const SAMPLE_CELLS: usize = 1 << 16;

/// One row, with what is needed to point at its cells.
#[derive(Debug, Default)]
struct Row {
    links: Vec<Links>,
    /// Each cell's place. Empty for a row that took the fast path, which is all on `line`.
    positions: Vec<Position>,
    line: usize,
    /// The columns, in order, of cells that could not be read.
    unknown: Vec<usize>,
}

impl Row {
    fn position(&self, x: usize, numbering: Numbering) -> Position {
        self.positions.get(x).copied().unwrap_or_else(|| {
            let widths = self.links[..x]
                .iter()
                .map(|&links| 2 + usize::from(numbering.encode(links).bits() > 9));
            Position::new(self.line, 1 + widths.sum::<usize>())
        })
    }
}

/// What is known of the maze that is being read.
#[derive(Debug, Default)]
struct Grid {
    heading: Heading,
    declared: Option<(Size, Position)>,
    width: usize,
    height: usize,
    has_wall_in_border: bool,
    has_bad_tokens: bool,
    has_large_values: bool,
    is_double_spaced: bool,
    /// The first row is read, but not yet handed out.
    is_waiting: bool,
}

#[derive(Debug, Default)]
pub(super) struct LinksReader {
    scanner: Scanner,
    numbering: Numbering,
    grid: Grid,
    above: Row,
    row: Row,
    sample: Vec<Links>,
    /// Blocks that start before this line are known not to be one double-spaced maze.
    single_spaced_until: usize,
}

impl LinksReader {
    pub fn new(numbering: Numbering) -> Self {
        Self { numbering, ..Self::default() }
    }

    pub fn notes(&self) -> &Notes {
        &self.grid.heading.notes
    }

    pub fn width(&self) -> usize {
        self.grid.width
    }

    /// Moves to the next maze and reads its notes. False at the end of the input.
    pub fn begin(&mut self, context: &mut Context<'_>) -> Result<bool, ReadError> {
        self.grid = Grid::default();
        self.row.links.clear();
        self.sample.clear();
        loop {
            if self.scanner.is_between_lines() && !self.read_heading(context)? {
                return std::mem::take(&mut self.grid.heading).expect_nothing().map(|()| false);
            }
            if self.scanner.next(&mut context.source)? == Event::Row {
                self.accept_row()?;
                self.grid.is_waiting = true;
                return Ok(true);
            }
        }
    }

    /// The next row, or `None` once the whole maze has been found valid.
    pub fn next_row(&mut self, context: &mut Context<'_>) -> Result<Option<&[Links]>, ReadError> {
        while std::mem::take(&mut self.grid.is_waiting) || self.advance(context)? {
            if self.grid.heading.problems.count() == 0 {
                return Ok(Some(&self.row.links));
            }
            if !context.options.find_all_errors && self.grid.width * self.grid.height > SAMPLE_CELLS
            {
                return self.fail(false).map(|()| None);
            }
        }
        self.finish(context).map(|()| None)
    }

    /// The rest of the maze that was begun, turned the right way up.
    pub fn collect(&mut self, context: &mut Context<'_>) -> Result<Maze, ReadError> {
        let mut cells = Vec::new();
        while let Some(row) = self.next_row(context)? {
            limits::reserve_row(&mut cells, row.len())?;
            cells.extend_from_slice(row);
        }
        let mut maze = Maze::from_cells(Size::new(self.grid.width, self.grid.height), cells);
        if context.options.transpose {
            limits::check_size(maze.size().transposed())?;
            maze = maze.transposed();
        }
        if context.options.flip {
            maze = maze.flipped();
        }
        Ok(maze.with_notes(std::mem::take(&mut self.grid.heading.notes)))
    }

    fn read_heading(&mut self, context: &mut Context<'_>) -> Result<bool, ReadError> {
        let source = &mut context.source;
        while self.grid.heading.read(source, first_lines::is_title)? {
            let Some(line) = source.piece()? else { break };
            if self.grid.declared.is_none()
                && line.bytes.len() < 80
                && scanner::width_of(line.bytes) <= 2
            {
                let (text, position) = (line.text().into_owned(), line.position);
                let has_gap = source.is_at_blank_line()?;
                let below = text_of(source.next_filled_line()?);
                if let Some(size) =
                    first_lines::declared_size(&text, &below, has_gap, self.numbering)
                {
                    limits::check_row(size.width)?;
                    self.grid.declared = Some((size, position));
                    continue;
                }
            }
            source.unread();
            return Ok(true);
        }
        Ok(false)
    }

    /// Reads the maze's next row. False if it has no more.
    fn advance(&mut self, context: &mut Context<'_>) -> Result<bool, ReadError> {
        loop {
            match self.scanner.next(&mut context.source)? {
                Event::Row if self.is_at_next_title(context)? => return Ok(false),
                Event::Row => return self.accept_row().map(|()| true),
                Event::Gap if self.continues_after_gap(context)? => {}
                Event::Gap | Event::End => return Ok(false),
            }
        }
    }

    /// Whether the line just scanned is words below a row that is closed at the bottom, but for
    /// an exit. If so it is put back.
    fn is_at_next_title(&mut self, context: &mut Context<'_>) -> Result<bool, ReadError> {
        let has_words = self.scanner.tokens.iter().any(|token| token.value.is_err());
        if !has_words
            || !self.scanner.is_between_lines()
            || self.row.links.iter().filter(|links| links.has(Direction::South)).count() > 1
        {
            return Ok(false);
        }
        let line = context.source.current().text().into_owned();
        let below = text_of(context.source.next_filled_line()?);
        // With passages running into it from both sides, the line is a row gone wrong.
        let is_title = !below.is_empty()
            && gaps::crossing(&self.row.links, &below, self.numbering) == Crossing::None
            && !line.contains([']', ')'])
            && first_lines::is_title(&line, &below);
        if is_title {
            context.source.unread();
        }
        Ok(is_title)
    }

    fn continues_after_gap(&mut self, context: &mut Context<'_>) -> Result<bool, ReadError> {
        let (below, position) = loop {
            let Some(line) = context.source.piece()? else { return Ok(false) };
            if !is_empty(&line.text()) {
                break (line.text().into_owned(), line.position);
            }
        };
        context.source.unread();
        if is_separator(&below) || split_note(&below).is_some() {
            return Ok(false);
        }
        if self.grid.height == 1 && position.line >= self.single_spaced_until {
            let ahead = context.source.peek(LOOKAHEAD)?;
            match gaps::is_double_spaced(ahead, ahead.len() < LOOKAHEAD, self.grid.width) {
                Ok(()) => self.grid.is_double_spaced = true,
                Err(lines) => self.single_spaced_until = position.line + lines,
            }
        }
        let crossing = gaps::crossing(&self.row.links, &below, self.numbering);
        let is_short = self.grid.declared.is_some_and(|(size, _)| self.grid.height < size.height);
        if crossing == Crossing::Whole || self.grid.is_double_spaced || is_short {
            return Ok(true);
        }
        if crossing == Crossing::Partial {
            let message = "links run into the blank line above from both sides and only partly agree, \
                so it is taken to part two mazes; write --- between mazes, or remove the line";
            context.warnings.push(Problem::at(position, message));
        }
        // Blocks of several rows rule out double spacing for the blocks after them too.
        if self.grid.height > 1 {
            self.single_spaced_until = self.single_spaced_until.max(position.line + 3);
        }
        Ok(false)
    }

    fn accept_row(&mut self) -> Result<(), ReadError> {
        std::mem::swap(&mut self.above, &mut self.row);
        self.take_scanned_row();
        if self.grid.height == 0 {
            limits::check_row(self.row.links.len())?;
            self.grid.width = self.row.links.len();
            self.grid.has_wall_in_border =
                !self.row.links.iter().all(|links| links.has(Direction::North));
        }
        if self.sample.len() < SAMPLE_CELLS {
            self.sample.extend_from_slice(&self.row.links);
        }
        if self.numbering != Numbering::default() {
            let table = self.numbering.table();
            self.row.links.iter_mut().for_each(|links| *links = table[links.index()]);
        }
        if let [first, .., last] | [first @ last] = self.row.links[..] {
            self.grid.has_wall_in_border |=
                !first.has(Direction::West) || !last.has(Direction::East);
        }
        if self.row.links.len() != self.grid.width {
            self.report_ragged_row();
        } else if !validate::agrees(&self.above.links, &self.row.links) {
            self.report_one_sided_links();
        }
        self.grid.height += 1;
        Ok(())
    }

    fn take_scanned_row(&mut self) {
        let Self { scanner, row, grid, .. } = self;
        row.positions.clear();
        row.unknown.clear();
        if scanner.tokens.is_empty() {
            std::mem::swap(&mut row.links, &mut scanner.small);
            row.line = scanner.line;
            return;
        }
        row.links.clear();
        for (x, Token { position, value }) in scanner.tokens.iter().enumerate() {
            let links =
                value.as_ref().ok().and_then(|&value| Links::from_bits(value.try_into().ok()?));
            row.links.push(links.unwrap_or_default());
            row.positions.push(*position);
            if links.is_none() {
                row.unknown.push(x);
                grid.has_bad_tokens |= value.is_err();
                grid.has_large_values |= value.is_ok();
                grid.heading.problems.add(|| {
                    let cell = Cell::new(x, grid.height);
                    let complaint = match value {
                        Ok(value) if *value < 0 => format!("is {value}, which is below 0"),
                        Ok(value) => format!("is {value}, which is over 15"),
                        Err(text) => Token::complaint(text),
                    };
                    let message = format!("cell {cell} {complaint}; a cell is a sum of north 1, east 2, south 4, west 8");
                    Problem::at(*position, message).in_cell(cell)
                });
            }
        }
    }

    fn report_ragged_row(&mut self) {
        let (width, found) = (self.grid.width, self.row.links.len());
        let cell = Cell::new(width.min(found), self.grid.height);
        let position = self.row.position(width.min(found - 1), self.numbering);
        self.grid.heading.problems.add(|| super::ragged_row(position, cell, found, width));
        self.grid.has_bad_tokens = true;
        // Its cells may be shifted, so comparing them with the next row would only add noise.
        self.row.links.clear();
    }

    fn report_one_sided_links(&mut self) {
        let Self { above, row, grid, numbering, .. } = self;
        let row_of = |cell: Cell| if cell.y == grid.height { &*row } else { &*above };
        let is_known = |cell: Cell| row_of(cell).unknown.binary_search(&cell.x).is_err();
        let value = |cell: Cell| numbering.encode(row_of(cell).links[cell.x]).bits();
        for link in validate::one_sided(&above.links, &row.links, grid.height) {
            if is_known(link.cell) && is_known(link.neighbour) {
                grid.heading.problems.add(|| {
                    let position = row_of(link.cell).position(link.cell.x, *numbering);
                    Problem::at(position, link.describe(value(link.cell), value(link.neighbour)))
                        .in_cell(link.cell)
                });
            }
        }
    }

    fn finish(&mut self, context: &mut Context<'_>) -> Result<(), ReadError> {
        let Grid { heading, width, height, declared, .. } = &mut self.grid;
        let size = Size::new(*width, *height);
        let has_grid_errors = heading.problems.count() > 0;
        if let Some((declared, position)) = declared.filter(|&(declared, _)| declared != size) {
            limits::check_size(declared)?;
            let message = format!(
                "this line cannot be the first row, and as WIDTH HEIGHT it says {declared}, but the grid below is {size}"
            );
            heading.problems.add(|| Problem::at(position, message));
        }
        heading.check_bounds(if context.options.transpose { size.transposed() } else { size });
        if has_grid_errors {
            return self.fail(size.area() <= self.sample.len());
        }
        std::mem::take(&mut heading.problems).into_result()?;
        let is_all_open = !self.grid.has_wall_in_border
            && self.row.links.iter().all(|links| links.has(Direction::South));
        if is_all_open {
            let flag = context.options.numbering.unwrap_or_default().inverted();
            let meaning = if flag.is_walls() { "a wall" } else { "a passage" };
            let message = format!(
                "the whole border is open; if a set bit means {meaning}, read it with --bits {flag}"
            );
            context.warnings.push(Problem::new(message));
        }
        Ok(())
    }

    fn fail(&mut self, is_whole: bool) -> Result<(), ReadError> {
        let Grid { heading, width, has_bad_tokens, has_large_values, .. } = &mut self.grid;
        let mut problems = std::mem::take(&mut heading.problems);
        let is_about_cells = problems.iter().any(|problem| problem.cell().is_some());
        if is_about_cells && !*has_bad_tokens {
            let renumbered =
                || hints::for_one_sided(&self.sample, *width, self.numbering, is_whole);
            let hint = if *has_large_values { None } else { renumbered() };
            problems.set_hint(
                hint.or_else(|| {
                    Some("if these numbers are tiles, read them with --from grid".into())
                }),
            );
        }
        problems.into_result()
    }
}

pub(super) fn write(out: &mut impl Write, maze: &Maze) -> io::Result<()> {
    write_notes(out, maze.notes())?;
    let mut text = Vec::new();
    maze.rows().try_for_each(|row| {
        text.clear();
        spell_row(row, &mut text);
        out.write_all(&text)
    })
}
