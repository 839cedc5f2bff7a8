//! Signs that a drawing, though it can be read, is not the one that was printed.

use super::glyph::Glyph;
use super::lattice::Lattice;
use super::sheet::SheetLine;
use crate::format::slips::border::{self, Openings, gap_between_mazes, side_by_side};
use crate::input::Problem;
use crate::maze::{Cell, Direction, Links, Maze, Size};

pub(super) struct Reading<'a> {
    pub lines: &'a [SheetLine],
    pub lattice: Lattice,
    pub maze: &'a Maze,
    /// Its sides are to be joined, so gaps in them are passages.
    pub wraps: bool,
    /// Blank space has become closed cells, whose walls are not drawn.
    pub has_space: bool,
}

/// A doubt if the lines are two drawings side by side.
pub(super) fn second_drawing(lines: &[SheetLine]) -> Option<Problem> {
    let is_wall = |x, y: usize| lines[y].at(x).is_structure();
    let gap = gap_between_mazes(lines[0].glyphs.len(), lines.len(), is_wall)?;
    Some(side_by_side(lines[0].position(gap)))
}

impl Reading<'_> {
    pub fn doubt(&self) -> Option<Problem> {
        let openings = Openings::of(self.maze);
        let first = &self.lines[0];
        let last = &self.lines[self.lines.len() - 1];
        second_drawing(self.lines)
            .or_else(|| self.open_outline())
            .or_else(|| self.wall_between_posts())
            .or_else(|| if self.wraps { None } else { self.short_line(openings) })
            .or_else(|| self.dangling_sides())
            .or_else(|| border::doubt(self.maze, first.number, last.number))
            .or_else(|| self.false_junction())
    }

    fn junction(&self, x: usize, y: usize) -> Glyph {
        self.lattice.junction(self.lines, Cell::new(x, y))
    }

    /// The walls that meet at a junction, as they were read.
    fn walls_at(&self, x: usize, y: usize) -> Links {
        let size = self.maze.size();
        let is_wall = |x: usize, y: usize, side| {
            size.contains(Cell::new(x, y)) && !self.maze.links(Cell::new(x, y)).has(side)
        };
        let west = x.wrapping_sub(1);
        let north = y.wrapping_sub(1);
        let upright = |y| is_wall(x, y, Direction::West) || is_wall(west, y, Direction::East);
        let level = |x| is_wall(x, y, Direction::North) || is_wall(x, north, Direction::South);
        Links::from_fn(|way| match way {
            Direction::North => upright(north),
            Direction::East => level(x),
            Direction::South => upright(y),
            Direction::West => level(west),
        })
    }

    /// A wall that halves the cells between the posts, as a path does that is drawn with lines.
    fn wall_between_posts(&self) -> Option<Problem> {
        let Lattice { left, pitch, cells } = self.lattice;
        let has_posts = |x: usize| (0..=cells.height).any(|y| self.junction(x, y) == Glyph::Post);
        let is_halved =
            has_posts(0) && cells.width > 1 && (1..cells.width).step_by(2).all(|x| !has_posts(x));
        let mut corners = Size::new(cells.width, cells.height + 1)
            .cells()
            .filter(|corner| is_halved && corner.x % 2 == 1);
        let Cell { x, y } =
            corners.find(|corner| self.junction(corner.x, corner.y).has_arm(Direction::North))?;
        let message = "this stands between two posts, and as a wall it would halve the cells; draw a path with * or dots";
        Some(Problem::at(self.lines[y * pitch.height].position(left + x * pitch.width), message))
    }

    /// An outline with an opening lets the blank space around it in, as cells.
    fn open_outline(&self) -> Option<Problem> {
        let Size { width, height } = self.lattice.cells;
        let corners = [(0, 0), (width, 0), (0, height), (width, height)];
        let (x, y) = corners.into_iter().find(|&(x, y)| {
            let cell = Cell::new(x.min(width - 1), y.min(height - 1));
            self.junction(x, y) == Glyph::Blank && self.maze.links(cell).count() > 2
        })?;
        let position = self.lines[y * self.lattice.pitch.height]
            .position(self.lattice.left + x * self.lattice.pitch.width);
        let message = "the blank space here is joined to the maze, and would be open cells; close the outline to leave it out";
        self.lines[0].glyphs.contains(&Glyph::Post).then(|| Problem::at(position, message))
    }

    /// A line that stops before the east side, where the lines beside it have a wall.
    fn short_line(&self, openings: Openings) -> Option<Problem> {
        let Lattice { left, pitch, cells } = self.lattice;
        let east = left + cells.width * pitch.width;
        let mut short = self.lines.iter().enumerate().filter(|(_, line)| line.glyphs.len() <= east);
        short.find_map(|(index, line)| {
            let end = line.position(line.glyphs.len());
            let y = index / pitch.height;
            if index % pitch.height > 0 {
                let is_open = self.maze.links(Cell::new(cells.width - 1, y)).has(Direction::East);
                if !is_open {
                    return None;
                }
                return openings.doubt_of_short_line(end, self.maze.notes().has_spatial());
            }
            let is_walled = [index.wrapping_sub(1), index + 1].iter().any(|&beside| {
                let towards = if beside > index { Direction::North } else { Direction::South };
                self.lines.get(beside).is_some_and(|line| line.at(east).has_arm(towards))
            });
            let message = "this line stops before the east wall; is its end missing?";
            is_walled.then(|| Problem::at(end, message))
        })
    }

    /// Both side walls run on past one end of the drawing, and stop at the other.
    fn dangling_sides(&self) -> Option<Problem> {
        let Size { width, height } = self.lattice.cells;
        let running_on =
            |y, way| [0, width].iter().filter(|&&x| self.junction(x, y).has_arm(way)).count();
        let (line, message) =
            match (running_on(0, Direction::North), running_on(height, Direction::South)) {
                (0, 2) => (
                    self.lines.last()?,
                    "the side walls run on below this line; is the file cut short?",
                ),
                (2, 0) => (
                    self.lines.first()?,
                    "the side walls run on above this line; is a line missing?",
                ),
                _ => return None,
            };
        Some(Problem::at(line.position(self.lattice.left), message))
    }

    /// In a drawing whose junctions show just the walls that meet there, one place where they do not.
    fn false_junction(&self) -> Option<Problem> {
        let Lattice { left, pitch, cells } = self.lattice;
        let inner = || (1..cells.height).flat_map(|y| (1..cells.width).map(move |x| (x, y)));
        if self.has_space || matches!(self.junction(0, 0), Glyph::Post) {
            return None;
        }
        // Only an exact drawing has stubs. Flat cells are read from the arms, so they must be exact.
        let is_flat = pitch.width == 1 || pitch.height == 1;
        if !is_flat && !inner().any(|(x, y)| self.junction(x, y).arms().count() == 1) {
            return None;
        }
        // People open the border by rubbing out a wall, and leave its junctions as they were.
        let corners = Size::new(cells.width + 1, cells.height + 1);
        let mut false_ones = corners.cells().filter(|&corner @ Cell { x, y }| {
            let within = Links::from_fn(|way| corners.neighbour(corner, way).is_some());
            (is_flat || within == Links::ALL)
                && matches!(self.junction(x, y), Glyph::Wall(_) | Glyph::Blank)
                && self.junction(x, y).arms() & within != self.walls_at(x, y)
        });
        let Cell { x, y } = false_ones.next()?;
        let message =
            "this junction does not fit the walls around it; is a line missing or doubled?";
        false_ones.all(|other| is_flat || other.y <= y + 1).then(|| {
            Problem::at(self.lines[y * pitch.height].position(left + x * pitch.width), message)
        })
    }
}
