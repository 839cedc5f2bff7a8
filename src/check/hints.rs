//! Other ways to read a maze that is valid as it stands, but is not what it should be.

use crate::format::links::hints::{has_plausible_border, other_readings};
use crate::format::reshape::wrapped;
use crate::input::Numbering;
use crate::maze::{Maze, Shape};

/// A numbering other than the `given` one under which a maze's numbers are a maze that `is_right`.
pub(super) fn other_numbering(
    maze: &Maze,
    given: Numbering,
    mut is_right: impl FnMut(Maze) -> bool,
) -> Option<String> {
    if !maze.is_square() {
        return None;
    }
    let numbers: Vec<_> = maze.as_slice().iter().map(|&links| given.encode(links)).collect();
    other_readings(&numbers, maze.size().width, given).find_map(|(numbering, other)| {
        (has_plausible_border(&other, true) && is_right(other.with_notes(maze.notes().clone())))
            .then(|| format!("the claims hold {}: {}", numbering.manner(), numbering.advice()))
    })
}

/// A cylinder or a torus, if joining a maze's edges so gives one that `is_right`.
pub(super) fn other_shape(maze: &Maze, mut is_right: impl FnMut(Maze) -> bool) -> Option<String> {
    let may_wrap = maze.is_square() && (maze.has_mask() || maze.gaps().next().is_some());
    let mut fits = |joined: Maze| joined.passage_count() > maze.passage_count() && is_right(joined);
    let shape = [Shape::Cylinder, Shape::Torus]
        .into_iter()
        .find(|&shape| may_wrap && wrapped(maze, shape).is_ok_and(&mut fits))?;
    Some(format!("the claims hold if its edges are joined: read it with --shape {shape}"))
}
