//! Kruskal's algorithm: take the walls in random order, and remove each one that parts two cells
//! that are not yet connected.

use std::marker::PhantomData;

use super::carver::{Carver, Spot, spots};
use super::dice::Dice;
use crate::bit_grid::ones;
use crate::union_find::UnionFind;

/// `sets` has joined whatever is carved already.
pub(super) fn carve<C: Carver>(canvas: &mut C, mut sets: UnionFind, dice: &mut Dice) {
    let mut walls = Vec::new();
    for mut round in Round::<C>::all(dice) {
        for spot in spots(canvas).filter(|&spot| canvas.is_on(spot)) {
            for nth in round.share().filter(|&nth| canvas.own_wall(spot, nth).is_some()) {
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
struct Round<C> {
    number: u64,
    /// The same in each round, so that a wall's lot need not be kept.
    lots: Dice,
    carver: PhantomData<C>,
}

impl<C: Carver> Round<C> {
    fn all(dice: &mut Dice) -> impl Iterator<Item = Self> + use<C> {
        let seed = if C::ROUND_BITS == 0 { 0 } else { dice.bits(32) };
        (0..1 << C::ROUND_BITS).map(move |number| Self {
            number,
            lots: Dice::new(seed),
            carver: PhantomData,
        })
    }

    /// Those of the next spot's walls that are in this round.
    #[inline]
    fn share(&mut self) -> impl Iterator<Item = usize> + use<C> {
        let (lots, number) = (self.lots.bits(C::ROUND_BITS * C::OWN_WALLS as u32), self.number);
        let lot =
            move |nth: usize| lots >> (C::ROUND_BITS * nth as u32) & ((1 << C::ROUND_BITS) - 1);
        ones((0..C::OWN_WALLS).map(|nth| u64::from(lot(nth) == number) << nth).sum())
    }
}
