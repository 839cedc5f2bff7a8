//! The moves that the body makes in the air: a late jump, further jumps and a dash.
//!
//! Each is tried at every stage of the legs before it. What follows depends only on the height and
//! on what the body has left, so all the stages that agree in those are merged and swept once.

use std::cmp::Ordering;
use std::ops::Range;

use super::covered::Motion;
use super::{Abilities, Front, Leg, Stage, Sweep};
use crate::platforms::span::{EPSILON, Span, rounded};
use crate::platforms::{AirMove, LinkKind, Platform};

/// Some of the places of a stage, from which a further leg may begin.
#[derive(Debug, Clone, Copy)]
pub(super) struct Source {
    pub stage: usize,
    pub span: Span,
    pub time: f64,
    pub y: f64,
    pub deepest: f64,
}

/// Sources that lie side by side.
struct Start {
    span: Span,
    sources: Range<usize>,
}

impl Sweep<'_> {
    /// Walks off a platform's ends, and jumps while the coyote time lasts.
    pub(super) fn jump_late(&mut self, platform: &Platform) {
        let movement = &self.terrain.movement;
        let y = platform.y as f64;
        if movement.coyote <= 0.0 {
            return;
        }
        let leg = self.legs.len();
        let fatal = self.lowest.len();
        let deepest = y + movement.drop_after(movement.coyote);
        let front =
            self.take_off(platform.standing, y, Leg { deepest, ..Leg::first(0.0, self.abilities) });
        let usual = self.heights;
        self.heights = usual.finer();
        self.fall_from_rest(front, false);
        // It was only the time that ran out.
        self.legs[leg].deepest = f64::INFINITY;
        let last_moment = self.lowest.split_off(fatal).into_iter().flatten();
        let mut sources: Vec<_> =
            last_moment.map(|stage| self.source(stage, self.stages[stage].span)).collect();
        self.add_sources(leg, LinkKind::Jump, &mut sources);
        self.heights = usual;
        for start in self.merge(sources) {
            self.jump(&start, AirMove::CoyoteJump, self.abilities);
        }
    }

    /// Goes on from the legs so far with one more kind of move, and from the new legs with every
    /// kind up to it.
    pub fn allow(&mut self, newest: LinkKind) {
        if newest == LinkKind::Spring {
            self.jump_from_springs();
        }
        let followed = self.followed;
        // The first leg that is yet to be followed up with a kind of move.
        let first = |kind: LinkKind| match kind.cmp(&newest) {
            Ordering::Less => followed,
            Ordering::Equal => 0,
            Ordering::Greater => usize::MAX,
        };
        for left in self.abilities.remainders() {
            self.settle(left, first(LinkKind::WallJump), first(LinkKind::Door));
            if let Some(jumps) = left.jumps.checked_sub(1) {
                for start in self.starts(LinkKind::AirJump, first(LinkKind::AirJump), left) {
                    self.jump(&start, AirMove::Jump, Abilities { jumps, ..left });
                }
            }
            if left.can_dash {
                for start in self.starts(LinkKind::Dash, first(LinkKind::Dash), left) {
                    self.dash(&start, Abilities { can_dash: false, ..left });
                }
            }
        }
        self.followed = self.legs.len();
    }

    /// Sweeps all that uses up nothing of what is `left`: falls, and wall jumps and doors from
    /// some legs on.
    fn settle(&mut self, left: Abilities, mut for_walls: usize, mut for_doors: usize) {
        loop {
            let rests =
                self.rests.extract_if(.., |(own, _)| *own == left).map(|(_, rest)| rest).collect();
            for start in self.merge(rests) {
                let (front, _) = self.begin(&start, None, left);
                self.fall_from_rest(front, false);
            }
            let at_walls = self.legs_with(for_walls, left);
            let at_doors = self.legs_with(for_doors, left);
            let count = self.legs.len();
            self.jump_off_walls(&at_walls, left);
            self.go_through_doors(&at_doors);
            if count == self.legs.len() {
                return;
            }
            for_walls = for_walls.max(count);
            for_doors = for_doors.max(count);
        }
    }

    fn legs_with(&self, first: usize, left: Abilities) -> Vec<usize> {
        let end = if self.is_full() { 0 } else { self.legs.len() };
        (first..end).filter(|&leg| self.legs[leg].left == left).collect()
    }

    fn starts(&mut self, kind: LinkKind, first: usize, left: Abilities) -> Vec<Start> {
        let mut sources = Vec::new();
        self.legs_with(first, left)
            .into_iter()
            .for_each(|leg| self.add_sources(leg, kind, &mut sources));
        self.merge(sources)
    }

    /// Ends the current leg. The fall from there is merged with others.
    pub(super) fn come_to_rest(&mut self, front: Front) {
        for stage in front {
            let rest = self.source_in(self.current_leg(), stage, self.stages[stage].span);
            self.rests.push((self.current_leg().left, rest));
        }
    }

    fn jump(&mut self, start: &Start, kind: fn(f64) -> AirMove, left: Abilities) {
        let movement = &self.terrain.movement;
        for rise in movement.further_jumps(self.terrain.grain.air_rows) {
            let (front, y) = self.begin(start, Some(kind(rise)), left);
            self.ascend(front, y, y - rise, movement.reach(rise));
        }
    }

    fn dash(&mut self, start: &Start, left: Abilities) {
        let (front, y) = self.begin(start, Some(AirMove::Dash), left);
        let front = self.uncovered(front, Motion::Dash);
        let front = self.pass(front, self.terrain.rows_passed(y, y), y, self.terrain.movement.dash);
        self.come_to_rest(front);
    }

    /// The front of a new leg, and its height.
    fn begin(&mut self, start: &Start, air_move: Option<AirMove>, left: Abilities) -> (Front, f64) {
        let sources = start.sources.clone();
        let Source { y, deepest, .. } = self.sources[start.sources.start];
        let elapsed =
            self.sources[sources.clone()].iter().map(|own| own.time).fold(f64::MAX, f64::min);
        let rise = air_move.and_then(AirMove::rise).unwrap_or(0.0);
        let leg = Leg { air_move, sources, elapsed, deepest, ..Leg::first(rise, left) };
        (self.take_off(start.span, y, leg), y)
    }

    /// Keeps a source that a leg has to itself.
    pub(super) fn add_source(&mut self, source: Source) -> Range<usize> {
        self.sources.push(source);
        self.sources.len() - 1..self.sources.len()
    }

    pub(super) fn source(&self, stage: usize, span: Span) -> Source {
        self.source_in(self.leg_of(stage), stage, span)
    }

    #[inline]
    pub(super) fn source_in(&self, leg: &Leg, stage: usize, span: Span) -> Source {
        let Stage { y, time, .. } = self.stages[stage];
        Source { stage, span, time: leg.elapsed + time, y, deepest: self.deepest_in(leg, stage) }
    }

    /// Adds everywhere on a leg that the body is in the air, free to steer and not yet out of the
    /// map. A fall is so from its first moment.
    fn add_sources(&self, number: usize, kind: LinkKind, sources: &mut Vec<Source>) {
        let leg = &self.legs[number];
        let pit = self.terrain.size.height as f64 + self.terrain.movement.body_height - EPSILON;
        let apex = self.apex_of(leg) + EPSILON;
        let is_fall = leg.sources.is_empty() && leg.rise <= 0.0;
        for stage in self.steered_stages_of(number) {
            let Stage { span, room, y, time, parent } = self.stages[stage];
            if is_fall && time > 0.0 && self.stages[parent].time <= 0.0 {
                sources.push(self.source_in(leg, parent, self.stages[parent].span.clipped(room)));
            }
            if leg.air_move == Some(AirMove::Door)
                || (time > self.stages[parent].time || leg.is_resumed && stage == leg.first)
                    && y < pit
                    && (y <= apex || self.heights.suits(kind, y))
            {
                sources.push(self.source_in(leg, stage, span));
            }
        }
    }

    /// From the lowest up.
    fn merge(&mut self, mut sources: Vec<Source>) -> Vec<Start> {
        let level = |own: &Source| [own.y, own.deepest].map(|height| -rounded(height));
        sources.sort_by_cached_key(|own| (level(own), rounded(own.span.lo)));
        let mut starts = Vec::<Start>::new();
        for source in sources {
            let next = self.sources.len();
            match starts.last_mut() {
                Some(last)
                    if level(&self.sources[next - 1]) == level(&source)
                        && source.span.lo <= last.span.hi + EPSILON =>
                {
                    last.span.hi = last.span.hi.max(source.span.hi);
                    last.sources.end = next + 1;
                }
                _ => starts.push(Start { span: source.span, sources: next..next + 1 }),
            }
            self.sources.push(source);
        }
        starts
    }
}
