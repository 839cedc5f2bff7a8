//! The moves that the body makes in the air: a late jump, further jumps and a dash.
//!
//! Each is tried at every stage of the legs before it. What follows depends only on the height and
//! on what the body has left, so all the stages that agree in those are merged and swept once.

use std::ops::Range;

use super::{Abilities, Front, Leg, Stage, Sweep};
use crate::platforms::span::{EPSILON, Span};
use crate::platforms::{AirMove, Platform};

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
        let (movement, y) = (&self.terrain.movement, platform.y as f64);
        if movement.coyote <= 0.0 {
            return;
        }
        let (leg, fatal) = (self.legs.len(), self.lowest.len());
        let deepest = y + movement.drop_after(movement.coyote);
        let front =
            self.take_off(platform.standing, y, Leg { deepest, ..Leg::first(0.0, self.abilities) });
        self.fall_from_rest(front, false);
        // It was only the time that ran out.
        self.legs[leg].deepest = f64::INFINITY;
        self.lowest.truncate(fatal);
        for start in self.merge(self.sources_in(leg).collect()) {
            self.jump(&start, AirMove::CoyoteJump, self.abilities);
        }
    }

    /// Goes on from the legs so far with every move that they have left.
    pub(super) fn fly_on(&mut self) {
        if self.rests.is_empty() && !self.abilities.act_in_flight() {
            return;
        }
        for left in self.abilities.remainders() {
            let legs = self.settle(left);
            if left.jumps == 0 && !left.can_dash {
                return;
            }
            let sources = legs.into_iter().flat_map(|leg| self.sources_in(leg));
            for start in self.merge(sources.collect()) {
                if let Some(jumps) = left.jumps.checked_sub(1) {
                    self.jump(&start, AirMove::Jump, Abilities { jumps, ..left });
                }
                if left.can_dash {
                    self.dash(&start, Abilities { can_dash: false, ..left });
                }
            }
        }
    }

    /// Sweeps all that uses up nothing of what is `left`, and returns the legs that have just that.
    fn settle(&mut self, left: Abilities) -> Vec<usize> {
        let (mut legs, mut seen) = (Vec::new(), 0);
        loop {
            let rests =
                self.rests.extract_if(.., |(own, _)| *own == left).map(|(_, rest)| rest).collect();
            for start in self.merge(rests).into_iter().rev() {
                let (front, _) = self.begin(&start, None, left);
                self.fall_from_rest(front, false);
            }
            let known = legs.len();
            legs.extend((seen..self.legs.len()).filter(|&leg| self.legs[leg].left == left));
            seen = self.legs.len();
            self.jump_off_walls(&legs[known..], left);
            self.go_through_doors(&legs[known..]);
            if seen == self.legs.len() {
                return legs;
            }
        }
    }

    /// Ends the current leg. The fall from there is merged with others.
    pub(super) fn come_to_rest(&mut self, front: Front) {
        for stage in front {
            let rest = self.source(stage, self.stages[stage].span);
            self.rests.push((self.current_leg().left, rest));
        }
    }

    fn jump(&mut self, start: &Start, kind: fn(f64) -> AirMove, left: Abilities) {
        let movement = &self.terrain.movement;
        for rise in movement.further_jumps() {
            let (front, y) = self.begin(start, Some(kind(rise)), left);
            self.ascend(front, y, y - rise, movement.reach(rise));
        }
    }

    fn dash(&mut self, start: &Start, left: Abilities) {
        let (front, y) = self.begin(start, Some(AirMove::Dash), left);
        let front = self.pass(front, self.terrain.rows_passed(y, y), y, self.terrain.movement.dash);
        self.come_to_rest(front);
    }

    /// The front of a new leg, and its height.
    fn begin(&mut self, start: &Start, air_move: Option<AirMove>, left: Abilities) -> (Front, f64) {
        let (sources, Source { y, deepest, .. }) =
            (start.sources.clone(), self.sources[start.sources.start]);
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
        let (y, time, deepest) =
            (self.stages[stage].y, self.time_of(stage), self.deepest_after(stage));
        Source { stage, span, time, y, deepest }
    }

    /// Everywhere on a leg that the body is in the air, free to steer and not yet out of the map. A
    /// fall is so from its first moment.
    fn sources_in(&self, number: usize) -> impl Iterator<Item = Source> {
        let leg = &self.legs[number];
        let pit = self.terrain.size.height as f64 + self.terrain.movement.body_height - EPSILON;
        let is_fall = leg.sources.is_empty() && leg.rise <= 0.0;
        let Range { start, end } = self.stages_of(number);
        let sources = (leg.push.map_or(start, |push| push.end)..end).flat_map(move |stage| {
            let Stage { span, room, y, time, parent } = self.stages[stage];
            let before = &self.stages[parent];
            let edge = (is_fall && before.time <= 0.0)
                .then(|| self.source(parent, before.span.clipped(room)));
            let own = (y < pit).then(|| self.source(stage, span));
            [edge, own].map(|source| source.filter(|_| time > before.time))
        });
        sources.flatten()
    }

    fn merge(&mut self, mut sources: Vec<Source>) -> Vec<Start> {
        let level =
            |own: &Source| [own.y, own.deepest].map(|height| (height / EPSILON).round() as i64);
        sources.sort_by(|a, b| level(a).cmp(&level(b)).then(a.span.lo.total_cmp(&b.span.lo)));
        let mut starts = Vec::<Start>::new();
        for source in sources {
            let next = self.sources.len();
            match starts.last_mut() {
                Some(last)
                    if level(&self.sources[next - 1]) == level(&source)
                        && source.span.lo <= last.span.hi + EPSILON =>
                {
                    (last.span.hi, last.sources.end) = (last.span.hi.max(source.span.hi), next + 1);
                }
                _ => starts.push(Start { span: source.span, sources: next..next + 1 }),
            }
            self.sources.push(source);
        }
        starts
    }
}
