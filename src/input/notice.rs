//! What a reader has to say beside a map: remarks, which leave the answer as it is, and doubts,
//! which do not.

use std::fmt;

use super::problem::Problem;
use crate::map::Map;

/// Something worth saying. The answer is the same either way.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Remark(Problem);

impl Remark {
    /// What is said, and of which place.
    pub fn problem(&self) -> &Problem {
        &self.0
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Why there is no answer: another likely reading would give another, part of the input was not
/// understood, or something that was asked for cannot be done.
///
/// ```
/// use mazekit::format::{ReadError, read_maze};
///
/// let cut_short = "6 14 12\n5 5 5\n";
/// let Err(ReadError::InDoubt(doubt)) = read_maze(cut_short.as_bytes()) else { panic!() };
/// assert_eq!(doubt.problem().line(), Some(2));
/// assert!(doubt.is_slip());
/// ```
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{problem}")]
pub struct Doubt {
    problem: Problem,
    is_slip: bool,
    reading: Option<Box<Map>>,
}

impl Doubt {
    pub(crate) fn new(problem: Problem) -> Self {
        Self { problem, is_slip: false, reading: None }
    }

    /// The cause, its place, and the flag that would settle it.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// Whether the input seems damaged, as by a lost line, rather than unclear.
    pub fn is_slip(&self) -> bool {
        self.is_slip
    }

    /// The map as it stands in the input, to show it. It is not one to answer for. `None` for a maze
    /// whose rows were handed out already.
    pub fn into_reading(self) -> Option<Map> {
        self.reading.map(|map| *map)
    }

    pub(crate) fn with_reading(self, map: Option<Map>) -> Self {
        Self { reading: map.map(Box::new), ..self }
    }
}

#[derive(Debug, Clone)]
enum Notice {
    Remark(Remark),
    Doubt(Doubt),
}

/// What has come up while reading, in order. Each method that adds takes a problem, or none.
#[derive(Debug, Clone, Default)]
pub(crate) struct Notices(Vec<Notice>);

impl Notices {
    pub fn remark(&mut self, problem: impl Into<Option<Problem>>) {
        self.0.extend(problem.into().map(|problem| Notice::Remark(Remark(problem))));
    }

    pub fn doubt(&mut self, problem: impl Into<Option<Problem>>) {
        self.0.extend(problem.into().map(|problem| Notice::Doubt(Doubt::new(problem))));
    }

    /// A doubt of an input that seems damaged.
    pub fn slip(&mut self, problem: impl Into<Option<Problem>>) {
        let slip = |problem| Notice::Doubt(Doubt { is_slip: true, ..Doubt::new(problem) });
        self.0.extend(problem.into().map(slip));
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Forgets all but the first `len`, when a reading is given up.
    pub fn truncate(&mut self, len: usize) {
        self.0.truncate(len);
    }

    pub fn append(&mut self, mut later: Self) {
        self.0.append(&mut later.0);
    }

    /// Puts a text before all but the first `len`.
    pub fn precede_after(&mut self, len: usize, text: &str) {
        for notice in &mut self.0[len..] {
            let (Notice::Remark(Remark(problem)) | Notice::Doubt(Doubt { problem, .. })) = notice;
            problem.precede_by(text);
        }
    }

    pub fn take_doubts(&mut self) -> Vec<Doubt> {
        let doubts = self.0.extract_if(.., |notice| matches!(notice, Notice::Doubt(_)));
        doubts
            .filter_map(|own| if let Notice::Doubt(own) = own { Some(own) } else { None })
            .collect()
    }

    pub fn take_remarks(&mut self) -> Vec<Remark> {
        let remarks = self.0.extract_if(.., |notice| matches!(notice, Notice::Remark(_)));
        remarks
            .filter_map(|own| if let Notice::Remark(own) = own { Some(own) } else { None })
            .collect()
    }
}
