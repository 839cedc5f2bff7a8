//! How a message names its file, and the place in it.

use std::path::Path;

use crate::format::{Problem, ReadError};

/// `FILE:LINE:COLUMN: message`, or `FILE: message` where there is no place.
pub(super) fn located(file: &str, error: &ReadError) -> String {
    let has_place = match error {
        ReadError::Malformed(problems) => problems.iter().next().and_then(Problem::line).is_some(),
        ReadError::Refused(problem) => problem.line().is_some(),
        ReadError::Io(_) => false,
    };
    format!("{file}:{}{error}", if has_place { "" } else { " " })
}

/// `FILE:LINE:COLUMN`, or as much as is known.
pub(super) fn place_of(file: &str, problem: &Problem) -> String {
    problem
        .line()
        .zip(problem.column())
        .map_or(file.into(), |(line, column)| format!("{file}:{line}:{column}"))
}

pub fn name_of(path: &Path) -> String {
    if path == "-" { "<stdin>".into() } else { path.display().to_string() }
}
