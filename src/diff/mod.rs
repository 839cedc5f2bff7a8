//! What has changed between two maps, whatever formats they came in.
//!
//! ```
//! use mazekit::diff::{Change, Effect, Scope, compare};
//! use mazekit::format::{Map, read_maze};
//! use mazekit::maze::{Cell, Direction};
//!
//! let old = Map::Maze(read_maze("6 12\n1 1\n".as_bytes())?);
//! let new = Map::Maze(read_maze("6 12\n3 9\n".as_bytes())?);
//! let difference = compare(&old, &new, Scope::All);
//! let gone = Change::Wall { cell: Cell::new(0, 1), way: Direction::East.into(), is_open: true };
//! assert!(difference.changes().eq([gone]));
//! assert_eq!(difference.effects(), [Effect::Loops { old: 0, new: 1 }]);
//! # Ok::<(), mazekit::format::ReadError>(())
//! ```

mod align;
mod change;
mod effects;
mod findings;
mod marks;
mod pairing;
mod terrain;
mod turns;
mod walls;
mod words;

use std::borrow::Cow;

pub use change::{Change, Mark, Place};
pub use effects::Effect;
pub use pairing::pair_up;
pub(crate) use terrain::Terrain;
pub use turns::Turn;

use self::align::Alignment;
use crate::map::Map;
use crate::maze::Maze;
use crate::tiles::TileMap;

/// What counts as a change.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// The size, the shape, the walls and the terrain.
    Walls,
    /// Those, and the items, devices, ends, paths, labels and weights.
    All,
}

/// Two maps, in the model in which they are compared.
pub(crate) enum Pair<'a> {
    /// Their cells are the same.
    Mazes(&'a Maze, &'a Maze),
    /// Their grids differ, so that no cell of one is a cell of the other.
    Apart(&'a Maze, &'a Maze),
    Levels(Box<Levels<'a>>),
    /// One is tiles, and the other a maze that has none.
    Unlike,
}

pub(crate) struct Levels<'a> {
    pub old: Terrain<'a>,
    pub new: Terrain<'a>,
    pub alignment: Alignment,
}

/// All that differs between two maps. It displays as words, and
/// [`DiffPicture`](crate::draw::DiffPicture) adds a drawing.
pub struct Difference<'a> {
    pub(crate) pair: Pair<'a>,
    size: Option<Change>,
    /// How many walls or tiles differ. They may be millions, so they are not kept.
    walls: usize,
    marks: Vec<Change>,
}

/// Compares two maps. Where only one is a maze, it is taken as tiles.
pub fn compare<'a>(old: &'a Map, new: &'a Map, scope: Scope) -> Difference<'a> {
    if let (Map::Maze(old), Map::Maze(new)) = (old, new) {
        return compare_mazes(old, new, scope);
    }
    let tiles_of = |map: &'a Map| match map {
        Map::Tiles(map) => Some(Cow::Borrowed(map)),
        other => other.clone().into_tiles().ok().map(Cow::<TileMap>::Owned),
    };
    let Some((old_tiles, new_tiles)) = tiles_of(old).zip(tiles_of(new)) else {
        let size = Some(Change::size(&old.grid(), &new.grid(), String::new()));
        return Difference { pair: Pair::Unlike, size, walls: 0, marks: Vec::new() };
    };
    let old = Terrain::new(old_tiles);
    let new = Terrain::new(new_tiles);
    let levels = Levels { alignment: Alignment::of(&old, &new), old, new };
    Difference {
        size: levels.size_change(),
        walls: levels.tile_changes().count(),
        marks: if scope == Scope::All { marks::of_levels(&levels) } else { Vec::new() },
        pair: Pair::Levels(Box::new(levels)),
    }
}

pub(crate) fn compare_mazes<'a>(old: &'a Maze, new: &'a Maze, scope: Scope) -> Difference<'a> {
    if let Some(size) = walls::size_change(old, new) {
        return Difference {
            pair: Pair::Apart(old, new),
            size: Some(size),
            walls: 0,
            marks: Vec::new(),
        };
    }
    Difference {
        pair: Pair::Mazes(old, new),
        size: None,
        walls: walls::count(old, new),
        marks: if scope == Scope::All { marks::of_mazes(old, new) } else { Vec::new() },
    }
}

impl Difference<'_> {
    /// Whether the maps are the same.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many changes there are.
    pub fn len(&self) -> usize {
        usize::from(self.size.is_some()) + self.walls + self.marks.len()
    }

    /// That of the size, then the walls or the tiles in reading order, then the marks.
    pub fn changes(&self) -> impl Iterator<Item = Change> {
        self.size.iter().cloned().chain(self.wall_changes()).chain(self.marks.iter().cloned())
    }

    pub(crate) fn wall_changes(&self) -> impl Iterator<Item = Change> {
        let all: Box<dyn Iterator<Item = Change>> = match &self.pair {
            Pair::Mazes(old, new) => Box::new(walls::changes(old, new)),
            Pair::Levels(levels) => Box::new(levels.tile_changes()),
            Pair::Apart(..) | Pair::Unlike => Box::new(std::iter::empty()),
        };
        all.take(self.walls)
    }

    pub(crate) fn mark_changes(&self) -> &[Change] {
        &self.marks
    }

    /// Whether about as many walls differ as between two mazes that have nothing to do with each other.
    pub fn is_another_maze(&self) -> bool {
        matches!(self.pair, Pair::Mazes(_, new) if walls::are_nearly_all(self.walls, new))
    }

    /// How the old maze is flipped or turned to give the new one, if its walls differ and it is.
    pub fn turn(&self) -> Option<Turn> {
        match self.pair {
            // In a tiny maze, one wall that has moved may come to the same.
            Pair::Mazes(..) if self.walls <= 2 => None,
            Pair::Mazes(old, new) | Pair::Apart(old, new) => Turn::between(old, new),
            Pair::Levels(_) | Pair::Unlike => None,
        }
    }
}
