//! Makes one tile map of shapes that have a meaning.

use super::cover::cover;
use super::devices::Devices;
use super::fit::Fit;
use super::marks::Marks;
use super::{Grid, Label, Shape, Targets};
use crate::format::ReadOptions;
use crate::format::error::{Notices, Problem, ReadError};
use crate::maze::Cell;
use crate::support::limits::MAX_CELLS;
use crate::tiles::legend::Meaning;
use crate::tiles::{Tile, TileMap};

/// Shapes may lie on top of each other, so the size of the map does not bound the work.
const MAX_WORK: usize = 4 * MAX_CELLS;
/// Each is a note.
const MAX_DEVICE_TILES: usize = 2_000_000;

pub(in crate::format) struct Canvas {
    grid: Grid,
    map: TileMap,
    marks: Marks,
    devices: Devices,
    pub targets: Targets,
    fit: Fit,
    work: usize,
}

impl Canvas {
    pub fn new(grid: Grid) -> Result<Self, ReadError> {
        Ok(Self {
            grid,
            map: grid.blank_map()?,
            marks: Marks::default(),
            devices: Devices::default(),
            targets: Targets::default(),
            fit: Fit::default(),
            work: 0,
        })
    }

    /// Replaces whatever terrain is there.
    pub fn fill(&mut self, tile: Tile, shape: &Shape) {
        self.paint(&self.grid.place(shape), tile, |_| tile);
    }

    #[inline]
    pub fn put(&mut self, meaning: &Meaning, pixels: &Shape, label: &Label) {
        let shape = self.grid.place(pixels);
        match *meaning {
            Meaning::Tile(Tile::Open) | Meaning::Trail => {}
            Meaning::Tile(tile) => {
                self.paint(&shape, tile, |old| old.overlaid(tile));
                if self.work <= MAX_WORK {
                    self.fit.compare(&self.grid, tile, &shape, label);
                }
            }
            Meaning::Start | Meaning::Goal | Meaning::Item(_) | Meaning::Device(_) => {
                self.marks.add(meaning, shape, label);
            }
            Meaning::GameDevice(ref device) => self.devices.add(device, pixels, label),
        }
    }

    /// Notes if a shape that is not put would be off the grid.
    pub fn compare(&mut self, meaning: &Meaning, shape: &Shape, label: &Label) {
        self.fit.compare(&self.grid, meaning.tile(), &self.grid.place(shape), label);
    }

    #[inline]
    fn paint(&mut self, shape: &Shape, kind: Tile, change: impl Fn(Tile) -> Tile) {
        let (map, work, size) = (&mut self.map, &mut self.work, self.grid.parts());
        if let Shape::Polygon(points) | Shape::Line(points) = shape {
            let [min, max] = shape.bounds();
            let longest =
                ((max[0] - min[0]).max(max[1] - min[1]) as usize).min(size.width.max(size.height));
            *work = work.saturating_add(points.len().saturating_mul(longest));
        }
        if *work > MAX_WORK {
            return;
        }
        // Each row of one-way parts would be a floor, and a platform has just its top.
        let is_thin = kind == Tile::OneWay && self.grid.divide > 1;
        cover(shape, size, |columns, rows| {
            *work += columns.len() * rows.len();
            for tile in rows.clone().flat_map(|y| columns.clone().map(move |x| Cell::new(x, y))) {
                if is_thin && tile.y > rows.start {
                    map.add_underside(tile);
                } else {
                    map.set_tile(tile, change(map.tile(tile)));
                }
            }
        });
    }

    pub fn finish(
        mut self,
        options: &ReadOptions,
        notices: &mut Notices,
    ) -> Result<TileMap, ReadError> {
        if self.work > MAX_WORK {
            let message = format!(
                "the level's shapes cover over {MAX_WORK} tiles in all, which is the limit"
            );
            return Err(ReadError::Refused(Problem::new(message)));
        }
        let gives_divide = options.game.as_ref().is_some_and(|game| game.divide.is_some());
        self.fit.report(&self.grid, &self.map, gives_divide, notices);
        let is_blocked = |tile| self.map.tile(tile).blocks();
        self.devices.mark(&mut self.marks, &self.grid, &self.targets, is_blocked, notices);
        if self.marks.device_tiles(&self.grid) > MAX_DEVICE_TILES {
            let message = format!(
                "the level's springs, lifts and doors cover over {MAX_DEVICE_TILES} tiles in all, which is the limit"
            );
            return Err(ReadError::Refused(Problem::new(message)));
        }
        let placed = self.marks.place(&self.grid, is_blocked, notices);
        if let Some((_, lost)) = placed.lost_ends.first() {
            return Err(lost.clone().into());
        }
        placed.add_to(&mut self.map);
        Ok(self.map)
    }
}
