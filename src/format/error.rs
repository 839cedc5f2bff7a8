//! What can be wrong with an input, and where.

use std::{fmt, io};

use super::advice::{Advice, ReadOption};
use crate::maze::Cell;
use crate::support::limits::TooLarge;
use crate::tiles::LayerError;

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

/// One error or warning. Displays as `LINE:COLUMN: message` where the place is known.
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

/// The errors in one map: the first few in full, and a count of all. Displays the first.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct Problems {
    first: Vec<Problem>,
    count: usize,
    hint: Option<Box<Problem>>,
}

impl Problems {
    const KEPT: usize = 20;

    /// The errors that were kept, in the order found.
    pub fn iter(&self) -> impl Iterator<Item = &Problem> {
        self.first.iter()
    }

    /// How many errors were found, kept or not.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Another way to read the input under which it may be valid.
    pub fn hint(&self) -> Option<&str> {
        self.other_reading().map(Problem::message)
    }

    /// The same, with its [option](Problem::option).
    pub fn other_reading(&self) -> Option<&Problem> {
        self.hint.as_deref()
    }

    /// Counts an error. Its message is only made if it is kept.
    pub(crate) fn add(&mut self, problem: impl FnOnce() -> Problem) {
        self.count += 1;
        if self.first.len() < Self::KEPT {
            self.first.push(problem());
        }
    }

    /// Drops the errors that fail a test, and those that were only counted.
    pub(crate) fn retain(&mut self, keep: impl FnMut(&Problem) -> bool) {
        self.first.retain(keep);
        self.count = self.first.len();
    }

    pub(crate) fn set_hint(&mut self, hint: Option<Problem>) {
        self.hint = hint.map(Box::new);
    }

    pub(crate) fn into_result(self) -> Result<(), ReadError> {
        if self.count == 0 { Ok(()) } else { Err(ReadError::Malformed(self)) }
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(problem) = self.first.first() {
            problem.fmt(f)?;
        }
        if let Some(hint) = self.hint() {
            write!(f, " ({hint})")?;
        }
        Ok(())
    }
}

/// Why a map could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The input breaks the rules of its format.
    #[error("{0}")]
    Malformed(Problems),
    /// The input may be sound, but is over a limit, of a kind that is not supported, or needs an
    /// option.
    #[error("{0}")]
    Refused(Problem),
    /// The bytes could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl ReadError {
    pub(crate) fn preceded_by(mut self, text: &str) -> Self {
        match &mut self {
            Self::Malformed(problems) => {
                problems.first.iter_mut().for_each(|own| own.precede_by(text));
            }
            Self::Refused(problem) => problem.precede_by(text),
            Self::Io(_) => {}
        }
        self
    }
}

impl From<Problem> for ReadError {
    fn from(problem: Problem) -> Self {
        let mut problems = Problems::default();
        problems.add(|| problem);
        Self::Malformed(problems)
    }
}

impl From<TooLarge> for ReadError {
    fn from(error: TooLarge) -> Self {
        Self::Refused(Problem::new(error.to_string()))
    }
}

impl From<LayerError> for ReadError {
    fn from(error: LayerError) -> Self {
        let problem = Problem::new(error.to_string());
        Self::Refused(
            problem.advising(Advice::PickLayer { cause: error.cause, names: error.names }),
        )
    }
}

impl From<serde_json::Error> for ReadError {
    fn from(error: serde_json::Error) -> Self {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let position = Position::new(error.line().max(1), error.column().max(1));
        let cut_short = if error.is_eof() { "; the file is cut short" } else { "" };
        Problem::at(position, format!("bad JSON: {cause}{cut_short}")).into()
    }
}

pub(super) fn too_deep(position: impl Into<Option<Position>>) -> ReadError {
    let limit = crate::support::limits::MAX_NESTING;
    ReadError::Refused(Problem::at(
        position,
        format!("nesting is over the limit of {limit} levels"),
    ))
}
