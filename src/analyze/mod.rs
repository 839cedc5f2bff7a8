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

#[cfg(feature = "statistics")]
mod bias;
pub(crate) mod blank;
pub(crate) mod claims;
mod distances;
pub(crate) mod ends;
pub(crate) mod evidence;
pub(crate) mod flood;
mod flood_steps;
#[cfg(feature = "statistics")]
pub(crate) mod identify;
pub(crate) mod paths;
pub(crate) mod signatures;
mod stats;
#[cfg(feature = "statistics")]
mod texture;
#[cfg(feature = "statistics")]
mod trees;
#[cfg(feature = "statistics")]
pub(crate) mod uniform;

pub use claims::Claim;
pub use distances::Distances;
pub(crate) use ends::GuessedEnds;
pub use ends::{End, Ends};
pub use evidence::Evidence;
pub use flood_steps::FloodSteps;
#[cfg(feature = "statistics")]
pub use identify::{Batch, Likeness};
pub use paths::{NoPath, Walk, longest_path, shortest_path};
pub use stats::Stats;
#[cfg(feature = "statistics")]
pub use uniform::Uniformity;
