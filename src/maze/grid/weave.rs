//! Squares with passages under some. Cells are drawn inset, so that there is room to show it.
//!
//! The place under a cell has the same x, and its y is the grid's height more.

use super::inset::Inset;
use super::tiling::{Edge, Point, Tiling, is_inner, middle_of, side_of_box, square_step};
use crate::maze::{Cell, Links, Size, Way, Ways};

/// The bit of a cell that a passage runs under.
pub(crate) const UNDER: Way = Way(4);
const INSET: Inset = Inset { half: 0.34 };

/// Whether a number is that of a straight cell with a passage under it.
pub(crate) fn is_crossing(number: Ways) -> bool {
    matches!(number.bits(), 21 | 26)
}

/// The sides through which anything passes, on top or underneath.
pub(crate) fn sides_in_use(number: Ways) -> Ways {
    if number.has(UNDER) { Links::ALL.into() } else { number }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Weave(pub Size);

impl Weave {
    fn is_on_top(&self, place: Cell) -> bool {
        place.y < self.0.height
    }
}

impl Tiling for Weave {
    fn beyond(&self, cell: Cell, way: Way) -> Option<(Cell, Way)> {
        square_step(self.0, cell, way)
    }

    fn kind(&self, cell: Cell) -> u8 {
        is_inner(self.0, cell).into()
    }

    fn region(&self, place: Cell) -> Option<String> {
        (!self.is_on_top(place)).then(|| "underneath".into())
    }

    fn extent(&self) -> Point {
        [self.0.width as f64, self.0.height as f64]
    }

    fn centre(&self, place: Cell) -> Point {
        middle_of(place.x, place.y % self.0.height)
    }

    fn room(&self) -> f64 {
        INSET.room()
    }

    fn walls(&self, place: Cell, open: Ways, _: &dyn Fn(Cell) -> bool) -> Vec<Edge> {
        INSET.walls(self.centre(place), open.links(), self.is_on_top(place))
    }

    fn floors(&self, place: Cell, open: Ways) -> Vec<Vec<Point>> {
        INSET.floors(self.centre(place), open.links(), self.is_on_top(place))
    }

    /// Underneath, only the end of it shows.
    fn trail(&self, place: Cell, ways: Ways) -> Vec<Edge> {
        let centre = self.centre(place);
        let first = if self.is_on_top(place) { 0.0 } else { 0.9 };
        let spokes = ways
            .links()
            .directions()
            .map(|way| Edge::Line(centre, side_of_box(centre, [0.5; 2], way).at(0.5)));
        spokes.map(|spoke| Edge::Line(spoke.at(first), spoke.at(1.0))).collect()
    }
}
