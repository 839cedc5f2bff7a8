//! What a search needs to know of one level, under one set of terrain and moves.

use crate::maze::Cell;
use crate::platforms::sweep::Moment;
use crate::platforms::{Footing, MovementError};

/// How the body meets a target.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Contact {
    /// It may pass through.
    Overlap,
    /// Touching it changes everything, so nothing beyond it is reached without that.
    Barrier,
    /// It is terrain, and the body may press against it.
    Lock,
}

pub(crate) struct Target<'a> {
    pub id: usize,
    pub tiles: &'a [Cell],
    pub contact: Contact,
}

/// Somewhere that the body can be, with all that one move from there does.
#[derive(Debug, Default)]
pub(crate) struct Stop {
    pub next: Vec<usize>,
    /// Each target once.
    pub touches: Vec<Touched>,
    pub can_die: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Touched {
    pub target: usize,
    /// The body must leave the stop to touch it.
    pub is_in_flight: bool,
}

impl Stop {
    /// Removes what it has twice.
    pub fn tidied(mut self) -> Self {
        self.next.sort_unstable();
        self.next.dedup();
        self.touches.sort_unstable();
        self.touches.dedup_by_key(|own| own.target);
        self.next.shrink_to_fit();
        self.touches.shrink_to_fit();
        self
    }
}

/// Where the body is, in terms that hold whatever the terrain becomes.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Place {
    /// The body is at this tile if there is no `point`, or it does not fit there.
    pub tile: Cell,
    /// The middle of the feet.
    pub point: Option<[f64; 2]>,
    pub(super) moment: Option<Moment>,
}

impl Place {
    pub fn at(tile: Cell) -> Self {
        Self { tile, point: None, moment: None }
    }

    pub fn standing(tile: Cell, point: [f64; 2]) -> Self {
        Self { tile, point: Some(point), moment: None }
    }
}

pub(crate) trait Ground: Send {
    fn stops(&self) -> &[Stop];

    /// All so far, in steps of a sweep or what takes as long.
    fn work(&self) -> u64;

    /// The stop at which the body may be at any of some places. That may add stops.
    fn enter(&mut self, places: &[Place]) -> Result<usize, MovementError>;

    /// Where the body can be when it has just touched a target from a stop.
    fn places_after(&mut self, stop: usize, target: usize) -> Vec<Place>;

    /// `None` if the body cannot stay there.
    fn place_on(&self, stop: usize) -> Option<Place>;

    /// None for a stop in the air or on a ladder.
    fn footings(&self, stop: usize) -> Vec<Footing>;

    /// The stop whose footing a tile is.
    fn stop_at(&self, tile: Cell) -> Option<usize>;
}
