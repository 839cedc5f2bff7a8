//! Writes `links`: single spaces, and a line feed after each row.

use std::io::{self, Write};

use super::spell_row;
use crate::format::heading::write_notes;
use crate::maze::Maze;

pub(in crate::format) fn write(out: &mut impl Write, maze: &Maze) -> io::Result<()> {
    write_notes(out, maze.notes())?;
    let mut text = Vec::new();
    maze.rows().try_for_each(|row| {
        text.clear();
        spell_row(row, &mut text);
        out.write_all(&text)
    })
}
