//! Why a claim is false.

use crate::maze::Cell;
use crate::support::text::{counted, listed};

/// How many cells a message names, and how many are kept.
pub(super) const NAMED: usize = 8;
pub(super) const KEPT: usize = 1000;
/// Faults that are described are named until they take so many characters.
const DESCRIBED: usize = 100;

/// Why a [`Claim`](super::Claim) is false. It displays as one sentence that names the cells.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Evidence {
    pub(super) message: String,
    pub(super) cells: Vec<Cell>,
    /// Which faults it is of, where a claim can fail in several ways. Each follows a count of mazes.
    pub(crate) faults: &'static [&'static str],
}

impl Evidence {
    /// The cells that show it, such as those around a loop; at most a thousand.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }
}

pub(crate) type Verdict = Result<(), Evidence>;

pub(crate) fn fail<T>(
    message: impl Into<String>,
    cells: impl IntoIterator<Item = Cell>,
) -> Result<T, Evidence> {
    let cells = cells.into_iter().take(KEPT).collect();
    Err(Evidence { message: message.into(), cells, faults: &[] })
}

/// Fails with the faults that `found` lists, each a cell and how to name it.
pub(crate) fn none_of<T: std::fmt::Display, I: Iterator<Item = (Cell, T)>>(
    found: impl Fn() -> I,
    noun: &str,
) -> Verdict {
    match found().count() {
        0 => Ok(()),
        count => {
            let mut len = 0;
            let fitting = found().take(NAMED).take_while(|(_, name)| {
                len += name.to_string().len();
                len <= DESCRIBED
            });
            let names = listed(found().map(|(_, name)| name), ", ", fitting.count().max(1));
            fail(format!("{}: {names}", counted(count, noun)), found().map(|(cell, _)| cell))
        }
    }
}
