//! Distances, shortest and longest paths, and the walk along a `path:` note.

use std::collections::HashSet;
use std::ops::ControlFlow;

use super::flood::{Flood, Region};
use crate::maze::{Cell, Direction, Maze, Size};

/// The number of steps from one cell to every other.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Distances {
    size: Size,
    /// One more than the distance, and 0 where there is no way.
    steps: Vec<u32>,
    greatest: usize,
}

impl Distances {
    /// Measures from `source`.
    ///
    /// # Panics
    /// If `source` is outside the maze.
    pub fn new(maze: &Maze, source: Cell) -> Self {
        let mut distances =
            Self { size: maze.size(), steps: vec![0; maze.size().area()], greatest: 0 };
        Flood::new(maze).spread::<()>(source, |cell, distance| {
            distances.steps[maze.size().index(cell)] = distance as u32 + 1;
            distances.greatest = distance;
            ControlFlow::Continue(())
        });
        distances
    }

    /// `None` for a cell that cannot be reached.
    pub fn to(&self, cell: Cell) -> Option<usize> {
        self.size.contains(cell).then(|| self.steps[self.size.index(cell)] as usize)?.checked_sub(1)
    }

    /// The distance of the farthest cell that can be reached.
    pub fn greatest(&self) -> usize {
        self.greatest
    }
}

/// A walk through a maze.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Path {
    start: Cell,
    end: Cell,
    steps: Vec<Direction>,
}

impl Path {
    /// Where it begins.
    pub fn start(&self) -> Cell {
        self.start
    }

    /// Where it ends.
    pub fn end(&self) -> Cell {
        self.end
    }

    /// Its steps. Their number is its length.
    pub fn steps(&self) -> &[Direction] {
        &self.steps
    }
}

/// A shortest path from `start` to the nearest of `goals`, if any can be reached.
///
/// # Panics
/// If `start` is outside the maze.
pub fn shortest_path(maze: &Maze, start: Cell, goals: &[Cell]) -> Option<Path> {
    let many: HashSet<_> = goals.iter().collect();
    let is_goal = |cell| if let [goal] = goals { *goal == cell } else { many.contains(&cell) };
    let mut flood = Flood::new(maze);
    let end = flood.spread(start, |cell, _| {
        if is_goal(cell) { ControlFlow::Break(cell) } else { ControlFlow::Continue(()) }
    })?;
    Some(Path { start, end, steps: flood.steps_to(end) })
}

/// The longest path of a maze without loops; `None` if it has one, or no cell.
pub fn longest_path(maze: &Maze) -> Option<Path> {
    let mut flood = Flood::new(maze);
    let shape = Connections::of(maze, &mut flood);
    let Region { first, farthest, .. } = shape.longest.filter(|_| shape.loops == 0)?;
    Some(Path { start: first, end: farthest, steps: flood.steps_to(farthest) })
}

/// How a maze hangs together.
pub(super) struct Connections {
    pub cells: usize,
    pub passages: usize,
    pub regions: usize,
    /// How many passages could be closed without cutting anything off.
    pub loops: usize,
    /// From one end of the longest path to the other. Meaningless where there are loops.
    pub longest: Option<Region>,
}

impl Connections {
    /// In a tree, the cell farthest from any cell is one end of a longest path. `second` is left
    /// flooded from that end.
    pub fn of(maze: &Maze, second: &mut Flood<'_>) -> Self {
        let passages = maze.passage_count();
        let mut found = Self { cells: 0, passages, regions: 0, loops: 0, longest: None };
        for region in Flood::new(maze).regions() {
            found.cells += region.cells;
            found.regions += 1;
            let across = second.fill(region.farthest);
            found.longest =
                found.longest.filter(|longest| longest.reach >= across.reach).or(Some(across));
        }
        found.loops = passages + found.regions - found.cells;
        found
    }
}

/// The start and goals: those given, else the notes, else two openings, else opposite corners.
/// Where cells are left out, the corners are the first and last that count. `None` if none does.
pub(crate) fn ends(maze: &Maze, start: Option<Cell>, goals: &[Cell]) -> Option<(Cell, Vec<Cell>)> {
    let start = start.or(maze.notes().start());
    let goals: Vec<_> =
        if goals.is_empty() { maze.notes().goals().collect() } else { goals.to_vec() };
    let [first, last] =
        doors(maze).or_else(|| Some([maze.cells().next()?, maze.cells().next_back()?]))?;
    let start = start.unwrap_or(if goals.contains(&first) { last } else { first });
    Some((
        start,
        if goals.is_empty() { vec![if start == last { first } else { last }] } else { goals },
    ))
}

/// Where a micromouse starts, at the bottom left, and its goals: the one to four cells of the centre.
///
/// ```
/// use mazekit::analyze::micromouse_ends;
/// use mazekit::maze::{Cell, Size};
///
/// let (start, goals) = micromouse_ends(Size::new(4, 3));
/// assert_eq!((start, goals), (Cell::new(0, 2), vec![Cell::new(1, 1), Cell::new(2, 1)]));
/// ```
pub fn micromouse_ends(size: Size) -> (Cell, Vec<Cell>) {
    let middle = |side: usize| side.saturating_sub(1) / 2..=side / 2;
    let goals = middle(size.height).flat_map(|y| middle(size.width).map(move |x| Cell::new(x, y)));
    (Cell::new(0, size.height.saturating_sub(1)), goals.collect())
}

/// The cells of the way in and the way out, if the border has just those two.
pub(crate) fn doors(maze: &Maze) -> Option<[Cell; 2]> {
    let mut doors: Vec<_> = maze.openings().map(|(cell, _)| cell).take(3).collect();
    if doors.is_empty() && maze.mask().is_some() {
        // The way into a tile map is an open tile in its border.
        doors.extend(
            maze.size().border().map(|(cell, _)| cell).filter(|&cell| maze.includes(cell)).take(3),
        );
    }
    <[Cell; 2]>::try_from(doors).ok().filter(|[first, last]| first != last)
}

/// A step of a path that runs into a wall or off the grid.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error(
    "the path cannot be walked: step {number} goes {direction} from {from}, where there is no passage"
)]
pub(crate) struct Stumble {
    number: usize,
    direction: Direction,
    pub from: Cell,
}

/// Each step of the `path:` note with the cell that it leaves, up to the first that fails.
pub(crate) fn walk(maze: &Maze) -> impl Iterator<Item = Result<(Cell, Direction), Stumble>> {
    let steps = maze.notes().path().unwrap_or_default();
    let mut at = steps.first().and_then(|_| ends(maze, None, &[])).map(|(start, _)| start);
    steps.iter().zip(1..).map_while(move |(&direction, number)| {
        let from = at?;
        at = maze.step(from, direction);
        Some(at.map(|_| (from, direction)).ok_or(Stumble { number, direction, from }))
    })
}
