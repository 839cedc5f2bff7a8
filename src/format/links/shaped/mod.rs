//! `links` below a line such as `@hex`.

mod rows;
mod validate;

pub(in crate::format) use rows::read;

use crate::input::lines::{is_padding, unquoted};
use crate::input::{Position, Problem};
use crate::maze::Shape;

/// What says that the rows below are of a shaped maze.
#[derive(Debug, Clone, Copy)]
pub(in crate::format) struct ShapeLine {
    pub shape: Shape,
    /// It is 0 if what stands there is no count.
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
            Some(count) if shape == Shape::Levels => Some(count.parse().unwrap_or(0)),
            Some(_) => return None,
            None => None,
        };
        words.next().is_none().then_some(Self { shape, levels, position })
    }

    pub fn is_in(line: &str) -> bool {
        Self::parse(line, None).is_some()
    }

    /// A doubt for a title that may be such a line, mistyped.
    pub fn doubt(title: &str, position: Option<Position>) -> Option<Problem> {
        let word = title.strip_prefix('@')?.split_whitespace().next()?;
        let expected = word.parse::<Shape>().map_or_else(
            |error| error.to_string(),
            |_| "expected @SHAPE alone, or @3d LEVELS".into(),
        );
        Some(Problem::at(
            position,
            format!(
                "this line names no shape: {expected}; if it is a title, put 'title:' before it"
            ),
        ))
    }
}
