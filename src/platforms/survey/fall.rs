//! The fall from a start in the air, during which the body steers.

use super::spread;
use super::stop::{Fall, Stop};
use crate::platforms::Foothold;
use crate::platforms::ladders::Ladders;
use crate::platforms::span::Span;
use crate::platforms::terrain::Terrain;

impl Fall {
    /// The highest place, from the bottom of a row down, where the body fits and covers `x` in that row.
    pub fn from_row(terrain: &Terrain, x: f64, row: usize) -> Option<Self> {
        let feet = row as f64 + 1.0;
        let under_ceilings = (0..=row).map(|head| head as f64 + terrain.movement.body_height);
        let near = Span::point(x).widened(terrain.half);
        std::iter::once(feet).chain(under_ceilings.filter(|&y| y > feet)).find_map(|y| {
            let mut rooms = terrain.rooms(&terrain.blocked, terrain.rows_passed(y, y), near);
            rooms.find_map(|room| room.meet(near)).map(|room| Self { x: room.nearest_to(x), y })
        })
    }

    /// The first platforms that the body can get to, also by a ladder. The nearest come first.
    pub fn landings(self, terrain: &Terrain) -> Vec<Foothold> {
        let ladders = Ladders::new(terrain);
        let mut stop = Stop::new(terrain, ladders.as_ref(), Some(self));
        let mut landings = Vec::new();
        spread(stop.count(), stop.of_fall(), |from| {
            stop.visit(from);
            landings.extend(stop.sweep.landings.iter().map(|landing| {
                let standing = terrain.platforms[landing.platform].standing;
                let reach = stop.sweep.stages[landing.stage].span.clipped(standing);
                Foothold { platform: landing.platform, x: reach.nearest_to(self.x) }
            }));
            stop.rungs_in_reach(from)
        });
        let detour = |landing: &Foothold| (landing.x - self.x).abs();
        landings.sort_by(|a, b| a.platform.cmp(&b.platform).then(detour(a).total_cmp(&detour(b))));
        landings.dedup_by_key(|landing| landing.platform);
        landings.sort_by(|a, b| detour(a).total_cmp(&detour(b)));
        landings
    }
}
