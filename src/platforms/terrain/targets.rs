//! The tiles that the body is to touch: those of the goals, the items, the springs or the doors.

use std::ops::Range;

use super::{Pass, Terrain};
use crate::maze::{Cell, Size};
use crate::platforms::span::{Endpoint, GRIP, Span};
use crate::support::groups::Groups;

/// For each row, the column and the id of its targets, from the left.
pub(in crate::platforms) struct Targets(Groups<(usize, usize)>);

/// A tile of a target that the body overlaps.
#[derive(Debug, Clone, Copy)]
pub(in crate::platforms) struct Touch {
    pub id: usize,
    pub tile: Cell,
}

impl Targets {
    pub fn new(size: Size, tiles: impl Iterator<Item = (usize, Cell)>) -> Self {
        let mut tiles: Vec<_> = tiles.filter(|&(_, tile)| size.contains(tile)).collect();
        tiles.sort_by_key(|&(_, tile)| tile.x);
        Self(Groups::new(size.height, tiles.iter().map(|&(id, tile)| (tile.y, (tile.x, id)))))
    }

    pub fn is_empty(&self) -> bool {
        self.0.has_no_values()
    }

    #[inline]
    pub fn has_any_in(&self, mut rows: Range<usize>) -> bool {
        rows.any(|y| !self.0[y].is_empty())
    }

    pub fn touched(&self, terrain: &Terrain, pass: &Pass) -> impl Iterator<Item = Touch> {
        let columns = terrain.columns_under(pass.span);
        pass.rows.clone().flat_map(move |y| {
            let row = &self.0[y];
            let passed = row.partition_point(|&(x, _)| x < columns.start);
            let under = row[passed..].iter().take_while(move |&&(x, _)| x < columns.end);
            under.map(move |&(x, id)| Touch { id, tile: Cell::new(x, y) })
        })
    }
}

impl Touch {
    /// The part of a span in which the body overlaps the tile. It would rather be at its middle.
    pub fn endpoint(self, terrain: &Terrain, span: Span) -> Endpoint {
        let middle = span.nearest_to(self.tile.x as f64 + 0.5);
        let overlap = terrain.touching(&(self.tile.x..self.tile.x + 1)).widened(-GRIP);
        Endpoint {
            allowed: span.clipped(overlap).including(middle),
            comfortable: Span::point(middle),
        }
    }
}
