//! What the algorithms need of whatever they carve, so that each is written once for every shape.

use super::dice::Dice;
use crate::maze::{Way, Ways};

/// An index into a [`Carver`]. Spots compare in reading order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Spot(u32);

impl Spot {
    pub fn at(index: usize) -> Self {
        Self(index as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn moved(self, by: i32) -> Self {
        Self(self.0.wrapping_add_signed(by))
    }
}

/// Cells that are off, fresh or visited. A fresh one is on, and not yet part of the maze.
pub(super) trait Carver {
    /// The most walls that one spot stands for.
    const OWN_WALLS: usize;

    /// One more than the largest index of a spot.
    fn len(&self) -> usize;
    /// The spot of a cell, by its number in reading order.
    fn nth(&self, number: usize) -> Spot;
    /// How many cells there are, those that are off included.
    fn area(&self) -> usize;

    fn middle(&self) -> Spot {
        self.nth(self.area() / 2)
    }

    /// How far apart, in spots, two places must be to have no bearing on each other.
    fn horizon(&self) -> usize {
        usize::MAX
    }

    /// Kruskal's algorithm takes the walls in 2 to the power of this many rounds.
    fn round_bits(&self) -> u32 {
        if self.len() > 1 << 18 { 4 } else { 0 }
    }

    fn is_on(&self, spot: Spot) -> bool;
    fn is_fresh(&self, spot: Spot) -> bool;
    fn beside(&self, spot: Spot, way: Way) -> Spot;
    fn fresh_neighbours(&self, spot: Spot) -> Ways;
    fn visited_neighbours(&self, spot: Spot) -> Ways;
    /// The way through one of the walls that a spot stands for, if a cell that is on lies beyond it.
    /// Each inner wall is one spot's.
    fn own_wall(&self, spot: Spot, nth: usize) -> Option<Way>;

    /// The spots beside one. Those that are not fresh may be left out.
    #[inline]
    fn around(&self, spot: Spot) -> impl Iterator<Item = Spot> {
        self.fresh_neighbours(spot).iter().map(move |way| self.beside(spot, way))
    }

    /// One of a set, which is not empty.
    fn pick(ways: Ways, dice: &mut Dice) -> Way;

    /// A step of a random walk. It may lead to a spot that is off, and is then not taken.
    #[inline]
    fn stray(&self, spot: Spot, dice: &mut Dice) -> Way {
        Self::pick(self.fresh_neighbours(spot) | self.visited_neighbours(spot), dice)
    }

    fn visit(&mut self, spot: Spot);
    /// Links a cell to its neighbour and marks both as visited. Returns the neighbour and the way back.
    fn carve(&mut self, spot: Spot, way: Way) -> (Spot, Way);

    /// Carves to a random unvisited neighbour, if there is one.
    #[inline]
    fn advance(&mut self, spot: Spot, dice: &mut Dice) -> Option<Spot> {
        let ways = self.fresh_neighbours(spot);
        (ways != Ways::NONE).then(|| self.carve(spot, Self::pick(ways, dice)).0)
    }

    /// Carves from a fresh cell to a random neighbour in the maze.
    #[inline]
    fn attach(&mut self, spot: Spot, dice: &mut Dice) {
        self.carve(spot, Self::pick(self.visited_neighbours(spot), dice));
    }

    /// Carves from a visited cell to a fresh one, whose arrow then points back.
    #[inline]
    fn descend(&mut self, spot: Spot, way: Way) -> Spot {
        let (next, back) = self.carve(spot, way);
        self.set_arrow(next, back);
        next
    }

    /// A way that an algorithm may have a cell remember.
    fn arrow(&self, spot: Spot) -> Way;
    fn set_arrow(&mut self, spot: Spot, way: Way);
}

/// Every spot in reading order, perhaps with some that are off.
pub(super) fn spots<C: Carver>(carver: &C) -> impl Iterator<Item = Spot> + use<C> {
    (carver.nth(0).index()..=carver.nth(carver.area() - 1).index()).map(Spot::at)
}
