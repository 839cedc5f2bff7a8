//! The first part of a wall jump, in which the body cannot steer.
//!
//! Its front is a single place. The room of each stage is just the way that it went, so the tracer
//! finds no other.

use super::{Stage, Sweep};
use crate::platforms::span::{EPSILON, Span};

/// It is looked at at least this often, so that it passes nothing unseen.
const STRIDE: f64 = 0.5;

#[derive(Debug, Clone, Copy)]
pub(super) struct Push {
    /// -1 for the left, 1 for the right.
    pub way: f64,
    /// The time in its leg at which it ends, unless it meets a wall.
    pub until: f64,
    /// The first stage that can steer.
    pub end: usize,
}

/// The body is, or would be, at rest at the height `y` at this time.
#[derive(Debug, Clone, Copy)]
pub(super) struct Top {
    pub y: f64,
    pub time: f64,
}

impl Top {
    fn is_ahead_of(self, stage: Stage) -> bool {
        stage.time < self.time && stage.y > self.y + EPSILON
    }
}

impl Sweep<'_> {
    /// Flies the current leg from its first stage, pushed for as long as that lasts.
    pub(super) fn fly_from_start(&mut self, mut top: Top) {
        let leg = self.legs.len() - 1;
        let mut stage = self.legs[leg].first;
        if let Some(push) = self.legs[leg].push {
            let last = self.carry(stage, push, &mut top);
            self.legs[leg].push = Some(Push { end: self.stages.len(), ..push });
            let Some(parent) = last else { return };
            stage = self.stages.len();
            self.stages.push(Stage {
                room: self.stages[parent].span,
                parent,
                ..self.stages[parent]
            });
        }
        let front = stage..stage + 1;
        let y = self.stages[stage].y;
        if top.is_ahead_of(self.stages[stage]) {
            self.ascend(front, y, top.y, top.time);
        } else {
            self.descend(front, y, top.y, top.time, false);
        }
    }

    pub(super) fn push_at(&self, stage: usize) -> Option<Push> {
        self.leg_of(stage).push.filter(|push| stage < push.end)
    }

    /// Returns the stage at which the push ends, unless the body has landed or died by then.
    fn carry(&mut self, mut stage: usize, push: Push, top: &mut Top) -> Option<usize> {
        let terrain = self.terrain;
        let movement = &self.terrain.movement;
        while self.stages[stage].time < push.until - EPSILON {
            let Stage { span, y, time, .. } = self.stages[stage];
            if top.is_ahead_of(self.stages[stage]) && self.bump(stage..stage + 1, y).is_some() {
                *top = Top { y, time };
            }
            let (next, crossing) = if top.is_ahead_of(self.stages[stage]) {
                let next = self.heights.above(y, top.y);
                (next, top.time - movement.reach(next - top.y))
            } else {
                let deepest = self.deepest_from(top.y);
                stage = self.land(stage..stage + 1, y, false).next()?;
                if y > deepest - EPSILON {
                    self.lowest.push(stage..stage + 1);
                    return None;
                }
                let next = self.heights.below(y, deepest);
                (next, top.time + movement.fall_reach(next - top.y))
            };
            let rows = terrain.rows_passed(y.min(next), y.max(next));
            let mut rooms = terrain.rooms(&terrain.blocked, rows.clone(), span.widened(STRIDE));
            let room = rooms.find(|room| room.meet(span).is_some())?;
            let free =
                (if push.way < 0.0 { span.lo - room.lo } else { room.hi - span.lo }).max(0.0);
            let wanted = crossing.min(push.until).min(time + STRIDE) - time;
            let is_stopped = free < wanted - EPSILON;
            let lasts = if is_stopped { free } else { wanted };
            let x = span.lo + push.way * lasts;
            let time = time + lasts;
            if lasts > EPSILON || !is_stopped {
                let y = if time < crossing - 1e-12 {
                    top.y + movement.below_top(time - top.time)
                } else {
                    next
                };
                self.stages.push(Stage {
                    span: Span::point(x),
                    room: span.including(x),
                    y,
                    time,
                    parent: stage,
                });
                stage = self.stages.len() - 1;
            }
            if is_stopped {
                let column = terrain.column_beside(x, push.way)?;
                let is_wall = column >= terrain.size.width || terrain.is_solid_in(column, rows);
                return is_wall.then_some(stage);
            }
        }
        Some(stage)
    }
}
