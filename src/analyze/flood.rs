//! The one breadth-first search. It keeps a byte a place: the way back from it.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, VecDeque};
use std::ops::ControlFlow;

use crate::maze::{Cell, Maze, Way, Ways};

const UNSEEN: u8 = 0;
const SOURCE: u8 = u8::MAX;

pub(crate) struct Flood<'a> {
    maze: &'a Maze,
    /// `UNSEEN`, `SOURCE`, or one more than the way back.
    entered: Vec<u8>,
    queue: VecDeque<(u32, u32)>,
    /// Empty where only steps count.
    weights: HashMap<Cell, u32>,
}

impl<'a> Flood<'a> {
    /// Its distances are steps.
    pub fn new(maze: &'a Maze) -> Self {
        Self {
            maze,
            entered: vec![UNSEEN; maze.slots()],
            queue: VecDeque::new(),
            weights: HashMap::new(),
        }
    }

    /// Its distances are costs, by the maze's `weight:` notes.
    pub fn by_cost(maze: &'a Maze) -> Self {
        Self { weights: maze.notes().weights().collect(), ..Self::new(maze) }
    }

    pub fn has_seen(&self, place: Cell) -> bool {
        self.entered[self.maze.slot(place)] != UNSEEN
    }

    /// Visits the places that can be reached from `source`, nearest first, with their distances.
    pub fn spread<T>(
        &mut self,
        source: Cell,
        mut visit: impl FnMut(Cell, usize) -> ControlFlow<T>,
    ) -> Option<T> {
        assert!(self.maze.contains(self.maze.above(source)), "{source} is outside the maze");
        self.entered[self.maze.slot(source)] = SOURCE;
        if !self.weights.is_empty() {
            return self.spread_by_cost(source, visit);
        }
        self.queue.clear();
        self.queue.push_back((source.x as u32, source.y as u32));
        let (mut distance, mut left_at_distance) = (0, 1);
        while let Some((x, y)) = self.queue.pop_front() {
            let place = Cell::new(x as usize, y as usize);
            if let ControlFlow::Break(found) = visit(place, distance) {
                return Some(found);
            }
            let queue = &mut self.queue;
            enter_from(self.maze, &mut self.entered, place, |next| {
                queue.push_back((next.x as u32, next.y as u32));
            });
            left_at_distance -= 1;
            if left_at_distance == 0 {
                (distance, left_at_distance) = (distance + 1, self.queue.len());
            }
        }
        None
    }

    /// A place costs the same from every side, so the first way that is found to it is the cheapest.
    fn spread_by_cost<T>(
        &mut self,
        source: Cell,
        mut visit: impl FnMut(Cell, usize) -> ControlFlow<T>,
    ) -> Option<T> {
        let mut heap = BinaryHeap::from([Reverse((0, source.reading_order()))]);
        while let Some(Reverse((cost, (y, x)))) = heap.pop() {
            if let ControlFlow::Break(found) = visit(Cell::new(x, y), cost) {
                return Some(found);
            }
            enter_from(self.maze, &mut self.entered, Cell::new(x, y), |next| {
                let weight = self.weights.get(&next).map_or(1, |&weight| weight as usize);
                heap.push(Reverse((cost + weight, next.reading_order())));
            });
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

    /// The way from a seen place towards its source.
    #[inline]
    pub fn way_back(&self, place: Cell) -> Option<Way> {
        way_of(self.entered[self.maze.slot(place)])
    }

    /// The places from a seen one back to its source.
    pub fn trail_back(&self, place: Cell) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(place), |&place| Some(self.step_back(place)?.0))
    }

    /// The ways from the source to a seen place.
    pub fn ways_to(&self, place: Cell) -> Vec<Way> {
        let steps =
            std::iter::successors(self.step_back(place), |&(place, _)| self.step_back(place));
        let mut ways: Vec<_> = steps.map(|(_, way)| way).collect();
        ways.reverse();
        ways
    }

    fn step_back(&self, place: Cell) -> Option<(Cell, Way)> {
        self.maze.beyond(place, self.way_back(place)?)
    }
}

#[inline]
fn way_of(entered: u8) -> Option<Way> {
    (entered != UNSEEN && entered != SOURCE).then(|| Way(entered - 1))
}

/// Marks each unseen place that a passage leads to, and hands it on.
#[inline]
fn enter_from(maze: &Maze, entered: &mut [u8], place: Cell, mut take: impl FnMut(Cell)) {
    let back = way_of(entered[maze.slot(place)]).map_or(Ways::NONE, Ways::from);
    for way in (maze.open_ways(place) & !back).iter() {
        let Some((next, back)) = maze.beyond(place, way) else { continue };
        let entered = &mut entered[maze.slot(next)];
        if *entered == UNSEEN {
            *entered = back.0 + 1;
            take(next);
        }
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
