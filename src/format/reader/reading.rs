//! What a reader hands out beside the maps.

use std::collections::BTreeSet;

use crate::analyze::GuessedEnds;
use crate::format::Loss;
use crate::input::{Doubt, Format, Input, ReadError, Remark, Setting, Stock};
use crate::map::Map;
use crate::maze::notes::Note;
use crate::maze::{Cell, Size};
use crate::tiles::legend::Meaning;
use crate::tiles::{Landmarks, Legend, TileMap};

/// One map of an input, or why there is none.
#[derive(Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The map, in the model that the options ask for.
    pub map: Result<Map, ReadError>,
    /// How it was written.
    pub provenance: Provenance,
}

/// How one map was written, as far as that bears on an answer.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Provenance {
    /// Its format.
    pub format: Format,
    /// Its number in the input, from 0. Mazes that were taken a row at a time are not counted.
    pub(crate) number: usize,
    /// Its name, in a project of levels.
    pub level: Option<String>,
    /// What has come up since the map before.
    pub remarks: Vec<Remark>,
    /// Which of its ends are only where the marks of a drawn path stop.
    pub(super) guessed_ends: GuessedEnds,
    /// Where a micromouse starts, if it is such a maze and names no start.
    pub(super) customary_start: Option<Cell>,
    /// If it names no goal: the centre of a micromouse maze, or a Pac-Man layout's only pellet.
    pub(super) customary_goals: Vec<Cell>,
    /// For a path through it: that its ends are likely not the usual ones, or that in a grid 1 is the floor.
    pub(super) doubt_of_ends: Option<Doubt>,
    /// Its tiles, if it was written in tiles and read as a maze.
    pub(crate) tiles: Option<Box<TileMap>>,
    /// What its characters were taken to mean, if it was written in a character a tile.
    pub legend: Option<Box<Legend>>,
    /// The first tile of a thing that is there only on some terms.
    pub(super) lock: Option<Cell>,
    pub(crate) landmarks: Option<Box<Landmarks>>,
}

impl Provenance {
    pub(crate) fn new(format: Format, level: Option<String>) -> Self {
        Self {
            format,
            number: 0,
            level,
            remarks: Vec::new(),
            guessed_ends: GuessedEnds::default(),
            customary_start: None,
            customary_goals: Vec::new(),
            doubt_of_ends: None,
            tiles: None,
            legend: None,
            lock: None,
            landmarks: None,
        }
    }

    /// The map that was read, with nothing lost, to compare it. Tiles of a maze's shape stay tiles if
    /// they hold what a maze has no place for, and an editor's level always has its origin.
    pub fn as_written(&self, mut map: Map) -> Map {
        if let Some(tiles) = self.tiles.as_deref().filter(|_| self.is_halved(&map)) {
            let Size { width, height } = tiles.size();
            let is_between_cells = |Cell { x, y }| {
                (1..width - 1).contains(&x)
                    && (1..height - 1).contains(&y)
                    && (x % 2 == 0 || y % 2 == 0)
            };
            let has_own_ends = tiles.starts().chain(tiles.notes().goals()).any(is_between_cells);
            if has_own_ends || !Loss::of_things(tiles).is_empty() {
                let mut whole = tiles.with_notes_of(&map.into_maze());
                if has_own_ends {
                    *whole.notes_mut() = tiles.notes().clone().over(whole.notes());
                }
                map = Map::Tiles(whole);
            }
        }
        if self.format.is_from_an_editor() && map.notes().origin().is_none() {
            map.notes_mut().push(Note::Origin([0, 0]));
        }
        map
    }

    /// Whether the map was written in tiles and is counted in cells, which are fewer.
    pub(crate) fn is_halved(&self, map: &Map) -> bool {
        self.tiles.as_ref().is_some_and(|tiles| tiles.size() != map.size())
    }
}

/// What is known of an input only at its end.
#[derive(Debug)]
#[non_exhaustive]
pub struct Summary {
    /// What has come up since the last map.
    pub remarks: Vec<Remark>,
    /// The options that had a bearing on some map.
    pub(crate) used_settings: Vec<Setting>,
    /// The indices of the game file's rules that have decided about something.
    pub(crate) used_rules: BTreeSet<usize>,
    pub(crate) stock: Option<Stock>,
}

impl Summary {
    pub(super) fn of(mut input: Input<'_>, of_format: &[Setting]) -> Self {
        let overrides = input.options.overrides.meanings_of(&input.usage.symbols);
        let of_overrides = overrides.filter_map(|meaning| match meaning {
            Meaning::Tile(tile) => Some(Setting::Terrain(*tile)),
            Meaning::Item(_) => Some(Setting::Items),
            Meaning::Device(device) => Some(Setting::Devices(device.name())),
            _ => None,
        });
        Self {
            used_settings: of_overrides.chain(of_format.iter().copied()).collect(),
            remarks: input.notices.take_remarks(),
            used_rules: input.usage.rules,
            stock: input.usage.stock,
        }
    }
}
