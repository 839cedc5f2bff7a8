//! Decodes a game file for its parser.

use std::io::Read;

use crate::game::Game;
use crate::game::file::{FileError, parse};
use crate::input::{Position, Problem, ReadError, Source};

/// Reads a [game file](crate::game).
///
/// # Errors
/// If it is no TOML, or has a key or a value that means nothing.
pub fn read_game(input: impl Read) -> Result<Game, ReadError> {
    let text = Source::new(input).into_string()?;
    parse(&text).map_err(|FileError { offset, message }| {
        Problem::at(offset.map(|at| Position::of_offset(text.as_bytes(), at)), message).into()
    })
}
