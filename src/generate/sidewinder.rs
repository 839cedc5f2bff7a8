//! Sidewinder: carve east in runs, and close each run by linking one of its cells north.
//!
//! A row needs nothing but the row before it, so the maze streams.

use super::cuts::Cuts;
use super::dice::Dice;
use crate::support::bit_grid::ones;

pub(super) fn cut_row(cuts: &mut Cuts, is_top: bool, dice: &mut Dice) {
    let Cuts { east, vertical: north } = cuts;
    east.fill(true);
    north.fill(false);
    if is_top {
        return;
    }
    let mut run_start = 0;
    let mut close_run = |last: usize, dice: &mut Dice| {
        north[run_start + dice.below(last + 1 - run_start)] = true;
        run_start = last + 1;
    };
    for first in (0..east.len()).step_by(32) {
        let coins = dice.bits((east.len() - first).min(32) as u32);
        for toss in ones(coins) {
            east[first + toss] = false;
            close_run(first + toss, dice);
        }
    }
    close_run(east.len(), dice);
}
