//! The part of a large map that a drawing shows.

use crate::maze::{Cell, Size};

#[derive(Clone, Copy)]
pub(super) struct Window {
    pub corner: Cell,
    pub size: Size,
}

impl Window {
    /// A cell of the map as the window counts it, if it is inside.
    pub fn inside(self, cell: Cell) -> Option<Cell> {
        let own = Cell::new(cell.x.checked_sub(self.corner.x)?, cell.y.checked_sub(self.corner.y)?);
        self.size.contains(own).then_some(own)
    }

    /// The other way round.
    pub fn outside(self, own: Cell) -> Cell {
        Cell::new(self.corner.x + own.x, self.corner.y + own.y)
    }

    /// Its bottom right cell, as the map counts it.
    pub fn last(self) -> Cell {
        self.outside(Cell::new(self.size.width - 1, self.size.height - 1))
    }
}
