//! How a caller names the start or a goal of a map.

use std::str::FromStr;

use crate::ParseError;
use crate::maze::Cell;

/// The start or a goal. It parses from `X,Y`, or from one character.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EndMark {
    /// A place, counted in what the map is read as.
    At(Cell),
    /// The character that marks it in a tile map, or its label in a maze.
    Character(char),
}

impl EndMark {
    pub(crate) fn character(self) -> Option<char> {
        if let Self::Character(character) = self { Some(character) } else { None }
    }
}

impl FromStr for EndMark {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        text.parse().map(Self::Character).or_else(|_| text.parse().map(Self::At)).map_err(|_| {
            ParseError::expected("a place X,Y counted from 0, such as 3,4, or one character")
        })
    }
}
