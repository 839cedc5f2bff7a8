//! Why a claim is false.

use crate::maze::Cell;
use crate::support::text::{counted, listed};

/// How many cells a message names, and how many are kept.
pub(super) const NAMED: usize = 8;
pub(crate) const KEPT: usize = 1000;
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
pub(super) fn none_of<T: std::fmt::Display, I: Iterator<Item = (Cell, T)>>(
    found: impl Fn() -> I,
    noun: &str,
) -> Verdict {
    let first = found().take(KEPT).map(|(cell, name)| (cell, name.to_string())).collect();
    named_first(first, found().count(), noun)
}

/// Likewise, given the `first` of `count` faults.
pub(crate) fn named_first(first: Vec<(Cell, String)>, count: usize, noun: &str) -> Verdict {
    if count == 0 {
        return Ok(());
    }
    let mut len = 0;
    let fitting = first.iter().take(NAMED).take_while(|(_, name)| {
        len += name.len();
        len <= DESCRIBED
    });
    let shown = fitting.count().max(1);
    let names = first.iter().map(|(_, name)| name.as_str()).chain(std::iter::repeat(""));
    let message = format!("{}: {}", counted(count, noun), listed(names.take(count), ", ", shown));
    fail(message, first.into_iter().map(|(cell, _)| cell))
}
