//! Drawings of a maze by the geometry of its grid, whatever that is.

mod braille;
mod page;
mod picture;
mod sheet;
mod slanted;

use std::io::Write;

pub(super) use picture::Picture;
pub(super) use slanted::triangle_height;

use super::line::Line;
use super::marks::Marks;
use super::options::check_room;
use super::{DrawError, DrawOptions};
use crate::maze::{Maze, Shape};

/// Draws a maze as text. Returns how many columns a mark had.
pub(super) fn write_text(
    out: &mut impl Write,
    maze: &Maze,
    marks: &Marks<'_>,
    options: &DrawOptions,
) -> Result<usize, DrawError> {
    let line = &mut Line::new(options.color, options.trim);
    let (page, room) = match maze.shape() {
        Shape::Hex | Shape::Triangle => slanted::page(maze, marks, options)?,
        shape if shape.has_squares() => return sheet::write(out, line, maze, marks, options),
        _ => braille::page(maze, marks, options)?,
    };
    check_room(marks.widest(), room, 0).map_err(|error| match maze.shape() {
        Shape::Triangle => DrawError::LabelsTooHigh(triangle_height(marks.widest())),
        _ => error,
    })?;
    page.write(out, line)?;
    Ok(room)
}
