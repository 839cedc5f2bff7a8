//! The things on tiles that move the body: springs, lifts and doors.
//!
//! They are notes of the map, so a converted map keeps them.

use super::legend::{Crop, Meaning};
use super::{Device, Tile, TileMap};
use crate::maze::Cell;
use crate::maze::notes::Note;

impl TileMap {
    /// Its springs, lifts and doors, each with its tile.
    pub fn devices(&self) -> impl Iterator<Item = (Cell, &Device)> {
        self.notes.devices().filter(|&(tile, _)| self.size.contains(tile))
    }

    /// Puts a spring, a part of a lift's track or a door on a tile.
    ///
    /// # Panics
    /// If the place is outside the map.
    pub fn add_device(&mut self, cell: Cell, device: Device) {
        assert!(self.size.contains(cell), "{cell} is outside a {} map", self.size);
        self.notes.push(Note::Device(cell, device));
    }

    /// Takes every device off a tile.
    pub fn remove_devices(&mut self, cell: Cell) {
        self.notes.retain(|note| !matches!(note, Note::Device(own, _) if *own == cell));
    }

    /// Adds the item, the device or the end that a character or a number stands for.
    pub(crate) fn add_thing(&mut self, cell: Cell, meaning: &Meaning) {
        match meaning {
            Meaning::Item(kind) => self.set_item(cell, Some(kind)),
            Meaning::Device(device) => self.add_device(cell, device.clone()),
            Meaning::Start => self.add_start(cell),
            Meaning::Goal => self.notes.push(Note::Goal(cell)),
            Meaning::Cropped(crop) => self.crops.push((cell, (**crop).clone())),
            Meaning::Scripted(..) => {
                self.set_tile(cell, Tile::Open);
                self.crops
                    .push((cell, Crop { meaning: meaning.clone(), corners: [[0.0; 2], [1.0; 2]] }));
            }
            Meaning::Exit { .. } | Meaning::Tile(_) | Meaning::GameDevice(_) | Meaning::Trail => {}
        }
    }
}
