//! Mazes and tile maps: the library behind the `maze-*` filters.
//!
//! There are two models: a [`maze::Maze`] has cells with thin walls between them, and a
//! [`tiles::TileMap`] has whole tiles. [`mod@format`] reads and writes both, and each other module
//! does one job with them.
//!
//! ```
//! use mazekit::generate::{Algorithm, Generator};
//! use mazekit::maze::Size;
//! use mazekit::tiles::TileMap;
//! use mazekit::walls::{WallOptions, Walls};
//!
//! let maze = Generator::new(Algorithm::Kruskal, Size::new(20, 10)).openings(true).generate(1)?;
//! let walls = Walls::find(&TileMap::from_maze(&maze)?, &WallOptions::default());
//! // The way from the entrance to the exit cuts the wall in two.
//! assert_eq!(walls.components().len(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! `docs/library.md` shows it task by task, and lists the cargo features.

pub mod analyze;
#[cfg(feature = "statistics")]
pub mod check;
#[cfg(feature = "club")]
pub mod club;
pub mod diff;
pub mod draw;
pub mod floors;
pub mod format;
pub mod game;
pub mod generate;
pub mod maze;
pub mod platforms;
pub mod tiles;
pub mod walls;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

mod input;
mod level;
mod map;
mod picture;
mod support;
#[cfg(feature = "cli")]
mod table;

pub use support::limits::TooLarge;
pub use support::names::ParseError;

/// Compiles and runs the programs of the docs.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(all(doctest, feature = "cli"))]
#[doc = include_str!("../docs/library.md")]
struct Guide;
