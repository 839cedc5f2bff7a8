//! Which cells of a grid belong to the maze.

use super::{Cell, Size};
use crate::support::bit_grid::BitGrid;

/// The cells of a grid that are switched on.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mask(BitGrid);

impl Mask {
    /// Asks `is_on` about every cell.
    pub fn from_fn(size: Size, mut is_on: impl FnMut(Cell) -> bool) -> Self {
        let mut on = BitGrid::new(size);
        size.cells().filter(|&cell| is_on(cell)).for_each(|cell| on.set(cell.x, cell.y));
        Self(on)
    }

    /// The size of the whole grid.
    pub fn size(&self) -> Size {
        self.0.size()
    }

    /// False outside the grid.
    pub fn is_on(&self, cell: Cell) -> bool {
        self.0.get(cell.x, cell.y)
    }
}
