//! The passages that a path takes, by place.

use crate::analyze::paths::walk;
use crate::maze::{Joint, Maze, Way, Ways};

/// The two bytes of each place's ways lie apart, since only round mazes need the second.
#[derive(Default)]
pub(super) struct Trail {
    /// Empty without a path.
    low: Vec<u8>,
    /// Empty until it is needed.
    high: Vec<u8>,
}

impl Trail {
    /// A path that cannot be walked is taken as far as it goes.
    pub fn of(maze: &Maze) -> Self {
        let notes = maze.notes();
        if !notes.has_path() || notes.start().is_some_and(|start| !maze.contains(start)) {
            return Self::default();
        }
        let mut trail = Self { low: vec![0; maze.slots()], high: Vec::new() };
        for Joint { from, way, to, back } in walk(maze) {
            trail.add(maze.slot(from), way);
            trail.add(maze.slot(to), back);
        }
        trail
    }

    #[inline]
    fn add(&mut self, slot: usize, way: Way) {
        let [low, high] = way.bit().to_le_bytes();
        self.low[slot] |= low;
        if high != 0 {
            self.high.resize(self.low.len(), 0);
            self.high[slot] |= high;
        }
    }

    pub fn is_empty(&self) -> bool {
        self.low.is_empty()
    }

    #[inline]
    pub fn at(&self, slot: usize) -> Ways {
        let byte = |bytes: &[u8]| bytes.get(slot).copied().unwrap_or(0);
        Ways(u16::from_le_bytes([byte(&self.low), byte(&self.high)]))
    }

    /// The link masks of a row of a square maze; empty without a path.
    pub fn row(&self, y: usize, width: usize) -> &[u8] {
        self.low.chunks(width).nth(y).unwrap_or_default()
    }
}
