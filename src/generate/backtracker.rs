//! The recursive backtracker: walk to unvisited cells, and back up when there is none.
//!
//! Each cell remembers the way back, so there is no stack to overflow.

use super::carver::{Carver, Spot};
use super::dice::Dice;
use crate::maze::Ways;

pub(super) fn carve<C: Carver>(canvas: &mut C, start: Spot, dice: &mut Dice) {
    let mut at = start;
    loop {
        let ways = canvas.fresh_neighbours(at);
        if ways != Ways::NONE {
            at = canvas.descend(at, C::pick(ways, dice));
        } else if at == start {
            return;
        } else {
            at = canvas.beside(at, canvas.arrow(at));
        }
    }
}
