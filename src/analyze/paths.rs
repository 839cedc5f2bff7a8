//! Shortest and longest paths, and the walk along a `path:` note.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;

use super::ends::{End, Ends};
use super::flood::{Flood, Region};
use crate::maze::notes::Note;
use crate::maze::{Cell, Grid, Joint, Maze, Notes, Way};
use crate::support::text::counted;

/// A walk through a maze.
///
/// ```
/// use mazekit::analyze::shortest_path;
/// use mazekit::format::read_maze;
/// use mazekit::maze::Cell;
///
/// let maze = read_maze("weight: 1,0 50\n6 10 12\n3 10 9\n".as_bytes())?;
/// let walk = shortest_path(&maze, Cell::new(0, 0), &[Cell::new(2, 0)]).expect("a way round");
/// assert_eq!((walk.cost(), walk.cells(&maze).nth(2)), (4, Some(Cell::new(1, 1))));
/// # Ok::<(), mazekit::format::ReadError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Walk {
    start: Cell,
    end: Cell,
    steps: Vec<Way>,
    cost: usize,
}

/// A shortest path from `start` to the nearest of `goals`, if any can be reached. With `weight:`
/// notes it is a cheapest.
///
/// # Panics
/// If `start` is outside the maze.
pub fn shortest_path(maze: &Maze, start: Cell, goals: &[Cell]) -> Option<Walk> {
    let many: HashSet<_> = goals.iter().collect();
    let is_goal = |cell| if let [goal] = goals { *goal == cell } else { many.contains(&cell) };
    let mut flood = Flood::by_cost(maze);
    let (end, cost) = flood.spread(start, |place, cost| {
        if is_goal(place) { ControlFlow::Break((place, cost)) } else { ControlFlow::Continue(()) }
    })?;
    Some(Walk { start, end, steps: flood.ways_to(end), cost })
}

/// The path of most steps in a maze without loops; `None` if it has one, or no cell.
pub fn longest_path(maze: &Maze) -> Option<Walk> {
    let mut flood = Flood::new(maze);
    let Connections { loops: 0, longest: Some(longest), .. } = Connections::of(maze, &mut flood)
    else {
        return None;
    };
    let Region { first, farthest, .. } = longest;
    let walk = Walk { start: first, end: farthest, steps: flood.ways_to(farthest), cost: 0 };
    Some(Walk { cost: cost_of(maze, walk.places(maze).skip(1)), ..walk })
}

impl Walk {
    /// The [shortest path](shortest_path) between some ends.
    ///
    /// # Errors
    /// If an end is outside the maze, or no goal can be reached.
    pub fn between(maze: &Maze, ends: &Ends) -> Result<Self, NoPath> {
        if let Some((end, cell)) = ends.named().find(|&(_, cell)| !maze.contains(cell)) {
            return Err(NoPath::Outside { end, cell, grid: maze.grid().to_string() });
        }
        let walk = maze.includes(ends.start).then(|| shortest_path(maze, ends.start, &ends.goals));
        walk.flatten().ok_or_else(|| match ends.named().find(|&(_, cell)| !maze.includes(cell)) {
            Some((end, cell)) => NoPath::LeftOut { end, cell },
            None => NoPath::CutOff { reached: Flood::new(maze).fill(ends.start).cells },
        })
    }

    /// Where it begins.
    pub fn start(&self) -> Cell {
        self.start
    }

    /// Where it ends.
    pub fn end(&self) -> Cell {
        self.end
    }

    /// Its steps. Their number is its length.
    pub fn steps(&self) -> &[Way] {
        &self.steps
    }

    /// The sum of the weights of the cells that it enters.
    pub fn cost(&self) -> usize {
        self.cost
    }

    /// Its cells, from the start. In a weave, a cell that it passes under is among them.
    pub fn cells(&self, maze: &Maze) -> impl Iterator<Item = Cell> + Clone {
        self.places(maze).map(|place| maze.above(place))
    }

    fn places(&self, maze: &Maze) -> impl Iterator<Item = Cell> + Clone {
        let mut ways = self.steps.iter();
        std::iter::successors(Some(self.start), move |&place| {
            Some(maze.beyond(place, *ways.next()?)?.0)
        })
    }

    /// The maze's notes, with this as their way to one of some goals.
    pub(crate) fn into_notes(self, maze: &Maze, goals: &[Cell]) -> Notes {
        let mut notes = maze.notes().clone();
        notes.set_route(self.start, goals, Some(self.steps));
        notes
    }
}

/// Why there is no [`Walk`] between some [`Ends`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoPath {
    /// An end is not on the grid.
    #[error("the {end} {cell} is outside the {grid} grid; x and y count from 0")]
    #[non_exhaustive]
    Outside {
        /// Which.
        end: End,
        /// Where it is.
        cell: Cell,
        /// The size of the grid, and its shape unless it is square.
        grid: String,
    },
    /// An end is a solid tile, or a cell that a mask leaves out.
    #[error("the {end} {cell} is not an open cell")]
    #[non_exhaustive]
    LeftOut {
        /// Which.
        end: End,
        /// Where it is.
        cell: Cell,
    },
    /// Walls part the start from every goal.
    #[error("the goal is cut off from the start, which reaches {}", counted(*reached, "cell"))]
    #[non_exhaustive]
    CutOff {
        /// How many cells can be reached from the start.
        reached: usize,
    },
}

/// What it costs to enter each of some places.
pub(super) fn cost_of(maze: &Maze, places: impl Iterator<Item = Cell>) -> usize {
    let weights: HashMap<_, _> = maze.notes().weights().collect();
    places.map(|place| weights.get(&place).map_or(1, |&weight| weight as usize)).sum()
}

/// The cells that some steps lead through, whatever walls are between, until they leave the grid.
pub(crate) fn cells_along(grid: &Grid, start: Cell, steps: &[Way]) -> Vec<Cell> {
    let mut steps = steps.iter();
    let next = |&cell: &Cell| Some(grid.step(cell, *steps.next()?)?.0);
    std::iter::successors(Some(start), next).collect()
}

/// A maze's notes, with the steps of its path as the cells that they lead to, whatever walls are between.
pub(crate) fn with_listed_path(maze: &Maze) -> Notes {
    let mut notes = maze.notes().clone();
    if let Some(steps) = maze.notes().path()
        && let Some(Ends { start, .. }) = Ends::of(maze)
    {
        notes.retain(|note| !matches!(note, Note::Path(_)));
        notes.push(Note::Route(cells_along(maze.grid(), start, steps)));
    }
    notes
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

/// A step of a path that runs into a wall or off the grid.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("the path cannot be walked: {cause}")]
pub(crate) struct BrokenPath {
    cause: String,
    pub from: Cell,
}

/// Each step of the `path:` note, up to the first that cannot be taken.
pub(crate) fn walk(maze: &Maze) -> Walker<'_> {
    let notes = maze.notes();
    let start = notes.has_path().then(|| Ends::of(maze)).flatten().map(|ends| ends.start);
    let (steps, cells) = (notes.path().unwrap_or_default(), notes.route().unwrap_or_default());
    let is_astray = cells.first().is_some_and(|&first| Some(first) != start);
    let len = start.map_or(0, |_| steps.len().max(cells.len().saturating_sub(1)));
    Walker {
        maze,
        steps,
        cells,
        at: start.unwrap_or_default(),
        taken: 0,
        len,
        is_astray: is_astray && start.is_some(),
    }
}

pub(crate) struct Walker<'a> {
    maze: &'a Maze,
    /// The path as steps or as cells. The other is empty.
    steps: &'a [Way],
    cells: &'a [Cell],
    at: Cell,
    taken: usize,
    len: usize,
    /// The first of the cells is not the start.
    is_astray: bool,
}

impl Walker<'_> {
    /// Walks all the way, and returns where that ends.
    pub fn finish(mut self) -> Result<Cell, BrokenPath> {
        self.by_ref().for_each(drop);
        let (from, number) = (self.at, self.taken + 1);
        let name = self.maze.name(from);
        if self.is_astray {
            let cause = format!("it begins at {}, not at the start {name}", self.cells[0]);
            return Err(BrokenPath { cause, from });
        }
        if self.taken == self.len {
            return Ok(from);
        }
        let how = match self.steps.get(self.taken) {
            Some(&step) => format!("{} from {name}", self.maze.way_name(from, step)),
            None => format!("from {name} to {}", self.cells[number]),
        };
        Err(BrokenPath {
            cause: format!("step {number} goes {how}, where there is no passage"),
            from,
        })
    }

    #[inline]
    fn joint(&self, way: Way) -> Option<Joint> {
        let (to, back) = self.maze.through(self.at, way)?;
        Some(Joint { from: self.at, way, to, back })
    }

    #[inline(never)]
    fn way_to(&self, cell: Cell) -> Option<Way> {
        let leads_there =
            |&way: &Way| self.joint(way).is_some_and(|joint| self.maze.above(joint.to) == cell);
        self.maze.open_ways(self.at).iter().find(leads_there)
    }
}

impl Iterator for Walker<'_> {
    type Item = Joint;

    #[inline]
    fn next(&mut self) -> Option<Joint> {
        if self.is_astray || self.taken == self.len {
            return None;
        }
        let way = match self.steps.get(self.taken) {
            Some(&step) => step,
            None => self.way_to(self.cells[self.taken + 1])?,
        };
        let joint = self.joint(way)?;
        (self.at, self.taken) = (joint.to, self.taken + 1);
        Some(joint)
    }
}
