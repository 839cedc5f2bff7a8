//! Finds everywhere that one fall or jump can go, without simulating it.
//!
//! The rows that the body overlaps change only when its feet or its head cross a row boundary.
//! So the sweep carries the x positions that it can be at, as spans. From one crossing to the
//! next it widens each span by the reach and clips it to the free stretch that it is in. At a
//! crossing it splits off what bumps its head or lands.

mod abilities;
mod air;
mod devices;
mod legs;
mod path;

use std::collections::HashSet;
use std::ops::Range;

pub(super) use self::abilities::Abilities;
use self::air::Source;
use self::legs::Leg;
pub(super) use self::path::Flown;
use super::Platform;
use super::span::{EPSILON, Span, ceil, floor};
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
            doors_entered: HashSet::new(),
            exits_taken: HashSet::new(),
        }
    }

    /// Sweeps every fall and jump from a platform.
    pub fn leave(&mut self, platform: &Platform) {
        let (movement, y) = (&self.terrain.movement, platform.y as f64);
        self.clear();
        let front = self.take_off(platform.standing, y, Leg::first(0.0, self.abilities));
        self.fall_from_rest(front, movement.drop_through);
        for rise in movement.jumps() {
            let front = self.take_off(platform.standing, y, Leg::first(rise, self.abilities));
            self.ascend(front, y, y - rise, movement.reach(rise));
        }
        self.spring_from(platform);
        self.jump_late(platform);
        self.fly_on();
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
        let (Stage { y, parent, .. }, top) = (other.stages[stage], other.top_of(stage));
        self.clear();
        let leg = Leg {
            deepest: other.deepest_after(stage),
            ..Leg::first(0.0, other.leg_of(stage).left)
        };
        let (front, movement) = (self.take_off(span, y, leg), &self.terrain.movement);
        if y < other.stages[parent].y {
            self.ascend(front, y, top, movement.reach(y - top));
        } else {
            self.descend(front, y, top, -movement.fall_reach(y - top), false);
        }
        self.fly_on();
    }

    fn clear(&mut self) {
        self.stages.clear();
        self.landings.clear();
        self.lowest.clear();
        self.legs.clear();
        self.sources.clear();
        self.doors_entered.clear();
        self.exits_taken.clear();
    }

    /// Rises from `y` towards `apex`, which it would come to at the time `whole_rise`, and falls.
    fn ascend(&mut self, mut front: Front, mut y: f64, apex: f64, whole_rise: f64) {
        let (movement, stops) = (&self.terrain.movement, self.stops_per_row);
        let body = movement.body_height;
        while y > apex + EPSILON && !front.is_empty() {
            let head = ceil(y - body);
            if head == floor(y - body) && head > 0 {
                let bumped = self.bump(front.clone(), head as usize - 1);
                self.fall_from_rest(bumped, false);
            }
            let crossing = ((ceil(y * stops) - 1) as f64 / stops).max((head - 1) as f64 + body);
            let next = if y <= self.highest_stop { apex } else { crossing.max(apex) };
            front = self.pass(
                front,
                self.terrain.rows_passed(next, y),
                next,
                whole_rise - movement.reach(next - apex),
            );
            y = next;
        }
        self.fall_from_rest(front, false);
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

    fn fall_from_rest(&mut self, front: Front, drops_through: bool) {
        if self.current_leg().air_move.is_some() {
            self.come_to_rest(front);
        } else if let Some(&Stage { y, time, .. }) =
            self.stages.get(front.clone()).and_then(<[_]>::first)
        {
            self.descend(front, y, y, time, drops_through);
        }
    }

    /// Falls on from `y`, having been at rest at `top` at the time `start`, until everything has
    /// landed, been hurt or left the map.
    fn descend(
        &mut self,
        mut front: Front,
        mut y: f64,
        top: f64,
        start: f64,
        mut drops_through: bool,
    ) {
        let Terrain { movement, size, .. } = self.terrain;
        let stops = self.stops_per_row;
        let body = movement.body_height;
        let deepest =
            (size.height as f64 + body).min(top + movement.max_fall.unwrap_or(f64::INFINITY));
        let deepest = deepest.min(self.current_leg().deepest);
        while !front.is_empty() {
            let row = floor(y);
            if row == ceil(y) && (0..size.height as i64).contains(&row) {
                self.land(front.clone(), row as usize);
                if self.terrain.row_has_one_way[row as usize] && !drops_through {
                    front = self.miss_one_way_tiles(front, row as usize);
                }
            }
            if y > deepest - EPSILON {
                return self.lowest.push(front);
            }
            drops_through = false;
            let crossing =
                ((floor(y * stops) + 1) as f64 / stops).min((floor(y - body) + 1) as f64 + body);
            let next = crossing.max(self.highest_stop).min(deepest);
            front = self.pass(
                front,
                self.terrain.rows_passed(y, next),
                next,
                start + movement.fall_reach(next - top),
            );
            y = next;
        }
    }

    /// Moves a front through a band of rows, to the height `y` at `time`.
    #[inline]
    fn pass(&mut self, front: Front, rows: Range<usize>, y: f64, time: f64) -> Front {
        let (terrain, first) = (self.terrain, self.stages.len());
        for parent in front {
            let Stage { span, time: before, .. } = self.stages[parent];
            let reach = time - before;
            for room in terrain.rooms(&terrain.blocked, rows.clone(), span.widened(reach)) {
                if let Some(inside) = span.meet(room) {
                    self.push(
                        first,
                        Stage { span: inside.widened(reach).clipped(room), room, y, time, parent },
                    );
                }
            }
        }
        first..self.stages.len()
    }

    fn miss_one_way_tiles(&mut self, front: Front, row: usize) -> Front {
        let terrain = self.terrain;
        self.narrow(front, |span| terrain.rooms(&terrain.one_way, row..row + 1, span))
    }

    /// The part of a front whose head meets a solid tile in `row`. Brushing a corner is no bump.
    fn bump(&mut self, front: Front, row: usize) -> Front {
        let terrain = self.terrain;
        self.narrow(front, |span| {
            let ceilings =
                terrain.solid.runs(row..row + 1, terrain.columns_under(span.widened(1.0)), true);
            ceilings
                .map(|columns| terrain.touching(&columns))
                .filter(move |&under| span.enters(under))
        })
    }

    /// The parts of a front that lie in some rooms, at the same moment.
    fn narrow<I: Iterator<Item = Span>>(
        &mut self,
        front: Front,
        rooms: impl Fn(Span) -> I,
    ) -> Front {
        let first = self.stages.len();
        for parent in front {
            let stage = self.stages[parent];
            for room in rooms(stage.span) {
                if let Some(span) = stage.span.meet(room) {
                    self.push(first, Stage { span, room, parent, ..stage });
                }
            }
        }
        first..self.stages.len()
    }

    fn land(&mut self, front: Front, row: usize) {
        for stage in front {
            let platforms = self.terrain.platforms_at(row, self.stages[stage].span);
            self.landings.extend(platforms.map(|platform| Landing { stage, platform }));
        }
    }

    /// Adds a stage to the front that begins at `first`, dropping spans that others cover. Spans
    /// that merely overlap stay apart, so that each has one way back.
    #[inline]
    fn push(&mut self, first: usize, stage: Stage) {
        let covers = |outer: Span, inner: Span| {
            outer.lo <= inner.lo + EPSILON && outer.hi >= inner.hi - EPSILON
        };
        loop {
            match self.stages[first..] {
                [.., last] if covers(last.span, stage.span) => return,
                [.., last] if covers(stage.span, last.span) => {}
                [.., before, last]
                    if before.span.hi >= stage.span.lo
                        && covers(Span::new(before.span.lo, stage.span.hi), last.span) => {}
                _ => return self.stages.push(stage),
            }
            self.stages.pop();
        }
    }
}
