//! The four directions, and the set of them in which a cell is open.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Not};

/// A way to step from a cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Up the screen; bit 1.
    North,
    /// Bit 2.
    East,
    /// Bit 4.
    South,
    /// Bit 8.
    West,
}

impl Direction {
    /// Clockwise from north, which is also the order of their bits.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The way back.
    #[must_use]
    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }

    /// `N`, `E`, `S` or `W`.
    pub(crate) const fn letter(self) -> char {
        ['N', 'E', 'S', 'W'][self as usize]
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        const BY_LETTER: [Option<Direction>; 128] = {
            let mut table = [None; 128];
            let mut nth = 0;
            while nth < 4 {
                let way = Direction::ALL[nth];
                table[way.letter() as usize] = Some(way);
                table[way.letter().to_ascii_lowercase() as usize] = Some(way);
                nth += 1;
            }
            table
        };
        // A search would branch at random on each step of a long path.
        *BY_LETTER.get(letter as usize)?
    }

    pub(crate) const fn delta(self) -> (isize, isize) {
        [(0, -1), (1, 0), (0, 1), (-1, 0)][self as usize]
    }

    /// What a step adds to an index into rows of `stride` cells.
    #[inline]
    pub(crate) const fn offset(self, stride: usize) -> isize {
        let (dx, dy) = self.delta();
        dy * stride as isize + dx
    }

    /// The same step once rows and columns are swapped.
    pub(crate) const fn transposed(self) -> Self {
        Self::ALL[3 - self as usize]
    }

    /// The same step once the rows are in reverse order.
    pub(crate) const fn flipped(self) -> Self {
        match self {
            Self::North | Self::South => self.opposite(),
            Self::East | Self::West => self,
        }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["north", "east", "south", "west"][*self as usize])
    }
}

/// The directions in which a cell is open, as a mask: north 1, east 2, south 4, west 8.
///
/// ```
/// use mazekit::maze::{Direction, Links};
///
/// let corner = Links::from(Direction::East) | Direction::South;
/// assert_eq!(corner.bits(), 6);
/// assert!(!corner.has(Direction::North));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Links(u8);

impl Links {
    /// A cell with four walls.
    pub const NONE: Self = Self(0);
    /// A cell with no wall.
    pub const ALL: Self = Self(15);

    /// `None` above 15.
    pub const fn from_bits(bits: u8) -> Option<Self> {
        if bits < 16 { Some(Self(bits)) } else { None }
    }

    #[inline]
    pub(crate) const fn from_low_bits(bits: u8) -> Self {
        Self(bits & 15)
    }

    /// The mask, from 0 to 15.
    #[inline]
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// The mask as an index that the compiler can see fits a table of 16.
    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize & 15
    }

    /// Whether the cell is open that way.
    #[inline]
    pub const fn has(self, direction: Direction) -> bool {
        self.0 >> direction as u8 & 1 == 1
    }

    /// How many sides are open.
    #[inline]
    pub const fn count(self) -> usize {
        [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4][self.index()]
    }

    /// The open directions, clockwise from north.
    #[inline]
    pub fn directions(self) -> impl Iterator<Item = Direction> {
        crate::support::bit_grid::ones(self.0.into()).map(|bit| Direction::ALL[bit & 3])
    }

    /// Whether it is two opposite directions.
    pub(crate) const fn is_straight(self) -> bool {
        matches!(self.0, 0b0101 | 0b1010)
    }

    /// The one direction if `open`, else nothing.
    #[inline]
    pub(crate) const fn when(open: bool, direction: Direction) -> Self {
        Self((open as u8) << direction as u8)
    }

    #[inline]
    pub(crate) fn from_fn(mut is_open: impl FnMut(Direction) -> bool) -> Self {
        Direction::ALL
            .into_iter()
            .fold(Self::NONE, |links, way| links | Self::when(is_open(way), way))
    }

    pub(crate) fn map(self, turn: impl Fn(Direction) -> Direction) -> Self {
        self.directions().fold(Self::NONE, |links, way| links | turn(way))
    }
}

impl From<Direction> for Links {
    #[inline]
    fn from(direction: Direction) -> Self {
        Self::when(true, direction)
    }
}

impl<T: Into<Links>> BitOr<T> for Links {
    type Output = Self;

    #[inline]
    fn bitor(self, other: T) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl<T: Into<Links>> BitOrAssign<T> for Links {
    #[inline]
    fn bitor_assign(&mut self, other: T) {
        *self = *self | other;
    }
}

impl BitAnd for Links {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

/// The walls of a cell, given its links, and the reverse.
impl Not for Links {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 15)
    }
}
