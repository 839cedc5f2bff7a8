//! Distances, paths and statistics, and the checks behind `maze-check`.
//!
//! ```
//! use mazekit::analyze::{Stats, shortest_path};
//! use mazekit::format::read_maze;
//! use mazekit::maze::Cell;
//!
//! let maze = read_maze("6 12\n1 1\n".as_bytes())?;
//! let path = shortest_path(&maze, Cell::new(0, 1), &[Cell::new(1, 1)]).expect("a way round");
//! assert_eq!((path.steps().len(), Stats::of(&maze).dead_ends), (3, 2));
//! # Ok::<(), mazekit::format::ReadError>(())
//! ```

pub(crate) mod claims;
mod distances;
pub(crate) mod evidence;
pub(crate) mod flood;
mod flood_steps;
pub(crate) mod identify;
pub(crate) mod paths;
mod signatures;
mod stats;
mod texture;
mod tour;
mod trees;
pub(crate) mod uniform;

pub use distances::Distances;
pub use flood_steps::FloodSteps;
pub use paths::{Path, Walk, longest_path, micromouse_ends, shortest_path};
pub use stats::Stats;
