//! What is said of one maze.

use std::fmt;

use crate::analyze::Evidence;
use crate::input::Format;
use crate::maze::{Cell, Maze};

/// A claim, with the evidence against it if there is any.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Outcome {
    /// The claim's [name](crate::analyze::Claim::name).
    pub claim: &'static str,
    /// `None` if it holds.
    pub evidence: Option<Evidence>,
}

impl Outcome {
    /// The ways in which it fails, each as it follows a count of mazes.
    pub(super) fn faults(&self) -> &'static [&'static str] {
        match (&self.evidence, self.claim) {
            (None, _) => &[],
            (Some(own), _) if !own.faults.is_empty() => own.faults,
            (_, "size") => &["of another size"],
            (_, "mask") => &["unlike the mask"],
            (_, "closed") => &["with an opening"],
            (_, "braided") => &["with dead ends"],
            (_, "algorithm") => &["against the algorithm's signature"],
            (_, "distances") => &["with wrong distances"],
            (_, "solution" | "longest") => &["with a wrong path"],
            (_, "same-as") => &["with other walls"],
            _ => &["with no open cell"],
        }
    }
}

/// How one maze stands to the claims. It displays as one line.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Verdict {
    /// The maze, as it was judged.
    pub maze: Maze,
    /// What it was read from.
    pub format: Option<Format>,
    /// A signature is left out if the maze is not perfect.
    pub outcomes: Vec<Outcome>,
    /// Another way to read it, under which the claims hold.
    pub hint: Option<String>,
}

impl Verdict {
    /// Whether every claim is true.
    pub fn holds(&self) -> bool {
        self.evidence().next().is_none()
    }

    /// The cells that show where it fails.
    pub fn cells(&self) -> Vec<Cell> {
        self.evidence().flat_map(Evidence::cells).copied().collect()
    }

    pub(super) fn evidence(&self) -> impl Iterator<Item = &Evidence> {
        self.outcomes.iter().flat_map(|own| &own.evidence)
    }

    pub(super) fn has_passed(&self, claim: &str) -> bool {
        self.outcomes.iter().any(|own| own.claim == claim && own.evidence.is_none())
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.maze.grid(), self.format.map_or("maze", Format::name))?;
        let holds = self.holds();
        for Outcome { claim, evidence } in &self.outcomes {
            match evidence {
                None if holds => write!(f, ", {claim}")?,
                None => {}
                Some(evidence) => write!(f, "; {claim} fails: {evidence}")?,
            }
        }
        self.hint.iter().try_for_each(|hint| write!(f, "; {hint}"))
    }
}
