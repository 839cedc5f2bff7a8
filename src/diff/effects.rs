//! What some changes have done to a maze.

use std::cmp::Ordering;
use std::fmt;

use super::{Change, Difference, Pair};
use crate::analyze::{Ends, Stats, Walk};
use crate::maze::Maze;
use crate::support::text::counted;

/// Searching a maze takes ten times as long as reading it, so a larger one is not searched.
const MOST_SEARCHED: usize = 4_000_000;
/// Nor are more changes than this counted one by one in such a maze.
const MOST_COUNTED: usize = 10_000;

/// Something that has become of a maze as a whole.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each has the figure of the old maze and that of the new")]
pub enum Effect {
    /// How many passages could be closed without cutting anything off.
    Loops { old: usize, new: usize },
    /// How many sets of connected cells there are.
    Regions { old: usize, new: usize },
    /// The cost of the cheapest path between its ends, if it has one.
    Solution { old: Option<usize>, new: Option<usize> },
    /// How many inner walls are gone and how many are new, in a maze that is too large to search.
    Passages { opened: usize, closed: usize },
}

impl Difference<'_> {
    /// What the changes have done, if the maps are mazes on one grid. Over 4,000,000 cells, only
    /// what their count shows.
    pub fn effects(&self) -> Vec<Effect> {
        let Pair::Mazes(old, new) = self.pair else { return Vec::new() };
        if new.grid().area() > MOST_SEARCHED {
            return self.counted_effect(new).into_iter().collect();
        }
        let mut effects = Vec::new();
        if self.walls > 0 {
            let [was, is] = [old, new].map(Stats::of);
            effects.extend(
                (was.loops != is.loops).then_some(Effect::Loops { old: was.loops, new: is.loops }),
            );
            effects.extend(
                (was.regions != is.regions)
                    .then_some(Effect::Regions { old: was.regions, new: is.regions }),
            );
        }
        let [old, new] =
            [old, new].map(|maze| Some(Walk::between(maze, &Ends::of(maze)?).ok()?.cost()));
        effects.extend((old != new && !self.is_empty()).then_some(Effect::Solution { old, new }));
        effects
    }

    fn counted_effect(&self, maze: &Maze) -> Option<Effect> {
        if self.walls > MOST_COUNTED {
            return None;
        }
        let mut counts = [0, 0];
        for change in self.wall_changes() {
            if let Change::Wall { cell, way, is_open } = change {
                counts[usize::from(is_open)] += usize::from(maze.grid().step(cell, way).is_some());
            }
        }
        let [closed, opened] = counts;
        (opened != closed).then_some(Effect::Passages { opened, closed })
    }
}

impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let some =
            |count, noun| if count == 1 { format!("a {noun}") } else { counted(count, noun) };
        match *self {
            Self::Loops { old: 0, new } => write!(f, "that makes {}", some(new, "loop")),
            Self::Loops { old, new } if new > old => {
                write!(f, "that makes {} more, so there are {new}", some(new - old, "loop"))
            }
            Self::Loops { old, new: 0 } => write!(f, "that breaks {}, and leaves none", some(old, "loop")),
            Self::Loops { old, new } => write!(f, "that breaks {}, which leaves {new}", some(old - new, "loop")),
            Self::Regions { old, new } if new > old => {
                write!(f, "that leaves {} cut off, so there are {new}", some(new - old, "region"))
            }
            Self::Regions { old, new } => {
                write!(f, "that joins {} to the rest, which leaves {new}", some(old - new, "region"))
            }
            Self::Solution { old: Some(old), new: Some(new) } => {
                let how = if new > old { "longer" } else { "shorter" };
                write!(f, "the solution is {how}: {new}, where it was {old}")
            }
            Self::Solution { new: None, .. } => f.write_str("there is no solution any more"),
            Self::Solution { new: Some(new), .. } => write!(f, "there is a solution now, of length {new}"),
            Self::Passages { opened, closed } => f.write_str(match opened.cmp(&closed) {
                Ordering::Greater => "that makes a loop or joins a region to the rest; the maze is too large to search for which",
                _ => "that leaves a region cut off or breaks a loop; the maze is too large to search for which",
            }),
        }
    }
}
