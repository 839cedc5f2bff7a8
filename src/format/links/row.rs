//! One row of links, and where in the text each of its cells stands.

use crate::input::{Numbering, Position};
use crate::maze::Links;

#[derive(Debug, Default)]
pub(super) struct Row {
    pub links: Vec<Links>,
    /// Each cell's place. Empty for a row that took the fast path, which is all on `line`.
    pub positions: Vec<Position>,
    pub line: usize,
    /// The columns, in order, of cells that could not be read.
    pub unknown: Vec<usize>,
}

impl Row {
    pub fn position(&self, x: usize, numbering: Numbering) -> Position {
        self.positions.get(x).copied().unwrap_or_else(|| {
            let widths = self.links[..x]
                .iter()
                .map(|&links| 2 + usize::from(numbering.encode(links).bits() > 9));
            Position::new(self.line, 1 + widths.sum::<usize>())
        })
    }
}
