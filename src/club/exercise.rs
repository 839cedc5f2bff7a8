//! One exercise: the names under which it is handed in, and what is claimed of it.

use super::names;
use super::sign::Sign;
use crate::analyze::Claim;
use crate::check::Demands;
use crate::generate::Algorithm;
use crate::maze::Shape;
use crate::support::names::Named;
use crate::support::text::listed;

/// Something that members may hand in.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Exercise {
    /// What reports call it.
    pub name: String,
    /// Its chapter in the book.
    pub chapter: Option<usize>,
    /// Other names that its file may have. Those that the tools take for its algorithm count too.
    pub other_names: Vec<String>,
    /// What is claimed of its mazes.
    pub demands: Demands,
    /// What they are read as.
    pub shape: Option<Shape>,
    pub(super) sign: Option<Sign>,
}

impl Exercise {
    /// The flags of `maze-check` that make its claims.
    pub fn flags(&self) -> String {
        let Demands { claims, masked, algorithms, pick, uniform, .. } = &self.demands;
        let mut flags = Vec::from_iter(self.shape.map(|shape| format!("--shape {shape}")));
        flags.extend(masked.then(|| "--masked".into()));
        flags.extend(claims.iter().map(|claim| match claim {
            Claim::Size(size) => format!("--size {}", listed(size, "x", usize::MAX)),
            claim => format!("--{}", claim.name()),
        }));
        if !algorithms.is_empty() {
            flags.push(format!("--algorithm {}", listed(algorithms, " or ", usize::MAX)));
        }
        flags.extend(pick.map(|pick| format!("--pick {pick}")));
        flags.extend(uniform.then(|| "--uniform".into()));
        flags.join(" ")
    }

    /// The [keys](names::key) of all its names.
    pub(super) fn keys(&self) -> Vec<String> {
        let own = Algorithm::NAMES.iter().filter(|(_, names)| names[0] == self.name);
        let aliases = own.flat_map(|(_, names)| names.iter().copied());
        let written = self.other_names.iter().chain([&self.name]).map(String::as_str);
        written.chain(aliases).map(names::key).collect()
    }

    /// Whether its algorithm makes each maze equally often, which a batch of small ones can show.
    pub(super) fn is_unbiased(&self) -> bool {
        matches!(self.demands.algorithms[..], [Algorithm::Wilson | Algorithm::AldousBroder])
    }
}
