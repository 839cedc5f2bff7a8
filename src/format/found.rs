//! What the reader of a format returns: one map as it is written, before any conversion.

use super::heading::Heading;
use super::slips::near_maze::WrittenRow;
use crate::analyze::GuessedEnds;
use crate::input::ReadError;
use crate::maze::Maze;
use crate::tiles::{Layer, Legend, TileMap};

/// The next map of an input, or `None` at its end.
pub(super) type Next = Result<Option<Found>, ReadError>;

pub(super) enum Found {
    Maze(Maze, GuessedEnds),
    Tiles(FoundTiles),
}

#[derive(Default)]
pub(super) struct FoundTiles {
    pub layers: Vec<Layer>,
    pub heading: Heading,
    /// Empty unless the map is one layer of text.
    pub rows: Vec<WrittenRow>,
    /// The layers hold only terrain that collides.
    pub is_picked: bool,
    /// It is a game's level, so any likeness to a maze is chance.
    pub is_level: bool,
    /// What its characters were taken to mean, if it has any.
    pub legend: Option<Legend>,
    pub guessed_ends: GuessedEnds,
}

impl From<Maze> for Found {
    fn from(maze: Maze) -> Self {
        Self::Maze(maze, GuessedEnds::default())
    }
}

impl From<TileMap> for FoundTiles {
    fn from(map: TileMap) -> Self {
        Self { layers: vec![Layer { name: Layer::UNNAMED.into(), map }], ..Self::default() }
    }
}
