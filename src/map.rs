//! A map of any model, as readers yield it and as writers and painters take it.

use crate::maze::{Grid, Maze, Notes, Size};
use crate::tiles::{Layers, NoTiles, TileMap};

/// One map of an input, in either model.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Map {
    /// Cells with thin walls.
    Maze(Maze),
    /// Whole tiles.
    Tiles(TileMap),
    /// Several layers of tiles; only with [`keep_layers`](crate::input::ReadOptions::keep_layers).
    Layers(Layers),
}

impl Map {
    /// The map as a maze. In a tile map of no maze's shape, each open tile is a cell.
    pub fn into_maze(self) -> Maze {
        match self {
            Self::Maze(maze) => maze,
            Self::Tiles(map) => map.to_maze().unwrap_or_else(|| map.to_open_cells()),
            Self::Layers(layers) => Self::Tiles(layers.merge_where(|_| true)).into_maze(),
        }
    }

    /// The map as it was read, in cells. A tile map's cells are its open tiles, and it comes along.
    pub(crate) fn into_cells(self) -> (Maze, Option<TileMap>) {
        match self {
            Self::Tiles(map) => (map.to_open_cells(), Some(map)),
            other => (other.into_maze(), None),
        }
    }

    /// The map as tiles. Layers are all merged.
    ///
    /// # Errors
    /// If a maze is not square, or as about four times as many tiles is over the limits.
    pub fn into_tiles(self) -> Result<TileMap, NoTiles> {
        match self {
            Self::Maze(maze) => TileMap::from_maze(&maze),
            Self::Tiles(map) => Ok(map),
            Self::Layers(layers) => Ok(layers.merge_where(|_| true)),
        }
    }

    /// Of its cells or of its tiles, whichever it has.
    pub(crate) fn grid(&self) -> Grid {
        if let Self::Maze(maze) = self { maze.grid().clone() } else { self.size().into() }
    }

    /// In cells or in tiles, whichever it has.
    pub(crate) fn size(&self) -> Size {
        match self {
            Self::Maze(maze) => maze.size(),
            Self::Tiles(map) => map.size(),
            Self::Layers(layers) => layers.size(),
        }
    }

    /// Its notes, to change.
    pub fn notes_mut(&mut self) -> &mut Notes {
        match self {
            Self::Maze(maze) => maze.notes_mut(),
            Self::Tiles(map) => map.notes_mut(),
            Self::Layers(layers) => layers.notes_mut(),
        }
    }

    /// Its title, start, goals, path and labels.
    pub fn notes(&self) -> &Notes {
        match self {
            Self::Maze(maze) => maze.notes(),
            Self::Tiles(map) => map.notes(),
            Self::Layers(layers) => layers.notes(),
        }
    }
}
