//! Says what is wrong with a grid of links, and what would mend it.

use super::{Grid, LinksReader, hints};
use crate::format::slips::border::falls_apart;
use crate::input::scanner::Token;
use crate::input::{Input, Problem, ReadError, Subject};
use crate::maze::notes::Note;
use crate::maze::{Cell, Direction, Maze, Size, validate};
use crate::support::limits;

impl Grid {
    pub(super) fn report_bad_token(&mut self, x: usize, Token { position, value }: &Token) {
        self.has_bad_tokens |= value.is_err();
        self.has_large_values |= value.is_ok();
        self.has_strange_values |= !matches!(value, Ok(19 | 21 | 22 | 25 | 26 | 28));
        self.heading.problems.add(|| {
            let cell = Cell::new(x, self.height);
            let complaint = match value {
                Ok(value) if *value < 0 => format!("is {value}, which is below 0"),
                Ok(value) => format!("is {value}, which is over 15"),
                Err(text) => Token::complaint(text),
            };
            let message = format!(
                "cell {cell} {complaint}; a cell is a sum of north 1, east 2, south 4, west 8"
            );
            Problem::at(*position, message).in_cell(cell)
        });
    }
}

impl LinksReader {
    /// Whether the row is as wide as the first.
    pub(super) fn check_width(&mut self) -> bool {
        let Self { row, grid, numbering, .. } = self;
        let found = row.links.len();
        let place = |x: usize| row.position(x.min(found - 1), *numbering);
        let fits = grid.widths.check(found, place, &mut grid.heading.problems);
        if !fits {
            grid.has_bad_tokens = true;
            // Its cells may be shifted, so comparing them with the next row would only add noise.
            row.links.clear();
        }
        fits
    }

    pub(super) fn report_one_sided_links(&mut self) {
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

    pub(super) fn finish(&mut self, input: &mut Input<'_>) -> Result<(), ReadError> {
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
        heading
            .check_bounds(&if input.options.transpose { size.transposed() } else { size }.into());
        if has_grid_errors {
            return self.fail(size.area() <= self.sample.len());
        }
        std::mem::take(&mut heading.problems).into_result()?;
        self.grid.openings.add(&self.row.links, Direction::South);
        let Grid { openings, first_line, .. } = self.grid;
        let last_line = self.row.position(0, self.numbering).line;
        let whole = || {
            let cells = self.sample.iter().map(|&number| self.numbering.decode(number));
            (self.sample.len() == size.area()).then(|| Maze::from_cells(size, cells.collect()))
        };
        if openings.are_all_round(size) {
            let problem = Problem::new("the border is open all round");
            let inverted = input.options.numbering.unwrap_or_default().inverted();
            let bit = if inverted.is_walls() { "a wall" } else { "a passage" };
            let advice = format!(
                "if a set bit means {bit}, give --bits {inverted}, and if not, --open-border"
            );
            input.notices.doubt(problem.about(Subject::Border).advising(advice));
        }
        // On one line, the rows stand in brackets that would show a loss.
        if size.height == 1 && !input.scanner.has_closed_rows() || first_line < last_line {
            let is_broken = || whole().is_some_and(|maze| falls_apart(&maze));
            input.notices.slip(openings.doubt(first_line, last_line, is_broken));
        }
        if input.options.format.is_none()
            && input.options.numbering.is_none()
            && !self.notes().contains(&Note::OpenBorder)
            && self.may_be_tiles()
        {
            let message = "the digits are all 0 and 1, so they may be links or tiles";
            input.notices.doubt(Problem::new(message).advising("give --from links or --from grid"));
        }
        Ok(())
    }

    /// Whether the grid is written in the digits 0 and 1 alone, and has a 1.
    pub(super) fn may_be_tiles(&self) -> bool {
        let is_packed = |number: u8| self.grid.width == 1 && matches!(number, 10 | 11);
        self.sample.iter().all(|number| number.bits() <= 1 || is_packed(number.bits()))
            && self.sample.iter().any(|number| number.bits() > 0)
    }

    pub(super) fn fail(&mut self, is_whole: bool) -> Result<(), ReadError> {
        let Grid {
            heading,
            widths,
            width,
            has_bad_tokens,
            has_large_values,
            has_strange_values,
            ..
        } = &mut self.grid;
        let mut problems = std::mem::take(&mut heading.problems);
        widths.settle_blame(&mut problems);
        let is_about_cells = problems.iter().any(|problem| problem.cell().is_some());
        if is_about_cells && !*has_bad_tokens {
            let (message, advice) = match (*has_large_values, *has_strange_values) {
                (false, _) => ("these numbers may be tiles", "read them with --from grid"),
                (true, false) => (
                    "this may be a weave, or tiles",
                    "read it with --shape weave, or with --from grid",
                ),
                (true, true) => (
                    "this may be tiles, or a maze that is not square",
                    "read it with --from grid, or with --shape",
                ),
            };
            let renumbered = if *has_large_values {
                None
            } else {
                hints::for_one_sided(&self.sample, *width, self.numbering, is_whole)
            };
            let other = || Problem::new(message).advising(advice);
            problems.set_hint(Some(renumbered.unwrap_or_else(other)));
        }
        problems.into_result()
    }
}
