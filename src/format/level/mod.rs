//! What the readers of a game's levels share: tiles and objects in pixels, their meaning by the
//! game's rules, and the tile map that they make.

mod canvas;
mod cover;
mod devices;
mod files;
mod fit;
mod grid;
mod judge;
mod marks;
mod plain;
mod shape;
mod stock;
mod symbols;
mod targets;

pub(super) use canvas::Canvas;
pub(super) use files::Reference;
pub(super) use fit::TOLERANCE;
pub(super) use grid::Grid;
pub(super) use judge::Judge;
pub(super) use plain::PlainObjects;
pub(super) use shape::{Point, Shape};
pub(super) use stock::Stock;
pub(super) use symbols::{Symbol, SymbolLayer, read_symbols};
pub(super) use targets::Targets;

use super::error::Position;

/// What a message calls a tile or an object, and where its file has it.
#[derive(Debug, Clone)]
pub(super) struct Label {
    pub name: String,
    pub position: Option<Position>,
}
