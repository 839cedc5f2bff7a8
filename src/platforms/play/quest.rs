//! What a check says of keys, locks and exits.

use crate::maze::Cell;
use crate::platforms::{Footing, MovementError};
use crate::support::names::named_enum;
use crate::support::text::{listed, quoted};

/// A tile of one of the levels that are played together.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Site {
    /// The number of the level's map. A level that is played on its own has 0.
    pub level: usize,
    /// The tile.
    pub tile: Cell,
}

named_enum! {
    /// What the player does.
    #[non_exhaustive]
    pub enum Deed {
        /// Sets out.
        Start = "start",
        /// Takes an item.
        Take = "take",
        /// Opens a lock by spending something.
        Open = "open",
        /// Goes through an exit.
        Exit = "exit",
        /// Goes to a place from which there is no way back.
        Go = "go",
        /// Dies, and comes back at a start.
        Respawn = "respawn",
        /// Touches what wins.
        Goal = "goal",
    }
}

/// One step of a play.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Action {
    /// What is done.
    pub deed: Deed,
    /// The kind of an item, or the name of any other thing.
    pub name: Option<String>,
    /// Where.
    pub site: Site,
    /// Where an exit leads.
    pub to: Option<Site>,
}

/// One way for play to get stuck, with all that lies behind it.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Trap {
    /// The shortest play that is caught in it. Its last action is the one that does the harm.
    pub play: Vec<Action>,
    /// Where the body can then be, each with its level.
    pub(crate) footings: Vec<(usize, Footing)>,
}

/// What no play gets to, and why.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Blockage {
    /// What it is.
    pub aim: Aim,
    /// What bars the way to it.
    pub obstacle: Obstacle,
    /// How many more items and levels that keeps out of reach.
    pub behind: usize,
}

/// What a play may be after.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Aim {
    /// To win.
    Win,
    /// One goal, where all must be in reach.
    Goal,
    /// An item of this kind.
    Item(String),
    /// The level of this name.
    Level(String),
}

/// What bars a way.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Obstacle {
    /// A thing that waits for what no play brings there.
    Lock {
        /// `lock`, `goal`, `exit` or the like.
        noun: &'static str,
        /// Its own name or class.
        name: Option<String>,
        /// Where it is.
        site: Site,
        /// What it waits for.
        wants: Vec<Want>,
    },
    /// Terrain that is in the way once the player holds what every play takes on the way there.
    Terrain {
        /// Its own name or class.
        name: Option<String>,
        /// Where it is.
        site: Site,
        /// The kind of item that brings it.
        kind: String,
    },
    /// The way takes the moves that an item gives.
    Moves(Want),
    /// No one play takes every item.
    Items(Want),
    /// The body does not get to the goal, or to the exit that leads on.
    Gap {
        /// The goal or the exit.
        site: Site,
        /// Where the exit leads.
        to: Option<Site>,
        /// The place in reach that is nearest to it.
        closest: Option<[f64; 2]>,
    },
    /// Nothing leads to the level with this tile.
    NoExit(Site),
}

impl Obstacle {
    /// What a play would have to hold to get past it.
    pub fn wants(&self) -> &[Want] {
        match self {
            Self::Lock { wants, .. } => wants,
            Self::Moves(want) | Self::Items(want) => std::slice::from_ref(want),
            Self::Terrain { .. } | Self::Gap { .. } | Self::NoExit(_) => &[],
        }
    }
}

/// Items that a play would have to hold.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Want {
    /// Their kind.
    pub kind: String,
    /// How many of them.
    pub count: usize,
    /// How many there are.
    pub total: usize,
    /// Those that no play takes.
    pub missing: Vec<Site>,
}

/// Why a check has no verdict.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum CheckError {
    /// The movement makes no sense on a level, or takes too long there.
    #[error("{error}")]
    Movement {
        /// The number of the level's map.
        level: usize,
        /// What is wrong.
        error: MovementError,
    },
    /// A spring or a door can do nothing, though in the game it likely does.
    #[error("{message}; mend it, or make it open")]
    Idle {
        /// The number of the level's map.
        level: usize,
        /// Which it is, and what is wrong with it.
        message: String,
    },
    /// There are too many ways to play.
    #[error(
        "there are too many ways to play, by the choices with {}: the limit is {limit}; give such things kinds of their own, or check the game in parts",
        listed(kinds.iter().map(|kind| quoted(kind)), ", ", 8)
    )]
    TooManyStates {
        /// In words.
        limit: String,
        /// The kinds of item whose order matters.
        kinds: Vec<String>,
    },
}
