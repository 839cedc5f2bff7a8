//! Where each door of a map leads.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::Terrain;
use super::targets::Targets;
use crate::platforms::Movement;
use crate::platforms::span::Span;
use crate::platforms::window::Window;
use crate::tiles::{Device, TileMap, take_joined};

/// Where the body comes out: the columns of a door's lowest row, and its rows.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(in crate::platforms) struct Exit {
    tiles: Window,
    door: Option<usize>,
}

impl Exit {
    /// Where the middle of the feet can be, and their height; `None` if the body does not fit.
    ///
    /// It stands on a floor that the door has sunk into, and hangs from a ceiling that is too near.
    pub fn place(&self, terrain: &Terrain) -> Option<(Span, f64)> {
        let Window { columns, rows } = &self.tiles;
        let middles = Span::new(columns.start as f64 + 0.5, columns.end as f64 - 0.5);
        let feet = rows.clone().rev().map(|row| row as f64 + 1.0);
        let hanging = rows.start as f64 + terrain.movement.body_height;
        feet.chain((hanging > rows.end as f64).then_some(hanging)).find_map(|y| {
            let over = terrain.touching(columns);
            let mut rooms = terrain.rooms(&terrain.blocked, terrain.rows_passed(y, y), over);
            let room = rooms.find(|room| room.enters(over))?;
            Some((Span::new(room.nearest_to(middles.lo), room.nearest_to(middles.hi)), y))
        })
    }

    /// The tiles on which that depends.
    pub fn surroundings(&self, terrain: &Terrain) -> Window {
        let Movement { body_width, body_height, .. } = terrain.movement;
        self.tiles.grown(body_width.ceil() as usize + 2, body_height.ceil() as usize, terrain.size)
    }
}

pub(in crate::platforms) struct Doors {
    /// Their ids are the numbers of the doors.
    pub tiles: Targets,
    /// From the highest of those to the lowest.
    pub rows: Range<usize>,
    /// For each door, its group in `exits`.
    groups: Vec<usize>,
    exits: Vec<Vec<Exit>>,
}

impl Doors {
    /// `None` for a map without doors.
    pub fn new(map: &TileMap) -> Option<Self> {
        let mut by_name = BTreeMap::<_, BTreeSet<_>>::new();
        let mut tiles = Vec::new();
        let mut groups = Vec::new();
        let mut exits = Vec::new();
        for (tile, device) in map.devices() {
            match *device {
                Device::Door(ref name) => {
                    by_name.entry(name).or_default().insert(tile.reading_order());
                }
                Device::DoorTo(exit) if map.size().contains(exit) => {
                    tiles.push((groups.len(), tile));
                    groups.push(exits.len());
                    exits.push(vec![Exit { tiles: Window::of(exit), door: None }]);
                }
                _ => {}
            }
        }
        for mut left in by_name.into_values() {
            let mut group = Vec::new();
            while let Some(own) = take_joined(map.size(), &mut left) {
                let top = own[0].y;
                let last = own[own.len() - 1];
                let in_a_row = own
                    .iter()
                    .rev()
                    .zip(0..)
                    .take_while(|&(tile, nth)| tile.y == last.y && tile.x + nth == last.x);
                let foot = Window {
                    columns: last.x + 1 - in_a_row.count()..last.x + 1,
                    rows: top..last.y + 1,
                };
                group.push(Exit { tiles: foot, door: Some(groups.len()) });
                tiles.extend(own.into_iter().map(|tile| (groups.len(), tile)));
                groups.push(exits.len());
            }
            exits.push(group);
        }
        let heights = || tiles.iter().map(|(_, tile)| tile.y);
        let rows = heights().min()?..heights().max()? + 1;
        Some(Self { tiles: Targets::new(map.size(), tiles.into_iter()), rows, groups, exits })
    }

    pub fn count(&self) -> usize {
        self.groups.len()
    }

    /// Doors that are joined share it.
    pub fn group_of(&self, door: usize) -> usize {
        self.groups[door]
    }

    pub fn exits_in(&self, group: usize) -> &[Exit] {
        &self.exits[group]
    }

    /// Where a door leads.
    pub fn exits_of(&self, door: usize) -> impl Iterator<Item = &Exit> {
        self.exits[self.groups[door]].iter().filter(move |exit| exit.door != Some(door))
    }
}
