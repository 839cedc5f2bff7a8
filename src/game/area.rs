//! A map of a game, and the levels in it.

use super::search::{Room, block_for};
use crate::maze::{Cell, Size};
use crate::platforms::Movement;
use crate::support::text::stem_of;
use crate::tiles::legend::Meaning;
use crate::tiles::{Landmarks, Prop, TileMap, Units};

/// One level of a game.
#[derive(Debug, Clone)]
pub struct Level {
    pub(super) file: String,
    pub(super) title: Option<String>,
    pub(super) room: Room,
    units: Units,
}

impl Level {
    /// Its title, or else the stem of its file.
    pub fn name(&self) -> &str {
        &self.room.name
    }

    /// The path of its file.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// Its name in a project of levels.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// Turns the places of its map into the editor's tiles of this level.
    pub fn units(&self) -> Units {
        self.units
    }
}

/// One map, with the level that it is, or the levels that join at their edges in it.
#[derive(Debug, Clone)]
pub struct Area {
    pub(super) map: TileMap,
    pub(super) movement: Movement,
    pub(super) landmarks: Landmarks,
    pub(super) levels: Vec<Level>,
}

impl Area {
    /// A level on its own. It has the title of its map, if that has one.
    pub fn new(file: &str, map: TileMap, movement: Movement) -> Self {
        let title = map.notes().title().map(Into::into);
        Self::with_landmarks(file, title, map, movement, Landmarks::default())
    }

    pub(crate) fn with_landmarks(
        file: &str,
        title: Option<String>,
        map: TileMap,
        movement: Movement,
        landmarks: Landmarks,
    ) -> Self {
        let units = Units::editor_tiles(&map);
        let size = map.size();
        let level = |title: Option<String>, [from, to]: [[f64; 2]; 2], units| {
            let columns = from[0].round() as usize..size.width.min(to[0].round() as usize);
            let rows = from[1].round() as usize..size.height.min(to[1].round() as usize);
            Level {
                file: file.into(),
                room: Room {
                    name: title.clone().unwrap_or_else(|| stem_of(file).into()),
                    columns,
                    rows,
                },
                title,
                units,
            }
        };
        let rooms = landmarks.rooms.iter().map(|(name, corners)| {
            level(
                Some(name.clone()),
                corners.map(|corner| units.place(corner)),
                units.counted_from(corners[0]),
            )
        });
        let mut levels: Vec<_> = rooms.collect();
        if levels.is_empty() {
            levels.push(level(title, [[0.0; 2], [size.width as f64, size.height as f64]], units));
        }
        Self { map, movement, landmarks, levels }
    }

    /// Its tiles, as they are when play begins.
    pub fn map(&self) -> &TileMap {
        &self.map
    }

    /// How many items it has.
    pub fn item_count(&self) -> usize {
        let is_item = |prop: &&&Prop| matches!(prop.meaning, Meaning::Item(_));
        self.map.items().len().max(self.map.props().iter().filter(is_item).count())
    }

    #[cfg(feature = "game-file")]
    pub(crate) fn has_exits(&self) -> bool {
        self.map.props().iter().any(|prop| matches!(prop.meaning, Meaning::Exit { .. }))
    }

    /// The least block of the map's own tiles that holds the body.
    pub(crate) fn body_in_parts(&self) -> Size {
        block_for(&self.movement, &self.map)
    }

    /// Its levels.
    pub fn levels(&self) -> &[Level] {
        &self.levels
    }

    /// The starts that lie in one of its levels.
    pub(crate) fn starts_in(&self, level: usize) -> impl Iterator<Item = Cell> {
        self.map.starts().filter(move |&tile| self.number_at(tile) == level)
    }

    /// What lies outside all its levels goes with the nearest.
    pub(super) fn number_at(&self, Cell { x, y }: Cell) -> usize {
        let gap = |place: usize, range: &std::ops::Range<usize>| {
            range.start.saturating_sub(place) + (place + 1).saturating_sub(range.end)
        };
        let distance = |&nth: &usize| {
            gap(x, &self.levels[nth].room.columns) + gap(y, &self.levels[nth].room.rows)
        };
        (0..self.levels.len()).min_by_key(distance).unwrap_or(0)
    }
}
