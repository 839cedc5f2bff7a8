//! How finely a divided map's terrain really changes from row to row.
//!
//! Jumps, rungs and moves in the air are tried only at certain heights. Those follow the terrain and
//! not the parts, so that dividing a level that lies on the grid changes nothing.

use super::Terrain;
use crate::support::geometry::gcd;
use crate::tiles::TileMap;

/// Moves in the air cost the square of their heights, so they see at most so many rows to a tile.
const MOST_AIR_ROWS: usize = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::platforms) struct Grain {
    /// Every floor and ceiling lies at a multiple of this many rows.
    pub rows: usize,
    /// As many, or more on a finely divided map.
    pub air_rows: usize,
}

impl Grain {
    pub const ONE: Self = Self { rows: 1, air_rows: 1 };
}

impl Terrain {
    pub(super) fn find_grain(&self, map: &TileMap) -> Grain {
        let grids = [&self.blocked, &self.solid, &self.ladder];
        let divide = map.notes().divide();
        let mut rows = divide;
        for y in 1..self.size.height {
            if rows == 1 {
                break;
            }
            if !y.is_multiple_of(rows)
                && (self.row_has_one_way[y]
                    || grids.iter().any(|grid| grid.row(y) != grid.row(y - 1)))
            {
                rows = gcd(rows, y);
            }
        }
        Grain { rows, air_rows: rows.max(divide / MOST_AIR_ROWS) }
    }
}
