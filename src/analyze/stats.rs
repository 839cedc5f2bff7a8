//! The numbers that describe a maze.

use super::flood::Flood;
use super::paths::Connections;
use crate::maze::{Direction, Links, Maze, Network, ShapedMaze};

/// Measures of one maze. In the shape of a cell, an opening counts like any other link.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Stats {
    /// Cells that count: all, unless some are left out.
    pub cells: usize,
    /// Links between two cells.
    pub passages: usize,
    /// Links through the border.
    pub openings: usize,
    /// Sets of connected cells.
    pub regions: usize,
    /// How many passages could be closed without cutting anything off.
    pub loops: usize,
    /// Cells with one link.
    pub dead_ends: usize,
    /// Cells with three links or more.
    pub junctions: usize,
    /// Steps in the longest path; `None` where there are loops.
    pub longest_path: Option<usize>,
    /// Cells with two opposite links.
    pub straights: usize,
    /// Cells with two links at an angle.
    pub turns: usize,
    /// The share of passages that run east to west, or round a ring; `None` if there are no passages.
    pub horizontal_bias: Option<f64>,
    /// Cells that a passage runs under. The places underneath are not among `cells`.
    pub crossings: usize,
}

impl Stats {
    /// Measures a maze.
    pub fn of(maze: &Maze) -> Self {
        let Connections { cells, passages, regions, loops, longest } =
            Connections::of(maze, &mut Flood::new(maze));
        let shapes = Shapes::count(maze.as_slice().iter().copied());
        let eastward = shapes.sum(|links| links.has(Direction::East));
        let horizontal =
            eastward - maze.openings().filter(|&(_, out)| out == Direction::East).count();
        Self {
            cells,
            passages,
            openings: maze.openings().count(),
            regions,
            loops,
            dead_ends: shapes.sum(|links| links.count() == 1),
            junctions: shapes.sum(|links| links.count() >= 3),
            longest_path: (loops == 0).then(|| longest.map_or(0, |longest| longest.reach)),
            straights: shapes.sum(Links::is_straight),
            turns: shapes.sum(|links| links.count() == 2 && !links.is_straight()),
            horizontal_bias: (passages > 0).then(|| horizontal as f64 / passages as f64),
            crossings: 0,
        }
    }

    /// Measures a maze of another shape. A weave's passages include those underneath.
    pub fn of_shaped(maze: &ShapedMaze) -> Self {
        let Connections { cells, passages, regions, loops, longest } =
            Connections::of(maze, &mut Flood::new(maze));
        let (tiling, crossings) = (maze.grid().tiling(), maze.crossings());
        let horizontal = maze.joints(|place| maze.open_ways(place) & tiling.level_ways()).count();
        let mut stats = Self {
            cells: cells - crossings,
            passages,
            openings: maze.gaps().count(),
            regions,
            loops,
            dead_ends: 0,
            junctions: 0,
            longest_path: (loops == 0).then(|| longest.map_or(0, |longest| longest.reach)),
            straights: 0,
            turns: 0,
            horizontal_bias: (passages > 0).then(|| horizontal as f64 / passages as f64),
            crossings,
        };
        for ways in maze.cells().map(|cell| maze.open_ways(cell)) {
            match ways.count() {
                0 => {}
                1 => stats.dead_ends += 1,
                2 if tiling.is_straight(ways) => stats.straights += 1,
                2 => stats.turns += 1,
                _ => stats.junctions += 1,
            }
        }
        stats
    }
}

/// How many cells have each of the 16 shapes.
pub(super) struct Shapes([usize; 16]);

impl Shapes {
    pub fn count(cells: impl Iterator<Item = Links>) -> Self {
        let mut counts = [0; 16];
        cells.for_each(|links| counts[links.index()] += 1);
        Self(counts)
    }

    pub fn sum(&self, test: impl Fn(Links) -> bool) -> usize {
        (0..16)
            .map(Links::from_low_bits)
            .filter(|&links| test(links))
            .map(|links| self.0[links.index()])
            .sum()
    }
}
