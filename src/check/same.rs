//! The evidence that a maze has not the walls of another.

use crate::analyze::evidence::{KEPT, Verdict, fail, named_first};
use crate::diff::{Change, Scope, compare_mazes};
use crate::maze::Maze;

pub(super) fn check_same(maze: &Maze, other: &Maze) -> Verdict {
    let difference = compare_mazes(other, maze, Scope::Walls);
    let mut faults = Vec::new();
    for change in difference.changes().take(KEPT) {
        faults.push(match change {
            Change::Size { old, new, how } if how.is_empty() => {
                return fail(format!("the size is {new}, and the other maze's is {old}"), []);
            }
            Change::Size { how, .. } => return fail(format!("{how} than the other maze's"), []),
            Change::Wall { cell, way, is_open } => {
                let state = if is_open { "open" } else { "closed" };
                (
                    cell,
                    format!("{} of {} is {state} here", maze.way_name(cell, way), maze.name(cell)),
                )
            }
            Change::Crossing { cell } => (cell, format!("the crossing at {cell} differs")),
            _ => continue,
        });
    }
    named_first(faults, difference.len(), "different wall")
}
