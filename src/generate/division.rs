//! Recursive division: part the field with a wall that has one gap, then do the same to both
//! halves.
//!
//! Dividing down to corridors leaves nothing open but the gaps, the corridors and any rooms, so
//! those are carved instead of building the walls.

use super::canvas::Canvas;
use super::carver::{Carver, Spot};
use super::dice::Dice;
use super::observer::Absent;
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

/// A field is its top left cell and its sides along these two axes.
const AXES: [Direction; 2] = [Direction::East, Direction::South];
/// As in the book, one in so many small fields is left as a room.
const FIELDS_A_ROOM: usize = 4;

/// One that parts a field.
pub(super) struct Wall {
    /// The first of the cells that have it on their north or west `side`, and how many they are.
    pub first: Cell,
    pub cells: usize,
    pub side: Direction,
    pub gap: Cell,
}

/// A field that is under `rooms` cells both ways may be left whole.
pub(super) fn carve(
    canvas: &mut Canvas<'_, Absent>,
    size: Size,
    cut: Cut,
    rooms: usize,
    dice: &mut Dice,
    mut on_wall: impl FnMut(Wall),
) {
    let mut fields = vec![(canvas.spot(Cell::new(0, 0)), [size.width as u32, size.height as u32])];
    'fields: while let Some((corner, mut sides)) = fields.pop() {
        while sides[0].min(sides[1]) > 1 {
            let [width, height] = sides.map(|side| side as usize);
            if width.max(height) < rooms && dice.below(FIELDS_A_ROOM) == 0 {
                room(canvas, corner, sides);
                continue 'fields;
            }
            let across = usize::from(match cut {
                Cut::LongerSideOrCoin if width == height => dice.coin(),
                Cut::LongerSide | Cut::LongerSideOrCoin => height > width,
                Cut::Coin => dice.coin(),
                Cut::Weighted => dice.below(width + height) < height,
            });
            let kept = 1 + dice.below(sides[across] as usize - 1);
            let beyond = canvas.ahead(corner, AXES[across], kept);
            let gap =
                canvas.ahead(beyond, AXES[1 - across], dice.below(sides[1 - across] as usize));
            canvas.carve(gap, AXES[across].opposite().into());
            on_wall(Wall {
                first: canvas.cell(beyond),
                cells: sides[1 - across] as usize,
                side: AXES[across].opposite(),
                gap: canvas.cell(gap),
            });
            let mut rest = sides;
            rest[across] -= kept as u32;
            sides[across] = kept as u32;
            fields.push((beyond, rest));
        }
        let along = usize::from(sides[0] == 1);
        corridor(canvas, corner, along, sides[along]);
    }
}

/// Carves a straight line of cells.
#[inline]
fn corridor(canvas: &mut Canvas<'_, Absent>, first: Spot, axis: usize, cells: u32) {
    (1..cells).fold(first, |at, _| canvas.carve(at, AXES[axis].into()).0);
}

/// Opens all the inside of a field.
#[cold]
fn room(canvas: &mut Canvas<'_, Absent>, corner: Spot, sides: [u32; 2]) {
    for axis in 0..2 {
        for line in 0..sides[1 - axis] {
            corridor(
                canvas,
                canvas.ahead(corner, AXES[1 - axis], line as usize),
                axis,
                sides[axis],
            );
        }
    }
}
