//! Undoes the enlarging of a maze in blocks.

use std::collections::BTreeSet;

use super::TileMap;
use crate::maze::notes::Note;
use crate::maze::{Cell, Size};
use crate::support::geometry::gcd;

/// A smaller map is a room or a corridor with thick walls.
const LEAST_SIDE: usize = 5;

impl TileMap {
    /// The map of a maze's shape that this one is, with each tile repeated a whole number of times
    /// across and down. Marks and items move with their tiles.
    pub(crate) fn reduced_maze(&self) -> Option<Self> {
        let Size { width, height } = self.size;
        let row = |y: usize| &self.tiles[y * width..][..width];
        let down = common_divisor(height, (1..height).filter(|&y| row(y) != row(y - 1)));
        let changes = |y| (1..width).filter(move |&x| row(y)[x] != row(y)[x - 1]);
        let across = common_divisor(width, (0..height).step_by(down).flat_map(changes));
        let size = Size::new(width / across, height / down);
        if size == self.size || size.width.min(size.height) < LEAST_SIDE {
            return None;
        }
        let tiles = size.cells().map(|tile| row(tile.y * down)[tile.x * across]).collect();
        let mut reduced = Some(Self::from_tiles(size, tiles)).filter(Self::has_maze_shape)?;
        let place = |tile: Cell| Cell::new(tile.x / across, tile.y / down);
        for (kind, tile) in self.items.iter() {
            reduced.set_item(place(tile), Some(kind));
        }
        reduced.notes = self.notes.moved(place, |steps| {
            self.steps_between(steps, self.notes.start().unwrap_or(Cell::new(across, down)), place)
        });
        let mut goals = BTreeSet::new();
        reduced
            .notes
            .retain(|note| !matches!(note, Note::Goal(goal) if !goals.insert((goal.x, goal.y))));
        Some(reduced)
    }
}

/// It stops at 1, which most maps reach within a few places.
fn common_divisor(side: usize, places: impl Iterator<Item = usize>) -> usize {
    let mut divisor = side;
    for place in places {
        divisor = gcd(divisor, place);
        if divisor == 1 {
            break;
        }
    }
    divisor
}
