//! Shaped mazes: `links` below a line such as `@hex`, and what `--shape` makes of other maps.

mod reshape;
mod rows;
mod validate;

use std::io::{self, Write};

pub(crate) use reshape::wrapped;
pub(super) use reshape::{faces_of, has_only_stairs, side_by_side, stack, strip};
pub(super) use rows::read;
pub(super) use validate::doubt_of_border;

use super::error::{Position, Problem};
use super::heading::write_notes;
use super::lines::{is_padding, unquoted};
use crate::maze::{Shape, ShapedMaze, Ways};

/// What says that the rows below are of a shaped maze.
#[derive(Debug, Clone, Copy)]
pub(super) struct ShapeLine {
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

pub(super) fn write(out: &mut impl Write, maze: &ShapedMaze) -> io::Result<()> {
    write_notes(out, maze.notes())?;
    match (maze.grid().shape(), &maze.grid().dimensions()[..]) {
        (Shape::Levels, [_, _, levels]) => writeln!(out, "@3d {levels}")?,
        (shape, _) => writeln!(out, "@{shape}")?,
    }
    let mut text = Vec::new();
    maze.rows().try_for_each(|row| {
        spell_row(row, &mut text);
        out.write_all(&text)
    })
}

fn spell_row(row: &[Ways], text: &mut Vec<u8>) {
    /// The digits of each small number and a space, and their count in the last byte.
    static SPELLINGS: [[u8; 4]; 64] = {
        let (mut all, mut number) = ([[0; 4]; 64], 0);
        while number < 64 {
            let (tens, units) = (b'0' + number / 10, b'0' + number % 10);
            all[number as usize] =
                if number < 10 { [units, b' ', 0, 2] } else { [tens, units, b' ', 3] };
            number += 1;
        }
        all
    };
    // Five digits and a space are the most.
    text.resize(6 * row.len(), 0);
    let mut len = 0;
    for number in row {
        if let Some(spelling) = SPELLINGS.get(usize::from(number.bits())) {
            text[len..len + 4].copy_from_slice(spelling);
            len += usize::from(spelling[3]);
        } else {
            let digits = format!("{} ", number.bits());
            text[len..len + digits.len()].copy_from_slice(digits.as_bytes());
            len += digits.len();
        }
    }
    text[len - 1] = b'\n';
    text.truncate(len);
}
