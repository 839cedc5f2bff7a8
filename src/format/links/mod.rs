//! `links`, the pipe format for mazes: a row a line, a number from 0 to 15 a cell.
//!
//! It is read a row at a time, so memory does not grow with the height.

mod diagnostics;
mod first_lines;
mod gaps;
pub(crate) mod hints;
mod row;
pub(super) mod shaped;
mod write;

pub(super) use write::{spell_row, write};

use self::row::Row;
use self::shaped::ShapeLine;
use super::found::{Found, Next};
use super::heading::Heading;
use super::slips::border::Openings;
use super::slips::widths::Widths;
use crate::input::lines::{is_word, tokens_of};
use crate::input::scanner::{Event, Scanner};
use crate::input::{Input, Numbering, Position, ReadError};
use crate::maze::notes::Note;
use crate::maze::{Direction, Links, Maze, Notes, Size, validate};
use crate::support::limits;

/// How many cells are kept as written, to try other numberings on.
const SAMPLE_CELLS: usize = 1 << 16;

/// What is known of the maze that is being read.
#[derive(Debug, Default)]
struct Grid {
    heading: Heading,
    /// The rows are those of a shaped maze, and none has been read.
    shape: Option<ShapeLine>,
    declared: Option<(Size, Position)>,
    widths: Widths,
    width: usize,
    height: usize,
    /// All but those of the last row, which is not known until the end.
    openings: Openings,
    first_line: usize,
    has_bad_tokens: bool,
    has_large_values: bool,
    /// Some of those are not what a weave would have.
    has_strange_values: bool,
    is_double_spaced: bool,
    /// The first row is read, but not yet handed out.
    is_waiting: bool,
}

#[derive(Debug, Default)]
pub(super) struct LinksReader {
    numbering: Numbering,
    grid: Grid,
    above: Row,
    row: Row,
    sample: Vec<Links>,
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

    /// Whether the maze that was begun must be read whole, since its rows may not be what they seem.
    pub fn needs_all_rows(&self) -> bool {
        // In wall bits, the first row is open to the outside but for a way in and a way out.
        let open = self.grid.openings.total();
        self.is_shaped() || open >= 2 && open >= self.grid.width
    }

    fn is_shaped(&self) -> bool {
        self.grid.shape.is_some()
    }

    /// Moves to the next maze and reads its notes. False at the end of the input.
    pub fn begin(&mut self, input: &mut Input<'_>) -> Result<bool, ReadError> {
        self.grid = Grid::default();
        self.row.links.clear();
        self.sample.clear();

        loop {
            if input.scanner.is_between_lines() && !self.read_heading(input)? {
                let heading = std::mem::take(&mut self.grid.heading);
                // A note, or a title such as `Maze 2`, heads a maze that is missing.
                let has_words = |title| tokens_of(title).filter(|own| is_word(own)).count() > 1;
                let is_remark =
                    heading.has_bare_title && heading.notes.title().is_some_and(has_words);
                let end =
                    if is_remark { heading.expect_remark(input) } else { heading.expect_nothing() };
                return end.map(|()| false);
            }
            let given = input.options.other_shape().map(|shape| ShapeLine {
                shape,
                levels: None,
                position: None,
            });
            self.grid.shape = self.grid.shape.or(given);
            if self.is_shaped() {
                return Ok(true);
            }
            if input.scanner.next(&mut input.source)? == Event::Row {
                self.accept_row(&mut input.scanner)?;
                self.grid.is_waiting = true;
                return Ok(true);
            }
        }
    }

    /// Moves to the next row. False once the whole maze has been found valid.
    pub fn advance_row(&mut self, input: &mut Input<'_>) -> Result<bool, ReadError> {
        while std::mem::take(&mut self.grid.is_waiting) || self.advance(input)? {
            if self.grid.heading.problems.count() == 0 {
                return Ok(true);
            }
            if !input.options.find_all_errors && self.grid.width * self.grid.height > SAMPLE_CELLS {
                return self.fail(false).map(|()| false);
            }
        }
        self.finish(input).map(|()| false)
    }

    /// The row that it has moved to.
    #[inline]
    pub fn row(&self) -> &[Links] {
        &self.row.links
    }

    /// The rest of the maze that was begun, turned the right way up.
    pub fn collect(&mut self, input: &mut Input<'_>) -> Result<Found, ReadError> {
        if let Some(line) = self.grid.shape.take() {
            return shaped::read(input, std::mem::take(&mut self.grid.heading), line)
                .map(Found::from);
        }
        let mut cells = Vec::new();
        let earlier = input.notices.len();
        while self.advance_row(input)? {
            let row = self.row();
            limits::reserve_row(&mut cells, row.len())?;
            cells.extend_from_slice(row);
        }
        let mut maze = Maze::from_cells(Size::new(self.grid.width, self.grid.height), cells);
        let is_said = input.options.numbering.is_some()
            || input.options.has_open_border
            || self.notes().contains(&Note::OpenBorder);
        if self.grid.openings.are_all_round(maze.size())
            && !is_said
            && !self.may_be_tiles()
            && let Some(inverse) = hints::as_wall_bits(&maze)
        {
            input.notices.truncate(earlier);
            maze = inverse;
        }
        if input.options.transpose {
            limits::check_size(maze.size().transposed())?;
            maze = maze.transposed();
        }
        if input.options.flip {
            maze = maze.flipped();
        }
        Ok(maze.with_notes(std::mem::take(&mut self.grid.heading.notes)).into())
    }

    /// Reads the maze's next row. False if it has no more.
    fn advance(&mut self, input: &mut Input<'_>) -> Result<bool, ReadError> {
        loop {
            match input.scanner.next(&mut input.source)? {
                Event::Row if self.is_at_next_title(input)? => return Ok(false),
                Event::Row => return self.accept_row(&mut input.scanner).map(|()| true),
                Event::Gap if self.continues_after_gap(input)? => {}
                Event::Gap | Event::End => return Ok(false),
            }
        }
    }

    fn accept_row(&mut self, scanner: &mut Scanner) -> Result<(), ReadError> {
        std::mem::swap(&mut self.above, &mut self.row);
        self.take_scanned_row(scanner);
        if self.grid.height == 0 {
            limits::check_row(self.row.links.len())?;
            self.grid.width = self.row.links.len();
        }
        if self.sample.len() < SAMPLE_CELLS {
            self.sample.extend_from_slice(&self.row.links);
        }
        if self.numbering != Numbering::default() {
            let table = self.numbering.table();
            self.row.links.iter_mut().for_each(|links| *links = table[links.index()]);
        }
        let row = &self.row.links;
        let openings = &mut self.grid.openings;
        openings.add(&row[..1], Direction::West);
        openings.add(&row[row.len() - 1..], Direction::East);
        if self.grid.height == 0 {
            openings.add(row, Direction::North);
            self.grid.first_line = self.row.position(0, self.numbering).line;
        }
        if self.check_width() && !validate::agrees(&self.above.links, &self.row.links) {
            self.report_one_sided_links();
        }
        self.grid.height += 1;
        Ok(())
    }

    fn take_scanned_row(&mut self, scanner: &mut Scanner) {
        let Self { row, grid, .. } = self;
        row.positions.clear();
        row.unknown.clear();
        if scanner.tokens.is_empty() {
            std::mem::swap(&mut row.links, &mut scanner.small);
            row.line = scanner.line;
            return;
        }
        row.links.clear();
        for (x, token) in scanner.tokens.iter().enumerate() {
            let links = token
                .value
                .as_ref()
                .ok()
                .and_then(|&value| Links::from_bits(value.try_into().ok()?));
            row.links.push(links.unwrap_or_default());
            row.positions.push(token.position);
            if links.is_none() {
                row.unknown.push(x);
                grid.report_bad_token(x, token);
            }
        }
    }
}

pub(super) fn read(input: &mut Input<'_>) -> Next {
    let mut reader = LinksReader::new(input.options.row_numbering());
    if !reader.begin(input)? {
        return Ok(None);
    }
    reader.collect(input).map(Some)
}
