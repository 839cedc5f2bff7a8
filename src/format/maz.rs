//! `maz`, the micromouse format: 256 bytes of wall bits, column by column from the bottom left.

use std::io::{self, Write};

use super::container::Container;
use super::found::Next;
use super::wall_bits::{self, Place};
use crate::input::{Input, LOOKAHEAD, Problem, Problems, ReadError};
use crate::maze::{Cell, Links, Maze, Size};

pub(super) const SIZE: Size = Size::new(16, 16);

fn offset(cell: Cell) -> usize {
    16 * cell.x + (15 - cell.y)
}

pub(super) fn has_signs(container: &Container<'_>) -> bool {
    // It has no signature, so it is the last of the binary formats.
    matches!(container, Container::Binary(_))
}

pub(super) fn read(input: &mut Input<'_>) -> Next {
    Ok(Some(decode(input.source.peek(LOOKAHEAD)?)?.into()))
}

pub(super) fn decode(bytes: &[u8]) -> Result<Maze, ReadError> {
    if bytes.len() != SIZE.area() {
        let fault = if bytes.len() < SIZE.area() { "is cut short after" } else { "has at least" };
        let len = bytes.len();
        return Err(Problem::new(format!(
            "a micromouse maz file is 256 bytes, but this one {fault} {len}"
        ))
        .into());
    }
    let cells: Vec<_> =
        SIZE.cells().map(|cell| !Links::from_low_bits(bytes[offset(cell)])).collect();
    let mut problems = Problems::default();
    wall_bits::check(SIZE, &cells, &mut problems, |cell| Place::Byte(offset(cell)));
    problems.into_result().map(|()| Maze::from_cells(SIZE, cells))
}

/// The maze is 16x16.
pub(super) fn write(out: &mut impl Write, maze: &Maze) -> io::Result<()> {
    let mut bytes = [0; SIZE.area()];
    SIZE.cells().for_each(|cell| bytes[offset(cell)] = (!maze.links(cell)).bits());
    out.write_all(&bytes)
}
