//! The springs and the doors that can do nothing, which is nearly always a slip in the level.

use std::collections::BTreeSet;

use super::span::Span;
use super::terrain::{Pass, Terrain};
use super::{Graph, Movement};
use crate::maze::Cell;
use crate::support::text::Decimal;
use crate::tiles::{Device, TileMap, Units, take_joined};

/// A spring or a door that the body can never use, by its first tile.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum IdleDevice {
    /// There is nowhere to stand in it.
    Spring(Cell),
    /// No other door has its name.
    LoneDoor(Cell),
    /// The body does not fit where it leads.
    BlockedDoor(Cell),
}

impl IdleDevice {
    /// What is wrong with it, where places count in some units.
    pub(crate) fn in_words(self, units: Units) -> String {
        let (noun, tile, fault) = match self {
            Self::Spring(tile) => ("spring", tile, "does nothing: the body cannot stand in it"),
            Self::LoneDoor(tile) => {
                ("door", tile, "leads nowhere: no other has its character or name")
            }
            Self::BlockedDoor(tile) => {
                ("door", tile, "leads nowhere: the body does not fit at the other end")
            }
        };
        let [x, y] = units.tile(tile).map(Decimal);
        format!("the {noun} at ({x},{y}) {fault}")
    }
}

impl Graph {
    /// The springs, then the doors, of the map that it was built from which can do nothing.
    pub fn idle_devices(&self, map: &TileMap) -> Vec<IdleDevice> {
        idle_devices(map, self.movement())
    }
}

pub(crate) fn idle_devices(map: &TileMap, movement: &Movement) -> Vec<IdleDevice> {
    if map.devices().all(|(_, device)| *device == Device::Lift) {
        return Vec::new();
    }
    let terrain = Terrain::new(map, movement);
    let springs = idle_springs(map, &terrain).into_iter().map(IdleDevice::Spring);
    springs.chain(idle_doors(&terrain)).collect()
}

/// A spring of many tiles is in use if any of them is.
fn idle_springs(map: &TileMap, terrain: &Terrain) -> Vec<Cell> {
    let Some(springs) = &terrain.springs else { return Vec::new() };
    let all = map.devices().filter(|(_, device)| matches!(device, Device::Spring(_)));
    let mut left: BTreeSet<_> = all.map(|(tile, _)| tile.reading_order()).collect();
    let touches = terrain.platforms.iter().flat_map(|platform| springs.touched(terrain, platform));
    let used: BTreeSet<_> = touches.map(|touch| touch.tile.reading_order()).collect();
    let each = std::iter::from_fn(|| take_joined(map.size(), &mut left));
    each.filter(|tiles| !tiles.iter().any(|tile| used.contains(&tile.reading_order())))
        .map(|tiles| tiles[0])
        .collect()
}

fn idle_doors(terrain: &Terrain) -> Vec<IdleDevice> {
    let Some(doors) = &terrain.doors else { return Vec::new() };
    let everywhere = Pass {
        rows: 0..terrain.size.height,
        span: Span::new(0.0, terrain.size.width as f64),
        stage: None,
    };
    let mut seen = vec![false; doors.count()];
    let firsts = doors
        .tiles
        .touched(terrain, &everywhere)
        .filter(|touch| !std::mem::replace(&mut seen[touch.id], true));
    let idle = firsts.filter_map(|door| match doors.exits_of(door.id).next() {
        None => Some(IdleDevice::LoneDoor(door.tile)),
        Some(_) if doors.exits_of(door.id).any(|exit| exit.place(terrain).is_some()) => None,
        Some(_) => Some(IdleDevice::BlockedDoor(door.tile)),
    });
    idle.collect()
}
