//! Recursive division: part the field with a wall that has one gap, then do the same to both
//! halves.
//!
//! Dividing down to corridors leaves nothing open but the gaps and the corridors, so those are
//! carved instead of building the walls.

use super::canvas::Canvas;
use super::dice::Dice;
use crate::maze::{Cell, Direction, Size};

/// How the direction of each wall is chosen.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) enum Cut {
    /// Across the longer side, and upright in a square, as in the book.
    #[default]
    LongerSide,
    /// Across the longer side, and by a coin in a square.
    LongerSideOrCoin,
    /// By a coin.
    Coin,
    /// Across a side with a chance in proportion to its length.
    Weighted,
}

pub(super) fn carve(canvas: &mut Canvas, size: Size, cut: Cut, dice: &mut Dice) {
    let mut fields = vec![(Cell::new(0, 0), size)];
    while let Some((Cell { x, y }, Size { width, height })) = fields.pop() {
        if width == 1 || height == 1 {
            let way = if width == 1 { Direction::South } else { Direction::East };
            (1..width * height).fold(canvas.spot(Cell::new(x, y)), |at, _| canvas.carve(at, way));
            continue;
        }
        let is_level = match cut {
            Cut::LongerSideOrCoin if width == height => dice.coin(),
            Cut::LongerSide | Cut::LongerSideOrCoin => height > width,
            Cut::Coin => dice.coin(),
            Cut::Weighted => dice.below(width + height) < height,
        };
        if is_level {
            let above = 1 + dice.below(height - 1);
            let gap = Cell::new(x + dice.below(width), y + above);
            canvas.carve(canvas.spot(gap), Direction::North);
            fields.push((Cell::new(x, y + above), Size::new(width, height - above)));
            fields.push((Cell::new(x, y), Size::new(width, above)));
        } else {
            let left = 1 + dice.below(width - 1);
            let gap = Cell::new(x + left, y + dice.below(height));
            canvas.carve(canvas.spot(gap), Direction::West);
            fields.push((Cell::new(x + left, y), Size::new(width - left, height)));
            fields.push((Cell::new(x, y), Size::new(left, height)));
        }
    }
}
