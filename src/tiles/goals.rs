//! The ends that notes alone cannot hold: further starts, and goals that take several tiles.

use std::collections::HashSet;

use super::TileMap;
use crate::maze::notes::Note;
use crate::maze::{Cell, Size};

impl TileMap {
    /// The tiles of each goal. A goal that was one object in an editor may have several.
    pub fn goals(&self) -> Vec<Vec<Cell>> {
        // The notes may have been changed since the goals were added.
        let marked: HashSet<_> = self.notes.goals().collect();
        let is_marked = |tiles: &&Vec<Cell>| tiles.iter().all(|tile| marked.contains(tile));
        let wide: Vec<_> = self.wide_goals.iter().filter(is_marked).cloned().collect();
        let taken: HashSet<_> = wide.iter().flatten().copied().collect();
        let single = self.notes.goals().filter(|tile| !taken.contains(tile));
        single.map(|tile| vec![tile]).chain(wide).collect()
    }

    /// The `start:` note, and then any other start that the level has.
    pub fn starts(&self) -> impl Iterator<Item = Cell> {
        let first = self.notes.start();
        let others = if first.is_some() { &self.other_starts[..] } else { &[] };
        first.into_iter().chain(others.iter().copied())
    }

    pub(crate) fn add_start(&mut self, tile: Cell) {
        if self.notes.start().is_none() {
            self.notes.push(Note::Start(tile));
        } else {
            self.other_starts.push(tile);
        }
    }

    /// Adds one goal, which is reached at any of its tiles.
    pub(crate) fn add_goal(&mut self, tiles: Vec<Cell>) {
        for &tile in &tiles {
            self.notes.push(Note::Goal(tile));
        }
        if tiles.len() > 1 {
            self.wide_goals.push(tiles);
        }
    }
}

/// The parts of a whole tile, in reading order.
pub(crate) fn block_at(whole: Cell, divide: usize) -> impl Iterator<Item = Cell> {
    let parts = Size::new(divide, divide).cells();
    parts.map(move |Cell { x, y }| Cell::new(whole.x * divide + x, whole.y * divide + y))
}

/// The one of some tiles, which are in reading order, that stands for them all.
pub(crate) fn bottom_middle(tiles: &[Cell]) -> Cell {
    let lowest = tiles.chunk_by(|a, b| a.y == b.y).next_back().expect("at least one tile");
    lowest[lowest.len() / 2]
}
