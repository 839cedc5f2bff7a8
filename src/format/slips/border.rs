//! What the openings in a maze's border say about rows that have been lost.
//!
//! A maze that is cut short is still valid, since a link through the border is an opening. But a
//! real maze has a way in and a way out, or openings all round, and not one side wide open.

use crate::input::{Position, Problem};
use crate::maze::grid::{DOWN, UP};
use crate::maze::{Cell, Direction, Links, Maze, Shape, Size, Way};

/// How many openings each side has.
#[derive(Debug, Default, Clone, Copy)]
pub(in crate::format) struct Openings([usize; 4]);

impl Openings {
    pub fn of(maze: &Maze) -> Self {
        if !maze.is_square() {
            return maze.gaps().map(|(cell, way)| side_of(maze, cell, way)).collect();
        }
        let cells = maze.as_slice();
        let width = maze.size().width;
        let mut openings = Self::default();
        openings.add(&cells[..width], Direction::North);
        openings.add(&cells[cells.len() - width..], Direction::South);
        for row in maze.rows() {
            openings.add(&row[..1], Direction::West);
            openings.add(&row[width - 1..], Direction::East);
        }
        openings
    }

    /// Counts the openings on one side of some cells.
    pub fn add(&mut self, cells: &[Links], side: Direction) {
        self.0[side as usize] += cells.iter().filter(|links| links.has(side)).count();
    }

    pub fn on(self, side: Direction) -> usize {
        self.0[side as usize]
    }

    pub fn total(self) -> usize {
        self.0.iter().sum()
    }

    /// Whether they are all of the border but a way in and a way out, as when walls are read as links.
    pub fn are_all_round(self, size: Size) -> bool {
        self.total() > 2 && self.total() + 2 >= 2 * (size.width + size.height)
    }

    /// Whether one side has more than its share of a way in and a way out.
    ///
    /// Both may be on one side, so those two count only if the maze `falls_apart` without more rows.
    pub fn is_torn(self, side: Direction, falls_apart: impl Fn() -> bool) -> bool {
        let own = self.on(side);
        let others = self.total() - own;
        own == 2 && (others == 1 || others == 0 && falls_apart())
            || own > 2 && (others <= 2 || own > 4 * others)
    }

    /// A doubt if rows seem to be missing above the line `top` or below the line `bottom`.
    pub fn doubt(
        self,
        top: usize,
        bottom: usize,
        falls_apart: impl Fn() -> bool,
    ) -> Option<Problem> {
        let (line, message) = if self.is_torn(Direction::South, &falls_apart) {
            (bottom, "the bottom of the maze is open, as if the file were cut short")
        } else if self.is_torn(Direction::North, &falls_apart) {
            (top, "the top of the maze is open, as if a row were missing above this line")
        } else {
            return None;
        };
        Some(Problem::at(Position::new(line, 1), message).about_border())
    }

    /// A doubt for a line that stops before the east wall, unless that is a likely way out.
    pub fn doubt_of_short_line(self, end: Position, has_ends: bool) -> Option<Problem> {
        let message =
            "this line is short, as if its end were missing, and leaves the east side open";
        (self.total() == 1 && !has_ends || self.total() == 3)
            .then(|| Problem::at(end, message).about_border())
    }
}

/// The side of the text at which a gap stands.
fn side_of(maze: &Maze, cell: Cell, way: Way) -> Direction {
    let is_stack = maze.shape() == Shape::Levels;
    match cell.y {
        _ if is_stack && way == UP => Direction::South,
        _ if is_stack && way == DOWN => Direction::North,
        y if y + 1 == maze.size().height => Direction::South,
        0 => Direction::North,
        _ => Direction::East,
    }
}

/// A doubt if rows of a whole maze seem to be missing above the line `top` or below the line `bottom`.
pub(in crate::format) fn doubt(maze: &Maze, top: usize, bottom: usize) -> Option<Problem> {
    Openings::of(maze).doubt(top, bottom, || maze.is_square() && falls_apart(maze))
}

impl FromIterator<Direction> for Openings {
    fn from_iter<I: IntoIterator<Item = Direction>>(sides: I) -> Self {
        let mut counts = [0; 4];
        sides.into_iter().for_each(|side| counts[side as usize] += 1);
        Self(counts)
    }
}

/// Whether a maze's border would be doubted, so that it must be written with `border: open`.
pub(in crate::format) fn seems_torn(maze: &Maze) -> bool {
    // Only a gap in the first row or the last can look torn, and a whole maze is slow to search.
    let has_gap_in = |y| {
        let mut cells = (0..maze.grid().row_len(y)).map(|x| Cell::new(x, y));
        cells.any(|cell| maze.open_ways(cell).iter().any(|way| maze.beyond(cell, way).is_none()))
    };
    let is_flat = !maze.is_square() && maze.shape() != Shape::Levels;
    if is_flat && !has_gap_in(0) && !has_gap_in(maze.size().height - 1) {
        return false;
    }
    let openings = Openings::of(maze);
    let seems_tiles = || maze.as_slice().iter().all(|links| links.bits() <= 1);
    let seems_other = || {
        openings.on(Direction::North) > 0 && seems_tiles() || openings.are_all_round(maze.size())
    };
    openings.total() > 0 && (maze.is_square() && seems_other() || doubt(maze, 1, 1).is_some())
}

/// Whether the cells that have links have too few passages to hang together.
pub(in crate::format) fn falls_apart(maze: &Maze) -> bool {
    let cells = maze.as_slice().iter().filter(|&&links| links != Links::NONE).count();
    (1..cells.saturating_sub(1)).contains(&maze.passage_count())
}

/// The first column of a strip that runs blank from top to bottom between two walls, as between
/// two mazes side by side. `is_wall` is given a column and a row.
pub(in crate::format) fn gap_between_mazes(
    width: usize,
    height: usize,
    is_wall: impl Fn(usize, usize) -> bool,
) -> Option<usize> {
    let is_blank = |x: usize| (0..height).all(|y| !is_wall(x, y));
    // Each maze may have an opening towards the other.
    let is_side =
        |x: usize| (0..height).filter(|&y| !is_wall(x, y)).nth(usize::from(height > 5)).is_none();
    let start = (3..width).find(|&x| !is_wall(x, 0) && is_side(x - 1) && is_blank(x))?;
    let end = (start..width).find(|&x| !is_blank(x))?;
    (height >= 5 && end + 2 < width && is_side(end)).then_some(start)
}

pub(in crate::format) fn side_by_side(position: Position) -> Problem {
    let message = "these look like mazes side by side, which must stand each below the other";
    Problem::at(position, message)
}
