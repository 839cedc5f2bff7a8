//! How a message names its file, and the place in it.

use std::path::Path;

use super::advice;
use crate::input::{Problem, ReadError};

/// `FILE:LINE:COLUMN: message`, or `FILE: message` where there is no place.
pub(super) fn located(file: &str, error: &ReadError) -> String {
    let (problem, hint) = match error {
        ReadError::Malformed(problems) => (problems.iter().next(), problems.hint()),
        ReadError::Refused(problem) => (Some(problem), None),
        ReadError::InDoubt(doubt) => (Some(doubt.problem()), None),
        ReadError::Io(_) => (None, None),
    };
    let Some(problem) = problem else { return format!("{file}: {error}") };
    let hint = hint.map(|hint| format!(" ({})", advice::of_problem(hint))).unwrap_or_default();
    format!("{}: {}{hint}", place_of(file, problem), advice::of_problem(problem))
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
