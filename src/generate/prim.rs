//! Prim's algorithm as most programs write it: pick a random cell of the frontier, and join it
//! to a random neighbour in the maze.

use super::canvas::{Canvas, Spot};
use super::dice::Dice;

pub(super) fn carve(canvas: &mut Canvas, start: Spot, listed: &mut [bool], dice: &mut Dice) {
    let mut frontier = Vec::new();
    extend_frontier(canvas, start, &mut frontier, listed);
    while !frontier.is_empty() {
        let spot = frontier.swap_remove(dice.below(frontier.len()));
        canvas.carve(spot, dice.one_of(canvas.visited_neighbours(spot)));
        extend_frontier(canvas, spot, &mut frontier, listed);
    }
}

/// Adds the unvisited neighbours of `spot` that are not yet listed.
#[inline]
pub(super) fn extend_frontier(
    canvas: &Canvas,
    spot: Spot,
    frontier: &mut Vec<Spot>,
    listed: &mut [bool],
) {
    for way in canvas.fresh_neighbours(spot).directions() {
        let next = canvas.beside(spot, way);
        if !std::mem::replace(&mut listed[next.index()], true) {
            frontier.push(next);
        }
    }
}

/// A common variant: pick a random wall of the frontier, not a random cell.
pub(super) fn carve_by_walls(canvas: &mut Canvas, start: Spot, dice: &mut Dice) {
    let walls_of = |canvas: &Canvas, spot| {
        canvas.fresh_neighbours(spot).directions().map(move |way| (spot, way))
    };
    let mut walls: Vec<_> = walls_of(canvas, start).collect();
    while !walls.is_empty() {
        let (spot, way) = walls.swap_remove(dice.below(walls.len()));
        if canvas.is_fresh(canvas.beside(spot, way)) {
            let next = canvas.carve(spot, way);
            walls.extend(walls_of(canvas, next));
        }
    }
}
