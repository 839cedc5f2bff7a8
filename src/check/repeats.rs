//! Notices a batch whose mazes are too often the same to be random.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::maze::Maze;

/// Repeats are a fault once their chance is under one in 2 to this power.
const SURPRISE_BITS: f64 = 20.0;
/// Only so many different mazes are measured. A stuck seed gives fewer.
const SIZED_MAZES: usize = 100;
/// Fewer may be one maze in several files.
const FEWEST_MAZES: usize = 4;
/// A maze of so many bits does not come twice by chance.
const UNIQUE_BITS: usize = 16;

/// A maze by the hash of its walls, and by what is written in it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Print {
    walls: u64,
    has_labels: bool,
    has_path: bool,
}

#[derive(Debug, Default)]
pub(super) struct Repeats {
    walls: HashSet<u64>,
    mazes: usize,
    last: Option<Print>,
    /// Random bits that any algorithm spends on the smallest maze: one for each cell along a side.
    bits: Option<usize>,
}

impl Repeats {
    /// Takes a perfect maze. False if it is a copy, which a test of the batch must not count again.
    pub fn add(&mut self, maze: &Maze) -> bool {
        let mut hasher = DefaultHasher::new();
        maze.stored().hash(&mut hasher);
        let print = Print {
            walls: hasher.finish(),
            has_labels: maze.notes().labels().next().is_some(),
            has_path: maze.notes().has_path(),
        };
        if self.last.replace(print).is_some_and(|last| last.walls == print.walls && last != print) {
            return false;
        }
        let is_new = self.walls.insert(print.walls);
        if is_new && self.walls.len() <= SIZED_MAZES {
            let closed = maze.joints(|cell| maze.all_ways(cell) & !maze.open_ways(cell)).count();
            self.bits = Some(closed.isqrt().min(self.bits.unwrap_or(usize::MAX)));
        }
        self.mazes += 1;
        is_new || self.bits.is_none_or(|bits| bits < UNIQUE_BITS)
    }

    pub fn fault(&self) -> Option<String> {
        let bits = self.bits? as f64;
        let kinds = self.walls.len();
        // Each maze must be one of some kinds, and those may be any.
        let surprise = self.mazes as f64 * (bits - libm::log2(kinds as f64)) - kinds as f64 * bits;
        (surprise >= SURPRISE_BITS && self.mazes >= FEWEST_MAZES).then(|| match kinds {
            1 => "every maze is the same; is the seed set inside the loop?".into(),
            _ => format!(
                "only {kinds} of the mazes differ; is the seed set inside the loop, or from the clock?"
            ),
        })
    }
}
