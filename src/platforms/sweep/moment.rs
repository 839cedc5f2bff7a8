//! A flight that is broken off, to be taken up again by another sweep, perhaps of other terrain.

use super::push::{Push, Top};
use super::{Abilities, Leg, Stage, Sweep};
use crate::platforms::span::{EPSILON, Span, rounded};

#[derive(Debug, Clone, Copy)]
pub(in crate::platforms) struct Moment {
    pub span: Span,
    pub y: f64,
    /// The height at which the stretch began that has just ended.
    pub since: f64,
    /// The height at which the body is, or would be, at rest.
    top: f64,
    is_rising: bool,
    deepest: f64,
    push: Option<Push>,
    left: Abilities,
}

impl Moment {
    pub fn at_rest(span: Span, y: f64, left: Abilities) -> Self {
        Self {
            span,
            y,
            since: y,
            top: y,
            is_rising: false,
            deepest: f64::INFINITY,
            push: None,
            left,
        }
    }

    pub fn is_at_rest(&self) -> bool {
        (self.y - self.top).abs() + (self.y - self.since).abs() <= EPSILON && self.push.is_none()
    }

    /// Moments share it if they differ in nothing but their spans.
    pub fn motion(&self) -> [i64; 7] {
        let push = self.push.map_or(0.0, |push| push.way * push.until + push.way);
        let left =
            4 * self.left.jumps + 2 * u32::from(self.left.can_dash) + u32::from(self.is_rising);
        let at = if self.push.is_some() { self.span.lo } else { 0.0 };
        [left.into(), self.y, self.since, self.top, self.deepest, push, at].map(rounded)
    }
}

impl Sweep<'_> {
    pub fn is_rising(&self, stage: usize) -> bool {
        let Stage { y, parent, .. } = self.stages[stage];
        let leg = self.leg_of(stage);
        y < self.stages[parent].y || stage == leg.first && leg.rise > 0.0 && !leg.is_falling
    }

    pub fn left_at(&self, stage: usize) -> Abilities {
        self.leg_of(stage).left
    }

    pub fn is_pushed(&self, stage: usize) -> bool {
        self.push_at(stage).is_some()
    }

    /// Whether the body still lives below a stage of a fall.
    pub fn survives_below(&self, stage: usize) -> bool {
        let drop = self.terrain.movement.max_fall.unwrap_or(f64::INFINITY);
        let deepest = self.leg_of(stage).deepest.min(self.top_of(stage) + drop);
        self.stages[stage].y < deepest - EPSILON
    }

    /// The places in `span` of a stage.
    pub fn moment(&self, stage: usize, span: Span) -> Moment {
        let Stage { y, time, parent, .. } = self.stages[stage];
        let push = self.push_at(stage).map(|push| Push { until: push.until - time, ..push });
        Moment {
            span: if push.is_some() { self.stages[stage].span } else { span },
            y,
            since: self.stages[parent].y,
            top: self.top_of(stage),
            is_rising: self.is_rising(stage),
            deepest: self.deepest_in(self.leg_of(stage), stage),
            push,
            left: self.left_at(stage),
        }
    }

    /// Sweeps every flight that goes on from a moment.
    pub fn resume(&mut self, moment: &Moment) {
        let Moment { span, y, top, is_rising, deepest, push, left, .. } = *moment;
        let movement = &self.terrain.movement;
        let usual = self.heights;
        self.clear();
        if !moment.is_at_rest() {
            self.heights = usual.thorough();
        }
        let left = Abilities {
            jumps: left.jumps.min(self.abilities.jumps),
            can_dash: left.can_dash && self.abilities.can_dash,
        };
        let leg = Leg {
            deepest,
            push,
            is_resumed: true,
            is_falling: !is_rising,
            ..Leg::first(y - top, left)
        };
        self.take_off(span, y, leg);
        let time = if is_rising { movement.reach(y - top) } else { -movement.fall_reach(y - top) };
        self.fly_from_start(Top { y: top, time });
        self.fly_on();
        self.heights = usual;
    }
}
