//! Triangles. A cell points up if x+y is even, and then has a south side; else a north side.

use super::tiling::{Edge, Point, Tiling, is_inner, square_step};
use crate::maze::{Cell, Direction, Links, Size, Way, Ways};

/// At this size the circle inside is nearly a unit across.
const SIDE: f64 = 1.5;
const HEIGHT: f64 = SIDE * 0.866_025_403_784_438_6;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Triangle(pub Size);

pub(super) fn points_up(cell: Cell) -> bool {
    (cell.x + cell.y).is_multiple_of(2)
}

/// Its tip, then the west and the east end of its base.
fn corners(cell: Cell) -> [Point; 3] {
    let x = (cell.x + 1) as f64 * SIDE / 2.0;
    let top = cell.y as f64 * HEIGHT;
    let (tip, base) = if points_up(cell) { (top, top + HEIGHT) } else { (top + HEIGHT, top) };
    [[x, tip], [x - SIDE / 2.0, base], [x + SIDE / 2.0, base]]
}

impl Tiling for Triangle {
    fn ways(&self, cell: Cell) -> Ways {
        (!Links::from(if points_up(cell) { Direction::North } else { Direction::South })).into()
    }

    fn beyond(&self, cell: Cell, way: Way) -> Option<(Cell, Way)> {
        square_step(self.0, cell, way)
    }

    fn kind(&self, cell: Cell) -> u8 {
        if is_inner(self.0, cell) { 1 + u8::from(points_up(cell)) } else { 0 }
    }

    fn extent(&self) -> Point {
        [(self.0.width + 1) as f64 * SIDE / 2.0, self.0.height as f64 * HEIGHT]
    }

    fn centre(&self, cell: Cell) -> Point {
        let [[x, tip], [_, base], _] = corners(cell);
        [x, (tip + 2.0 * base) / 3.0]
    }

    fn room(&self) -> f64 {
        0.85
    }

    fn side(&self, cell: Cell, way: Way) -> Option<Edge> {
        let [tip, west, east] = corners(cell);
        Some(match way.direction() {
            Direction::West => Edge::Line(tip, west),
            Direction::East => Edge::Line(tip, east),
            Direction::North | Direction::South => Edge::Line(west, east),
        })
    }

    fn floors(&self, cell: Cell, _: Ways) -> Vec<Vec<Point>> {
        vec![corners(cell).into()]
    }
}
