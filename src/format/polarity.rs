//! Which of 0 and 1 is the wall.

use crate::tiles::legend::Meaning;
use crate::tiles::{Legend, Tile};

/// What 0 and 1 are where no flag names them.
#[derive(Debug, Clone, Copy)]
pub(super) struct Polarity {
    pub zero: Tile,
    pub one: Tile,
}

impl Polarity {
    pub const USUAL: Self = Self { zero: Tile::Open, one: Tile::Solid };
    pub const ZERO_WALLS: Self = Self { zero: Tile::Solid, one: Tile::Open };

    /// To name 0 as the wall or 1 as the floor is to say both.
    pub fn given(overrides: &Legend) -> Self {
        let is = |number, tile| overrides.meaning_of_number(number) == Some(&Meaning::Tile(tile));
        let has_other_walls = (2..=9).any(|number| is(number, Tile::Solid));
        if is(0, Tile::Solid) || is(1, Tile::Open) && !has_other_walls {
            Self::ZERO_WALLS
        } else {
            Self::USUAL
        }
    }
}
