//! What a character, a number or an editor's thing can mean.

use std::fmt;
use std::sync::Arc;

use crate::tiles::{Device, Tile};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Meaning {
    Tile(Tile),
    Item(String),
    Start,
    Goal,
    Device(Device),
    GameDevice(GameDevice),
    Cropped(Box<Crop>),
    /// A way to a level, or else within its own, and to a thing there, or else to its start.
    Exit {
        level: Option<String>,
        at: Option<String>,
    },
    Scripted(Box<Meaning>, Arc<Script>),
    /// A step of a solution that is drawn into a maze.
    Trail,
}

/// A character or a number of whose tile only a part counts.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Crop {
    pub meaning: Meaning,
    /// In tiles, from the top left corner of its own.
    pub corners: [[f64; 2]; 2],
}

/// A game file's numbers are finite.
impl Eq for Crop {}

/// A device as a game's rule gives it, before the level's tiles and objects are known.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(not(feature = "game-file"), expect(dead_code, reason = "only a game file makes them"))]
pub(crate) enum GameDevice {
    /// With the height of its jump, in pixels.
    Spring(f64),
    /// A lift that runs along a line, or from its own place to the objects that some texts name.
    /// Its width is in pixels.
    Lift { width: Option<f64>, stops: Vec<String> },
    /// A door to the objects that some texts name.
    DoorTo(Vec<String>),
}

impl GameDevice {
    pub fn targets_mut(&mut self) -> Option<&mut Vec<String>> {
        match self {
            Self::Lift { stops: targets, .. } | Self::DoorTo(targets) => Some(targets),
            Self::Spring(_) => None,
        }
    }
}

/// A game file's numbers are finite.
impl Eq for GameDevice {}

impl Meaning {
    pub fn tile(&self) -> Tile {
        match self {
            Self::Tile(tile) => *tile,
            Self::Scripted(own, _) => own.tile(),
            _ => Tile::Open,
        }
    }

    pub fn is_end(&self) -> bool {
        matches!(self, Self::Start | Self::Goal)
    }

    /// Whether it is more than the kind of its tile.
    pub fn is_thing(&self) -> bool {
        !matches!(self, Self::Tile(_) | Self::GameDevice(_) | Self::Trail)
    }
}

/// What a rule says of a prop, besides what it is.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Script {
    pub terms: Terms,
    /// The number of the moves that an item gives.
    pub ability: Option<usize>,
    /// An exit takes the body as soon as it is touched.
    pub is_trigger: bool,
    pub name: Option<String>,
    /// For a tile, the line of its rule. Those that share it and lie side by side are one prop.
    pub tiles_of: Option<usize>,
}

/// When a prop is there.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub(crate) struct Terms {
    pub until: Vec<Need>,
    pub needs: Vec<Need>,
    /// It is there until the player gives up what `until` names.
    pub spends: bool,
    /// No rule says outright that there is such a kind, so "all" of none is not enough.
    pub needs_some: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Need {
    pub kind: String,
    /// `None` for all that there are.
    pub count: Option<u32>,
}

impl fmt::Display for Need {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.count {
            Some(1) => f.write_str(&self.kind),
            Some(count) => write!(f, "{count} {}", self.kind),
            None => write!(f, "every {}", self.kind),
        }
    }
}

impl Terms {
    pub fn are_given(&self) -> bool {
        self.all().next().is_some()
    }

    pub fn all(&self) -> impl Iterator<Item = &Need> {
        self.until.iter().chain(&self.needs)
    }
}
