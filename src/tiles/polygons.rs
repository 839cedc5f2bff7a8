//! The true shapes of a level's terrain, where they do not follow its tiles.

use super::{Tile, Units};
use crate::maze::Size;

/// A grid far finer than a map's, on which unions and cuts are exact.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Lattice {
    /// Where the map's top left corner is. Shapes may stick out of the map.
    pub corner: [u32; 2],
    /// The steps along the sides of a tile.
    pub tile: [u32; 2],
    /// Rectangles follow a slope in steps of this many to a tile.
    pub divide: u32,
    /// The steps by which a corner may be off through rounding, as where an editor saves a third.
    pub rounding: u32,
}

impl Lattice {
    /// Within this many steps, the products of a union fit 64 bits.
    pub const MAX_STEPS: f64 = 1e9;
    /// Steps to a unit, the finest first. Reports have four decimals.
    pub const PRECISIONS: [f64; 5] = [1e4, 1e3, 1e2, 1e1, 1.0];

    /// That of a map's own tiles.
    pub const TILES: Self = Self { corner: [0; 2], tile: [1; 2], divide: 1, rounding: 0 };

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

    /// The same on the numbers that a report in some units can spell, if they are not too many or
    /// too few. What is then worked out is true of the report as it is written.
    pub fn rounded_for(mut self, size: Size, units: Units) -> Self {
        const FEWEST_STEPS: f64 = 100.0;
        let old = self.lattice;
        let farthest = self
            .corners
            .iter()
            .fold(old.place([size.width as f64, size.height as f64]), |[x, y], own| {
                [x.max(own[0]), y.max(own[1])]
            });
        let sides = [units.width(1.0), units.height(1.0)];
        let fits = |tile: &[f64; 2]| {
            let tiles = |axis: usize| f64::from(farthest[axis]) / f64::from(old.tile[axis]);
            (0..2).all(|axis| {
                tile[axis] >= FEWEST_STEPS && (tiles(axis) + 1.0) * tile[axis] <= Lattice::MAX_STEPS
            })
        };
        let mut tiles =
            Lattice::PRECISIONS.into_iter().map(|own| sides.map(|side| (side * own).round()));
        let Some(tile) = tiles.find(fits) else { return self };
        let ratio = [0, 1].map(|axis| tile[axis] / f64::from(old.tile[axis]));
        let corner = [0, 1].map(|axis| (f64::from(old.corner[axis]) * ratio[axis]).ceil() as u32);
        let rounding = (f64::from(old.rounding) * ratio[0].max(ratio[1])).ceil().max(2.0) as u32;
        self.lattice = Lattice { corner, tile: tile.map(|own| own as u32), rounding, ..old };
        for place in &mut self.corners {
            *place = [0, 1].map(|axis| {
                let steps = f64::from(place[axis]) - f64::from(old.corner[axis]);
                (f64::from(corner[axis]) + steps * ratio[axis]).round() as u32
            });
        }
        self
    }

    pub fn iter(&self) -> impl Iterator<Item = (Tile, &[[u32; 2]])> {
        self.kinds.iter().scan(&self.corners[..], |rest, &(kind, count)| {
            Some((kind, rest.split_off(..count as usize)?))
        })
    }
}
