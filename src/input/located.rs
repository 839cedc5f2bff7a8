//! How a message names its file, and the place in it.

use super::{Problem, ReadError};

impl Problem {
    /// Its message, with the flag that would settle it.
    pub(crate) fn advised(&self) -> String {
        let message = self.message();
        self.advice().map_or(message.into(), |advice| format!("{message}; {advice}"))
    }
}

/// `FILE:LINE:COLUMN: message`, or `FILE: message` where there is no place.
pub(crate) fn located(file: &str, error: &ReadError) -> String {
    let (problem, hint) = match error {
        ReadError::Malformed(problems) => (problems.iter().next(), problems.hint()),
        ReadError::Refused(problem) => (Some(problem), None),
        ReadError::InDoubt(doubt) => (Some(doubt.problem()), None),
        ReadError::Io(_) => (None, None),
    };
    let Some(problem) = problem else { return format!("{file}: {error}") };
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

#[cfg(feature = "cli")]
pub(crate) fn name_of(path: &std::path::Path) -> String {
    if path == "-" { "<stdin>".into() } else { path.display().to_string() }
}
