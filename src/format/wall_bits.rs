//! What `hex`, `maz` and `num` share: each lists every wall twice, once from either side.

use crate::input::{Position, Problem, Problems};
use crate::maze::{Cell, Links, Size, validate};

/// Adds an error for each wall that only one of its two cells has.
pub(super) fn check(
    size: Size,
    cells: &[Links],
    problems: &mut Problems,
    place: impl Fn(Cell) -> Place,
) {
    let mut above: &[Links] = &[];
    for (y, row) in cells.chunks(size.width).enumerate() {
        if !validate::agrees(above, row) {
            for link in validate::one_sided(above, row, y) {
                problems.add(|| {
                    let message = format!(
                        "one-sided wall: cell {} has no wall to the {}, but {} has one to the {}; open or close both sides",
                        link.cell, link.direction, link.neighbour, link.direction.opposite()
                    );
                    match place(link.cell) {
                        Place::Text(position) => Problem::at(position, message),
                        Place::Byte(offset) => Problem::new(format!("byte {offset}: {message}")),
                    }
                    .in_cell(link.cell)
                });
            }
        }
        above = row;
    }
}

/// Where in the file a cell is written.
pub(super) enum Place {
    Text(Position),
    Byte(usize),
}
