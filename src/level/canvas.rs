//! Makes one tile map of shapes that have a meaning.

use std::ops::Range;

use super::cover::{cover, cover_touched};
use super::devices::Devices;
use super::marks::Marks;
use super::{Grid, Label, Piece, Point, Shape, Targets};
use crate::input::{Notices, Problem, ReadError};
use crate::maze::Cell;
use crate::support::text::Decimal;
use crate::tiles::legend::Meaning;
use crate::tiles::{Tile, TileMap};

/// Each is a note.
const MAX_DEVICE_TILES: usize = 2_000_000;

pub(crate) struct Canvas {
    grid: Grid,
    map: TileMap,
    marks: Marks,
    devices: Devices,
    pub targets: Targets,
    /// The objects that are hazards, in the map's own tiles.
    hazards: Vec<(Shape, Label)>,
    /// The rock just under each room.
    under_rooms: Vec<Cell>,
}

impl Canvas {
    pub fn new(grid: Grid) -> Result<Self, ReadError> {
        Ok(Self {
            grid,
            map: TileMap::new(grid.parts())?,
            marks: Marks::default(),
            devices: Devices::default(),
            targets: Targets::default(),
            hazards: Vec::new(),
            under_rooms: Vec::new(),
        })
    }

    /// Fills all but some rooms with rock.
    pub fn wall_in(&mut self, rooms: &[[Point; 2]]) {
        let grid = self.grid;
        let placed = |pixels| grid.place(&Shape::Box(pixels));
        self.paint(&placed(grid.pixels()), Tile::Solid, |_| Tile::Solid);
        for &room in rooms {
            self.paint(&placed(room), Tile::Open, |_| Tile::Open);
        }
        for &room in rooms {
            cover(&placed(room), grid.parts(), |columns, rows| {
                let below = columns.map(|x| Cell::new(x, rows.end));
                self.under_rooms.extend(below.filter(|&tile| {
                    tile.y > 0 && grid.parts().contains(tile) && self.map.tile(tile) == Tile::Solid
                }));
            });
        }
    }

    pub fn put_object(&mut self, Piece { meaning, shape, .. }: &Piece, label: &Label) {
        if *meaning == Meaning::Tile(Tile::Hazard) {
            self.hazards.push((self.grid.place(shape), label.clone()));
        }
        self.put(meaning, shape, label);
    }

    #[inline]
    pub fn put(&mut self, meaning: &Meaning, pixels: &Shape, label: &Label) {
        let shape = self.grid.place(pixels);
        match *meaning {
            Meaning::Tile(Tile::Open)
            | Meaning::Trail
            | Meaning::Exit { .. }
            | Meaning::Scripted(..) => {}
            Meaning::Tile(tile) => self.paint(&shape, tile, |old| old.overlaid(tile)),
            Meaning::Start | Meaning::Goal | Meaning::Item(_) | Meaning::Device(_) => {
                self.marks.add(meaning, shape, label);
            }
            Meaning::Cropped(ref crop) => self.put(&crop.meaning, pixels, label),
            Meaning::GameDevice(ref device) => self.devices.add(device, pixels, label),
        }
    }

    #[inline]
    fn paint(&mut self, shape: &Shape, kind: Tile, change: impl Fn(Tile) -> Tile) {
        let map = &mut self.map;
        let size = self.grid.parts();
        // Each row of one-way parts would be a floor, and a platform has just its top.
        let is_thin = kind == Tile::OneWay && self.grid.divide > 1;
        let take = |columns: Range<usize>, rows: Range<usize>| {
            for y in rows.clone() {
                if is_thin && y > rows.start {
                    columns.clone().for_each(|x| map.add_underside(Cell::new(x, y)));
                } else if !columns.is_empty() {
                    map.row_mut(y)[columns.clone()]
                        .iter_mut()
                        .for_each(|tile| *tile = change(*tile));
                }
            }
        };
        if kind == Tile::Hazard {
            cover_touched(shape, size, take);
        } else {
            cover(shape, size, take);
        }
    }

    /// To fall out of a room is death, and the rock that only fills the map is no floor.
    fn open_pits(&mut self) {
        for &tile in &self.under_rooms {
            if self.map.tile(Cell::new(tile.x, tile.y - 1)) != Tile::Solid {
                self.map.set_tile(tile, Tile::Hazard);
            }
        }
    }

    /// A hazard that lies wholly in solid tiles may be meant to be on them, or in their place.
    fn swallowed_hazard(&self) -> Option<Problem> {
        let (shape, Label { name, position }) = self.hazards.iter().find(|(shape, _)| {
            let mut is_inside = false;
            let mut shows = false;
            cover_touched(shape, self.map.size(), |columns, rows| {
                for tile in rows.flat_map(|y| columns.clone().map(move |x| Cell::new(x, y))) {
                    is_inside = true;
                    shows |= self.map.tile(tile) == Tile::Hazard;
                }
            });
            is_inside && !shows
        })?;
        let [x, y] = self.grid.whole(shape.bounds()[0]).map(Decimal);
        let message = format!(
            "{name} at ({x},{y}) is a hazard, but solid tiles swallow it; move it out of them, or give --game a rule that it is open"
        );
        Some(Problem::at(*position, message))
    }

    pub fn finish(
        mut self,
        needs_items: bool,
        notices: &mut Notices,
    ) -> Result<TileMap, ReadError> {
        self.open_pits();
        notices.doubt(self.swallowed_hazard());
        let is_blocked = |tile| self.map.tile(tile).blocks();
        self.devices.mark(&mut self.marks, &self.grid, &self.targets, is_blocked, notices);
        if self.marks.device_tiles(&self.grid) > MAX_DEVICE_TILES {
            let message = format!(
                "the level's springs, lifts and doors cover over {MAX_DEVICE_TILES} tiles in all, which is the limit"
            );
            return Err(ReadError::Refused(Problem::new(message)));
        }
        self.marks.place(&self.grid, is_blocked, needs_items, notices).add_to(&mut self.map);
        Ok(self.map)
    }
}
