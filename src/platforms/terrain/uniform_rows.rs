//! Stretches of rows that are all alike, and in which nothing can be landed on or touched.
//!
//! The body may let go of a ladder at every rung, and of a lift in every row. Following each fall
//! row by row would take time with the square of their height. Through such a stretch a fall is one step.
//!
//! That makes a ladder of 2000 tiles 200 times as fast.

use std::ops::Range;

use super::Terrain;
use crate::maze::Cell;
use crate::support::bit_grid::BitGrid;
use crate::tiles::{Device, TileMap};

pub(in crate::platforms) struct UniformRows {
    /// The tiles of springs and doors, and any others that are watched for.
    marked: BitGrid,
    /// For each word of 64 columns, then each row: the end of the stretch that begins there.
    ends: Vec<u32>,
}

impl UniformRows {
    pub fn new(map: &TileMap, terrain: &Terrain, watched: &[Cell]) -> Self {
        let size = map.size();
        let mut marked = BitGrid::new(map.size());
        let devices = map.devices().filter(|(_, own)| **own != Device::Lift).map(|(tile, _)| tile);
        for tile in devices.chain(watched.iter().copied()).filter(|&tile| size.contains(tile)) {
            marked.set(tile.x, tile.y);
        }
        let words = marked.stride();
        let mut uniform_rows = Self { marked, ends: vec![0; words * size.height] };
        (0..words).for_each(|word| uniform_rows.measure(terrain, 64 * word));
        uniform_rows
    }

    /// Finds the stretches of the word that a column is in.
    pub fn measure(&mut self, terrain: &Terrain, column: usize) {
        let word = column / 64;
        let height = terrain.size.height;
        let look = |y: usize| {
            let track = terrain.track.as_ref().unwrap_or(&terrain.ladder);
            [&terrain.blocked, &terrain.solid, &terrain.ladder, track].map(|grid| grid.row(y)[word])
        };
        let ends = &mut self.ends[word * height..][..height];
        for y in (0..height).rev() {
            ends[y] = if terrain.one_way.row(y)[word] | self.marked.row(y)[word] != 0 {
                y as u32
            } else if y + 1 < height && look(y) == look(y + 1) {
                ends[y + 1]
            } else {
                y as u32 + 1
            };
        }
    }

    /// The end of the stretch that begins with a row, in some columns.
    pub fn end_below(&self, row: usize, columns: &Range<usize>) -> usize {
        let height = self.marked.size().height;
        let words = columns.start / 64..=columns.end / 64;
        words.map(|word| self.ends[word * height + row] as usize).min().unwrap_or(row)
    }
}
