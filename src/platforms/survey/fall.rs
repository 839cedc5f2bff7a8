//! The fall from a start in the air, during which the body steers.

use super::spread;
use super::stop::{Fall, Stop};
use crate::maze::Cell;
use crate::platforms::Foothold;
use crate::platforms::ladders::Ladders;

use crate::platforms::terrain::Terrain;

impl Fall {
    /// The first place, from a tile down, where the body fits and still overlaps that tile.
    pub fn from_tile(terrain: &Terrain, tile: Cell, x: f64) -> Option<Self> {
        let over = terrain.touching(&(tile.x..tile.x + 1));
        let lowest = tile.y + terrain.movement.body_height.ceil() as usize;
        (tile.y + 1..=lowest).map(|y| y as f64).find_map(|y| {
            let rooms = terrain.rooms(&terrain.blocked, terrain.rows_passed(y, y), over);
            let middles = rooms.map(|room| room.nearest_to(x));
            let mut overlapping = middles.filter(|own| over.lo < *own && *own < over.hi);
            overlapping.next().map(|x| Self { x, y })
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
