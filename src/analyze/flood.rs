//! The one breadth-first search. It keeps a byte a cell: the step by which the cell was entered.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use crate::maze::{Cell, Direction, Links, Maze};

const UNSEEN: u8 = 0;
const SOURCE: u8 = 5;

pub(crate) struct Flood<'a> {
    maze: &'a Maze,
    /// `UNSEEN`, `SOURCE`, or one more than the direction of the step into the cell.
    entered: Vec<u8>,
    queue: VecDeque<(u32, u32)>,
}

impl<'a> Flood<'a> {
    pub fn new(maze: &'a Maze) -> Self {
        Self { maze, entered: vec![UNSEEN; maze.size().area()], queue: VecDeque::new() }
    }

    pub fn has_seen(&self, cell: Cell) -> bool {
        self.entered[self.maze.size().index(cell)] != UNSEEN
    }

    /// Visits the cells that can be reached from `source`, nearest first, with their distances.
    pub fn spread<T>(
        &mut self,
        source: Cell,
        mut visit: impl FnMut(Cell, usize) -> ControlFlow<T>,
    ) -> Option<T> {
        let (size, cells) = (self.maze.size(), self.maze.as_slice());
        let offsets = Direction::ALL.map(|way| way.offset(size.width));
        self.entered[size.index(source)] = SOURCE;
        self.queue.clear();
        self.queue.push_back((source.x as u32, source.y as u32));
        let (mut distance, mut left_at_distance) = (0, 1);
        while let Some((x, y)) = self.queue.pop_front() {
            let cell = Cell::new(x as usize, y as usize);
            if let ControlFlow::Break(found) = visit(cell, distance) {
                return Some(found);
            }
            let index = size.index(cell);
            let onward = cells[index] & !self.way_back(cell).map_or(Links::NONE, Links::from);
            for way in onward.directions() {
                let Some(next) = size.neighbour(cell, way) else { continue };
                let entered = &mut self.entered[index.wrapping_add_signed(offsets[way as usize])];
                if *entered == UNSEEN {
                    *entered = way as u8 + 1;
                    self.queue.push_back((next.x as u32, next.y as u32));
                }
            }
            left_at_distance -= 1;
            if left_at_distance == 0 {
                (distance, left_at_distance) = (distance + 1, self.queue.len());
            }
        }
        None
    }

    /// Floods all that can be reached from `source`.
    pub fn fill(&mut self, source: Cell) -> Region {
        let mut region = Region { first: source, cells: 0, farthest: source, reach: 0 };
        self.spread::<()>(source, |farthest, reach| {
            region = Region { cells: region.cells + 1, farthest, reach, ..region };
            ControlFlow::Continue(())
        });
        region
    }

    /// Floods each region in turn, in reading order of their first cells.
    pub fn regions(&mut self) -> impl Iterator<Item = Region> {
        let mut cells = self.maze.cells();
        std::iter::from_fn(move || {
            cells.find(|&cell| !self.has_seen(cell)).map(|cell| self.fill(cell))
        })
    }

    /// The step from a seen cell towards its source.
    #[inline]
    pub fn way_back(&self, cell: Cell) -> Option<Direction> {
        let entered = self.entered[self.maze.size().index(cell)];
        Direction::ALL.get(usize::from(entered.wrapping_sub(1))).map(|way| way.opposite())
    }

    /// The cells from a seen cell back to its source.
    pub fn trail_back(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(cell), |&cell| {
            self.maze.size().neighbour(cell, self.way_back(cell)?)
        })
    }

    /// The steps from the source to a seen cell.
    pub fn steps_to(&self, cell: Cell) -> Vec<Direction> {
        let mut steps: Vec<_> = self
            .trail_back(cell)
            .filter_map(|cell| Some(self.way_back(cell)?.opposite()))
            .collect();
        steps.reverse();
        steps
    }
}

/// Cells that are connected.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Region {
    pub first: Cell,
    pub cells: usize,
    /// A cell as far from the first as any, and how far that is.
    pub farthest: Cell,
    pub reach: usize,
}
