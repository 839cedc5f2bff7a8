//! Flat-topped hexagons, one unit from side to side. Odd columns are half a cell lower.

use super::tiling::{Edge, Point, Tiling, is_inner};
use crate::maze::{Cell, Size, Way, Ways};

const NAMES: [&str; 6] = ["north", "north-east", "south-east", "south", "south-west", "north-west"];
/// The step of each way, from an even and from an odd column.
const STEPS: [[(isize, isize); 6]; 2] = [
    [(0, -1), (1, -1), (1, 0), (0, 1), (-1, 0), (-1, -1)],
    [(0, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0)],
];
/// From the centre to a corner: 1/√3.
const RADIUS: f64 = 0.577_350_269_189_625_8;
/// Clockwise from the one at which the north side begins, in radii across and in units down.
const CORNERS: [Point; 6] =
    [[-0.5, -0.5], [0.5, -0.5], [1.0, 0.0], [0.5, 0.5], [-0.5, 0.5], [-1.0, 0.0]];

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Hex(pub Size);

impl Hex {
    fn corner(&self, cell: Cell, nth: usize) -> Point {
        let [x, y] = self.centre(cell);
        let [across, down] = CORNERS[nth % 6];
        [x + across * RADIUS, y + down]
    }
}

impl Tiling for Hex {
    fn ways(&self, _: Cell) -> Ways {
        Ways(0b11_1111)
    }

    fn beyond(&self, cell: Cell, way: Way) -> Option<(Cell, Way)> {
        let (dx, dy) = STEPS[cell.x % 2][way.index()];
        let next = Cell::new(cell.x.wrapping_add_signed(dx), cell.y.wrapping_add_signed(dy));
        self.0.contains(next).then_some((next, Way((way.0 + 3) % 6)))
    }

    fn kind(&self, cell: Cell) -> u8 {
        if is_inner(self.0, cell) { 1 + (cell.x % 2) as u8 } else { 0 }
    }

    fn way_name(&self, _: Cell, way: Way) -> String {
        NAMES[way.index()].into()
    }

    fn level_ways(&self) -> Ways {
        Ways(0b11_0110)
    }

    fn is_straight(&self, pair: Ways) -> bool {
        pair.bits() >> 3 == pair.bits() & 7
    }

    fn extent(&self) -> Point {
        let Size { width, height } = self.0;
        [(1.5 * width as f64 + 0.5) * RADIUS, height as f64 + if width > 1 { 0.5 } else { 0.0 }]
    }

    fn centre(&self, Cell { x, y }: Cell) -> Point {
        [(1.0 + 1.5 * x as f64) * RADIUS, y as f64 + 0.5 * (1 + x % 2) as f64]
    }

    fn room(&self) -> f64 {
        0.95
    }

    fn side(&self, cell: Cell, way: Way) -> Option<Edge> {
        Some(Edge::Line(self.corner(cell, way.index()), self.corner(cell, way.index() + 1)))
    }

    fn floors(&self, cell: Cell, _: Ways) -> Vec<Vec<Point>> {
        vec![(0..6).map(|nth| self.corner(cell, nth)).collect()]
    }
}
