//! The rides along the tracks of moving platforms.
//!
//! Waiting is free, so a lift is wherever it is needed: each row of a track is a platform that can
//! be fallen through. A ride joins it to the rows above and below, and to the ground beside it.

use super::Terrain;
use crate::platforms::span::EPSILON;
use crate::platforms::{Link, LinkKind, Platform};
use crate::support::bit_grid::BitGrid;
use crate::support::union_find::UnionFind;
use crate::tiles::{Device, TileMap};

/// The tiles of every track; `None` for a map without lifts.
pub(in crate::platforms) fn track_of(map: &TileMap) -> Option<BitGrid> {
    let mut track = None;
    for (tile, _) in map.devices().filter(|&(_, device)| *device == Device::Lift) {
        track.get_or_insert_with(|| BitGrid::new(map.size())).set(tile.x, tile.y);
    }
    track
}

/// For each platform, a number that it shares with the lifts that it can ride to without getting
/// off. A map without lifts has none.
pub(in crate::platforms) fn number_tracks(terrain: &Terrain) -> Vec<u32> {
    let platforms = &terrain.platforms;
    let count = if terrain.track.is_some() { platforms.len() } else { 0 };
    let mut tracks = UnionFind::new(count);
    for from in (0..count).filter(|&id| platforms[id].is_lift) {
        for ride in rides(terrain, from).iter().filter(|ride| platforms[ride.to].is_lift) {
            tracks.union(from, ride.to);
        }
    }
    tracks.into_labels().0
}

pub(in crate::platforms) fn rides(terrain: &Terrain, from: usize) -> Vec<Link> {
    let Some(track) = &terrain.track else { return Vec::new() };
    let own = terrain.platforms[from];
    let mut rides = Vec::new();
    for y in own.y.saturating_sub(1)..terrain.size.height.min(own.y + 2) {
        for to in terrain.platforms_at(y, own.standing).filter(|&to| to != from) {
            let other = terrain.platforms[to];
            let place = if y == own.y {
                let both = own.standing.clipped(other.standing);
                (both.len() > EPSILON).then(|| both.middle())
            } else {
                way_between(terrain, track, own, other)
            };
            rides.extend(place.map(|x| Link {
                cost: own.y.abs_diff(y) as f64,
                ..Link::on_foot(LinkKind::Ride, [from, to], [(x, own.y), (x, y)])
            }));
        }
    }
    rides
}

/// Where the body can ride from one row to the next. If it fits at both ends, it fits between.
fn way_between(terrain: &Terrain, track: &BitGrid, own: Platform, other: Platform) -> Option<f64> {
    track.runs(own.y..own.y + 1, own.x0..own.x1 + 1, true).find_map(|here| {
        let near = other.x0.max(here.start.saturating_sub(1))..(other.x1 + 1).min(here.end + 1);
        track.runs(other.y..other.y + 1, near, true).find_map(|there| {
            let on_both = terrain.touching(&here).clipped(terrain.touching(&there));
            let way = own.standing.clipped(other.standing).meet(on_both)?;
            Some(way.nearest_to(on_both.middle()))
        })
    })
}
