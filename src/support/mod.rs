//! Small structures and helpers that know nothing of mazes. Every other module may use them.

pub mod bit_grid;
pub(crate) mod components;
pub mod geometry;
pub mod groups;
pub mod limits;
pub mod names;
pub mod png;
pub(crate) mod spread;
#[cfg(test)]
pub mod testing;
pub mod text;
pub mod union_find;
