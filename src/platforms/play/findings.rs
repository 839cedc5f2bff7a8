//! What can be wrong with a level.

use crate::maze::Cell;
use crate::platforms::{EndError, Foothold};

/// A goal that the body does not get to.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Miss {
    /// The goal's tile.
    pub goal: Cell,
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
    /// No goal has a floor.
    BadGoal(Cell, EndError),
    /// No goal can be reached.
    NoRoute(Miss),
    /// An item of this kind cannot be touched.
    UnreachableItem(Cell, String),
    /// A platform can be reached, and no goal can from there. With its first tile and its id.
    SoftLock(Cell, usize),
}

impl Finding {
    /// Its name in reports, such as `soft-lock`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::BadStart(..) | Self::BadGoal(..) | Self::NoRoute(_) => "no-route",
            Self::UnreachableItem(..) => "unreachable-item",
            Self::SoftLock(..) => "soft-lock",
        }
    }

    /// The tile that it is about.
    pub fn place(&self) -> Cell {
        match *self {
            Self::NoRoute(Miss { goal: cell, .. })
            | Self::BadStart(cell, _)
            | Self::BadGoal(cell, _)
            | Self::UnreachableItem(cell, _)
            | Self::SoftLock(cell, _) => cell,
        }
    }
}
