//! Which cells of a grid belong to the maze.

use super::{Cell, Direction, Size};
use crate::support::bit_grid::BitGrid;
use crate::support::union_find::UnionFind;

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

    /// How many pieces the cells that are on make, joined by their sides.
    pub fn pieces(&self) -> usize {
        let size = self.size();
        let (mut sets, mut pieces) = (UnionFind::new(size.area()), 0);
        for cell in size.cells().filter(|&cell| self.is_on(cell)) {
            pieces += 1;
            for way in [Direction::North, Direction::West] {
                if let Some(next) = size.neighbour(cell, way).filter(|&next| self.is_on(next)) {
                    pieces -= usize::from(sets.union(size.index(cell), size.index(next)));
                }
            }
        }
        pieces
    }

    /// False outside the grid.
    pub fn is_on(&self, cell: Cell) -> bool {
        self.0.get(cell.x, cell.y)
    }
}
