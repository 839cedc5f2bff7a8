//! All that is claimed of some mazes.

use crate::analyze::Claim;
use crate::generate::{Algorithm, Pick};
use crate::input::{ReadOptions, Subject};
use crate::maze::Maze;

/// What is claimed of each maze, and of all of them together. The default is only that they are valid.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Demands {
    /// What must hold of each.
    pub claims: Vec<Claim>,
    /// Cells that are closed all round are left out of the claims.
    pub masked: bool,
    /// The mazes are perfect, and one of these made them.
    pub algorithms: Vec<Algorithm>,
    /// The rule of growing tree. Without it, any common one will do.
    pub pick: Option<Pick>,
    /// The mazes are perfect, and the algorithms are to be ranked by them.
    pub identify: bool,
    /// The mazes are perfect, and each possible one is equally likely.
    pub uniform: bool,
    /// Each maze has the walls of the one of its number here, or of the only one.
    pub same_as: Vec<Maze>,
}

impl Demands {
    /// Tells a reader what the claims need to know of a map.
    pub fn apply_to(&self, options: &mut ReadOptions) {
        options.find_all_errors = true;
        options.masked = self.masked;
        options.judges_maze = true;
        options.needs_labels = self.needs_labels();
        options.needs_path = self.needs_path();
        if !self.needs_path() {
            options.unused = Subject::MARKS.into();
        }
    }

    pub(crate) fn needs_texture(&self) -> bool {
        self.identify || !self.algorithms.is_empty()
    }

    /// Whether the mazes are tested together.
    pub(crate) fn has_tests(&self) -> bool {
        self.needs_texture() || self.uniform
    }

    pub(crate) fn needs_perfect(&self) -> bool {
        self.has_tests() || self.any(|claim| matches!(claim, Claim::Perfect))
    }

    pub(crate) fn needs_path(&self) -> bool {
        self.any(|claim| matches!(claim, Claim::Solution | Claim::Longest))
    }

    pub(crate) fn needs_labels(&self) -> bool {
        self.any(|claim| matches!(claim, Claim::Distances))
    }

    /// Whether any claim is about how all the cells hang together.
    pub(crate) fn counts_cells(&self) -> bool {
        self.needs_perfect() || self.needs_path() || self.any(|own| matches!(own, Claim::Connected))
    }

    pub(super) fn any(&self, test: impl Fn(&Claim) -> bool) -> bool {
        self.claims.iter().any(test)
    }

    /// The claims on one maze, with those that a test of the batch rests on. The simplest come first.
    pub(super) fn on_each(&self) -> Vec<Claim> {
        let mut claims = self.claims.clone();
        if self.needs_perfect() && !self.any(|claim| matches!(claim, Claim::Perfect)) {
            claims.push(Claim::Perfect);
        }
        if let [algorithm] = self.algorithms[..] {
            claims.push(Claim::Signature(algorithm));
        }
        claims.sort_by_key(|claim| match claim {
            Claim::Size(_) | Claim::Mask(_) | Claim::Closed | Claim::Connected => 0,
            Claim::Perfect => 1,
            Claim::Signature(_) => 2,
            _ => 3,
        });
        claims
    }
}
