//! Square cells that are drawn smaller than their squares, with a stub to each open side.

use super::tiling::{Edge, Point, corners_of_box, side_of_box};
use crate::maze::{Direction, Links};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Inset {
    /// From a cell's centre to its walls.
    pub half: f64,
}

impl Inset {
    /// The side of a cell.
    pub fn room(self) -> f64 {
        2.0 * self.half
    }

    /// Of a passage that is not on top, only the stubs show.
    pub fn walls(self, centre: Point, open: Links, is_on_top: bool) -> Vec<Edge> {
        let closed = if is_on_top { !open } else { Links::NONE };
        let stubs = open.directions().flat_map(|way| self.stub_walls(centre, way));
        closed.directions().map(|way| self.side(centre, way)).chain(stubs).collect()
    }

    pub fn floors(self, centre: Point, open: Links, is_on_top: bool) -> Vec<Vec<Point>> {
        let stubs = open.directions().map(|way| self.stub(centre, way));
        let inner = is_on_top.then_some((centre, [self.half; 2]));
        stubs.chain(inner).map(|(centre, half)| corners_of_box(centre, half)).collect()
    }

    /// The wall of a closed side.
    pub fn side(self, centre: Point, way: Direction) -> Edge {
        side_of_box(centre, [self.half; 2], way)
    }

    /// The box between that and the edge of the square: its centre and its half sides.
    pub fn stub(self, [x, y]: Point, way: Direction) -> (Point, Point) {
        let Self { half } = self;
        let (dx, dy) = way.delta();
        let reach = f64::midpoint(0.5, half);
        let depth = (0.5 - half) / 2.0;
        (
            [x + dx as f64 * reach, y + dy as f64 * reach],
            if dx == 0 { [half, depth] } else { [depth, half] },
        )
    }

    /// The two walls of an open side.
    pub fn stub_walls(self, centre: Point, way: Direction) -> [Edge; 2] {
        let (centre, half) = self.stub(centre, way);
        [way.transposed(), way.transposed().opposite()].map(|side| side_of_box(centre, half, side))
    }
}
