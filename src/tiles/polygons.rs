//! The true shapes of a level's terrain, where they do not follow its tiles.

use super::{Tile, Units};

/// A grid far finer than a map's, on which unions and cuts are exact.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Lattice {
    /// Where the map's top left corner is. Shapes may stick out of the map.
    pub corner: [u32; 2],
    /// The steps along the sides of a tile.
    pub tile: [u32; 2],
    /// Rectangles follow a slope in steps of this many to a tile.
    pub divide: u32,
}

impl Lattice {
    /// That of a map's own tiles.
    pub const TILES: Self = Self { corner: [0; 2], tile: [1; 2], divide: 1 };

    /// The nearest place to one that counts the map's tiles.
    pub fn place(self, tiles: [f64; 2]) -> [u32; 2] {
        [0, 1].map(|axis| {
            (f64::from(self.corner[axis]) + tiles[axis] * f64::from(self.tile[axis])).round() as u32
        })
    }

    /// For its places, from the units of the map's tiles.
    pub fn units(self, of_map: Units) -> Units {
        of_map.refined(self.corner.map(f64::from), self.tile.map(f64::from))
    }
}

/// They may overlap, run either way round, and cross themselves.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Polygons {
    pub lattice: Lattice,
    corners: Vec<[u32; 2]>,
    /// What each is, and how many of the corners are its own.
    kinds: Vec<(Tile, u32)>,
}

impl Polygons {
    pub fn new(lattice: Lattice) -> Self {
        Self { lattice, corners: Vec::new(), kinds: Vec::new() }
    }

    pub fn push(&mut self, kind: Tile, corners: impl ExactSizeIterator<Item = [u32; 2]>) {
        self.kinds.push((kind, corners.len() as u32));
        self.corners.extend(corners);
    }

    pub fn iter(&self) -> impl Iterator<Item = (Tile, &[[u32; 2]])> {
        self.kinds.iter().scan(&self.corners[..], |rest, &(kind, count)| {
            Some((kind, rest.split_off(..count as usize)?))
        })
    }
}
