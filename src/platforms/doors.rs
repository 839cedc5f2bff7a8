//! Where each door of a map leads.

use std::collections::{BTreeMap, BTreeSet};

use super::targets::Targets;
use crate::maze::{Cell, Direction};
use crate::tiles::{Device, TileMap, bottom_middle};

/// A tile that the body comes out on, and the door that it belongs to.
#[derive(Debug, Clone, Copy)]
struct Exit {
    tile: Cell,
    door: Option<usize>,
}

pub(super) struct Doors {
    /// Their ids are the numbers of the doors.
    pub tiles: Targets,
    /// For each door, its group in `exits`.
    groups: Vec<usize>,
    exits: Vec<Vec<Exit>>,
}

impl Doors {
    /// `None` for a map without doors.
    pub fn new(map: &TileMap) -> Option<Self> {
        let mut by_name = BTreeMap::<_, BTreeSet<_>>::new();
        let (mut tiles, mut groups, mut exits) = (Vec::new(), Vec::new(), Vec::new());
        for (tile, device) in map.devices() {
            match *device {
                Device::Door(ref name) => {
                    by_name.entry(name).or_default().insert(tile.reading_order());
                }
                Device::DoorTo(exit) if map.size().contains(exit) => {
                    tiles.push((groups.len(), tile));
                    groups.push(exits.len());
                    exits.push(vec![Exit { tile: exit, door: None }]);
                }
                _ => {}
            }
        }
        for mut left in by_name.into_values() {
            let mut group = Vec::new();
            while let Some(own) = take_door(map, &mut left) {
                group.push(Exit { tile: bottom_middle(&own), door: Some(groups.len()) });
                tiles.extend(own.into_iter().map(|tile| (groups.len(), tile)));
                groups.push(exits.len());
            }
            exits.push(group);
        }
        let targets = || Targets::new(map.size(), tiles.into_iter());
        (!groups.is_empty()).then(|| Self { tiles: targets(), groups, exits })
    }

    /// The tiles that a door leads to.
    pub fn exits_of(&self, door: usize) -> impl Iterator<Item = Cell> {
        let others =
            self.exits[self.groups[door]].iter().filter(move |exit| exit.door != Some(door));
        others.map(|exit| exit.tile)
    }
}

/// Takes the first of some tiles and all that are joined to it by their sides, in reading order.
fn take_door(map: &TileMap, left: &mut BTreeSet<(usize, usize)>) -> Option<Vec<Cell>> {
    let (y, x) = left.pop_first()?;
    let (mut door, mut done) = (vec![Cell::new(x, y)], 0);
    while let Some(&tile) = door.get(done) {
        let beside = Direction::ALL.into_iter().filter_map(|way| map.size().neighbour(tile, way));
        door.extend(beside.filter(|next| left.remove(&next.reading_order())));
        done += 1;
    }
    door.sort_by_key(|tile| tile.reading_order());
    Some(door)
}
