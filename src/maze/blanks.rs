//! The tiles of a map that were written as nothing.

use super::Cell;
use crate::support::bit_grid::BitGrid;

/// The tiles that were spaces, or beyond the end of their line. They are open, and may be floor or
/// lie outside a map's outline.
#[derive(Debug, Clone, Default)]
pub(crate) struct Blanks(Option<Box<BitGrid>>);

impl Blanks {
    pub(crate) fn new(tiles: Option<BitGrid>) -> Self {
        Self(tiles.map(Box::new))
    }

    pub(crate) fn has(&self, tile: Cell) -> bool {
        self.0.as_ref().is_some_and(|blanks| blanks.get(tile.x, tile.y))
    }
}

/// How its open tiles were spelled does not make a map another.
impl PartialEq for Blanks {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Blanks {}
