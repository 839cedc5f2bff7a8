//! Decodes a game file for its parser.

use std::io::Read;

use crate::game::Game;
use crate::game::file::{FileError, parse};
use crate::input::lines::text_of;
use crate::input::{Position, Problem, ReadError, Source};

/// Reads a [game file](crate::game).
///
/// # Errors
/// If it is no TOML, or has a key or a value that means nothing.
pub fn read_game(input: impl Read) -> Result<Game, ReadError> {
    let mut source = Source::new(input).into_text()?;
    let text = text_of(source.rest()?).replace("\r\n", "\n").replace('\r', "\n");
    parse(&text).map_err(|FileError { offset, message }| {
        Problem::at(offset.map(|at| Position::of_offset(text.as_bytes(), at)), message).into()
    })
}
