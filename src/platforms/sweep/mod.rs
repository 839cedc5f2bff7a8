//! Finds everywhere that one fall or jump can go, without simulating it.
//!
//! The rows that the body overlaps change only when its feet or its head cross a row boundary.
//! So the sweep carries the x positions that it can be at, as spans. From one crossing to the
//! next it widens each span by the reach and clips it to the free stretch that it is in. At a
//! crossing it splits off what bumps its head or lands.

mod abilities;
mod air;
mod arcs;
mod covered;
mod devices;
mod heights;
mod legs;
mod moment;
mod path;
mod push;
mod skips;
mod walls;

use std::ops::Range;

use rustc_hash::FxHashSet;

pub(super) use self::abilities::{Abilities, tiers};
use self::air::Source;
use self::covered::Covered;
use self::heights::Heights;
use self::legs::Leg;
pub(super) use self::moment::Moment;
pub(super) use self::path::Flown;
pub(super) use self::skips::Skips;
use self::walls::Walls;
use super::LinkKind;
use super::span::Span;
use super::stage::Stage;
use super::terrain::{Exit, Pass, Targets, Terrain, Touch};

/// The steps of one platform are held at once, at 56 bytes each.
pub(super) const MAX_STEPS_AT_ONCE: usize = 4_000_000;

#[derive(Debug, Clone, Copy)]
pub(super) struct Landing {
    pub stage: usize,
    pub platform: usize,
}

pub(super) struct Sweep<'a> {
    terrain: &'a Terrain,
    /// What the body sets out with.
    abilities: Abilities,
    /// The further kinds of move that are swept unasked.
    tiers: Vec<LinkKind>,
    /// The platform that was left, if it was one.
    origin: Option<usize>,
    pub skips: Skips,
    /// So many legs have been followed up with every move that is allowed so far.
    followed: usize,
    /// Those of the sweeps before this one; `None` if any was full.
    earlier_steps: Option<u64>,
    /// Those that other sweeps have taken for this one.
    borrowed_steps: usize,
    heights: Heights,
    /// These are of every flight from one place.
    pub stages: Vec<Stage>,
    pub landings: Vec<Landing>,
    /// The fronts that fell as far as can be survived, or out of the map.
    pub lowest: Vec<Front>,
    legs: Vec<Leg>,
    sources: Vec<Source>,
    /// Where the body has come to rest after a move, and has yet to fall from.
    rests: Vec<(Abilities, Source)>,
    covered: Covered,
    walls: Walls<'a>,
    doors_entered: FxHashSet<(usize, Abilities)>,
    exits_taken: FxHashSet<(&'a Exit, Abilities)>,
}

/// The stages of one moment, which lie side by side in `stages`, from left to right.
type Front = Range<usize>;

impl<'a> Sweep<'a> {
    /// For a body with all its moves.
    pub fn new(terrain: &'a Terrain) -> Self {
        Self::up_to(terrain, LinkKind::Door)
    }

    /// For a body that makes no move rarer than some kind, until it is [allowed](Self::allow) to.
    pub fn up_to(terrain: &'a Terrain, rarest: LinkKind) -> Self {
        let mut tiers = tiers(terrain).split_off(1);
        tiers.retain(|&kind| kind <= rarest);
        Self {
            terrain,
            abilities: Abilities::of(&terrain.movement),
            tiers,
            origin: None,
            skips: Skips::Nothing,
            followed: 0,
            earlier_steps: Some(0),
            borrowed_steps: 0,
            heights: Heights::new(terrain),
            stages: Vec::new(),
            landings: Vec::new(),
            lowest: Vec::new(),
            legs: Vec::new(),
            sources: Vec::new(),
            rests: Vec::new(),
            covered: Covered::default(),
            walls: Walls::default(),
            doors_entered: FxHashSet::default(),
            exits_taken: FxHashSet::default(),
        }
    }

    /// Sweeps every fall and jump from a platform.
    pub fn leave(&mut self, platform: usize) {
        self.fly_first_legs(platform);
        self.jump_late(&self.terrain.platforms[platform]);
        self.fly_on();
    }

    fn fly_first_legs(&mut self, id: usize) {
        let platform = self.terrain.platforms[id];
        let movement = &self.terrain.movement;
        let y = platform.y as f64;
        self.clear();
        self.origin = Some(id);
        let front = self.take_off(platform.standing, y, Leg::first(0.0, self.abilities));
        self.fall_from_rest(front, movement.drop_through);
        for rise in movement.jumps(self.terrain.grain.rows) {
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

    fn fly_on(&mut self) {
        if !self.rests.is_empty() {
            self.allow(LinkKind::Jump);
        }
        (0..self.tiers.len()).for_each(|tier| self.allow(self.tiers[tier]));
    }

    /// Whether it has been cut short, for want of memory or time. Borrowed steps take no memory.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.stages.len() + self.borrowed_steps / 8 > MAX_STEPS_AT_ONCE
    }

    /// The exits of the doors that it has entered, in no order.
    pub fn exits(&self) -> impl Iterator<Item = &'a Exit> {
        self.exits_taken.iter().map(|&(exit, _)| exit)
    }

    /// The work of this sweep. A move in the air costs about two stages.
    pub fn last_steps(&self) -> u64 {
        (self.stages.len() + 2 * self.sources.len()) as u64
    }

    /// The work of all its sweeps; `None` if it has been full.
    pub fn steps(&self) -> Option<u64> {
        if self.is_full() {
            return None;
        }
        let own = self.last_steps() + self.borrowed_steps as u64;
        Some(self.earlier_steps? + own)
    }

    fn clear(&mut self) {
        self.earlier_steps = self.steps();
        self.borrowed_steps = 0;
        self.origin = None;
        self.followed = 0;
        self.stages.clear();
        self.landings.clear();
        self.lowest.clear();
        self.legs.clear();
        self.sources.clear();
        self.covered.clear();
        self.walls.clear();
        self.doors_entered.clear();
        self.exits_taken.clear();
    }

    /// The stages that some travel led to, each with the rows that the body overlapped on the way.
    pub fn passages(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        (0..self.stages.len()).filter_map(|stage| Some((stage, self.rows_before(stage)?)))
    }

    /// Those that the body overlapped on the way to a stage; `None` if that took no time.
    #[inline]
    pub fn rows_before(&self, stage: usize) -> Option<Range<usize>> {
        let to = &self.stages[stage];
        let from = &self.stages[to.parent];
        // Of rows that are skipped, the last stands for all.
        let (upper, lower) =
            if to.y > from.y { (from.y.max(to.y - 1.0), to.y) } else { (to.y, from.y) };
        (to.time > from.time).then(|| self.terrain.rows_passed(upper, lower))
    }

    pub fn passes(&self) -> impl Iterator<Item = Pass> {
        self.passages().map(|(stage, rows)| Pass {
            rows,
            span: self.stages[stage].span,
            stage: Some(stage),
        })
    }
}

/// The earliest stage that touches a target, in the lowest of a sweep's flights that does.
pub(super) fn first_touch(
    terrain: &Terrain,
    sweep: &Sweep<'_>,
    targets: &Targets,
) -> Option<(usize, Touch)> {
    let touches =
        sweep.passes().filter_map(|pass| pass.stage.zip(targets.touched(terrain, &pass).next()));
    let effort = |stage: usize| (sweep.effort_of(stage), sweep.time_of(stage));
    touches.reduce(|best, next| if effort(next.0) < effort(best.0) { next } else { best })
}
