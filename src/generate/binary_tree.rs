//! The binary tree: each cell links one of two ways, at the toss of a coin.
//!
//! A row needs nothing but the row before it, so the maze streams.

use super::cuts::Cuts;
use super::dice::Dice;
use crate::maze::Direction;
use crate::support::names::named_enum;

named_enum! {
    /// The two ways that a binary tree's cells link. Its unbroken corridors meet in that corner.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Bias {
        /// North or east, as in the book.
        #[default]
        NorthEast = "ne" | "northeast" | "north-east",
        /// North or west.
        NorthWest = "nw" | "northwest" | "north-west",
        /// South or east.
        SouthEast = "se" | "southeast" | "south-east",
        /// South or west.
        SouthWest = "sw" | "southwest" | "south-west",
    }
}

impl Bias {
    /// The vertical way, then the horizontal one.
    pub(crate) fn ways(self) -> [Direction; 2] {
        match self {
            Self::NorthEast => [Direction::North, Direction::East],
            Self::NorthWest => [Direction::North, Direction::West],
            Self::SouthEast => [Direction::South, Direction::East],
            Self::SouthWest => [Direction::South, Direction::West],
        }
    }
}

/// Cuts one row. `is_corridor` for the row along the border that the vertical way points at.
pub(super) fn cut_row(cuts: &mut Cuts, bias: Bias, is_corridor: bool, dice: &mut Dice) {
    let Cuts { east, vertical } = cuts;
    let width = vertical.len();
    // The cell against the side border has no choice; the others line up with `east`.
    let (choosers, forced) = match bias.ways()[1] {
        Direction::East => (0..width - 1, width - 1),
        _ => (1..width, 0),
    };
    vertical[forced] = !is_corridor;
    for (sideways, vertical) in east.chunks_mut(32).zip(vertical[choosers].chunks_mut(32)) {
        let coins = if is_corridor { 0 } else { dice.bits(vertical.len() as u32) };
        for (toss, (sideways, vertical)) in sideways.iter_mut().zip(vertical).enumerate() {
            *vertical = coins >> toss & 1 == 1;
            *sideways = !*vertical;
        }
    }
}
