//! Prim's algorithm as most programs write it: pick a random cell of the frontier, and join it
//! to a random neighbour in the maze.

use super::carver::{Carver, Spot};
use super::dice::Dice;

pub(super) fn carve(canvas: &mut impl Carver, start: Spot, listed: &mut [bool], dice: &mut Dice) {
    let mut frontier = Vec::new();
    extend_frontier(canvas, start, &mut frontier, listed);
    while !frontier.is_empty() {
        let spot = frontier.swap_remove(dice.below(frontier.len()));
        canvas.attach(spot, dice);
        extend_frontier(canvas, spot, &mut frontier, listed);
    }
}

/// Adds the unvisited neighbours of `spot` that are not yet listed.
#[inline]
pub(super) fn extend_frontier(
    canvas: &impl Carver,
    spot: Spot,
    frontier: &mut Vec<Spot>,
    listed: &mut [bool],
) {
    for next in canvas.around(spot) {
        let is_new = canvas.is_fresh(next) & !std::mem::replace(&mut listed[next.index()], true);
        // A branch here would go the wrong way half of the time.
        frontier.push(next);
        frontier.truncate(frontier.len() - usize::from(!is_new));
    }
}

/// A common variant: pick a random wall of the frontier, not a random cell.
pub(super) fn carve_by_walls<C: Carver>(canvas: &mut C, start: Spot, dice: &mut Dice) {
    let walls_of =
        |canvas: &C, spot| canvas.fresh_neighbours(spot).iter().map(move |way| (spot, way));
    let mut walls: Vec<_> = walls_of(canvas, start).collect();
    while !walls.is_empty() {
        let (spot, way) = walls.swap_remove(dice.below(walls.len()));
        if canvas.is_fresh(canvas.beside(spot, way)) {
            let (next, _) = canvas.carve(spot, way);
            walls.extend(walls_of(canvas, next));
        }
    }
}
