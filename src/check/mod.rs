//! Says whether mazes are what their author claims. `maze-check` and `maze-club` judge by this alone.
//!
//! A [`Judge`] holds each maze to some [`Demands`]. A [`Tally`] gathers its verdicts, and tests the
//! mazes together.
//!
//! ```
//! use mazekit::check::{Answer, Demands, Detail, Judge};
//! use mazekit::generate::{Algorithm, Generator};
//! use mazekit::maze::Size;
//!
//! let mut demands = Demands::default();
//! demands.algorithms = vec![Algorithm::Wilson];
//! let mut judge = Judge::new(demands);
//! let mut tally = judge.tally();
//! let one = Generator::new(Algorithm::Wilson, Size::new(8, 8)).generate(1)?;
//! tally.add(&judge.check(one)?);
//! assert_eq!(tally.conclude(Detail::Answer).answer(), Answer::Unsure);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod coin;
mod conclusion;
mod demands;
mod doubts;
mod hints;
mod judge;
mod repeats;
mod same;
mod tally;
mod texture;
mod uniformity;
mod verdict;

pub use conclusion::{Answer, Conclusion, Detail, Finding};
pub use demands::Demands;
pub use judge::Judge;
pub use tally::Tally;
pub use verdict::{Outcome, Verdict};
