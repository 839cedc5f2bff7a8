//! Why a claim is false.

use crate::maze::Cell;

/// How many cells are kept.
pub(super) const KEPT: usize = 1000;

/// Why a claim is false.
#[derive(Debug, Clone)]
pub(crate) struct Evidence {
    pub message: String,
    pub cells: Vec<Cell>,
}

pub(super) type Verdict = Result<(), Evidence>;

pub(super) fn fail<T>(
    message: impl Into<String>,
    cells: impl IntoIterator<Item = Cell>,
) -> Result<T, Evidence> {
    Err(Evidence { message: message.into(), cells: cells.into_iter().take(KEPT).collect() })
}
