//! Hunt-and-kill: walk to unvisited cells; when stuck, hunt for the first unvisited cell beside
//! the maze, join it, and walk on from there.
//!
//! Scanning from the top for every hunt would take quadratic time. Here the scan never goes
//! back: cells that turn up behind it wait in a heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::canvas::{Canvas, Spot};
use super::dice::Dice;
use super::pieces::Piece;
use crate::maze::{Direction, Links};

pub(super) fn carve(canvas: &mut Canvas, piece: &Piece, start: Spot, dice: &mut Dice) {
    let mut scan = piece.spots(canvas);
    // The last cell that the scan passed over because it did not yet touch the maze.
    let mut last_passed = Spot::at(0);
    let mut behind = BinaryHeap::new();
    let mut at = start;
    loop {
        if canvas.beside(at, Direction::North) <= last_passed {
            let beside = canvas.fresh_neighbours(at).directions().map(|way| canvas.beside(at, way));
            behind.extend(beside.filter(|&spot| spot <= last_passed).map(Reverse));
        }
        if let Some(next) = canvas.advance(at, dice) {
            at = next;
            continue;
        }
        let waiting = std::iter::from_fn(|| behind.pop()).map(|Reverse(spot)| spot);
        let prey = waiting.chain(&mut scan).filter(|&spot| canvas.is_fresh(spot)).find(|&spot| {
            let touches_maze = canvas.visited_neighbours(spot) != Links::NONE;
            if !touches_maze {
                last_passed = spot;
            }
            touches_maze
        });
        let Some(prey) = prey else { return };
        canvas.carve(prey, dice.one_of(canvas.visited_neighbours(prey)));
        at = prey;
    }
}

/// A common variant: hunt for a random cell beside the maze, not the first.
pub(super) fn carve_hunting_at_random(canvas: &mut Canvas, start: Spot, dice: &mut Dice) {
    let mut listed = vec![false; canvas.len()];
    let mut frontier = Vec::new();
    let mut at = start;
    loop {
        super::prim::extend_frontier(canvas, at, &mut frontier, &mut listed);
        at = match canvas.advance(at, dice) {
            Some(next) => next,
            None => loop {
                if frontier.is_empty() {
                    return;
                }
                let prey = frontier.swap_remove(dice.below(frontier.len()));
                if canvas.is_fresh(prey) {
                    canvas.carve(prey, dice.one_of(canvas.visited_neighbours(prey)));
                    break prey;
                }
            },
        };
    }
}
