//! Kruskal's algorithm: take the walls in random order, and remove each one that parts two cells
//! that are not yet connected.

use super::carver::{Carver, Spot, spots};
use super::dice::Dice;
use crate::bit_grid::ones;
use crate::union_find::UnionFind;

/// A larger maze does not fit in the processor's cache, so the sets of so many walls are fetched at once.
const CACHED_SPOTS: usize = 2_000_000;
const BATCH: usize = 64;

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

        let parted = |canvas: &C, wall: u32| {
            let spot = Spot::at(wall as usize / C::OWN_WALLS);
            let way = canvas.own_wall(spot, wall as usize % C::OWN_WALLS)?;
            Some((spot, way, canvas.beside(spot, way)))
        };
        for batch in walls.chunks(BATCH) {
            if canvas.len() > CACHED_SPOTS {
                let spots = batch.iter().filter_map(|&wall| parted(canvas, wall));
                sets.fetch(spots.flat_map(|(spot, _, beyond)| [spot.index(), beyond.index()]));
            }
            for &wall in batch {
                if let Some((spot, way, beyond)) = parted(canvas, wall)
                    && sets.union(spot.index(), beyond.index())
                {
                    canvas.carve(spot, way);
                }
            }
        }
        walls.clear();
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
