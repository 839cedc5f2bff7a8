//! What can be wrong with an input, and where.

use std::{fmt, io};

use super::{Doubt, Position, Problem};
use crate::support::limits::TooLarge;
use crate::tiles::{LayerError, NoTiles};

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
    pub fn hint(&self) -> Option<&Problem> {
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
    /// The input can be read, but not with certainty.
    #[error("{0}")]
    InDoubt(Doubt),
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
            Self::InDoubt(_) | Self::Io(_) => {}
        }
        self
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self { first: vec![problem], count: 1, hint: None }
    }
}

impl From<Problem> for ReadError {
    fn from(problem: Problem) -> Self {
        Self::Malformed(problem.into())
    }
}

impl From<TooLarge> for ReadError {
    fn from(error: TooLarge) -> Self {
        Self::Refused(Problem::new(error.to_string()))
    }
}

impl From<NoTiles> for ReadError {
    fn from(error: NoTiles) -> Self {
        Self::Refused(Problem::new(error.to_string()))
    }
}

impl From<LayerError> for ReadError {
    fn from(error: LayerError) -> Self {
        let LayerError { cause, names } = error;
        Self::Refused(Problem::new(cause).advising(format!("pick with --layer from {names}")))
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

pub(crate) fn too_deep(position: impl Into<Option<Position>>) -> ReadError {
    let limit = crate::support::limits::MAX_NESTING;
    ReadError::Refused(Problem::at(
        position,
        format!("nesting is over the limit of {limit} levels"),
    ))
}
