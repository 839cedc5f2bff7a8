//! Makes one tile map of shapes that have a meaning.

use std::ops::Range;

use super::cover::{cover, cover_touched};
use super::devices::Devices;
use super::marks::Marks;
use super::props::Props;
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
    props: Props,
    pub targets: Targets,
    /// The objects that are hazards, in the map's own tiles.
    hazards: Vec<(Shape, Label)>,
    /// The rock just under each room.
    under_rooms: Vec<Cell>,
    /// The rock along the top of the map, where it is no room's ceiling.
    rock_tops: Vec<Cell>,
}

impl Canvas {
    pub fn new(grid: Grid) -> Result<Self, ReadError> {
        Ok(Self {
            grid,
            map: TileMap::new(grid.parts())?,
            marks: Marks::default(),
            devices: Devices::default(),
            props: Props::default(),
            targets: Targets::default(),
            hazards: Vec::new(),
            under_rooms: Vec::new(),
            rock_tops: Vec::new(),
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
        let is_rock = |&top: &Cell| {
            (0..grid.parts().height.min(2)).all(|y| self.map.tile(Cell { y, ..top }) == Tile::Solid)
        };
        self.rock_tops = (0..grid.parts().width).map(|x| Cell::new(x, 0)).filter(is_rock).collect();
    }

    /// Out of a room with no ceiling, the body would walk over the rock to any other.
    pub fn bar_the_way_over(&mut self) {
        if self.map.row_mut(0).iter().any(|&tile| tile != Tile::Solid) {
            self.rock_tops.iter().for_each(|&tile| self.map.set_tile(tile, Tile::Hazard));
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
        let (meaning, script) = match meaning {
            Meaning::Scripted(own, script) => (&**own, Some(script)),
            plain => (plain, None),
        };
        match (meaning, script) {
            (Meaning::Tile(Tile::Open) | Meaning::Trail | Meaning::Scripted(..), _) => {}
            (&Meaning::Tile(tile), None) => self.paint(&shape, tile, |old| old.overlaid(tile)),
            (&Meaning::Tile(tile), Some(script)) => {
                let mut tiles = Vec::new();
                boxes_of(&shape, tile, &self.grid, |columns, rows, _| {
                    tiles.extend(rows.flat_map(|y| columns.clone().map(move |x| Cell::new(x, y))));
                });
                self.props.add(meaning.clone(), script, tiles, None);
            }
            (
                Meaning::Start
                | Meaning::Goal
                | Meaning::Item(_)
                | Meaning::Device(_)
                | Meaning::Exit { .. },
                _,
            ) => {
                self.marks.add(meaning, script, shape, label);
            }
            (Meaning::Cropped(crop), _) => self.put(&crop.meaning, pixels, label),
            (Meaning::GameDevice(device), _) => self.devices.add(device, script, pixels, label),
        }
    }

    #[inline]
    fn paint(&mut self, shape: &Shape, kind: Tile, change: impl Fn(Tile) -> Tile) {
        let map = &mut self.map;
        boxes_of(shape, kind, &self.grid, |columns, rows, underside| {
            for y in rows {
                map.row_mut(y)[columns.clone()].iter_mut().for_each(|tile| *tile = change(*tile));
            }
            for y in underside {
                columns.clone().for_each(|x| map.add_underside(Cell::new(x, y)));
            }
        });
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
        self.marks
            .place(&self.grid, is_blocked, needs_items, notices)
            .add_to(&mut self.map, &mut self.props);
        self.map.add_props(self.props.finish(self.grid.parts()));
        Ok(self.map)
    }
}

/// Calls `take` with the columns and the rows of the boxes that terrain takes. Each row of one-way
/// parts would be a floor, so those below the first come apart, as its underside.
#[inline]
fn boxes_of(
    shape: &Shape,
    kind: Tile,
    grid: &Grid,
    mut take: impl FnMut(Range<usize>, Range<usize>, Range<usize>),
) {
    let is_thin = kind == Tile::OneWay && grid.divide > 1;
    let take = |columns: Range<usize>, rows: Range<usize>| {
        let end = if is_thin { rows.end.min(rows.start + 1) } else { rows.end };
        if !columns.is_empty() {
            take(columns, rows.start..end, end..rows.end);
        }
    };
    if kind == Tile::Hazard {
        cover_touched(shape, grid.parts(), take);
    } else {
        cover(shape, grid.parts(), take);
    }
}
