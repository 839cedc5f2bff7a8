//! Kruskal's algorithm: take the walls in random order, and remove each one that parts two cells
//! that are not yet connected.

use super::carver::{Carver, Spot, spots};
use super::dice::Dice;
use crate::union_find::UnionFind;

/// `sets` has joined whatever is carved already.
pub(super) fn carve<C: Carver>(canvas: &mut C, mut sets: UnionFind, dice: &mut Dice) {
    let mut walls = Vec::with_capacity(2 * canvas.len());
    for spot in spots(canvas).filter(|&spot| canvas.is_on(spot)) {
        for nth in (0..C::OWN_WALLS).filter(|&nth| canvas.own_wall(spot, nth).is_some()) {
            walls.push((C::OWN_WALLS * spot.index() + nth) as u32);
        }
    }
    dice.shuffle(&mut walls);

    for wall in walls {
        let spot = Spot::at(wall as usize / C::OWN_WALLS);
        if let Some(way) = canvas.own_wall(spot, wall as usize % C::OWN_WALLS)
            && sets.union(spot.index(), canvas.beside(spot, way).index())
        {
            canvas.carve(spot, way);
        }
    }
}
