//! How far each cell is from one.

use std::ops::ControlFlow;

use super::flood::Flood;
use crate::maze::{Cell, Maze};

/// The number of steps from one cell to every other, or with `weight:` notes the cost.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Distances {
    /// The slot of the first cell of each row, and one past the last row's last.
    rows: Vec<u32>,
    /// One more than the distance, and 0 where there is no way.
    low: Vec<u32>,
    /// The upper half of each, which only costs need.
    high: Vec<u32>,
    greatest: usize,
}

impl Distances {
    /// Measures from `source`.
    ///
    /// # Panics
    /// If `source` is outside the maze.
    pub fn measure(maze: &Maze, source: Cell) -> Self {
        let (slots, rows) = (maze.slots(), 0..=maze.size().height);
        let mut found = Self {
            rows: rows.map(|y| maze.slot(Cell::new(0, y)) as u32).collect(),
            low: vec![0; slots],
            high: vec![0; if maze.notes().has_weights() { slots } else { 0 }],
            greatest: 0,
        };
        Flood::by_cost(maze).spread::<()>(source, |place, distance| {
            let (slot, value) = (maze.slot(place), distance as u64 + 1);
            found.low[slot] = value as u32;
            if let Some(high) = found.high.get_mut(slot) {
                *high = (value >> 32) as u32;
            }
            found.greatest = distance;
            ControlFlow::Continue(())
        });
        found
    }

    /// `None` for a cell that cannot be reached.
    pub fn to(&self, cell: Cell) -> Option<usize> {
        let &[start, end] = self.rows.get(cell.y..)?.first_chunk()?;
        (cell.x < (end - start) as usize).then(|| self.to_slot(start as usize + cell.x))?
    }

    pub(crate) fn to_slot(&self, slot: usize) -> Option<usize> {
        let high = self.high.get(slot).map_or(0, |&high| u64::from(high) << 32);
        ((high | u64::from(self.low[slot])) as usize).checked_sub(1)
    }

    /// The distance of the farthest cell that can be reached.
    pub(crate) fn greatest(&self) -> usize {
        self.greatest
    }
}
