//! Steps in the four directions on a grid of some size.

use super::{Cell, Direction, Size};

impl Size {
    /// The cell one step away, unless that is off the grid.
    #[inline]
    pub fn neighbour(self, cell: Cell, direction: Direction) -> Option<Cell> {
        let (dx, dy) = direction.delta();
        let next = Cell::new(cell.x.wrapping_add_signed(dx), cell.y.wrapping_add_signed(dy));
        self.contains(next).then_some(next)
    }

    /// Each stretch of the outer border, as the cell inside it and the way out.
    pub(crate) fn border(self) -> impl Iterator<Item = (Cell, Direction)> {
        let row = move |y, out| (0..self.width).map(move |x| (Cell::new(x, y), out));
        let sides = (0..self.height).flat_map(move |y| {
            [(Cell::new(0, y), Direction::West), (Cell::new(self.width - 1, y), Direction::East)]
        });
        row(0, Direction::North).chain(sides).chain(row(self.height - 1, Direction::South))
    }
}
