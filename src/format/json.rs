//! `json`: an array of rows of link masks, one maze a line. The `links` reader reads it.

use std::io::{self, Write};

use crate::maze::Maze;

pub(super) fn write(out: &mut impl Write, maze: &Maze) -> io::Result<()> {
    for (y, row) in maze.rows().enumerate() {
        out.write_all(if y == 0 { b"[" } else { b"," })?;
        serde_json::to_writer(
            &mut *out,
            &row.iter().map(|links| links.bits()).collect::<Vec<_>>(),
        )?;
    }
    out.write_all(b"]\n")
}
