//! What can be wrong with a level.

use crate::maze::Cell;
use crate::platforms::{EndError, Foothold};

/// A goal that the body does not get to.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Miss {
    /// Where the body sets out from.
    pub start: Foothold,
    /// The goal's tile.
    pub goal: Cell,
    /// All of the goal lies in solid or hazard tiles.
    pub is_buried: bool,
    /// Where the goal is stood on, if it is on a floor.
    pub floor: Option<Foothold>,
    /// The place in reach that is nearest to it.
    pub closest: Foothold,
}

/// One thing that is wrong with a level.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Finding {
    /// The body cannot stand at the start.
    BadStart(Cell, EndError),
    /// No goal can be reached.
    NoRoute(Miss),
    /// This goal cannot be reached, where every goal must be.
    UnreachableGoal(Miss),
    /// An item of this kind can be touched only on the way to death.
    DeadlyItem(Cell, String),
    /// An item of this kind cannot be touched.
    UnreachableItem(Cell, String),
    /// A platform can be reached, and no goal can from there. With its first tile and its id.
    SoftLock(Cell, usize),
}

impl Finding {
    /// Its name in reports, such as `soft-lock`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::BadStart(..) | Self::NoRoute(_) => "no-route",
            Self::UnreachableGoal(_) => "unreachable-goal",
            Self::DeadlyItem(..) => "deadly-item",
            Self::UnreachableItem(..) => "unreachable-item",
            Self::SoftLock(..) => "soft-lock",
        }
    }

    /// The goal that is missed, if it is about one.
    pub fn miss(&self) -> Option<Miss> {
        if let Self::NoRoute(miss) | Self::UnreachableGoal(miss) = *self {
            Some(miss)
        } else {
            None
        }
    }

    /// The kind of the item, if it is about one.
    pub fn item(&self) -> Option<&str> {
        if let Self::UnreachableItem(_, kind) | Self::DeadlyItem(_, kind) = self {
            Some(kind)
        } else {
            None
        }
    }

    /// The id of the platform, if it is about one.
    pub fn platform(&self) -> Option<usize> {
        if let Self::SoftLock(_, id) = *self { Some(id) } else { None }
    }

    /// The tile that it is about.
    pub fn place(&self) -> Cell {
        match *self {
            Self::NoRoute(Miss { goal: cell, .. })
            | Self::BadStart(cell, _)
            | Self::UnreachableGoal(Miss { goal: cell, .. })
            | Self::DeadlyItem(cell, _)
            | Self::UnreachableItem(cell, _)
            | Self::SoftLock(cell, _) => cell,
        }
    }
}

/// What a check found.
#[derive(Debug, Clone, PartialEq, Default)]
#[non_exhaustive]
pub struct Verdict {
    /// What fails the level: its goals, then its items, then its soft-locks.
    pub failures: Vec<Finding>,
    /// What would fail it, but is known.
    pub accepted: Vec<Finding>,
}
