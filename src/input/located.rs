//! How a message names its file, and the place in it.

use super::{Problem, ReadError};

impl Problem {
    /// Its message, with the flag that would settle it.
    pub(crate) fn advised(&self) -> String {
        let message = self.message();
        self.advice().map_or(message.into(), |advice| format!("{message}; {advice}"))
    }
}

impl ReadError {
    /// The first, unless the input could not be read at all.
    pub(crate) fn problem(&self) -> Option<&Problem> {
        match self {
            Self::Malformed(problems) => problems.iter().next(),
            Self::Refused(problem) => Some(problem),
            Self::InDoubt(doubt) => Some(doubt.problem()),
            Self::Io(_) => None,
        }
    }
}

/// `FILE:LINE:COLUMN: message`, or `FILE: message` where there is no place.
pub(crate) fn located(file: &str, error: &ReadError) -> String {
    let hint = if let ReadError::Malformed(problems) = error { problems.hint() } else { None };
    let Some(problem) = error.problem() else { return format!("{file}: {error}") };
    let hint = hint.map(|hint| format!(" ({})", hint.advised())).unwrap_or_default();
    format!("{}: {}{hint}", place_of(file, problem), problem.advised())
}

/// `FILE:LINE:COLUMN`, or as much as is known.
pub(crate) fn place_of(file: &str, problem: &Problem) -> String {
    problem
        .line()
        .zip(problem.column())
        .map_or(file.into(), |(line, column)| format!("{file}:{line}:{column}"))
}

#[cfg(feature = "game-file")]
pub(crate) fn name_of(path: &std::path::Path) -> String {
    if path == "-" { "<stdin>".into() } else { path.display().to_string() }
}
