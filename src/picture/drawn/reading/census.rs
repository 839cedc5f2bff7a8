//! Counts what tells a maze from other drawings on a grid.

use crate::maze::grid::sides_in_use;
use crate::maze::{Maze, Shape, Ways};
use crate::support::union_find::UnionFind;

/// A faulty maze has no more than one further piece in so many cells.
const CELLS_A_PIECE: usize = 30;

/// Of the cells that are drawn.
#[derive(Debug, Clone, Copy)]
pub struct Census {
    pub cells: usize,
    pub pieces: usize,
    pub loops: usize,
    pub openings: usize,
}

impl Census {
    /// A crossing counts as a junction that makes no loop.
    pub fn of(maze: &Maze) -> Self {
        let grid = maze.grid();
        let tiling = grid.tiling();
        let mut sets = UnionFind::new(grid.area());
        let mut census = Self { cells: 0, pieces: 0, loops: 0, openings: 0 };
        let numbers = grid.cells().zip(maze.numbers()).enumerate();
        let mut passages = 0;
        for (index, (cell, number)) in numbers.filter(|(_, (_, number))| *number != Ways::NONE) {
            census.cells += 1;
            let ways = if grid.shape() == Shape::Weave { sides_in_use(number) } else { number };
            for way in ways.iter() {
                match tiling.beyond(cell, way).map(|(next, _)| grid.index(next)) {
                    Some(next) if next < index => {
                        passages += 1;
                        census.loops += usize::from(!sets.union(next, index));
                    }
                    Some(_) => {}
                    None => census.openings += 1,
                }
            }
        }
        let pieces = census.cells + census.loops - passages;
        Self { pieces, loops: census.loops.saturating_sub(maze.crossings()), ..census }
    }

    pub fn loops_a_cell(self) -> f64 {
        self.loops as f64 / self.cells.max(1) as f64
    }

    /// Whether it has more pieces than a faulty maze would.
    pub fn is_in_shards(self) -> bool {
        self.pieces > 1 + self.cells / CELLS_A_PIECE
    }

    /// Whether it is a perfect maze, with at most a way in and a way out.
    pub fn is_plain(self) -> bool {
        self.pieces <= 1 && self.loops == 0 && self.openings <= 2
    }
}
