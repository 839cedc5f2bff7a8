//! The tiles that the body is to touch: those of the goals, the items, the springs or the doors.

use std::ops::Range;

use super::ladders::GRIP;
use super::span::Span;
use super::sweep::{Pass, Sweep};
use super::terrain::Terrain;
use super::trace::Berth;
use crate::maze::{Cell, Size};
use crate::support::groups::Groups;

/// For each row, the column and the id of its targets, from the left.
pub(super) struct Targets(Groups<(usize, usize)>);

/// A tile of a target that the body overlaps.
#[derive(Debug, Clone, Copy)]
pub(super) struct Touch {
    pub id: usize,
    pub tile: Cell,
}

impl Targets {
    pub fn new(size: Size, tiles: impl Iterator<Item = (usize, Cell)>) -> Self {
        let mut tiles: Vec<_> = tiles.filter(|&(_, tile)| size.contains(tile)).collect();
        tiles.sort_by_key(|&(_, tile)| tile.x);
        Self(Groups::new(size.height, tiles.iter().map(|&(id, tile)| (tile.y, (tile.x, id)))))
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
    pub fn berth(self, terrain: &Terrain, span: Span) -> Berth {
        let middle = span.nearest_to(self.tile.x as f64 + 0.5);
        let overlap = terrain.touching(&(self.tile.x..self.tile.x + 1)).widened(-GRIP);
        Berth { allowed: span.clipped(overlap).including(middle), comfortable: Span::point(middle) }
    }
}

/// The earliest stage that touches a target, in the lowest of a sweep's flights that does.
pub(super) fn first_touch(
    terrain: &Terrain,
    sweep: &Sweep<'_>,
    targets: &Targets,
) -> Option<(usize, Touch)> {
    let touches =
        sweep.passes().filter_map(|pass| pass.stage.zip(targets.touched(terrain, &pass).next()));
    let effort = |stage: usize| (sweep.effort_of(stage), sweep.time_of(stage));
    touches.reduce(|best, next| if effort(next.0) < effort(best.0) { next } else { best })
}
