//! The connected pieces of a mask. Each is carved as a maze of its own, so no walk ever looks
//! for a cell that it cannot reach.

use super::canvas::{Canvas, Spot};
use super::dice::Dice;
use crate::maze::{Cell, Direction, Mask, Size};
use crate::union_find::UnionFind;

pub(super) enum Piece {
    Whole(Size),
    /// In reading order, and not empty.
    Part(Vec<Spot>),
}

impl Piece {
    pub fn all(canvas: &Canvas, size: Size, mask: Option<&Mask>) -> Vec<Self> {
        if mask.is_none() {
            return vec![Self::Whole(size)];
        }
        let on = || canvas.spots().filter(|&spot| canvas.is_on(spot));
        let mut sets = UnionFind::new(canvas.len());
        for spot in on() {
            for next in [Direction::East, Direction::South].map(|way| canvas.beside(spot, way)) {
                if canvas.is_on(next) {
                    sets.union(spot.index(), next.index());
                }
            }
        }
        let mut spots: Vec<_> = on().map(|spot| (sets.find(spot.index()), spot)).collect();
        spots.sort_unstable();
        let pieces = spots.chunk_by(|a, b| a.0 == b.0);
        pieces.map(|piece| Self::Part(piece.iter().map(|&(_, spot)| spot).collect())).collect()
    }

    /// Its spots in reading order, perhaps with some that are off between them.
    pub fn spots(&self, canvas: &Canvas) -> impl Iterator<Item = Spot> + use<'_> {
        let (whole, part) = match self {
            Self::Whole(_) => (Some(canvas.spots()), &[][..]),
            Self::Part(spots) => (None, &spots[..]),
        };
        whole.into_iter().flatten().chain(part.iter().copied())
    }

    pub fn first(&self, canvas: &Canvas) -> Spot {
        match self {
            Self::Whole(_) => canvas.spot(Cell::new(0, 0)),
            Self::Part(spots) => spots[0],
        }
    }

    pub fn middle(&self, canvas: &Canvas) -> Spot {
        match self {
            Self::Whole(size) => canvas.spot(Cell::new(size.width / 2, size.height / 2)),
            Self::Part(spots) => spots[spots.len() / 2],
        }
    }

    pub fn random(&self, canvas: &Canvas, dice: &mut Dice) -> Spot {
        match self {
            Self::Whole(size) => canvas.spot(size.cell(dice.below(size.area()))),
            Self::Part(spots) => spots[dice.below(spots.len())],
        }
    }

    /// See [`Canvas::horizon`]. A mask may wind, so a walk in one is never fenced in.
    pub fn horizon(&self, canvas: &Canvas) -> usize {
        match self {
            Self::Whole(_) => canvas.horizon(),
            Self::Part(_) => usize::MAX,
        }
    }
}
