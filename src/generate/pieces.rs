//! The connected pieces of a mask. Each is carved as a maze of its own, so no walk ever looks
//! for a cell that it cannot reach.

use super::carver::{Carver, Spot, spots};
use super::dice::Dice;
use crate::support::union_find::UnionFind;

pub(super) enum Piece {
    Whole,
    /// In reading order, and not empty.
    Part(Vec<Spot>),
}

impl Piece {
    /// Nothing is carved yet.
    pub fn all(canvas: &impl Carver, may_be_apart: bool) -> Vec<Self> {
        if !may_be_apart {
            return vec![Self::Whole];
        }
        let on = || spots(canvas).filter(|&spot| canvas.is_on(spot));
        let mut sets = UnionFind::new(canvas.len());
        for spot in on() {
            for way in canvas.fresh_neighbours(spot).iter() {
                sets.union(spot.index(), canvas.beside(spot, way).index());
            }
        }
        let mut spots: Vec<_> = on().map(|spot| (sets.find(spot.index()), spot)).collect();
        spots.sort_unstable();
        let pieces = spots.chunk_by(|a, b| a.0 == b.0);
        pieces.map(|piece| Self::Part(piece.iter().map(|&(_, spot)| spot).collect())).collect()
    }

    /// Its spots in reading order, perhaps with some that are off between them.
    pub fn spots<C: Carver>(&self, canvas: &C) -> impl Iterator<Item = Spot> + use<'_, C> {
        let (whole, part) = match self {
            Self::Whole => (Some(spots(canvas)), &[][..]),
            Self::Part(spots) => (None, &spots[..]),
        };
        whole.into_iter().flatten().chain(part.iter().copied())
    }

    pub fn cells(&self, canvas: &impl Carver) -> usize {
        match self {
            Self::Whole => canvas.area(),
            Self::Part(spots) => spots.len(),
        }
    }

    pub fn first(&self, canvas: &impl Carver) -> Spot {
        match self {
            Self::Whole => canvas.nth(0),
            Self::Part(spots) => spots[0],
        }
    }

    pub fn middle(&self, canvas: &impl Carver) -> Spot {
        match self {
            Self::Whole => canvas.middle(),
            Self::Part(spots) => spots[spots.len() / 2],
        }
    }

    pub fn random(&self, canvas: &impl Carver, dice: &mut Dice) -> Spot {
        match self {
            Self::Whole => canvas.nth(dice.below(canvas.area())),
            Self::Part(spots) => spots[dice.below(spots.len())],
        }
    }

    /// See [`Carver::horizon`]. A mask may wind, so a walk in one is never fenced in.
    pub fn horizon(&self, canvas: &impl Carver) -> usize {
        match self {
            Self::Whole => canvas.horizon(),
            Self::Part(_) => usize::MAX,
        }
    }
}
