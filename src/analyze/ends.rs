//! Where a path through a maze begins and ends.

use std::fmt;

use crate::maze::{Cell, Maze, Size};

/// The start and the goals of a maze.
///
/// ```
/// use mazekit::analyze::{Ends, Walk};
/// use mazekit::format::read_maze;
/// use mazekit::maze::Cell;
///
/// // The way in is at the top right, and the way out at the bottom left.
/// let maze = read_maze("6 9\n5 0\n".as_bytes())?;
/// let ends = Ends::of(&maze).expect("a cell");
/// assert_eq!((ends.start, &ends.goals[..]), (Cell::new(1, 0), &[Cell::new(0, 1)][..]));
/// assert_eq!(Walk::between(&maze, &ends)?.cost(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ends {
    /// Where a path begins.
    pub start: Cell,
    /// Where it may end. With none, no path is found.
    pub goals: Vec<Cell>,
}

/// Which ends of a drawn path were not marked, and are only where its marks stop.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub(crate) struct GuessedEnds {
    /// The start is a guess.
    pub start: bool,
    /// The goal is a guess.
    pub goal: bool,
}

/// One of the two ends of a path.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum End {
    /// Where it begins.
    Start,
    /// Where it may end.
    Goal,
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Start { "start" } else { "goal" })
    }
}

impl Ends {
    /// Those of the notes, else two openings in the border, else opposite corners. Where cells are
    /// left out, the corners are the first and the last that count. `None` if none does.
    pub fn of(maze: &Maze) -> Option<Self> {
        Self::given(maze, None, &[])
    }

    /// The same, but a `start` or some `goals` come before all those.
    pub fn given(maze: &Maze, start: Option<Cell>, goals: &[Cell]) -> Option<Self> {
        let listed = maze.notes().route().and_then(<[_]>::first).copied();
        let start = start.or(maze.notes().start()).or(listed.filter(|&cell| maze.contains(cell)));
        let mut goals: Vec<_> =
            if goals.is_empty() { maze.notes().goals().collect() } else { goals.to_vec() };
        let [first, last] =
            doors(maze).or_else(|| Some([maze.cells().next()?, maze.cells().next_back()?]))?;
        let start = start.unwrap_or(if goals.contains(&first) { last } else { first });
        if goals.is_empty() {
            goals.push(if start == last { first } else { last });
        }
        Some(Self { start, goals })
    }

    /// The start, then each goal.
    pub(crate) fn named(&self) -> impl Iterator<Item = (End, Cell)> {
        std::iter::once((End::Start, self.start))
            .chain(self.goals.iter().map(|&goal| (End::Goal, goal)))
    }
}

/// Where a micromouse starts, at the bottom left, and its goals: the one to four cells of the centre.
pub(crate) fn micromouse_ends(size: Size) -> (Cell, Vec<Cell>) {
    let middle = |side: usize| side.saturating_sub(1) / 2..=side / 2;
    let goals = middle(size.height).flat_map(|y| middle(size.width).map(move |x| Cell::new(x, y)));
    (Cell::new(0, size.height.saturating_sub(1)), goals.collect())
}

/// The cells of the way in and the way out, if the border has just those two.
pub(crate) fn doors(maze: &Maze) -> Option<[Cell; 2]> {
    let mut doors: Vec<_> = maze.gaps().map(|(cell, _)| cell).take(3).collect();
    if doors.is_empty() && maze.has_mask() && maze.is_square() {
        // The way into a tile map is an open tile in its border.
        doors.extend(
            maze.size().border().map(|(cell, _)| cell).filter(|&cell| maze.includes(cell)).take(3),
        );
    }
    <[Cell; 2]>::try_from(doors).ok().filter(|[first, last]| first != last)
}
