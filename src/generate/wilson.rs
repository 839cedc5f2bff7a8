//! Wilson's algorithm: from each unvisited cell, wander until the maze is met, then carve the
//! walk without its loops.
//!
//! Every spanning tree is equally likely. Each cell remembers only the last way out of it, which
//! is what erases the loops.

use super::carver::{Carver, Spot};
use super::dice::Dice;
use super::pieces::Piece;

pub(super) fn carve(canvas: &mut impl Carver, piece: &Piece, dice: &mut Dice) {
    let horizon = piece.horizon(canvas);
    for start in piece.spots(canvas) {
        wander(canvas, start, start.index().saturating_add(horizon), dice);
        let mut at = start;
        let mut joined = !canvas.is_fresh(start);
        while !joined {
            let way = canvas.arrow(at);
            joined = !canvas.is_fresh(canvas.beside(at, way));
            at = canvas.carve(at, way).0;
        }
    }
}

fn wander(canvas: &mut impl Carver, start: Spot, fence: usize, dice: &mut Dice) {
    let mut at = start;
    while canvas.is_fresh(at) {
        let way = canvas.stray(at, dice);
        let next = canvas.beside(at, way);
        if canvas.is_on(next) && next.index() <= fence {
            canvas.set_arrow(at, way);
            at = next;
        }
    }
}
