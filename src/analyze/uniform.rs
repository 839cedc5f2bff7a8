//! A chi-square test of whether every perfect maze of a small grid is equally likely.

use std::collections::BTreeMap;

use statrs::distribution::{ChiSquared, ContinuousCDF};

use super::bias::{Bias, chi_square};
use super::trees;
use crate::maze::{Cell, Maze};

const SIGNIFICANCE: f64 = 0.001;
/// The usual condition for the chi-square approximation.
const EXPECTED_EACH: f64 = 5.0;
/// A pass needs so many mazes that Kruskal's would fail the chi-square test 9 times in 10. This is
/// that quantile of the normal law.
const POWER: f64 = 1.28;
/// The other time, its mazes lean its way by about ten standard deviations. Uniform ones lean by
/// this many once in 100,000 times.
const MOST_LEAN: f64 = 4.3;
/// The bias of Kruskal's on 3x3, as chi-square for each maze. It stands in where Kruskal's has none.
const USUAL_BIAS: f64 = 0.026;
/// With more possible mazes than this, five of each are enough.
const MOST_SAMPLED_TREES: f64 = 20_000.0;
/// A maze of more inner walls does not fit the bits that identify it.
const MAX_WALLS: usize = 128;

const SMALL_GRID: &str = "4000 mazes of a square 3x3 are enough";

/// Why there is no verdict.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Untestable {
    /// There are no mazes.
    Empty,
    /// The mazes are not all on this grid.
    Mixed(String),
    /// There are too few mazes.
    TooFew {
        /// The grid.
        size: String,
        /// How many perfect mazes it has.
        trees: f64,
        /// How many mazes the test needs.
        needed: f64,
        /// How many it got.
        count: usize,
    },
    /// This grid has one perfect maze, so there is no choice to test.
    NoChoice(String),
    /// This grid has too many perfect mazes.
    TooLarge(String),
}

impl Untestable {
    pub(crate) fn need(&self) -> String {
        match self {
            Self::Empty => "needs some mazes".into(),
            Self::Mixed(size) => {
                format!("needs mazes of one size and shape, but the input has {size} and another")
            }
            Self::TooFew { size, trees, needed, count } => format!(
                "needs at least {needed:.0} mazes of {size} to show a bias like Kruskal's among the {trees:.0} possible ones, and got {count}"
            ),
            Self::NoChoice(size) => {
                format!("needs a grid with several perfect mazes, and {size} has one; {SMALL_GRID}")
            }
            Self::TooLarge(size) => format!(
                "needs five of each possible maze, which for {size} is billions at the least; {SMALL_GRID}"
            ),
        }
    }
}

/// How evenly the possible mazes of a small grid came.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Uniformity {
    /// How many perfect mazes the grid has.
    pub trees: usize,
    /// How many of them came.
    pub seen: usize,
    /// On one degree of freedom fewer than there are trees.
    pub chi_square: f64,
    /// How often a uniform generator would be as uneven.
    pub p_value: f64,
    /// The counts of the rarest and the commonest maze.
    pub range: (usize, usize),
    /// The mazes that Kruskal's favours came too often, though chi-square is not too high.
    pub leans_like_kruskal: bool,
}

impl Uniformity {
    /// Whether the p-value is at least 0.001, and the mazes do not lean as Kruskal's do.
    pub fn holds(&self) -> bool {
        self.p_value >= SIGNIFICANCE && !self.leans_like_kruskal
    }
}

/// What all the mazes of a census have in common.
#[derive(Debug, PartialEq)]
struct Grid {
    name: String,
    cells: usize,
    walls: usize,
    is_weave: bool,
    /// The cells on the two sides of the first inner walls.
    sides: Vec<[Cell; 2]>,
}

/// Counts how often each perfect maze of a small grid comes, to test whether all are equally likely.
#[derive(Debug, Default)]
pub(crate) struct Census {
    /// That of the first maze.
    grid: Option<Grid>,
    is_mixed: bool,
    /// By a bit for each inner wall, and the slot and the number of each crossing.
    counts: BTreeMap<(u128, Vec<(usize, u16)>), usize>,
}

impl Census {
    /// The maze is perfect, and of any shape.
    pub fn add(&mut self, woven: &Maze) {
        let flat = woven.flattened();
        let maze = flat.as_ref().unwrap_or(woven);
        let crossings = maze.cells().filter(|&cell| maze.number(cell) != woven.number(cell));
        let crossings =
            crossings.map(|cell| (maze.slot(cell), woven.number(cell).bits())).collect();
        let mut grid = Grid {
            name: maze.grid().to_string(),
            cells: maze.cells().count(),
            walls: 0,
            is_weave: flat.is_some(),
            sides: Vec::new(),
        };
        let mut key = 0;
        for wall in maze.joints(|cell| maze.all_ways(cell)) {
            grid.walls += 1;
            if grid.walls <= MAX_WALLS {
                grid.sides.push([wall.from, wall.to]);
                key = key << 1 | u128::from(maze.open_ways(wall.from).has(wall.way));
            }
        }
        self.is_mixed |= self.grid.as_ref().is_some_and(|first| *first != grid);
        self.grid.get_or_insert(grid);
        *self.counts.entry((key, crossings)).or_default() += 1;
    }

    /// The chi-square test.
    pub fn test(&self) -> Result<Uniformity, Untestable> {
        let grid = self.grid.as_ref().ok_or(Untestable::Empty)?;
        let (size, count) = (grid.name.clone(), self.counts.values().sum::<usize>());
        if self.is_mixed {
            return Err(Untestable::Mixed(size));
        }
        let Some(trees) = perfect_mazes(grid) else {
            return Err(Untestable::TooLarge(size));
        };
        if trees < 2.0 {
            return Err(Untestable::NoChoice(size));
        }
        let chi_square = chi_square(self.counts.values().copied(), trees);
        let counts = || self.counts.values().copied();
        let result = Uniformity {
            trees: trees as usize,
            seen: self.counts.len(),
            chi_square,
            p_value: ChiSquared::new(trees - 1.0).map_or(1.0, |law| law.sf(chi_square)),
            range: (
                counts().min().filter(|_| self.counts.len() == trees as usize).unwrap_or(0),
                counts().max().unwrap_or(0),
            ),
            leans_like_kruskal: false,
        };
        // Fewer mazes can show a strong bias than can show that there is none.
        if count as f64 >= EXPECTED_EACH * trees && !result.holds() {
            return Ok(result);
        }
        let bias = (trees <= MOST_SAMPLED_TREES).then(|| Bias::of_kruskal(&grid.sides)).flatten();
        let needed = mazes_needed(trees, bias.as_ref().map_or(USUAL_BIAS, |own| own.size));
        if (count as f64) < needed {
            return Err(Untestable::TooFew { size, trees, needed, count });
        }
        let flat = self.counts.iter().map(|((walls, _), &seen)| (*walls, seen));
        let lean = bias.filter(|_| !grid.is_weave).map_or(0.0, |own| own.lean_of(flat));
        Ok(Uniformity { leans_like_kruskal: lean > MOST_LEAN, ..result })
    }
}

/// How many mazes it takes to show a bias of some size, rounded up to two digits.
fn mazes_needed(trees: f64, bias: f64) -> f64 {
    let least = EXPECTED_EACH * trees;
    let Some(law) = ChiSquared::new(trees - 1.0).ok().filter(|_| trees <= MOST_SAMPLED_TREES)
    else {
        return least;
    };
    // A bias adds some excess to the mean of chi-square, and four times that to its variance.
    let margin = law.inverse_cdf(1.0 - SIGNIFICANCE) - (trees - 1.0);
    let spread = |excess: f64| POWER * (2.0 * (trees - 1.0) + 4.0 * excess).sqrt();
    let excess = (0..20).fold(margin, |excess, _| margin + spread(excess));
    let needed = (excess / bias).ceil() as usize;
    let step = 10usize.pow(needed.ilog10().saturating_sub(1));
    least.max(needed.next_multiple_of(step) as f64)
}

/// How many perfect mazes a grid has, unless that is too many to count.
fn perfect_mazes(grid: &Grid) -> Option<f64> {
    if grid.walls < grid.cells.max(1) {
        return Some(1.0);
    }
    if grid.walls > MAX_WALLS {
        return None;
    }
    let flat = trees::spanning(&grid.sides, &[]);
    if !grid.is_weave {
        return Some(flat).filter(|&count| count < 1e15);
    }
    // The limit also keeps the places for a crossing to about a dozen.
    (flat < 1e9).then(|| trees::woven(&grid.sides))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::{Maze, Size};

    #[test]
    fn square_grids_have_the_known_numbers_of_spanning_trees() {
        let trees = [1, 2, 3, 4, 5].map(|side| {
            let mut census = Census::default();
            census.add(&Maze::new(Size::new(side, side)).unwrap());
            perfect_mazes(&census.grid.unwrap()).unwrap() as u64
        });
        assert_eq!(trees, [1, 4, 192, 100_352, 557_568_000]);
    }
}
