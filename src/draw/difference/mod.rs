//! Drawings of a new map with its changes marked.

mod excerpt;
mod painted;
mod text;

use std::fmt;

use crate::diff::Difference;

/// A difference as `maze-diff` shows it. It displays as that tool's report: the words, and then the drawing.
///
/// ```
/// use mazekit::diff::{Scope, compare};
/// use mazekit::draw::DiffPicture;
/// use mazekit::format::{Map, read_maze};
///
/// let [old, new] = ["2 8", "0 0"].map(|text| Map::Maze(read_maze(text.as_bytes()).unwrap()));
/// let report = DiffPicture::new(&compare(&old, &new, Scope::All)).to_string();
/// assert!(report.contains("the wall east of (0,0) is new") && report.contains("│   ┃   │"));
/// ```
pub struct DiffPicture<'a> {
    difference: &'a Difference<'a>,
}

impl<'a> DiffPicture<'a> {
    /// The picture of a difference.
    pub fn new(difference: &'a Difference<'a>) -> Self {
        Self { difference }
    }
}

impl fmt::Display for DiffPicture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut drawing = Vec::new();
        // The words stand without a drawing that is over a limit.
        if self.write_text(&mut drawing, false).is_err() {
            drawing.clear();
        }
        write!(f, "{}{}", self.difference, String::from_utf8_lossy(&drawing))
    }
}
