//! A drawing of a maze with the evidence against a claim marked in it.

use std::io::Write;

use super::line::Line;
use super::lines::Lines;
use super::marks::Marks;
use super::style::Glyphs;
use super::{DrawError, DrawOptions, Style, USUAL_CELL, shaped};
use crate::maze::{Cell, Maze, ShapedMaze, Size};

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
    maze: &impl ShowsEvidence,
    cells: &[Cell],
    has_color: bool,
) -> Result<(), DrawError> {
    maze.write_evidence(out, cells, has_color)
}

/// A [`Maze`] or a [`ShapedMaze`]. It cannot be named outside the crate.
pub trait ShowsEvidence {
    fn write_evidence(
        &self,
        out: &mut impl Write,
        cells: &[Cell],
        has_color: bool,
    ) -> Result<(), DrawError>;
}

impl ShowsEvidence for Maze {
    fn write_evidence(
        &self,
        out: &mut impl Write,
        cells: &[Cell],
        has_color: bool,
    ) -> Result<(), DrawError> {
        let mut marks = Marks::of_maze(self, &DrawOptions::default());
        marks.put_evidence(self.notes(), cells);
        let (cell, glyphs) =
            (Size::new(marks.widest().clamp(USUAL_CELL.width, 7), 1), Glyphs::of(Style::Light));
        let lines =
            Lines { walls: self, marks: &marks, glyphs, cell, wall_style: anstyle::Style::new() };
        Ok(lines.write(out, &mut Line::new(has_color, true))?)
    }
}

impl ShowsEvidence for ShapedMaze {
    fn write_evidence(
        &self,
        out: &mut impl Write,
        cells: &[Cell],
        has_color: bool,
    ) -> Result<(), DrawError> {
        let options = DrawOptions { color: has_color, trim: true, ..DrawOptions::default() };
        let mut marks = Marks::of_maze(self, &options);
        marks.put_evidence(self.notes(), cells);
        shaped::write_text(out, self, &marks, &options).map(drop)
    }
}
