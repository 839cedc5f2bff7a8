//! The numbers that describe a maze.

use super::flood::Flood;
use super::paths::Connections;
use crate::maze::{Maze, Ways};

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
    /// Measures a maze. A weave's passages include those underneath.
    pub fn of(maze: &Maze) -> Self {
        let Connections { cells, passages, regions, loops, longest } =
            Connections::of(maze, &mut Flood::new(maze));
        let tiling = maze.grid().tiling();
        let level = tiling.level_ways();
        let on_top = Tally::of(maze.cells().map(|cell| maze.open_ways(cell)));
        let underneath = Tally::of(maze.places_underneath().map(|place| maze.open_ways(place)));
        let level_ends = [&on_top, &underneath].map(|own| own.sum(|ways| (ways & level).count()));
        let level_gaps = maze.gaps().filter(|&(_, way)| level.has(way)).count();
        let horizontal = (level_ends[0] + level_ends[1] - level_gaps) / 2;
        let crossings = underneath.count(|_| true);
        Self {
            cells: cells - crossings,
            passages,
            openings: maze.gaps().count(),
            regions,
            loops,
            dead_ends: on_top.count(|ways| ways.count() == 1),
            junctions: on_top.count(|ways| ways.count() >= 3),
            longest_path: (loops == 0).then(|| longest.map_or(0, |longest| longest.reach)),
            straights: on_top.count(|ways| ways.count() == 2 && tiling.is_straight(ways)),
            turns: on_top.count(|ways| ways.count() == 2 && !tiling.is_straight(ways)),
            horizontal_bias: (passages > 0).then(|| horizontal as f64 / passages as f64),
            crossings,
        }
    }
}

/// How many places are open in each set of ways, by its bits.
pub(super) struct Tally(Vec<usize>);

impl Tally {
    pub fn of(places: impl Iterator<Item = Ways>) -> Self {
        let mut counts = vec![0; 16];
        places.map(|ways| usize::from(ways.bits())).for_each(|bits| {
            if bits >= counts.len() {
                counts.resize(bits + 1, 0);
            }
            counts[bits] += 1;
        });
        Self(counts)
    }

    pub fn count(&self, test: impl Fn(Ways) -> bool) -> usize {
        self.sum(|ways| test(ways).into())
    }

    fn sum(&self, value: impl Fn(Ways) -> usize) -> usize {
        self.0.iter().zip(0..=u16::MAX).map(|(count, bits)| count * value(Ways(bits))).sum()
    }
}
