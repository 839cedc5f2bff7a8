//! Who is told of each change to a maze that is being made.

use crate::maze::{Cell, Maze, Size, Way, Ways};

pub(super) trait Observer {
    /// Work that is only for the observer is done only if this is true.
    const IS_PRESENT: bool;

    /// One step has given some cells, by their slots, these numbers.
    fn step(&mut self, cells: impl Iterator<Item = (usize, Ways)>);

    /// The steps so far were on a maze of this size, whose rows now become its columns.
    fn transpose(&mut self, size: Size);
}

/// Nobody watches, and every call compiles to nothing.
pub(super) struct Absent;

impl Observer for Absent {
    const IS_PRESENT: bool = false;

    #[inline]
    fn step(&mut self, _: impl Iterator<Item = (usize, Ways)>) {}

    #[inline]
    fn transpose(&mut self, _: Size) {}
}

/// Removes a wall, as one step.
#[inline]
pub(super) fn open<O: Observer>(maze: &mut Maze, cell: Cell, way: Way, observer: &mut O) {
    maze.link(cell, way);
    if O::IS_PRESENT {
        let beyond = maze.beyond(cell, way).map(|(next, _)| maze.above(next));
        tell(maze, std::iter::once(cell).chain(beyond), observer);
    }
}

/// Tells of a step that has changed some cells.
#[inline]
pub(super) fn tell(maze: &Maze, cells: impl Iterator<Item = Cell>, observer: &mut impl Observer) {
    observer.step(cells.map(|cell| (maze.slot(cell), maze.number(cell))));
}
