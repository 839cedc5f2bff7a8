//! Finds the rows of a grid that are too short or too long, and which of them is to blame.

use crate::input::{Position, Problem, Problems};
use crate::maze::{Cell, Size};
use crate::support::text::counted;

#[derive(Debug, Default)]
pub(in crate::format) struct Widths {
    /// The first row's width and place.
    first: Option<(usize, Position)>,
    /// The second row's width, and how many rows in a run from it have that.
    second: (usize, usize),
    rows: usize,
}

impl Widths {
    /// Whether a row is as wide as the first; if not, adds an error. `place` is given a column.
    pub fn check(
        &mut self,
        found: usize,
        place: impl Fn(usize) -> Position,
        problems: &mut Problems,
    ) -> bool {
        let y = self.rows;
        self.rows += 1;
        let (width, _) = *self.first.get_or_insert_with(|| (found, place(0)));
        if found == width {
            return true;
        }
        if y == 1 || self.second == (found, y - 1) {
            self.second = (found, y);
        }
        let cell = Cell::new(width.min(found), y);
        problems.add(|| ragged_row(place(cell.x), cell, found, "the first row has", width));
        false
    }

    /// If all the other rows agree, the first is the one that is wrong.
    pub fn settle_blame(&self, problems: &mut Problems) {
        let (width, agreeing) = self.second;
        if let Some((found, position)) = self.first
            && agreeing >= 2
            && agreeing + 1 == self.rows
        {
            let cell = Cell::new(width.min(found), 0);
            problems.retain(|problem| problem.cell().is_none_or(|cell| cell.y == 0));
            problems.add(|| ragged_row(position, cell, found, "the rows below have", width));
        }
    }
}

/// `cell` is the first that is missing, or the first that is too many.
fn ragged_row(position: Position, cell: Cell, found: usize, others: &str, width: usize) -> Problem {
    let fault = if found < width { "is missing" } else { "is one too many" };
    let found = counted(found, "cell");
    let message = format!("ragged row: it has {found}, but {others} {width}; cell {cell} {fault}");
    Problem::at(position, message).in_cell(cell)
}

/// Whether a map is as wide as is stated, and lower.
pub(in crate::format) fn lacks_rows(stated: Size, found: Size) -> bool {
    let is_cut = |size: &Size| size.width == found.width && size.height > found.height;
    !is_size_of(stated, found) && [stated, stated.transposed()].iter().any(is_cut)
}

/// People state rows or columns first, and the size of a maze in tiles or in cells.
pub(in crate::format) fn is_size_of(stated: Size, tiles: Size) -> bool {
    let is_odd = tiles.width % 2 == 1 && tiles.height % 2 == 1;
    [stated, stated.transposed()].iter().any(|&size| {
        size == tiles || is_odd && size == Size::new(tiles.width / 2, tiles.height / 2)
    })
}
