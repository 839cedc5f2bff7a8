//! Signs that a text, though it can be read, is not the one that was printed.
//!
//! Every text format of mazes hands its openings to [`border`], every one of tiles its map to
//! [`near_maze`], and every one of numbers the lengths of its rows to [`widths`]. A writer asks the
//! same, and adds a note wherever its own text would be doubted.

pub(super) mod border;
pub(super) mod near_maze;
pub(super) mod widths;
