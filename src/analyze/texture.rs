//! The look of a maze as seven numbers, and whether two batches of mazes differ in it.
//!
//! The numbers do not change when a maze is mirrored, so every bias and orientation looks alike.

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

use super::flood::Flood;
use super::paths::Connections;
use super::stats::Tally;

use crate::maze::{Direction, Links, Maze};

pub(super) const FEATURES: usize = 7;
pub(super) const DEAD_ENDS: usize = 0;
/// The features before this one are shares of the cells.
pub(super) const LONGEST_PATH: usize = 6;

/// Describes the mean of a feature.
pub(super) fn describe(feature: usize, mean: f64) -> (&'static str, String) {
    let names = [
        "dead ends",
        "straight cells",
        "crossroads",
        "east-west passages",
        "the lean of dead ends east or west",
        "the lean of dead ends north or south",
        "the longest path",
    ];
    let value = if feature == LONGEST_PATH {
        format!("{:.0} steps", mean.powi(4))
    } else {
        format!("{:.1}%", 100.0 * mean)
    };
    (names[feature], value)
}

/// The maze is perfect. Its openings are ignored.
fn features(maze: &Maze) -> [f64; FEATURES] {
    let size = maze.size();
    let tally = if maze.openings().next().is_none() {
        Tally::of(maze.numbers())
    } else {
        Tally::of(size.cells().map(|cell| maze.passages(cell).into()))
    };
    let count = |test: &dyn Fn(Links) -> bool| tally.count(|ways| test(ways.links()));
    let longest = Connections::of(maze, &mut Flood::new(maze)).longest.map_or(0, |own| own.reach);
    let cells = if maze.has_mask() { maze.cells().count() } else { size.area() };
    let lean = |way: Direction| {
        count(&|links| links == way.into()).abs_diff(count(&|links| links == way.opposite().into()))
    };
    let share = |some: usize| some as f64 / cells.max(1) as f64;
    [
        share(count(&|links| links.count() == 1)),
        share(count(&Links::is_straight)),
        share(count(&|links| links == Links::ALL)),
        share(count(&|links| links.has(Direction::East))),
        share(lean(Direction::East)),
        share(lean(Direction::North)),
        // The fourth root tames its long tail, and unlike a logarithm is the same on every machine.
        (longest as f64).sqrt().sqrt(),
    ]
}

/// The first three moments of each feature over some mazes of one size.
#[derive(Debug, Clone, Default)]
pub(super) struct Texture {
    pub count: usize,
    /// The first maze's features. Measuring from them keeps the sums accurate.
    origin: [f64; FEATURES],
    sums: [[f64; 3]; FEATURES],
}

impl Texture {
    pub fn add(&mut self, maze: &Maze) {
        let features = features(maze);
        if self.count == 0 {
            self.origin = features;
        }
        self.count += 1;
        for (([first, second, third], value), origin) in
            self.sums.iter_mut().zip(features).zip(self.origin)
        {
            let offset = value - origin;
            *first += offset;
            *second += offset * offset;
            *third += offset * offset * offset;
        }
    }

    pub fn mean(&self, feature: usize) -> f64 {
        self.origin[feature] + self.sums[feature][0] / self.count as f64
    }

    pub fn deviation(&self, feature: usize) -> f64 {
        self.spread(feature).0.sqrt()
    }

    /// The variance, and the third central moment over it: the scale of the longer tail.
    fn spread(&self, feature: usize) -> (f64, f64) {
        let count = self.count as f64;
        let [first, second, third] = self.sums[feature].map(|sum| sum / count);
        let variance = (second - first * first).max(0.0);
        let skew = third - 3.0 * first * second + 2.0 * first * first * first;
        (variance * count / (count - 1.0), if variance > 0.0 { skew.abs() / variance } else { 0.0 })
    }
}

/// Mazes of one size, beside mazes of that size from our own generator.
pub(super) struct Pair<'a> {
    pub given: &'a Texture,
    pub ours: Texture,
    pub cells: usize,
}

/// The feature in which two batches differ most.
#[derive(Debug, Clone, Copy)]
pub(super) struct Difference {
    pub feature: usize,
    /// Over 1, the difference is more than chance allows.
    pub excess: f64,
    pub given: f64,
    pub ours: f64,
    /// How far apart the shares are in all, for ranking.
    pub distance: f64,
}

/// A t-test on each feature, where chance exceeds the bound in one tail with probability `tail`.
///
/// The bound is widened by a Cornish-Fisher term for skew, and by a few cells' worth for counts so
/// small that they are far from normal.
pub(super) fn compare(pairs: &[Pair<'_>], tail: f64) -> Difference {
    let mazes = pairs.iter().map(|pair| pair.given.count).sum::<usize>() as f64;
    let z = Normal::standard().inverse_cdf(1.0 - tail);
    let differences = (0..FEATURES).map(|feature| {
        let (mut given, mut ours, mut variance, mut doubt, mut slack) =
            (0.0, 0.0, 0.0, 0.0, 0.0f64);
        for pair in pairs {
            let (n, m) = (pair.given.count as f64, pair.ours.count as f64);
            let (each, skew) = pair.ours.spread(feature);
            let part = n * each * (1.0 + n / m);
            let one_cell = if feature == LONGEST_PATH {
                0.25 / pair.ours.mean(feature).max(1.0).powi(3)
            } else {
                1.0 / pair.cells as f64
            };
            given += n * pair.given.mean(feature);
            ours += n * pair.ours.mean(feature);
            variance += part;
            doubt += part * part / (m - 1.0);
            slack = slack.max(z * z / 6.0 * (skew + one_cell) * (1.0 + n / m));
        }
        // Welch and Satterthwaite's degrees of freedom; beyond a few hundred they make no difference.
        let freedom =
            if doubt > 0.0 { (variance * variance / doubt).clamp(1.0, 500.0) } else { 500.0 };
        let t = StudentsT::new(0.0, 1.0, freedom).map_or(z, |law| law.inverse_cdf(1.0 - tail));
        let excess = (given - ours).abs() / (t * variance.sqrt() + slack);
        Difference { feature, excess, given: given / mazes, ours: ours / mazes, distance: 0.0 }
    });
    let differences: Vec<_> = differences.collect();
    let squares = differences[..LONGEST_PATH]
        .iter()
        .map(|one| (one.given - one.ours) * (one.given - one.ours));
    let worst =
        differences.iter().max_by(|a, b| a.excess.total_cmp(&b.excess)).unwrap_or(&differences[0]);
    Difference { distance: squares.sum::<f64>().sqrt(), ..*worst }
}
