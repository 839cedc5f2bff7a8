//! What can be wrong with a level.

use super::quest::{Aim, Blockage, CheckError, Trap};
use crate::maze::Cell;
use crate::platforms::{EndError, Link};

/// A goal that the body does not get to. A place is the middle of the feet.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Miss {
    /// Where the body sets out from.
    pub start: [f64; 2],
    /// The goal's tile.
    pub goal: Cell,
    /// All of the goal lies in solid or hazard tiles.
    pub is_buried: bool,
    /// Where the goal is stood on, if it is on a floor.
    pub floor: Option<[f64; 2]>,
    /// The place in reach that is nearest to it.
    pub closest: [f64; 2],
}

/// By how much a level's jump is more than it must be.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Slack {
    /// The greatest whole percentage by which the jump's height and distance could both shrink and
    /// leave a route. It is below 0 if they must grow, and 100 if the route needs no jump.
    pub percent: i32,
    /// The move that cannot be made with one percent less, as it is made with just enough.
    pub deciding: Option<Link>,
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
    /// Play can come to a state from which it cannot win.
    Trap(Cell, Trap),
    /// A lock, or the lack of a way between levels, keeps play from something.
    Blocked(Cell, Box<Blockage>),
    /// An exit leads nowhere, for the reason in the text.
    BrokenExit(Cell, String),
    /// The slack is this many percent, which is less than the margin.
    Tight(Cell, i32),
    /// The check was given up, so the level does not pass.
    Undecided(CheckError),
}

impl Finding {
    /// Its name in reports, such as `soft-lock`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::BadStart(..) | Self::NoRoute(_) => "no-route",
            Self::UnreachableGoal(_) => "unreachable-goal",
            Self::DeadlyItem(..) => "deadly-item",
            Self::UnreachableItem(..) => "unreachable-item",
            Self::SoftLock(..) | Self::Trap(..) => "soft-lock",
            Self::Blocked(_, blockage) => match blockage.aim {
                Aim::Win => "no-route",
                Aim::Goal => "unreachable-goal",
                Aim::Item(_) => "unreachable-item",
                Aim::Level(_) => "unreachable-level",
            },
            Self::BrokenExit(..) => "broken-exit",
            Self::Tight(..) => "tight",
            Self::Undecided(_) => "undecided",
        }
    }

    /// Whether it says that no play wins.
    pub fn is_no_route(&self) -> bool {
        match self {
            Self::Blocked(_, blockage) => blockage.aim == Aim::Win,
            other => matches!(other, Self::BadStart(..) | Self::NoRoute(_)),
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
        match self {
            Self::UnreachableItem(_, kind) | Self::DeadlyItem(_, kind) => Some(kind),
            Self::Blocked(_, blockage) => {
                if let Aim::Item(kind) = &blockage.aim {
                    Some(kind)
                } else {
                    None
                }
            }
            _ => None,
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
            | Self::SoftLock(cell, _)
            | Self::Trap(cell, _)
            | Self::Blocked(cell, _)
            | Self::BrokenExit(cell, _)
            | Self::Tight(cell, _) => cell,
            Self::Undecided(_) => Cell::default(),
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

impl Verdict {
    /// Takes out the finding that the check was given up, if others fail the level all the same.
    ///
    /// # Errors
    /// If no other does, so that there is no verdict.
    pub fn take_doubt(&mut self) -> Result<Option<CheckError>, CheckError> {
        let last = self.failures.iter().position(|own| matches!(own, Finding::Undecided(_)));
        match last.map(|nth| self.failures.remove(nth)) {
            Some(Finding::Undecided(error)) if self.failures.is_empty() => Err(error),
            Some(Finding::Undecided(error)) => Ok(Some(error)),
            _ => Ok(None),
        }
    }
}
