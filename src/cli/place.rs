//! Places and units on the command line. Places count whole tiles, also where the map is divided.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};

use crate::ParseError;
use crate::maze::{Cell, Size};
use crate::support::text::Decimal;
use crate::tiles::{TileMap, Units, block_at};

#[derive(Debug, Clone, Copy)]
pub enum Place {
    Tile(Cell),
    /// With decimals, for the part of a tile that holds it.
    Point([f64; 2]),
}

impl FromStr for Place {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        text.parse()
            .map(Self::Tile)
            .or_else(|error| crate::support::text::parse_point(text).map(Self::Point).ok_or(error))
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Tile(cell) => cell.fmt(f),
            Self::Point([x, y]) => write!(f, "({},{})", Decimal(x), Decimal(y)),
        }
    }
}

impl Place {
    /// The map's own tiles that it names, in reading order.
    pub(super) fn tiles(self, map: &TileMap) -> Result<Vec<Cell>> {
        let (divide, Size { width, height }) = (map.notes().divide(), map.size());
        let whole = Size::new(width.div_ceil(divide), height.div_ceil(divide));
        let mut tiles = match self {
            Self::Tile(cell) if whole.contains(cell) => block_at(cell, divide).collect(),
            Self::Tile(_) => Vec::new(),
            Self::Point(point) => {
                // A third is printed a little short of itself.
                let [x, y] = point.map(|place| ((place + 1e-4) * divide as f64) as usize);
                vec![Cell::new(x, y)]
            }
        };
        tiles.retain(|&tile| map.size().contains(tile));
        ensure!(!tiles.is_empty(), "{self} is outside the {whole} map; x and y count tiles from 0");
        Ok(tiles)
    }
}

/// What a report counts in, by `--pixels`.
pub(super) fn units_of(map: &TileMap, is_in_pixels: bool) -> Result<Units> {
    let units = if is_in_pixels { Units::pixels(map) } else { Some(Units::tiles(map)) };
    units.context("--pixels needs the size of a tile, which this map does not give; add tile = N under [map] in a file for --game")
}
