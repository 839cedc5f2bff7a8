//! One map of the input, and where it came from.

use std::fmt;

use crate::format::{Loss, Map, Provenance};
use crate::input::Format;
use crate::tiles::TileMap;

/// For an error about a place in a map that [`Entry::is_halved`].
pub(super) const IN_CELLS: &str =
    "; the map has a maze's shape, so they count cells, unless you give --as tiles";

/// Where a map came from. Displays as the file, with the level's name, or else from its second map
/// on with its number.
#[derive(Debug, Clone, Copy)]
pub struct Origin<'a> {
    pub(super) file: &'a str,
    pub(super) format: Option<Format>,
    /// Its name, in a project of levels.
    pub(super) level: Option<&'a str>,
    /// Its number among the maps of all the inputs, and among those of its file.
    pub(super) number: usize,
    pub(super) number_in_file: usize,
    /// Where its top left tile is in the editor, if it came from one. JSON calls this `origin`.
    pub(super) corner: Option<[i64; 2]>,
}

impl<'a> Origin<'a> {
    /// Without the names of its file and its level, to keep it for later.
    pub(super) fn unnamed(self) -> Origin<'static> {
        let Self { format, number, number_in_file, corner, .. } = self;
        Origin { file: "", level: None, format, number, number_in_file, corner }
    }

    /// With what the reader has found out about the map.
    pub(super) fn with(self, provenance: &'a Provenance) -> Self {
        Self {
            format: Some(provenance.format),
            level: provenance.level.as_deref(),
            number_in_file: self.number_in_file.max(provenance.number),
            ..self
        }
    }
}

impl fmt::Display for Origin<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.level, self.number_in_file) {
            (Some(level), _) => write!(f, "{} ({level})", self.file),
            (None, 0) => f.write_str(self.file),
            (None, number) => write!(f, "{} (map {number})", self.file),
        }
    }
}

pub struct Entry<'a> {
    pub map: Map,
    pub origin: Origin<'a>,
    pub(super) provenance: &'a Provenance,
}

impl<'a> Entry<'a> {
    /// Whether the map was written in tiles and is counted in cells, which are fewer.
    pub(super) fn is_halved(&self) -> bool {
        matches!(&self.map, Map::Maze(maze) if maze.is_square())
            && self.provenance.is_halved(&self.map)
    }

    /// What the map has in its tiles that a maze has no place for.
    pub(super) fn things(&self) -> Vec<Loss> {
        let own = if let Map::Tiles(map) = &self.map { Some(map) } else { None };
        own.or(self.provenance.tiles.as_deref()).map(Loss::of_things).unwrap_or_default()
    }

    /// Those of them that it has lost by being read as a maze.
    pub fn lost_things(&self) -> Vec<Loss> {
        self.provenance.tiles.as_deref().map(Loss::of_things).unwrap_or_default()
    }

    /// The tiles that it was read from, if it must be passed on in them to lose nothing. Any other
    /// tile map is read as a maze only on request.
    pub(super) fn tiles_to_keep(&self) -> Option<&'a TileMap> {
        self.provenance
            .tiles
            .as_deref()
            .filter(|_| self.is_halved() && !self.lost_things().is_empty())
    }
}
