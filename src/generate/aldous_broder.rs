//! Aldous-Broder: wander at random, and carve whenever the walk enters an unvisited cell.
//!
//! Every spanning tree is equally likely.

use super::carver::{Carver, Spot};
use super::dice::Dice;
use super::pieces::Piece;

pub(super) fn carve(canvas: &mut impl Carver, piece: &Piece, start: Spot, dice: &mut Dice) {
    carve_some(canvas, piece, start, usize::MAX, dice);
}

/// Stops after so many passages.
pub(super) fn carve_some(
    canvas: &mut impl Carver,
    piece: &Piece,
    start: Spot,
    passages: usize,
    dice: &mut Dice,
) {
    let horizon = piece.horizon(canvas);
    let mut unvisited = piece.spots(canvas).peekable();
    let mut at = start;
    for _ in 0..passages {
        while unvisited.next_if(|&spot| !canvas.is_fresh(spot)).is_some() {}
        let Some(first) = unvisited.peek() else { return };
        let fence = first.index().saturating_sub(horizon);
        loop {
            let way = canvas.stray(at, dice);
            let next = canvas.beside(at, way);
            if canvas.is_fresh(next) {
                at = canvas.carve(at, way).0;
                break;
            }
            if canvas.is_on(next) && (next.index() >= fence || next > at) {
                at = next;
            }
        }
    }
}
