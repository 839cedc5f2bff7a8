//! The recursive backtracker: walk to unvisited cells, and back up when there is none.
//!
//! Each cell remembers the way back, so there is no stack to overflow.

use super::canvas::{Canvas, Spot};
use super::dice::Dice;
use crate::maze::Links;

pub(super) fn carve(canvas: &mut Canvas, start: Spot, dice: &mut Dice) {
    let mut at = start;
    loop {
        let ways = canvas.fresh_neighbours(at);
        if ways != Links::NONE {
            let way = dice.one_of(ways);
            at = canvas.carve(at, way);
            canvas.set_arrow(at, way.opposite());
        } else if at == start {
            return;
        } else {
            at = canvas.beside(at, canvas.arrow(at));
        }
    }
}
