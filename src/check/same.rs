//! Whether two mazes have the same walls.

use crate::analyze::evidence::{Verdict, fail, none_of};
use crate::maze::{Cell, Grid, Maze, Shape};

pub(super) fn check_same(maze: &Maze, other: &Maze) -> Verdict {
    let own = maze.grid();
    let theirs = other.grid();
    let starts = |y: usize| [maze.slot(Cell::new(0, y)), other.slot(Cell::new(0, y))];
    // A weave's cells are squares, and the picture of one with no crossing shows no more.
    let shape =
        |grid: &Grid| if grid.shape() == Shape::Weave { Shape::Square } else { grid.shape() };
    if shape(own) != shape(theirs) || own.dimensions() != theirs.dimensions() {
        return fail(format!("the size is {own}, and the other maze's is {theirs}"), []);
    }
    if let Some(y) = (1..=maze.size().height).find(|&y| starts(y)[0] != starts(y)[1]) {
        return fail(
            format!("row {} has another number of cells than the other maze's", y - 1),
            [],
        );
    }
    let differences = || {
        let cells = (0..starts(maze.size().height)[0]).map(|slot| maze.place(slot));
        cells.flat_map(|cell| {
            let [own, theirs] = [maze.open_ways(cell), other.open_ways(cell)];
            // An inner wall is named once, from the earlier cell.
            let is_own = move |way| {
                maze.beyond(cell, way).is_none_or(|(next, _)| maze.slot(cell) < maze.slot(next))
            };
            (own & !theirs | theirs & !own).filter(is_own).iter().map(move |way| {
                let state = if own.has(way) { "open" } else { "closed" };
                (
                    cell,
                    format!("{} of {} is {state} here", maze.way_name(cell, way), maze.name(cell)),
                )
            })
        })
    };
    none_of(differences, "different wall")
}
