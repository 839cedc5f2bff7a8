//! Houston's algorithm: Aldous-Broder while most cells are unvisited, then Wilson's. Each runs
//! while it is the faster of the two.
//!
//! Unlike either of them, it does not make every spanning tree equally likely.

use super::carver::{Carver, Spot};
use super::dice::Dice;
use super::pieces::Piece;
use super::{aldous_broder, wilson};

pub(super) fn carve(canvas: &mut impl Carver, piece: &Piece, start: Spot, dice: &mut Dice) {
    let third = piece.cells(canvas).div_ceil(3);
    aldous_broder::carve_some(canvas, piece, start, third - 1, dice);
    wilson::carve(canvas, piece, dice);
}
