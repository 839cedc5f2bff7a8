//! Places and sizes on a grid. The origin is top left and y points down.

use std::fmt;
use std::str::FromStr;

use crate::ParseError;

/// A cell of a maze, or a tile of a tile map. Displays as `(x,y)` and parses from `x,y`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Cell {
    /// The column, from 0.
    pub x: usize,
    /// The row, from 0.
    pub y: usize,
}

impl Cell {
    /// The cell in column `x` of row `y`.
    pub const fn new(x: usize, y: usize) -> Self {
        Self { x, y }
    }

    /// Sorts cells as text is read.
    pub(crate) fn reading_order(self) -> (usize, usize) {
        (self.y, self.x)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.x, self.y)
    }
}

impl FromStr for Cell {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let bare = text.trim().trim_start_matches(['(', '[']).trim_end_matches([')', ']']);
        number_pair(bare.trim(), &[',', ';', ' ', '\t'])
            .map(|(x, y)| Self::new(x, y))
            .ok_or_else(|| ParseError::expected("a place X,Y counted from 0, such as 3,4"))
    }
}

/// A width and a height. Displays as and parses from `WxH`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Size {
    /// Columns.
    pub width: usize,
    /// Rows.
    pub height: usize,
}

impl Size {
    /// `width` columns by `height` rows.
    pub const fn new(width: usize, height: usize) -> Self {
        Self { width, height }
    }

    /// How many cells a grid of this size has.
    pub const fn area(self) -> usize {
        self.width.saturating_mul(self.height)
    }

    /// Whether the cell lies on the grid.
    pub const fn contains(self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl DoubleEndedIterator<Item = Cell> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Cell::new(x, y)))
    }

    #[inline]
    pub(crate) fn index(self, cell: Cell) -> usize {
        assert!(cell.x < self.width, "{cell} is outside a {self} grid");
        cell.y * self.width + cell.x
    }

    pub(crate) fn cell(self, index: usize) -> Cell {
        Cell::new(index % self.width, index / self.width)
    }

    pub(crate) const fn transposed(self) -> Self {
        Self::new(self.height, self.width)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        number_pair(text, &['x', 'X', '×'])
            .map(|(width, height)| Self::new(width, height))
            .ok_or_else(|| ParseError::expected("a size WxH, such as 12x6"))
    }
}

fn number_pair(text: &str, separators: &[char]) -> Option<(usize, usize)> {
    let (first, second) = text.split_once(separators)?;
    Some((first.trim().parse().ok()?, second.trim().parse().ok()?))
}

/// The greatest common divisor: the pitch on which two distances both lie.
pub(crate) fn gcd(mut a: usize, mut b: usize) -> usize {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}
