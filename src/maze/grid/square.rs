//! Plain squares. Their ways and their walls are the defaults of a [`Tiling`].

use super::tiling::{Point, Tiling, is_inner, middle_of, square_step};
use crate::maze::{Cell, Size, Way};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Square(pub Size);

impl Tiling for Square {
    #[inline]
    fn beyond(&self, cell: Cell, way: Way) -> Option<(Cell, Way)> {
        square_step(self.0, cell, way)
    }

    fn kind(&self, cell: Cell) -> u8 {
        is_inner(self.0, cell).into()
    }

    fn extent(&self) -> Point {
        [self.0.width as f64, self.0.height as f64]
    }

    fn centre(&self, cell: Cell) -> Point {
        middle_of(cell.x, cell.y)
    }
}
