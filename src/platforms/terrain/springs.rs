//! The springs of a map, and where the body stands in one.

use super::Terrain;
use super::targets::{Targets, Touch};
use crate::platforms::Platform;
use crate::platforms::span::Span;
use crate::tiles::{Device, TileMap};

pub(in crate::platforms) struct Springs {
    tiles: Targets,
    /// By the id of the tile, in the map's own tiles.
    heights: Vec<f64>,
}

impl Springs {
    /// `None` for a map without springs.
    pub fn new(map: &TileMap, factor: f64) -> Option<Self> {
        let parts = map.notes().divide() as f64;
        let springs = map.devices().filter_map(|(tile, device)| match device {
            Device::Spring(height) => Some((tile, height * factor * parts)),
            _ => None,
        });
        let (tiles, heights): (Vec<_>, Vec<_>) = springs.unzip();
        let targets = || Targets::new(map.size(), tiles.into_iter().enumerate());
        (!heights.is_empty()).then(|| Self { tiles: targets(), heights })
    }

    /// The tiles of springs that the body stands in on a platform, or on where they are in the floor.
    pub fn touched(&self, terrain: &Terrain, platform: &Platform) -> Vec<Touch> {
        let mut standing = terrain.pass_at(platform.standing, platform.y as f64);
        standing.rows.end = platform.y + 1;
        let is_in_use =
            |&Touch { tile, .. }: &Touch| tile.y < platform.y || terrain.solid.get(tile.x, tile.y);
        self.tiles.touched(terrain, &standing).filter(is_in_use).collect()
    }

    /// The stretches of a platform on which the body stands in a spring, each with its height.
    pub fn on(&self, terrain: &Terrain, platform: &Platform) -> Vec<(f64, Span)> {
        let place = |touch: Touch| touch.endpoint(terrain, platform.standing).allowed;
        let touches = self.touched(terrain, platform).into_iter();
        let mut springs: Vec<_> =
            touches.map(|touch| (self.heights[touch.id], place(touch))).collect();
        springs.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.lo.total_cmp(&b.1.lo)));
        springs.dedup_by(|(height, span), (last_height, last)| {
            let is_one = height.total_cmp(last_height).is_eq() && span.lo <= last.hi;
            if is_one {
                *last = last.including(span.hi);
            }
            is_one
        });
        springs
    }
}
