//! Kruskal's algorithm: take the walls in random order, and remove each one that parts two cells
//! that are not yet connected.

use super::carver::{Carver, Spot, spots};
use super::dice::Dice;
use crate::support::bit_grid::ones;
use crate::support::union_find::UnionFind;

/// `sets` has joined whatever is carved already.
pub(super) fn carve<C: Carver>(canvas: &mut C, mut sets: UnionFind, dice: &mut Dice) {
    let mut walls = Vec::new();
    for mut round in Round::all(canvas.round_bits(), dice) {
        for spot in spots(canvas).filter(|&spot| canvas.is_on(spot)) {
            for nth in round.share(C::OWN_WALLS).filter(|&nth| canvas.own_wall(spot, nth).is_some())
            {
                walls.push((C::OWN_WALLS * spot.index() + nth) as u32);
            }
        }
        dice.shuffle(&mut walls);
        for wall in walls.drain(..) {
            let spot = Spot::at(wall as usize / C::OWN_WALLS);
            if let Some(way) = canvas.own_wall(spot, wall as usize % C::OWN_WALLS)
                && sets.union(spot.index(), canvas.beside(spot, way).index())
            {
                canvas.carve(spot, way);
            }
        }
    }
}

/// A list of all the walls would take more memory than the rest together. So each wall draws one of
/// some rounds, and each round is shuffled alone. Every order stays equally likely.
struct Round {
    number: u64,
    /// Of a lot.
    bits: u32,
    /// The same in each round, so that a wall's lot need not be kept.
    lots: Dice,
}

impl Round {
    fn all(bits: u32, dice: &mut Dice) -> impl Iterator<Item = Self> + use<> {
        let seed = if bits == 0 { 0 } else { dice.bits(32) };
        (0..1 << bits).map(move |number| Self { number, bits, lots: Dice::new(seed) })
    }

    /// Those of the next spot's walls that are in this round.
    #[inline]
    fn share(&mut self, walls: usize) -> impl Iterator<Item = usize> + use<> {
        let lots = self.lots.bits(self.bits * walls as u32);
        let lot = |nth: usize| lots >> (self.bits * nth as u32) & ((1 << self.bits) - 1);
        ones((0..walls).map(|nth| u64::from(lot(nth) == self.number) << nth).sum())
    }
}
