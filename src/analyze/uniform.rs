//! A chi-square test of whether every perfect maze of a small grid is equally likely.

use std::collections::BTreeMap;

use statrs::distribution::{ChiSquared, ContinuousCDF};

use crate::maze::{Direction, Maze, Size};

pub(crate) const SIGNIFICANCE: f64 = 0.001;
/// The usual condition for the chi-square approximation.
const EXPECTED_EACH: f64 = 5.0;
/// A maze of more cells does not fit the 128 bits that identify it.
const MAX_CELLS: usize = 64;

/// Why there is no verdict.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub(crate) enum Untestable {
    #[error("--uniform needs mazes of one size and shape, but the input has {0} and another")]
    Mixed(Size),
    #[error(
        "--uniform needs at least {needed:.0} mazes of {size}, five for each of the {trees:.0} possible ones, and got {count}"
    )]
    TooFew { size: Size, trees: f64, needed: f64, count: usize },
    #[error(
        "--uniform needs five of each possible maze, which for {0} is billions at the least; use 3x3, which needs 960"
    )]
    TooLarge(Size),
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

/// How often each maze has come.
#[derive(Debug, Default)]
pub(crate) struct Census {
    /// The first maze, which stands for the grid.
    grid: Option<Maze>,
    is_mixed: bool,
    counts: BTreeMap<u128, usize>,
}

impl Census {
    /// The maze is perfect.
    pub fn add(&mut self, maze: &Maze) {
        let grid = self.grid.get_or_insert_with(|| maze.clone());
        self.is_mixed |= grid.size() != maze.size() || grid.mask() != maze.mask();
        let sides = maze
            .cells()
            .take(MAX_CELLS)
            .flat_map(|cell| [Direction::East, Direction::South].map(|way| maze.step(cell, way)));
        *self
            .counts
            .entry(sides.fold(0, |key, next| key << 1 | u128::from(next.is_some())))
            .or_default() += 1;
    }

    /// `None` if no maze was added.
    pub fn test(&self) -> Option<Result<Uniformity, Untestable>> {
        self.grid.as_ref().map(|grid| self.test_on(grid))
    }

    fn test_on(&self, grid: &Maze) -> Result<Uniformity, Untestable> {
        let (size, count) = (grid.size(), self.counts.values().sum::<usize>());
        if self.is_mixed {
            return Err(Untestable::Mixed(size));
        }
        let trees =
            spanning_trees(grid).filter(|&trees| trees < 1e15).ok_or(Untestable::TooLarge(size))?;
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
fn spanning_trees(grid: &Maze) -> Option<f64> {
    let size = grid.size();
    if size.width == 1 || size.height == 1 {
        return Some(1.0);
    }
    let cells: Vec<_> = grid.cells().take(MAX_CELLS + 1).collect();
    let kept = cells.get(1..).filter(|_| cells.len() <= MAX_CELLS)?;
    let beside = |cell| {
        Direction::ALL
            .into_iter()
            .filter_map(move |way| size.neighbour(cell, way))
            .filter(|&next| grid.includes(next))
    };
    let entry = |a, b| {
        if a == b { beside(a).count() as f64 } else { -f64::from(beside(a).any(|next| next == b)) }
    };
    let mut rows: Vec<Vec<f64>> =
        kept.iter().map(|&a| kept.iter().map(|&b| entry(a, b)).collect()).collect();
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

    #[test]
    fn square_grids_have_the_known_numbers_of_spanning_trees() {
        let trees = [1, 2, 3, 4, 5]
            .map(|side| spanning_trees(&Maze::new(Size::new(side, side)).unwrap()).unwrap() as u64);
        assert_eq!(trees, [1, 4, 192, 100_352, 557_568_000]);
    }
}
