//! A message about a place in an input.

use std::fmt;

use crate::format::advice::{Advice, ReadOption};
use crate::maze::Cell;

/// A place in a text, counted from 1. Columns count characters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Position {
    pub line: usize,
    pub column: usize,
}

impl Position {
    pub fn new(line: usize, column: usize) -> Self {
        Self { line, column }
    }

    /// The place of a byte in a whole text.
    pub fn of_offset(text: &[u8], offset: usize) -> Self {
        let before = &text[..offset.min(text.len())];
        let line_start = memchr::memrchr(b'\n', before).map_or(0, |at| at + 1);
        Self::new(
            1 + memchr::memchr_iter(b'\n', before).count(),
            1 + char_count(&before[line_start..]),
        )
    }
}

pub(crate) fn char_count(utf8: &[u8]) -> usize {
    utf8.iter().filter(|&&byte| byte & 0xC0 != 0x80).count()
}

/// What an error, a doubt or a remark says. Displays as `LINE:COLUMN: message` where the place is known.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Problem {
    position: Option<Position>,
    cell: Option<Cell>,
    message: String,
    advice: Option<Box<Advice>>,
}

impl Problem {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { position: None, cell: None, message: message.into(), advice: None }
    }

    pub(crate) fn at(position: impl Into<Option<Position>>, message: impl Into<String>) -> Self {
        Self { position: position.into(), ..Self::new(message) }
    }

    pub(crate) fn followed_by(self, more: &str) -> Self {
        Self { message: self.message + more, ..self }
    }

    pub(crate) fn precede_by(&mut self, text: &str) {
        self.message.insert_str(0, text);
        if let Some(Advice::PickLayer { cause, .. } | Advice::PickLevel { cause, .. }) =
            self.advice.as_deref_mut()
        {
            cause.insert_str(0, text);
        }
    }

    pub(crate) fn advising(self, advice: impl Into<Option<Advice>>) -> Self {
        Self { advice: advice.into().map(Box::new), ..self }
    }

    pub(crate) fn advice(&self) -> Option<&Advice> {
        self.advice.as_deref()
    }

    pub(crate) fn in_cell(self, cell: Cell) -> Self {
        Self { cell: Some(cell), ..self }
    }

    /// The line, from 1.
    pub fn line(&self) -> Option<usize> {
        self.position.map(|position| position.line)
    }

    /// The column, in characters from 1.
    pub fn column(&self) -> Option<usize> {
        self.position.map(|position| position.column)
    }

    /// The cell or tile that it concerns.
    pub fn cell(&self) -> Option<Cell> {
        self.cell
    }

    /// What is wrong, and what would mend it.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The option that would settle it, if one would.
    pub fn option(&self) -> Option<ReadOption> {
        self.advice().map(Advice::option)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Position { line, column }) = self.position {
            write!(f, "{line}:{column}: ")?;
        }
        f.write_str(&self.message)
    }
}
