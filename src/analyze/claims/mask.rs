//! Whether just the cells of a mask were carved.

use crate::analyze::evidence::{Verdict, fail, none_of};
use crate::maze::{Cell, Mask, Maze, Size, Ways};

pub(super) fn check_mask(maze: &Maze, mask: &Mask) -> Verdict {
    let Some(corner) = corner_in(mask, maze.size()) else {
        let advice = if maze.size() == mask.size().transposed() {
            "; are rows and columns swapped?"
        } else {
            ""
        };
        return fail(
            format!("the size is {}, and the mask's is {}{advice}", maze.grid(), mask.size()),
            [],
        );
    };
    let grid = maze.grid();
    let is_on = |cell: Cell| mask.is_on(Cell::new(corner.x + cell.x, corner.y + cell.y));
    let is_carved = |cell: Cell| maze.number(cell) != Ways::NONE;
    // A cell with no neighbour that is on has nothing to be linked to.
    let can_be_carved = |cell: Cell| {
        grid.ways(cell).iter().any(|way| grid.step(cell, way).is_some_and(|(next, _)| is_on(next)))
    };
    let faults = || {
        grid.cells().filter_map(|cell| match (is_on(cell), is_carved(cell)) {
            (false, true) => Some((cell, format!("{cell} is off but was carved"))),
            (true, false) if can_be_carved(cell) => {
                Some((cell, format!("{cell} is on but was never carved")))
            }
            _ => None,
        })
    };
    none_of(faults, "wrong cell")
}

/// Where a maze lies in its mask. A drawing has no trace of rows and columns that it leaves blank.
fn corner_in(mask: &Mask, size: Size) -> Option<Cell> {
    if size == mask.size() {
        return Some(Cell::new(0, 0));
    }
    let on = || mask.size().cells().filter(|&cell| mask.is_on(cell));
    let left = on().map(|cell| cell.x).min()?;
    let right = on().map(|cell| cell.x).max()?;
    let top = on().next()?.y;
    let bottom = on().map(|cell| cell.y).max()?;
    (size == Size::new(right + 1 - left, bottom + 1 - top)).then_some(Cell::new(left, top))
}
