//! Other ways to read a maze that is valid as it stands, but is not what it should be.

use super::links::hints::{has_plausible_border, other_readings};
use super::reshape::wrapped;
use crate::input::Numbering;
use crate::maze::{Maze, Shape};

/// A numbering other than the `given` one under which a maze's numbers are a maze that `is_right`.
///
/// ```
/// use mazekit::analyze::Claim;
/// use mazekit::format::{Numbering, ReadOptions, Reader, other_numbering};
///
/// let mut options = ReadOptions::default();
/// (options.numbering, options.has_open_border) = (Some(Numbering::default()), true);
/// let mut reader = Reader::new("9 5 3\n14 13 6\n".as_bytes(), options)?;
/// let wall_bits = reader.next().expect("a maze")?.into_maze();
/// let is_perfect = |maze| Claim::Perfect.check(&maze).is_ok();
/// let found = other_numbering(&wall_bits, Numbering::default(), is_perfect);
/// assert_eq!(found, "walls".parse().ok());
/// # Ok::<(), mazekit::format::ReadError>(())
/// ```
pub fn other_numbering(
    maze: &Maze,
    given: Numbering,
    mut is_right: impl FnMut(Maze) -> bool,
) -> Option<Numbering> {
    if !maze.is_square() {
        return None;
    }
    let numbers: Vec<_> = maze.as_slice().iter().map(|&links| given.encode(links)).collect();
    other_readings(&numbers, maze.size().width, given).find_map(|(numbering, other)| {
        (has_plausible_border(&other, true) && is_right(other.with_notes(maze.notes().clone())))
            .then_some(numbering)
    })
}

/// A cylinder or a torus, if joining a maze's edges so gives one that `is_right`.
///
/// ```
/// use mazekit::analyze::Claim;
/// use mazekit::format::{other_shape, read_maze};
/// use mazekit::maze::Shape;
///
/// let maze = read_maze("8 2 10\n".as_bytes())?;
/// let found = other_shape(&maze, |joined| Claim::Perfect.check(&joined).is_ok());
/// assert_eq!(found, Some(Shape::Cylinder));
/// # Ok::<(), mazekit::format::ReadError>(())
/// ```
pub fn other_shape(maze: &Maze, mut is_right: impl FnMut(Maze) -> bool) -> Option<Shape> {
    let may_wrap = maze.is_square() && (maze.has_mask() || maze.gaps().next().is_some());
    let mut fits = |joined: Maze| joined.passage_count() > maze.passage_count() && is_right(joined);
    [Shape::Cylinder, Shape::Torus]
        .into_iter()
        .find(|&shape| may_wrap && wrapped(maze, shape).is_ok_and(&mut fits))
}
