//! A drawing of a maze with the evidence against a claim marked in it.

use std::io::Write;

use super::marks::Marks;
use super::{DrawError, DrawOptions, shaped};
use crate::maze::{Cell, Maze};

/// Draws a maze of any shape as text, with an `X` in some cells, as `maze-check` shows its evidence.
///
/// ```
/// use mazekit::analyze::Claim;
/// use mazekit::draw::write_evidence;
/// use mazekit::format::read_maze;
///
/// let (maze, mut text) = (read_maze("2 8 0".as_bytes())?, Vec::new());
/// let evidence = Claim::Connected.check(&maze).unwrap_err();
/// write_evidence(&mut text, &maze, evidence.cells(), false)?;
/// assert_eq!(String::from_utf8(text)?.lines().nth(1), Some("│       │ X │"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the drawing is over a limit, or writing fails.
pub fn write_evidence(
    out: &mut impl Write,
    maze: &Maze,
    cells: &[Cell],
    has_color: bool,
) -> Result<(), DrawError> {
    let options = DrawOptions { color: has_color, trim: true, ..DrawOptions::default() };
    let mut marks = Marks::of_maze(maze, &options);
    marks.put_evidence(maze.notes(), cells);
    shaped::write_text(out, maze, &marks, &options).map(drop)
}
