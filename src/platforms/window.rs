//! A box of tiles.

use std::ops::Range;

use crate::maze::{Cell, Size};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Window {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

/// The least range that holds two, neither of which is empty.
pub(super) fn hull(a: &Range<usize>, b: &Range<usize>) -> Range<usize> {
    a.start.min(b.start)..a.end.max(b.end)
}

pub(super) fn overlap(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start < b.end && b.start < a.end
}

impl Window {
    pub fn whole(size: Size) -> Self {
        Self { columns: 0..size.width, rows: 0..size.height }
    }

    pub fn of(Cell { x, y }: Cell) -> Self {
        Self { columns: x..x + 1, rows: y..y + 1 }
    }

    /// With so many more columns and rows on each side, as far as the map goes.
    pub fn grown(&self, across: usize, down: usize, size: Size) -> Self {
        let grown = |own: &Range<usize>, by, end: usize| {
            own.start.saturating_sub(by)..end.min(own.end + by)
        };
        Self {
            columns: grown(&self.columns, across, size.width),
            rows: grown(&self.rows, down, size.height),
        }
    }

    pub fn with(&self, other: &Self) -> Self {
        Self { columns: hull(&self.columns, &other.columns), rows: hull(&self.rows, &other.rows) }
    }

    pub fn holds(&self, other: &Self) -> bool {
        self.with(other) == *self
    }
}
