//! Places and units on the command line. Places count whole tiles, also where the map is divided.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};

use crate::ParseError;
use crate::maze::{Cell, Size};
use crate::support::text::{Decimal, parse_point};
use crate::tiles::{TileMap, Units, block_at};

/// A third is printed a little short of itself.
const ROUNDING: f64 = 1e-4;

#[derive(Debug, Clone, Copy)]
pub struct Place {
    point: [f64; 2],
    /// With decimals it names the part of a tile that holds it.
    has_decimals: bool,
}

impl FromStr for Place {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let point = parse_point(text)
            .ok_or_else(|| ParseError::expected("a place X,Y counted from 0, such as 3,4"))?;
        Ok(Self { point, has_decimals: text.contains('.') })
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y] = self.point.map(Decimal);
        write!(f, "({x},{y})")
    }
}

impl Place {
    /// The corners of what it names in one of its tiles: all of it, or with decimals a speck.
    pub(super) fn box_in(self, tile: Cell, divide: usize) -> [[f64; 2]; 2] {
        let (corner, side) = if self.has_decimals {
            (self.point.map(|place| (place + ROUNDING) * divide as f64), ROUNDING)
        } else {
            ([tile.x as f64, tile.y as f64], 1.0)
        };
        [corner, corner.map(|place| place + side)]
    }

    /// The map's own tiles that it names, in reading order, where it counts in some `units`.
    pub(super) fn tiles(self, map: &TileMap, units: Units) -> Result<Vec<Cell>> {
        let divide = map.notes().divide();
        let [x, y] = units.place(self.point.map(|place| place + ROUNDING));
        let part = Cell::new(x as usize, y as usize);
        let mut tiles = if self.has_decimals {
            vec![part]
        } else {
            block_at(Cell::new(part.x / divide, part.y / divide), divide).collect()
        };
        tiles.retain(|&tile| x >= 0.0 && y >= 0.0 && map.size().contains(tile));
        let whole =
            Size::new(map.size().width.div_ceil(divide), map.size().height.div_ceil(divide));
        let first = match units.point([0.0; 2]).map(|corner| corner as i64) {
            [0, 0] => "0".into(),
            [left, top] => format!("{left},{top}"),
        };
        ensure!(
            !tiles.is_empty(),
            "{self} is outside the {whole} map; x and y count tiles from {first}"
        );
        Ok(tiles)
    }
}

/// What a report counts in: by `--pixels`, or else in `tiles`.
pub(super) fn units_of(map: &TileMap, is_in_pixels: bool, tiles: Units) -> Result<Units> {
    let units = if is_in_pixels { Units::pixels(map) } else { Some(tiles) };
    units.context("--pixels needs the size of a tile, which this map does not give; add tile = N under [map] in a file for --game")
}
