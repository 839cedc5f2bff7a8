//! A chi-square test of whether every perfect maze of a small grid is equally likely.

use std::collections::BTreeMap;

use statrs::distribution::{ChiSquared, ContinuousCDF};

use crate::maze::{Cell, Network};

pub(crate) const SIGNIFICANCE: f64 = 0.001;
/// The usual condition for the chi-square approximation.
const EXPECTED_EACH: f64 = 5.0;
/// A maze of more inner walls does not fit the bits that identify it.
const MAX_WALLS: usize = 128;

/// Why there is no verdict.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub(crate) enum Untestable {
    #[error("--uniform needs mazes of one size and shape, but the input has {0} and another")]
    Mixed(String),
    #[error(
        "--uniform needs at least {needed:.0} mazes of {size}, five for each of the {trees:.0} possible ones, and got {count}"
    )]
    TooFew { size: String, trees: f64, needed: f64, count: usize },
    #[error(
        "--uniform needs five of each possible maze, which for {0} is billions at the least; use a smaller grid: a square 3x3 needs 960"
    )]
    TooLarge(String),
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Uniformity {
    pub trees: usize,
    pub seen: usize,
    pub chi_square: f64,
    pub p_value: f64,
    /// The counts of the rarest and the commonest maze.
    pub range: (usize, usize),
}

/// What all the mazes of a census have in common.
#[derive(Debug, PartialEq)]
struct Grid {
    name: String,
    cells: usize,
    walls: usize,
    /// The cells on the two sides of the first inner walls.
    sides: Vec<[Cell; 2]>,
}

/// How often each maze has come.
#[derive(Debug, Default)]
pub(crate) struct Census {
    /// That of the first maze.
    grid: Option<Grid>,
    is_mixed: bool,
    counts: BTreeMap<u128, usize>,
}

impl Census {
    /// The maze is perfect, and has no crossings.
    pub fn add(&mut self, maze: &impl Network) {
        let mut grid = Grid {
            name: maze.grid_name(),
            cells: maze.cells().count(),
            walls: 0,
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
        *self.counts.entry(key).or_default() += 1;
    }

    /// `None` if no maze was added.
    pub fn test(&self) -> Option<Result<Uniformity, Untestable>> {
        self.grid.as_ref().map(|grid| self.test_on(grid))
    }

    fn test_on(&self, grid: &Grid) -> Result<Uniformity, Untestable> {
        let (size, count) = (grid.name.clone(), self.counts.values().sum::<usize>());
        if self.is_mixed {
            return Err(Untestable::Mixed(size));
        }
        let Some(trees) = spanning_trees(grid).filter(|&trees| trees < 1e15) else {
            return Err(Untestable::TooLarge(size));
        };
        if trees > 1.0 && (count as f64) < EXPECTED_EACH * trees {
            return Err(Untestable::TooFew { size, trees, needed: EXPECTED_EACH * trees, count });
        }
        let (expected, unseen) = (count as f64 / trees, trees as usize - self.counts.len());
        let deviations = self
            .counts
            .values()
            .map(|&seen| (seen as f64 - expected) * (seen as f64 - expected) / expected);
        let chi_square = deviations.sum::<f64>() + unseen as f64 * expected;
        let counts = || self.counts.values().copied();
        Ok(Uniformity {
            trees: trees as usize,
            seen: self.counts.len(),
            chi_square,
            p_value: ChiSquared::new(trees - 1.0).map_or(1.0, |law| law.sf(chi_square)),
            range: (
                counts().min().filter(|_| unseen == 0).unwrap_or(0),
                counts().max().unwrap_or(0),
            ),
        })
    }
}

/// By Kirchhoff's theorem: the determinant of the grid's Laplacian without one row and column.
fn spanning_trees(grid: &Grid) -> Option<f64> {
    if grid.walls < grid.cells.max(1) {
        return Some(1.0);
    }
    if grid.walls > MAX_WALLS {
        return None;
    }
    let mut cells: Vec<_> = grid.sides.iter().flatten().copied().collect();
    cells.sort_by_key(|cell| cell.reading_order());
    cells.dedup();
    let entry = |a: Cell, b: Cell| {
        let count =
            grid.sides.iter().filter(|sides| sides.contains(&a) && sides.contains(&b)).count()
                as f64;
        if a == b { count } else { -count }
    };
    let mut rows: Vec<Vec<f64>> =
        cells[1..].iter().map(|&a| cells[1..].iter().map(|&b| entry(a, b)).collect()).collect();
    // The matrix is positive definite, so elimination needs no pivoting.
    let mut determinant = 1.0;
    while let Some(last) = rows.pop() {
        let column = rows.len();
        determinant *= last[column];
        for row in &mut rows {
            let factor = row[column] / last[column];
            row.iter_mut().zip(&last).for_each(|(value, below)| *value -= factor * below);
        }
    }
    Some(determinant.round())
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
            spanning_trees(&census.grid.unwrap()).unwrap() as u64
        });
        assert_eq!(trees, [1, 4, 192, 100_352, 557_568_000]);
    }
}
