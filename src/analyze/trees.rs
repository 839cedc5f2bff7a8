//! Counts the perfect mazes of a small grid, which is given as the pairs of cells that are neighbours.

use crate::maze::Cell;
use crate::support::union_find::UnionFind;

/// The perfect weaves: for each set of crossings, each of which has either passage on top.
pub(super) fn woven(sides: &[[Cell; 2]]) -> f64 {
    let has_four_sides = |cell: &Cell| sides.iter().filter(|side| side.contains(cell)).count() == 4;
    let inner: Vec<_> = cells_of(sides).into_iter().filter(has_four_sides).collect();
    let with_set = |set: u64| {
        let crossings: Vec<_> = crate::support::bit_grid::ones(set).map(|nth| inner[nth]).collect();
        f64::from(1 << crossings.len()) * spanning(sides, &crossings)
    };
    (0..1 << inner.len()).map(with_set).sum()
}

/// The spanning trees in which two straight passages cross at each of some cells.
pub(super) fn spanning(sides: &[[Cell; 2]], crossings: &[Cell]) -> f64 {
    let cells = cells_of(sides);
    // A crossing's upright passage is a node of its own, after the cells.
    let nodes = |side: &[Cell; 2]| {
        side.map(|cell| match crossings.iter().position(|&own| own == cell) {
            Some(nth) if side[0].x == side[1].x => cells.len() + nth,
            _ => cells.partition_point(|own| own.reading_order() < cell.reading_order()),
        })
    };
    let (forced, free): (Vec<_>, Vec<_>) =
        sides.iter().partition(|side| side.iter().any(|cell| crossings.contains(cell)));
    let mut sets = UnionFind::new(cells.len() + crossings.len());
    if !forced.into_iter().map(nodes).all(|[a, b]| sets.union(a, b)) {
        return 0.0;
    }
    let (labels, count) = sets.into_labels();
    let mut laplacian = vec![vec![0.0; count]; count];
    for [a, b] in free.into_iter().map(|side| nodes(side).map(|node| labels[node] as usize)) {
        for (own, other) in [(a, b), (b, a)] {
            laplacian[own][own] += 1.0;
            laplacian[own][other] -= 1.0;
        }
    }
    // By Kirchhoff's theorem, the count is its determinant without one row and column.
    laplacian.pop();
    determinant(laplacian).round()
}

fn cells_of(sides: &[[Cell; 2]]) -> Vec<Cell> {
    let mut cells: Vec<_> = sides.iter().flatten().copied().collect();
    cells.sort_by_key(|cell| cell.reading_order());
    cells.dedup();
    cells
}

/// Of a positive semidefinite matrix, whose elimination needs no pivoting. Rows may be too long.
fn determinant(mut rows: Vec<Vec<f64>>) -> f64 {
    let mut determinant = 1.0;
    while let Some(last) = rows.pop() {
        let column = rows.len();
        if last[column] < 1e-9 {
            return 0.0;
        }
        determinant *= last[column];
        for row in &mut rows {
            let factor = row[column] / last[column];
            row.iter_mut().zip(&last).for_each(|(value, below)| *value -= factor * below);
        }
    }
    determinant
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::{Maze, Size};

    /// Tries each set of passages, with each way to make a crossing of a cell that has all four.
    fn woven_one_by_one(size: Size, sides: &[[Cell; 2]]) -> usize {
        let mut count = 0;
        for set in 0..1 << sides.len() {
            let open: Vec<_> = crate::support::bit_grid::ones(set).map(|nth| sides[nth]).collect();
            let is_full = |cell: &Cell| open.iter().filter(|side| side.contains(cell)).count() == 4;
            let full: Vec<_> = size.cells().filter(is_full).collect();
            for chosen in 0..1 << full.len() {
                let crossed: Vec<_> =
                    crate::support::bit_grid::ones(chosen).map(|nth| full[nth]).collect();
                let mut sets = UnionFind::new(2 * size.area());
                let is_tree = open.len() + 1 == size.area() + crossed.len()
                    && open.iter().all(|side| {
                        let is_under = |cell| crossed.contains(&cell) && side[0].y == side[1].y;
                        let [a, b] =
                            side.map(|cell| 2 * size.index(cell) + usize::from(is_under(cell)));
                        sets.union(a, b)
                    });
                count += usize::from(is_tree) << crossed.len();
            }
        }
        count
    }

    #[test]
    fn weaves_are_as_many_as_trying_them_all_finds() {
        for size in [Size::new(2, 3), Size::new(3, 3), Size::new(4, 3)] {
            let maze = Maze::new(size).unwrap();
            let sides: Vec<_> =
                maze.joints(|cell| maze.all_ways(cell)).map(|wall| [wall.from, wall.to]).collect();
            assert_eq!(woven(&sides) as usize, woven_one_by_one(size, &sides), "{size}");
        }
    }
}
