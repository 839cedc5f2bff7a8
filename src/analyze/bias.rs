//! The bias of Kruskal's on a small grid. It is the faintest of the book's, so it is the yardstick
//! for a test of uniformity.

use std::collections::BTreeMap;

use super::trees;
use crate::generate::Dice;
use crate::maze::Cell;
use crate::support::union_find::UnionFind;

const SAMPLES: usize = 200_000;
/// Standard deviations by which chi-square must pass its mean to be more than the samples' noise.
const LEAST_EXCESS: f64 = 6.0;

pub(super) struct Bias {
    /// What each of its mazes adds to chi-square.
    pub size: f64,
    /// How often each maze came, by a bit for each wall, the first highest.
    counts: BTreeMap<u128, usize>,
    trees: f64,
}

impl Bias {
    /// On the grid whose inner walls have these sides. `None` where it is uniform, as on a ring.
    pub fn of_kruskal(sides: &[[Cell; 2]]) -> Option<Self> {
        let mut cells: Vec<_> = sides.iter().flatten().map(|cell| cell.reading_order()).collect();
        cells.sort_unstable();
        cells.dedup();
        let number = |cell: Cell| cells.partition_point(|&own| own < cell.reading_order());
        let mut walls: Vec<_> =
            sides.iter().rev().map(|ends| ends.map(number)).enumerate().collect();
        let mut dice = Dice::new(0);
        let mut sets = UnionFind::new(cells.len());
        let mut counts = BTreeMap::new();
        for _ in 0..SAMPLES {
            dice.shuffle(&mut walls);
            sets.reset();
            let opened = walls.iter().filter(|&&(_, [from, to])| sets.union(from, to));
            *counts.entry(opened.fold(0u128, |key, (bit, _)| key | 1 << bit)).or_insert(0) += 1;
        }
        let trees = trees::spanning(sides, &[]);
        let excess = chi_square(counts.values().copied(), trees) - (trees - 1.0);
        let is_biased = excess > LEAST_EXCESS * (2.0 * (trees - 1.0)).sqrt();
        is_biased.then(|| Self { size: excess / SAMPLES as f64, counts, trees })
    }

    /// By how many standard deviations some counts of mazes lean towards those that it favours.
    pub fn lean_of(&self, counts: impl Iterator<Item = (u128, usize)>) -> f64 {
        let even = SAMPLES as f64 / self.trees;
        let (mut sum, mut mazes) = (0.0, 0.0);
        for (walls, seen) in counts {
            let favour = self.counts.get(&walls).map_or(0.0, |&own| own as f64) / even - 1.0;
            sum += seen as f64 * favour;
            mazes += seen as f64;
        }
        let variance = chi_square(self.counts.values().copied(), self.trees) / SAMPLES as f64;
        sum / (mazes * variance).sqrt()
    }
}

/// Of how often each maze came, against equal chances for all the `trees`.
pub(super) fn chi_square(counts: impl ExactSizeIterator<Item = usize> + Clone, trees: f64) -> f64 {
    let expected = counts.clone().sum::<usize>() as f64 / trees;
    let unseen = trees - counts.len() as f64;
    let deviation = |seen: usize| (seen as f64 - expected) * (seen as f64 - expected) / expected;
    counts.map(deviation).sum::<f64>() + unseen * expected
}
