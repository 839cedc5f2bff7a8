//! Why a claim that has no evidence against it may still say little.

use crate::analyze::claims::sparse_labels;
use crate::input::{Doubt, Problem, advice};
use crate::maze::Maze;

pub(super) fn of_labels(maze: &Maze) -> Option<Doubt> {
    let (labelled, all) = sparse_labels(maze)?;
    Some(Doubt::new(Problem::new(format!(
        "only {labelled} of {all} cells have a distance to check; print it in every cell, or along a whole path"
    ))))
}

/// For a claim about how the cells hang together, in a tile map that has nothing of a maze.
pub(super) fn of_bare_tiles(maze: &Maze) -> Option<Doubt> {
    maze.blanks()?;
    let message = match maze.cells().count() {
        1 => "the map has only one open tile, so there is nothing to check",
        open if open == maze.size().area() => "the map has no wall, so it may be no maze",
        _ => return None,
    };
    Some(Doubt::new(Problem::new(message).advising(advice::CONFIRM_TILES)))
}
