//! What is said of a batch of mazes.

use std::fmt;

use crate::analyze::{Likeness, Uniformity};
use crate::support::text::listed;

/// Whether something holds. Of several answers the greatest counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Answer {
    /// It does.
    Yes,
    /// The input is too little to tell.
    Unsure,
    /// It does not.
    No,
}

/// How much is said of a texture that fits. Ranking the other algorithms is most of the work.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// That it fits.
    Answer,
    /// Which other algorithms would fit too.
    Twins,
    /// How far each algorithm is from it.
    Ranking,
}

/// The result of one test of all the mazes together.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Finding {
    /// `algorithm`, `uniform` or `same-as`.
    pub test: &'static str,
    /// Whether it is passed.
    pub answer: Answer,
    /// What was found, or what would be enough to tell.
    pub message: String,
    /// The figures of a test of uniformity.
    pub uniformity: Option<Uniformity>,
}

impl Finding {
    pub(super) fn new(test: &'static str, answer: Answer, message: String) -> Self {
        Self { test, answer, message, uniformity: None }
    }
}

/// All that is known of a batch. It displays as the reasons for its answer.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Conclusion {
    /// How many mazes there were.
    pub mazes: usize,
    /// How many of them have failed on their own.
    pub failures: usize,
    /// The names of the claims on each.
    pub claims: Vec<&'static str>,
    /// Each way in which some failed, such as `with a loop`, and how many did. The commonest is first.
    pub faults: Vec<(&'static str, usize)>,
    /// The tests of those that are perfect.
    pub findings: Vec<Finding>,
    /// The algorithms, the likeliest first, if they were ranked.
    pub ranking: Vec<Likeness>,
}

impl Conclusion {
    /// It is no if any maze or test has failed, and yes only for some mazes.
    pub fn answer(&self) -> Answer {
        let of_each = match (self.mazes, self.failures) {
            (0, _) => Answer::Unsure,
            (_, 0) => Answer::Yes,
            _ => Answer::No,
        };
        self.findings.iter().map(|own| own.answer).fold(of_each, Ord::max)
    }

    /// What is true of every maze if none has failed, in words.
    pub(crate) fn passed(&self) -> String {
        if self.claims.is_empty() { "valid".into() } else { self.claims.join(", ") }
    }

    /// How many mazes have failed on their own, in words.
    pub(crate) fn failed(&self) -> Option<String> {
        let ways = self.faults.iter().map(|(fault, count)| format!("{count} {fault}"));
        match self.faults[..] {
            [] => None,
            [(only, count)] => Some(format!("{count} failed, {only}")),
            _ => Some(format!("{} failed: {}", self.failures, listed(ways, ", ", usize::MAX))),
        }
    }
}

impl fmt::Display for Conclusion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let deciding = self.findings.iter().filter(|own| own.answer == self.answer());
        let reasons = self.failed().into_iter().chain(deciding.map(|own| own.message.clone()));
        let text = listed(reasons, "; ", usize::MAX);
        f.write_str(&if text.is_empty() && self.mazes > 0 { self.passed() } else { text })
    }
}
