//! Levels of squares, the lowest first. They are drawn from left to right, a blank column apart.

use super::tiling::{Point, Tiling, is_inner, middle_of, square_step};
use crate::maze::{Cell, Size, Way, Ways};

pub(crate) const UP: Way = Way(4);
pub(crate) const DOWN: Way = Way(5);

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Levels {
    /// Of one level.
    pub size: Size,
    pub count: usize,
}

impl Levels {
    /// A cell's level, and its place in it.
    fn split(&self, Cell { x, y }: Cell) -> (usize, Cell) {
        (y / self.size.height, Cell::new(x, y % self.size.height))
    }

    fn join(&self, level: usize, Cell { x, y }: Cell) -> Option<Cell> {
        (level < self.count).then(|| Cell::new(x, level * self.size.height + y))
    }
}

impl Tiling for Levels {
    fn ways(&self, _: Cell) -> Ways {
        Ways(0b11_1111)
    }

    fn beyond(&self, cell: Cell, way: Way) -> Option<(Cell, Way)> {
        let (level, own) = self.split(cell);
        let (level, (next, back)) = match way {
            UP => (level + 1, (own, DOWN)),
            DOWN => (level.checked_sub(1)?, (own, UP)),
            _ => (level, square_step(self.size, own, way)?),
        };
        Some((self.join(level, next)?, back))
    }

    fn kind(&self, cell: Cell) -> u8 {
        match self.split(cell) {
            (_, own) if !is_inner(self.size, own) => 0,
            (0, _) => 1,
            (level, _) if level + 1 < self.count => 2,
            _ => 3,
        }
    }

    fn way_name(&self, _: Cell, way: Way) -> String {
        match way {
            UP => "up".into(),
            DOWN => "down".into(),
            _ => way.direction().to_string(),
        }
    }

    fn region(&self, cell: Cell) -> Option<String> {
        Some(format!("on level {}", self.split(cell).0))
    }

    fn extent(&self) -> Point {
        [(self.count * (self.size.width + 1) - 1) as f64, self.size.height as f64]
    }

    fn centre(&self, cell: Cell) -> Point {
        let (level, Cell { x, y }) = self.split(cell);
        middle_of(level * (self.size.width + 1) + x, y)
    }
}
