//! Squares whose edges join: the cylinder, the torus and the Möbius strip.

use super::tiling::{Point, Tiling, is_inner, middle_of, square_step};
use crate::maze::{Cell, Direction, Shape, Size, Way};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Wrapped {
    pub size: Size,
    pub shape: Shape,
}

impl Tiling for Wrapped {
    fn beyond(&self, cell: Cell, way: Way) -> Option<(Cell, Way)> {
        square_step(self.size, cell, way).or_else(|| {
            let next = match (way.direction(), self.shape) {
                (Direction::East, _) => Cell::new(0, cell.y),
                (Direction::West, _) => Cell::new(self.size.width - 1, cell.y),
                (Direction::South, Shape::Torus) => Cell::new(cell.x, 0),
                (Direction::North, Shape::Torus) => Cell::new(cell.x, self.size.height - 1),
                _ => return None,
            };
            Some((next, way.direction().opposite().into()))
        })
    }

    fn kind(&self, cell: Cell) -> u8 {
        is_inner(self.size, cell).into()
    }

    fn extent(&self) -> Point {
        self.centre(Cell::new(self.size.width - 1, self.size.height - 1)).map(|place| place + 0.5)
    }

    /// A blank row parts the two faces of a strip.
    fn centre(&self, Cell { x, y }: Cell) -> Point {
        let face = if self.shape == Shape::Mobius { self.size.width / 2 } else { self.size.width };
        middle_of(x % face, y + x / face * (self.size.height + 1))
    }
}
