//! Shaped mazes: `links` below a line such as `@hex`, and what `--shape` makes of other maps.

mod reshape;
mod rows;
mod validate;

use std::io::{self, Write};

pub(super) use reshape::stack;
pub(crate) use reshape::wrapped;
pub(super) use rows::read;

use super::error::{Position, Problem};
use super::heading::write_notes;
use super::lines::{is_padding, unquoted};
use crate::shapes::{Shape, ShapedMaze};
use crate::table::push_integer;

/// What says that the rows below are of a shaped maze.
#[derive(Debug, Clone, Copy)]
pub(super) struct ShapeLine {
    pub shape: Shape,
    pub levels: Option<usize>,
    /// `None` where an option stands in for the line.
    pub position: Option<Position>,
}

impl ShapeLine {
    /// `@hex`, or `@3d 4`.
    pub fn parse(line: &str, position: Option<Position>) -> Option<Self> {
        let mut words =
            unquoted(line).strip_prefix('@')?.split(is_padding).filter(|word| !word.is_empty());
        let shape = words.next()?.parse().ok()?;
        let levels = match words.next() {
            Some(count) if shape == Shape::Levels => {
                Some(count.parse().ok().filter(|&count| count > 0)?)
            }
            Some(_) => return None,
            None => None,
        };
        words.next().is_none().then_some(Self { shape, levels, position })
    }

    pub fn is_in(line: &str) -> bool {
        Self::parse(line, None).is_some()
    }

    /// A warning for a title that may be such a line, mistyped.
    pub fn doubt(title: &str, position: Option<Position>) -> Option<Problem> {
        let word = title.strip_prefix('@')?.split_whitespace().next()?;
        let expected = word.parse::<Shape>().map_or_else(
            |error| error.to_string(),
            |_| "expected @SHAPE alone, or @3d LEVELS".into(),
        );
        Some(Problem::at(
            position,
            format!(
                "this line is taken as a title, and the maze as square; for a shape, {expected}"
            ),
        ))
    }
}

pub(super) fn write(out: &mut impl Write, maze: &ShapedMaze) -> io::Result<()> {
    write_notes(out, maze.notes())?;
    match (maze.grid().shape(), &maze.grid().dimensions()[..]) {
        (Shape::Levels, [_, _, levels]) => writeln!(out, "@3d {levels}")?,
        (shape, _) => writeln!(out, "@{shape}")?,
    }
    let mut text = Vec::new();
    maze.rows().try_for_each(|row| {
        text.clear();
        for number in row {
            push_integer(&mut text, number.bits().into());
            text.push(b' ');
        }
        text.pop();
        text.push(b'\n');
        out.write_all(&text)
    })
}
