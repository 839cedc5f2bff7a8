//! Finds everywhere that one fall or jump can go, without simulating it.
//!
//! The rows that the body overlaps change only when its feet or its head cross a row boundary.
//! So the sweep carries the x positions that it can be at, as spans. From one crossing to the
//! next it widens each span by the reach and clips it to the free stretch that it is in. At a
//! crossing it splits off what bumps its head or lands.

mod abilities;
mod air;
mod arcs;
mod devices;
mod falls;
mod legs;
mod path;
mod push;
mod walls;

use std::collections::HashSet;
use std::ops::Range;

pub(super) use self::abilities::Abilities;
use self::air::Source;
use self::falls::Falls;
use self::legs::Leg;
pub(super) use self::path::Flown;
use self::push::{Push, Top};
use self::walls::Walls;
use super::Platform;
use super::span::Span;
use super::terrain::Terrain;
use crate::maze::Cell;

/// Where the body can be at one moment of a flight.
#[derive(Debug, Clone, Copy)]
pub(super) struct Stage {
    pub span: Span,
    /// The stretch that it stayed in since the stage before.
    pub room: Span,
    pub y: f64,
    /// Since its leg began. In a dash it is the time that walking as far would take.
    pub time: f64,
    /// The stage before; the first stage of a leg names itself.
    pub parent: usize,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Landing {
    pub stage: usize,
    pub platform: usize,
}

pub(super) struct Sweep<'a> {
    terrain: &'a Terrain,
    /// What the body sets out with.
    abilities: Abilities,
    /// How often a flight is looked at in each row: twice where it may catch a ladder or make a move.
    stops_per_row: f64,
    /// Above the map there is nothing to cross, but a move may be made there.
    highest_stop: f64,
    /// These are of every flight from one place.
    pub stages: Vec<Stage>,
    pub landings: Vec<Landing>,
    /// The fronts that fell as far as can be survived, or out of the map.
    pub lowest: Vec<Front>,
    legs: Vec<Leg>,
    sources: Vec<Source>,
    /// Where the body has come to rest after a move, and has yet to fall from.
    rests: Vec<(Abilities, Source)>,
    falls: Falls,
    walls: Walls<'a>,
    doors_entered: HashSet<(usize, Abilities)>,
    exits_taken: HashSet<(Cell, Abilities)>,
}

/// A stretch of a flight, or a place where the body stays.
#[derive(Debug, Clone)]
pub(super) struct Pass {
    /// The rows that the body overlaps.
    pub rows: Range<usize>,
    /// Where it can be meanwhile.
    pub span: Span,
    /// The stage that the stretch ends at.
    pub stage: Option<usize>,
}

/// The stages of one moment, which lie side by side in `stages`, from left to right.
type Front = Range<usize>;

impl<'a> Sweep<'a> {
    /// For a body with all its moves.
    pub fn new(terrain: &'a Terrain) -> Self {
        Self::with(terrain, Abilities::of(terrain))
    }

    pub fn with(terrain: &'a Terrain, abilities: Abilities) -> Self {
        let has_air_moves = abilities.act_in_flight() || terrain.movement.coyote > 0.0;
        Self {
            terrain,
            abilities,
            stops_per_row: if terrain.has_ladders || has_air_moves { 2.0 } else { 1.0 },
            highest_stop: if has_air_moves { f64::MIN } else { 0.0 },
            stages: Vec::new(),
            landings: Vec::new(),
            lowest: Vec::new(),
            legs: Vec::new(),
            sources: Vec::new(),
            rests: Vec::new(),
            falls: Falls::default(),
            walls: Walls::default(),
            doors_entered: HashSet::new(),
            exits_taken: HashSet::new(),
        }
    }

    /// Sweeps every fall and jump from a platform.
    pub fn leave(&mut self, platform: &Platform) {
        self.fly_first_legs(platform);
        self.spring_from(platform);
        self.jump_late(platform);
        self.fly_on();
    }

    fn fly_first_legs(&mut self, platform: &Platform) {
        let (movement, y) = (&self.terrain.movement, platform.y as f64);
        self.clear();
        let front = self.take_off(platform.standing, y, Leg::first(0.0, self.abilities));
        self.fall_from_rest(front, movement.drop_through);
        for rise in movement.jumps() {
            let front = self.take_off(platform.standing, y, Leg::first(rise, self.abilities));
            self.ascend(front, y, y - rise, movement.reach(rise));
        }
    }

    /// Sweeps the fall from rest, from anywhere in `span` that has nothing under it.
    pub fn let_go(&mut self, span: Span, y: f64) {
        self.clear();
        let front = self.take_off(span, y, Leg::first(0.0, self.abilities));
        self.fall_from_rest(front, false);
        self.fly_on();
    }

    /// Flies on from a stage of another sweep, but only from the places in `span`.
    pub fn resume(&mut self, other: &Self, stage: usize, span: Span) {
        let (Stage { y, time, parent, .. }, top) = (other.stages[stage], other.top_of(stage));
        let movement = &self.terrain.movement;
        self.clear();
        let leg = Leg {
            deepest: other.deepest_after(stage),
            push: other.push_at(stage).map(|push| Push { until: push.until - time, ..push }),
            ..Leg::first(0.0, other.leg_of(stage).left)
        };
        self.take_off(span, y, leg);
        let is_rising = y < other.stages[parent].y;
        let time = if is_rising { movement.reach(y - top) } else { -movement.fall_reach(y - top) };
        self.fly_from_start(Top { y: top, time });
        self.fly_on();
    }

    fn clear(&mut self) {
        self.stages.clear();
        self.landings.clear();
        self.lowest.clear();
        self.legs.clear();
        self.sources.clear();
        self.falls.clear();
        self.walls.clear();
        self.doors_entered.clear();
        self.exits_taken.clear();
    }

    /// The stages that some travel led to, each with the rows that the body overlapped on the way.
    pub fn passages(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        self.stages.iter().enumerate().filter_map(|(index, to)| {
            let from = &self.stages[to.parent];
            (to.time > from.time)
                .then(|| (index, self.terrain.rows_passed(to.y.min(from.y), to.y.max(from.y))))
        })
    }

    pub fn passes(&self) -> impl Iterator<Item = Pass> {
        self.passages().map(|(stage, rows)| Pass {
            rows,
            span: self.stages[stage].span,
            stage: Some(stage),
        })
    }
}
