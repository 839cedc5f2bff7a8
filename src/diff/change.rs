//! One thing that differs.

use std::fmt;

use crate::maze::{Cell, Grid, Way};
use crate::support::names::named_enum;
use crate::tiles::Tile;

/// A cell of a maze, or a whole tile of the new level as its editor counts them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// Down. It comes first, so that places sort in reading order.
    pub y: i64,
    /// Across.
    pub x: i64,
}

impl From<Cell> for Place {
    fn from(Cell { x, y }: Cell) -> Self {
        Self { x: x as i64, y: y as i64 }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.x, self.y)
    }
}

named_enum! {
    /// Something that stands in a cell or on a tile.
    #[non_exhaustive]
    pub enum Mark {
        /// Where a path begins.
        Start = "start",
        /// Where it may end.
        Goal = "goal",
        /// Its value is the item's kind.
        Item = "item",
        /// Its value is a spring, a lift or a door, in words.
        Device = "device",
        /// Its value says what a lock needs or where an exit leads.
        Prop = "prop",
        /// Its value is the text.
        Label = "label",
        /// Its value is the cost.
        Weight = "weight",
    }
}

/// One difference between an old map and a new one.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// The size or the shape.
    Size {
        /// Such as `4x3` or `4x3 hex`.
        old: String,
        /// Likewise.
        new: String,
        /// Which rows and columns a level has gained or lost, in words. Their tiles are no further changes.
        how: String,
    },
    /// A wall is gone or new. An inner one is named from the earlier of its two cells.
    Wall {
        /// The cell.
        cell: Cell,
        /// Its side.
        way: Way,
        /// The wall is gone.
        is_open: bool,
    },
    /// In a weave, the passage under a cell is gone or new, or lies the other way.
    Crossing {
        /// The cell.
        cell: Cell,
    },
    /// A tile is of another kind. In a divided one, the kinds are those of the first part that differs.
    Tile {
        /// The tile.
        place: Place,
        /// What it was.
        old: Tile,
        /// What it is.
        new: Tile,
    },
    /// A mark is gone or new, or has another value. With equal values, it has moved inside its tile.
    Mark {
        /// Which.
        mark: Mark,
        /// Where.
        place: Place,
        /// Its value, if it was there. That of an end is its name.
        old: Option<String>,
        /// Its value, if it is there.
        new: Option<String>,
    },
    /// The start or a goal is elsewhere.
    Moved {
        /// Which.
        mark: Mark,
        /// Where it was.
        from: Place,
        /// Where it is.
        place: Place,
    },
    /// The path is gone or new, or goes another way.
    Path {
        /// Where the two part, or where the only one begins.
        place: Place,
        /// Its steps, if there was one.
        old: Option<usize>,
        /// Its steps, if there is one.
        new: Option<usize>,
    },
}

impl Change {
    pub(super) fn size(old: &Grid, new: &Grid, how: String) -> Self {
        Self::Size { old: old.to_string(), new: new.to_string(), how }
    }

    /// What reports call its kind: `size`, `wall`, `crossing`, `tile`, `path`, or the name of its mark.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Size { .. } => "size",
            Self::Wall { .. } => "wall",
            Self::Crossing { .. } => "crossing",
            Self::Tile { .. } => "tile",
            Self::Mark { mark, .. } | Self::Moved { mark, .. } => mark.name(),
            Self::Path { .. } => "path",
        }
    }

    /// Where it is, unless it is of the size.
    pub fn place(&self) -> Option<Place> {
        match *self {
            Self::Size { .. } => None,
            Self::Wall { cell, .. } | Self::Crossing { cell } => Some(cell.into()),
            Self::Tile { place, .. }
            | Self::Mark { place, .. }
            | Self::Moved { place, .. }
            | Self::Path { place, .. } => Some(place),
        }
    }
}
