//! A drawing of a maze with the evidence against a claim marked in it.

use std::io::Write;

use unicode_width::UnicodeWidthStr;

use super::marks::Marks;
use super::window::Window;
use super::{DrawError, DrawOptions, shaped};
use crate::maze::{Cell, Maze, Size};
use crate::support::text::printable;

/// The columns of a terminal that a drawing of squares keeps within.
const COLUMNS: usize = 80;
/// Cells of a maze that is drawn whole or not at all.
const MOST_SHAPED: usize = 312;

/// Draws a maze as text of at most so many `lines`, with an `X` in some cells.
///
/// Of a large square maze it draws the part around the first of them, under a line that says which.
/// Of a large maze of another shape it draws nothing.
///
/// ```
/// use mazekit::analyze::Claim;
/// use mazekit::draw::write_evidence;
/// use mazekit::format::read_maze;
///
/// let (maze, mut text) = (read_maze("2 8 0".as_bytes())?, Vec::new());
/// let evidence = Claim::Connected.check(&maze).unwrap_err();
/// write_evidence(&mut text, &maze, evidence.cells(), 20, false)?;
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
    lines: usize,
    has_color: bool,
) -> Result<(), DrawError> {
    let size = maze.size();
    if !maze.is_square() {
        let mut text = Vec::new();
        if maze.slots() <= MOST_SHAPED {
            write_whole(&mut text, maze, cells, has_color)?;
        }
        let fits = memchr::memchr_iter(b'\n', &text).count() <= lines;
        return Ok(out.write_all(if fits { &text } else { b"" })?);
    }
    let most_across = ((COLUMNS - 1) / (least_width(maze) + 1)).max(1);
    if size.width <= most_across && 2 * size.height < lines {
        return write_whole(out, maze, cells, has_color);
    }
    let Some(&first) = cells.first() else { return Ok(()) };
    let rows = (lines.saturating_sub(2) / 2).max(1);
    let part = Size::new(size.width.min(most_across), size.height.min(rows));
    let around =
        |middle: usize, own: usize, all: usize| middle.saturating_sub(own / 2).min(all - own);
    let corner = Cell::new(
        around(first.x, part.width, size.width),
        around(first.y, part.height, size.height),
    );
    let window = Window { corner, size: part };
    let mut cropped = maze.cropped(corner, part);
    for (cell, text) in maze.notes().labels() {
        if let Some(cell) = window.inside(cell) {
            cropped.notes_mut().add_label(cell, text);
        }
    }
    writeln!(out, "from {corner} to {}:", window.last())?;
    let cells: Vec<_> = cells.iter().filter_map(|&cell| window.inside(cell)).collect();
    write_whole(out, &cropped, &cells, has_color)
}

/// Columns that a cell needs: two, and a label goes between them.
fn least_width(maze: &Maze) -> usize {
    2 + maze.notes().labels().map(|(_, text)| printable(text).width()).max().unwrap_or(0)
}

fn write_whole(
    out: &mut impl Write,
    maze: &Maze,
    cells: &[Cell],
    has_color: bool,
) -> Result<(), DrawError> {
    let mut options = DrawOptions { color: has_color, trim: true, ..DrawOptions::default() };
    let mut marks = Marks::of_maze(maze, &options);
    marks.put_evidence(maze.notes(), cells);
    let least = least_width(maze);
    let usual = if least > 2 { least + 2 } else { 3 };
    if maze.is_square() && (usual + 1) * maze.size().width >= COLUMNS {
        options.width = Some(least);
    }
    shaped::write_text(out, maze, &marks, &options).map(drop)
}
