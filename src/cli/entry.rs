//! One map of the input, and where it came from.

use std::fmt;

use super::Session;
use crate::format::{Format, LeftBehind, Map, Reader};
use crate::support::text::counted;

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
    /// It has just read the map.
    pub(super) reader: &'a Reader<'static>,
}

impl Entry<'_> {
    /// Whether the map was written in tiles and is counted in cells, which are fewer.
    pub(super) fn is_halved(&self) -> bool {
        matches!((&self.map, self.reader.left_behind()), (Map::Maze(maze), Some(tiles)) if maze.size() != tiles.size)
    }

    /// For a tool that shows or passes on the map, and has just read a tile map as a maze.
    pub fn remark_on_lost_tiles(&self, session: &mut Session) {
        let Some(LeftBehind { items, has_special_tiles, .. }) = self.reader.left_behind() else {
            return;
        };
        let lost = [
            (!items.is_empty()).then(|| counted(items.len(), "item")),
            has_special_tiles.then(|| "its kinds of tile".into()),
        ];
        let lost: Vec<_> = lost.into_iter().flatten().collect();
        if !lost.is_empty() {
            session.remark(
                self.origin.file,
                format!(
                    "the map is read as a maze, without {}; --as tiles keeps them",
                    lost.join(" and ")
                ),
            );
        }
    }
}
