//! Generators as a book club would write them, right and with slips. They share no code with ours.

use mazekit::format::{Format, Map};
use mazekit::maze::Direction::{East, North, South, West};
use mazekit::maze::{Cell, Direction, Maze, Size};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::support::written;

pub struct Student {
    maze: Maze,
    size: Size,
    words: Xoshiro256PlusPlus,
}

/// The output of a program that makes `count` square mazes.
pub fn batch(cells_a_side: usize, count: u64, program: impl Fn(&mut Student)) -> Vec<u8> {
    let size = Size::new(cells_a_side, cells_a_side);
    let mazes = (0..count).map(|seed| {
        let mut student = Student {
            maze: Maze::new(size).unwrap(),
            size,
            words: Xoshiro256PlusPlus::seed_from_u64(seed),
        };
        program(&mut student);
        Map::Maze(student.maze)
    });
    written(Format::Links, &mazes.collect::<Vec<_>>())
}

impl Student {
    fn below(&mut self, bound: usize) -> usize {
        (self.words.next_u64() % bound as u64) as usize
    }

    fn sample<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[self.below(items.len())])
    }

    fn any_cell(&mut self) -> Cell {
        Cell::new(self.below(self.size.width), self.below(self.size.height))
    }

    fn neighbours(&self, cell: Cell) -> Vec<(Direction, Cell)> {
        [North, South, East, West]
            .into_iter()
            .filter_map(|way| Some((way, self.size.neighbour(cell, way)?)))
            .collect()
    }

    fn linked(&self, cell: Cell, is_linked: bool) -> Vec<(Direction, Cell)> {
        self.neighbours(cell)
            .into_iter()
            .filter(|&(_, next)| (self.maze.links(next).count() > 0) == is_linked)
            .collect()
    }

    /// `north_in_ten` is 5 for a fair coin.
    pub fn binary_tree(&mut self, north_in_ten: usize) {
        for cell in self.size.cells() {
            let ways = if self.below(10) < north_in_ten { [North, East] } else { [East, North] };
            ways.into_iter()
                .find(|&way| self.size.neighbour(cell, way).is_some())
                .into_iter()
                .for_each(|way| self.maze.link(cell, way));
        }
    }

    pub fn sidewinder(&mut self, leaves_by_last_cell: bool) {
        let mut run = Vec::new();
        for cell in self.size.cells() {
            run.push(cell);
            if cell.x + 1 < self.size.width && (cell.y == 0 || self.below(2) == 0) {
                self.maze.link(cell, East);
                continue;
            }
            let exit = if leaves_by_last_cell { cell } else { self.sample(&run).unwrap() };
            if cell.y > 0 {
                self.maze.link(exit, North);
            }
            run.clear();
        }
    }

    pub fn aldous_broder(&mut self, prefers_unvisited: bool) {
        let (mut at, mut unvisited) = (self.any_cell(), self.size.area() - 1);
        while unvisited > 0 {
            let fresh = self.linked(at, false);
            let choices = if prefers_unvisited && !fresh.is_empty() {
                fresh.clone()
            } else {
                self.neighbours(at)
            };
            let (way, next) = self.sample(&choices).unwrap();
            if fresh.contains(&(way, next)) {
                self.maze.link(at, way);
                unvisited -= 1;
            }
            at = next;
        }
    }

    pub fn hunt_and_kill(&mut self) {
        let mut at = Some(self.any_cell());
        while let Some(cell) = at {
            let hunted = || {
                self.size.cells().find(|&cell| {
                    self.maze.links(cell).count() == 0 && !self.linked(cell, true).is_empty()
                })
            };
            let (from, walks) = if self.linked(cell, false).is_empty() {
                (hunted(), false)
            } else {
                (Some(cell), true)
            };
            at = from.map(|from| {
                let (way, next) = self.sample(&self.linked(from, !walks)).unwrap();
                self.maze.link(from, way);
                if walks { next } else { from }
            });
        }
    }

    /// `pick` is given the costs of the active cells, oldest first, and a random index.
    pub fn growing_tree(&mut self, start: Option<Cell>, pick: fn(&[usize], usize) -> usize) {
        let (mut active, mut costs) =
            (vec![start.unwrap_or_else(|| self.any_cell())], vec![self.below(1000)]);
        while !active.is_empty() {
            let index = pick(&costs, self.below(active.len()));
            if let Some((way, next)) = self.sample(&self.linked(active[index], false)) {
                self.maze.link(active[index], way);
                active.push(next);
                costs.push(self.below(1000));
            } else {
                active.remove(index);
                costs.remove(index);
            }
        }
    }

    pub fn kruskal(&mut self) {
        let mut walls: Vec<_> =
            self.size.cells().flat_map(|cell| [(cell, East), (cell, South)]).collect();
        let mut sets: Vec<_> = (0..self.size.area()).collect();
        while !walls.is_empty() {
            let (cell, way) = walls.swap_remove(self.below(walls.len()));
            if let Some(next) = self.size.neighbour(cell, way) {
                let [a, b] = [cell, next].map(|cell| cell.y * self.size.width + cell.x);
                if merge(&mut sets, a, b) {
                    self.maze.link(cell, way);
                }
            }
        }
    }

    pub fn eller(&mut self, forgets_sets: bool) {
        let Size { width, height } = self.size;
        let mut sets: Vec<_> = (0..width).collect();
        for y in 0..height {
            for x in 1..width {
                if (y + 1 == height || self.below(2) == 0)
                    && (merge(&mut sets, x - 1, x) || forgets_sets)
                {
                    self.maze.link(Cell::new(x, y), West);
                }
            }
            let mut below: Vec<_> = (0..width).map(|x| (y + 1) * width + x).collect();
            for set in sets
                .iter()
                .collect::<std::collections::BTreeSet<_>>()
                .into_iter()
                .filter(|_| y + 1 < height)
            {
                let members: Vec<_> = (0..width).filter(|&x| sets[x] == *set).collect();
                let forced = self.sample(&members).unwrap();
                for x in members {
                    if x == forced || self.below(3) == 0 {
                        self.maze.link(Cell::new(x, y), South);
                        below[x] = *set;
                    }
                }
            }
            sets = below;
        }
    }
}

/// Says whether the two were apart.
fn merge(sets: &mut [usize], a: usize, b: usize) -> bool {
    let (kept, lost) = (sets[a], sets[b]);
    sets.iter_mut().filter(|set| **set == lost).for_each(|set| *set = kept);
    kept != lost
}
