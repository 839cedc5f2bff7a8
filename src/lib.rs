//! Mazes and tile maps: the library behind the `maze-*` filters.

pub mod analyze;
mod bit_grid;
#[doc(hidden)]
pub mod cli;
pub mod draw;
pub mod floors;
pub mod format;
pub mod generate;
mod groups;
mod limits;
pub mod maze;
mod names;
pub mod platforms;
mod table;
#[cfg(test)]
mod testing;
mod text;
pub mod tiles;
mod union_find;
pub mod walls;

pub use limits::TooLarge;
pub use names::ParseError;
