//! A difference in words: the first few changes, and what they have done.

use std::fmt;

use super::{Change, Difference, Mark, Pair};
use crate::maze::{Cell, Way};
use crate::support::text::{counted, printable, quoted};

/// So many changes are named.
const NAMED: usize = 8;

impl Difference<'_> {
    /// What a side of a cell is called in its shape, such as `east`.
    pub fn side_name(&self, cell: Cell, way: Way) -> String {
        match self.pair {
            Pair::Mazes(_, new) => new.way_name(cell, way),
            _ => way.direction().to_string(),
        }
    }

    /// One of its changes, as a line.
    pub fn describe(&self, change: &Change) -> String {
        match change {
            Change::Size { old, new, how } if how.is_empty() => {
                format!("the size is {new}, and was {old}")
            }
            Change::Size { old, new, how } if old == new => {
                format!("the size is still {new}: {how}")
            }
            Change::Size { old, new, how } => format!("the size is {new}, and was {old}: {how}"),
            &Change::Wall { cell, way, is_open } => {
                let side = self.side_name(cell, way);
                format!("the wall {side} of {cell} is {}", if is_open { "gone" } else { "new" })
            }
            Change::Crossing { cell } => format!("what runs under {cell} has changed"),
            Change::Tile { place, old, new } => format!("the tile {place} is {new}, and was {old}"),
            Change::Mark { mark, place, old, new } => {
                let named = |value: &str| match mark {
                    Mark::Start | Mark::Goal => mark.to_string(),
                    Mark::Item | Mark::Device | Mark::Prop => printable(value).into_owned(),
                    Mark::Label | Mark::Weight => format!("{mark} {}", quoted(value)),
                };
                match (old, new) {
                    (Some(old), Some(new)) if old == new => {
                        format!("the {} at {place} has moved inside its tile", named(new))
                    }
                    (Some(old), Some(new)) => {
                        format!("the {mark} at {place} is {}, and was {}", quoted(new), quoted(old))
                    }
                    (Some(old), None) => format!("the {} at {place} is gone", named(old)),
                    (None, new) => format!(
                        "the {} at {place} is new",
                        named(new.as_deref().unwrap_or_default())
                    ),
                }
            }
            Change::Moved { mark, from, place } => {
                format!("the {mark} has moved from {from} to {place}")
            }
            Change::Path { place, old: Some(old), new: Some(new) } => {
                format!(
                    "the path goes another way from {place}: it has {}, and had {old}",
                    counted(*new, "step")
                )
            }
            Change::Path { place, new, .. } => {
                format!("the path from {place} is {}", if new.is_some() { "new" } else { "gone" })
            }
        }
    }

    /// What the changes amount to, each as a line.
    pub fn consequences(&self) -> Vec<String> {
        match (self.turn(), self.is_another_maze()) {
            (Some(turn), true) => vec![format!("this is another maze: the old one, {turn}")],
            (None, true) => {
                vec!["this is another maze, and not the old one flipped or turned".into()]
            }
            (Some(turn), false) => vec![format!("this is the old maze, {turn}")],
            (None, false) => self.effects().iter().map(ToString::to_string).collect(),
        }
    }
}

impl fmt::Display for Difference<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A few marks must not be lost behind many walls.
        let marks = self.marks.len().min(NAMED - self.walls.min(NAMED / 2));
        let walls = self.wall_changes().take(NAMED - marks);
        let named: Vec<_> =
            self.size.iter().cloned().chain(walls).chain(self.marks[..marks].to_vec()).collect();
        named.iter().try_for_each(|change| writeln!(f, "  {}", self.describe(change)))?;
        if named.len() < self.len() {
            writeln!(f, "  and {} more", self.len() - named.len())?;
        }
        self.consequences().iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}
