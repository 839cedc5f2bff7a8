//! The six faces of a cube. In the net, faces 0 to 3 run west to east, 4 is above 1 and 5 below it.
//!
//! A step over an edge is taken on the folded cube, so there is no table of edges to get wrong.

use super::tiling::{Point, Tiling, is_inner, middle_of, square_step};
use crate::maze::{Cell, Direction, Size, Way};

/// x to the right, y down, and z towards the viewer of face 1.
type Vector = [isize; 3];

struct Face {
    /// Its column and row in the net.
    place: [usize; 2],
    outward: Vector,
    east: Vector,
    south: Vector,
}

const FACES: [Face; 6] = [
    Face { place: [0, 1], outward: [-1, 0, 0], east: [0, 0, 1], south: [0, 1, 0] },
    Face { place: [1, 1], outward: [0, 0, 1], east: [1, 0, 0], south: [0, 1, 0] },
    Face { place: [2, 1], outward: [1, 0, 0], east: [0, 0, -1], south: [0, 1, 0] },
    Face { place: [3, 1], outward: [0, 0, -1], east: [-1, 0, 0], south: [0, 1, 0] },
    Face { place: [1, 0], outward: [0, -1, 0], east: [1, 0, 0], south: [0, 0, 1] },
    Face { place: [1, 2], outward: [0, 1, 0], east: [1, 0, 0], south: [0, 0, -1] },
];

impl Face {
    fn along(&self, (x, y): (isize, isize)) -> Vector {
        [0, 1, 2].map(|axis| x * self.east[axis] + y * self.south[axis])
    }
}

/// With the cells along an edge.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Cube(pub usize);

impl Cube {
    /// A cell's face, and its place on it.
    fn split(&self, Cell { x, y }: Cell) -> (usize, Cell) {
        (y / self.0, Cell::new(x, y % self.0))
    }

    /// Lengths are in half cells from the middle of the cube.
    fn over_the_edge(
        &self,
        face: &Face,
        Cell { x, y }: Cell,
        way: Direction,
    ) -> Option<(Cell, Way)> {
        let side = self.0 as isize;
        let heading = face.along(way.delta());
        let flat = face.along((2 * x as isize + 1 - side, 2 * y as isize + 1 - side));
        let next =
            [0, 1, 2].map(|axis| flat[axis] + heading[axis] + (side - 1) * face.outward[axis]);
        let (number, other) =
            FACES.iter().enumerate().find(|(_, other)| other.outward == heading)?;
        let [x, y] = [other.east, other.south].map(|axis| {
            let along: isize = next.iter().zip(axis).map(|(own, unit)| own * unit).sum();
            (along + side - 1) as usize / 2
        });
        let back =
            Direction::ALL.into_iter().find(|back| other.along(back.delta()) == face.outward)?;
        Some((Cell::new(x, number * self.0 + y), back.into()))
    }
}

impl Tiling for Cube {
    fn beyond(&self, cell: Cell, way: Way) -> Option<(Cell, Way)> {
        let (face, own) = self.split(cell);
        match square_step(Size::new(self.0, self.0), own, way) {
            Some((Cell { x, y }, back)) => Some((Cell::new(x, face * self.0 + y), back)),
            None => self.over_the_edge(&FACES[face], own, way.direction()),
        }
    }

    fn kind(&self, cell: Cell) -> u8 {
        is_inner(Size::new(self.0, self.0), self.split(cell).1).into()
    }

    fn region(&self, cell: Cell) -> Option<String> {
        Some(format!("on face {}", self.split(cell).0))
    }

    fn extent(&self) -> Point {
        [4, 3].map(|faces| (faces * self.0) as f64)
    }

    fn centre(&self, cell: Cell) -> Point {
        let (face, Cell { x, y }) = self.split(cell);
        let [column, row] = FACES[face].place;
        middle_of(column * self.0 + x, row * self.0 + y)
    }
}
