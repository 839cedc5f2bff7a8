//! The ways out of a cell of any shape, as the bits of its number.

use std::ops::{BitAnd, BitOr, Not};

use super::{Direction, Links};

/// One way out of a cell: the place of its bit in the cell's number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Way(pub(crate) u8);

impl Way {
    /// What it adds to the cell's number: 1, 2, 4 and so on.
    #[inline]
    pub const fn bit(self) -> u16 {
        1 << (self.0 & 15)
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    /// For a cell whose first four ways are the directions.
    #[inline]
    pub(crate) const fn direction(self) -> Direction {
        Direction::ALL[self.0 as usize & 3]
    }
}

impl From<Direction> for Way {
    #[inline]
    fn from(direction: Direction) -> Self {
        Self(direction as u8)
    }
}

/// A set of the ways out of a cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Ways(pub(crate) u16);

impl Ways {
    /// The empty set.
    pub const NONE: Self = Self(0);

    /// The sum of their bits.
    #[inline]
    pub const fn bits(self) -> u16 {
        self.0
    }

    /// Whether it has a way.
    #[inline]
    pub const fn has(self, way: Way) -> bool {
        self.0 & way.bit() != 0
    }

    /// How many it has.
    #[inline]
    pub const fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Each, from the lowest bit.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Way> {
        crate::support::bit_grid::ones(self.0.into()).map(|bit| Way(bit as u8))
    }

    /// Those of them that pass a test.
    #[inline]
    pub(crate) fn filter(self, mut test: impl FnMut(Way) -> bool) -> Self {
        self.iter().filter(|&way| test(way)).fold(Self::NONE, BitOr::bitor)
    }

    /// For a cell whose first four ways are the directions.
    #[inline]
    pub(crate) const fn links(self) -> Links {
        Links::from_low_bits(self.0 as u8)
    }
}

impl From<Way> for Ways {
    #[inline]
    fn from(way: Way) -> Self {
        Self(way.bit())
    }
}

impl From<Links> for Ways {
    #[inline]
    fn from(links: Links) -> Self {
        Self(links.bits().into())
    }
}

impl<T: Into<Ways>> BitOr<T> for Ways {
    type Output = Self;

    #[inline]
    fn bitor(self, other: T) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl BitAnd for Ways {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for Ways {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(!self.0)
    }
}
