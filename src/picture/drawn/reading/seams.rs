//! The edges of a square grid that are joined, as a cylinder's are.
//!
//! A program may draw a seam at both edges, or at one. The other edge is then left blank, as the
//! book leaves its west edge, or is walled all along.

use super::{Census, Reading};
use crate::maze::{Cell, Direction, Maze, Shape, Size};
use crate::picture::drawn::misfit::Fault;

/// Whether each cell along two opposite edges is open there. West or north comes first.
struct Seam([Vec<bool>; 2]);

impl Seam {
    fn of(maze: &Maze, first: Direction) -> Self {
        let open = |way: Direction| {
            let cells = edge(maze.size(), way);
            cells.map(|cell| maze.ways(cell).has(way.into())).collect()
        };
        Self([open(first), open(first.opposite())])
    }

    fn is_blank(&self, edge: usize) -> bool {
        !self.0[edge].contains(&false)
    }

    fn is_walled(&self, edge: usize) -> bool {
        !self.0[edge].contains(&true)
    }

    fn is_drawn_twice(&self) -> bool {
        self.0[0] == self.0[1]
    }

    fn gaps(&self) -> usize {
        self.0.iter().flatten().filter(|&&is_open| is_open).count()
    }
}

fn edge(size: Size, way: Direction) -> impl Iterator<Item = Cell> {
    size.border().filter(move |&(_, out)| out == way).map(|(cell, _)| cell)
}

impl Reading {
    /// The shape that would join the gaps in the border.
    pub(super) fn seams(&self) -> Option<Shape> {
        if self.layout.shape != Shape::Square {
            return None;
        }
        let across = Seam::of(&self.maze, Direction::West);
        let down = Seam::of(&self.maze, Direction::North);
        let has_blank_edge = |seam: &Seam| seam.is_blank(0) || seam.is_blank(1);
        if !(across.is_drawn_twice() || across.is_walled(0) || has_blank_edge(&across)) {
            None
        } else if down.gaps() > 0 && (down.is_drawn_twice() || has_blank_edge(&down)) {
            Some(Shape::Torus)
        } else {
            (down.gaps() <= 2).then_some(Shape::Cylinder)
        }
    }

    /// Copies each seam to the edge at which it was left blank.
    pub(super) fn complete_seams(&mut self, shape: Shape) -> Result<(), Fault> {
        let firsts = [Direction::West, Direction::North];
        for first in firsts.into_iter().take(if shape == Shape::Torus { 2 } else { 1 }) {
            let seam = Seam::of(&self.maze, first);
            if seam.is_blank(0) {
                self.set_edge(first, &seam.0[1]);
            } else if seam.is_blank(1) && seam.is_walled(0) && self.census.pieces > 1 {
                // The wall is there for looks, and the pieces meet at the seam.
            } else if seam.is_blank(1) && seam.is_walled(0) && self.census.loops > 0 {
                return Err(Fault::TwoSeams);
            } else if seam.is_blank(1) {
                self.set_edge(first.opposite(), &seam.0[0]);
            }
        }
        self.census = Census::of(&self.maze);
        Ok(())
    }

    fn set_edge(&mut self, way: Direction, is_open: &[bool]) {
        for (cell, &is_open) in edge(self.maze.size(), way).zip(is_open) {
            let number = self.maze.number(cell).filter(|own| is_open || own != way.into());
            self.maze.set_number(cell, number);
        }
    }
}
