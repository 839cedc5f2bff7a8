//! What is said of a pair of maps beside their difference.

use crate::cli::Origin;

/// The maps that a part of the report is about. One of them may be missing.
#[derive(Clone, Copy)]
pub(super) struct Heading<'a> {
    pub old: Option<Origin<'a>>,
    pub new: Option<Origin<'a>>,
    pub title: Option<&'a str>,
}

/// A finding that is gone or new.
pub(super) struct News {
    pub is_new: bool,
    pub kind: &'static str,
    pub message: String,
}
