//! Kruskal's algorithm: take the walls in random order, and remove each one that parts two cells
//! that are not yet connected.

use super::canvas::{Canvas, Spot};
use super::dice::Dice;
use crate::maze::Direction;
use crate::union_find::UnionFind;

const SIDES: [Direction; 2] = [Direction::East, Direction::South];

pub(super) fn carve(canvas: &mut Canvas, dice: &mut Dice) {
    // A wall is twice its cell's index, plus its place in `SIDES`.
    let mut walls = Vec::with_capacity(2 * canvas.len());
    for spot in canvas.spots().filter(|&spot| canvas.is_on(spot)) {
        for (side, way) in SIDES.into_iter().enumerate() {
            if canvas.is_on(canvas.beside(spot, way)) {
                walls.push((2 * spot.index() + side) as u32);
            }
        }
    }
    dice.shuffle(&mut walls);

    let mut sets = UnionFind::new(canvas.len());
    for wall in walls {
        let (spot, way) = (Spot::at(wall as usize / 2), SIDES[wall as usize % 2]);
        if sets.union(spot.index(), canvas.beside(spot, way).index()) {
            canvas.carve(spot, way);
        }
    }
}
