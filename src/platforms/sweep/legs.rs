//! A flight is one leg, unless the body makes moves in the air. Then each move is a further leg, and
//! so is the fall after it.

use std::ops::Range;

use super::push::Push;
use super::{Abilities, Front, Stage, Sweep};
use crate::platforms::AirMove;
use crate::platforms::span::Span;

#[derive(Debug, Clone)]
pub(super) struct Leg {
    /// Its stages run from this one to the first of the next leg.
    pub first: usize,
    /// The height that it aims for; 0 if it is no jump.
    pub rise: f64,
    pub air_move: Option<AirMove>,
    /// The ways to come to where it begins; none for the first of a flight.
    pub sources: Range<usize>,
    /// The time that the quickest of those takes.
    pub elapsed: f64,
    pub left: Abilities,
    /// The body does not survive a landing below this, given how high it has been on earlier legs.
    pub deepest: f64,
    pub push: Option<Push>,
    /// It begins in the middle of another sweep's flight.
    pub is_resumed: bool,
    /// It is resumed on the way down.
    pub is_falling: bool,
}

impl Leg {
    pub fn first(rise: f64, left: Abilities) -> Self {
        Self {
            first: 0,
            rise,
            air_move: None,
            sources: 0..0,
            elapsed: 0.0,
            left,
            deepest: f64::INFINITY,
            push: None,
            is_resumed: false,
            is_falling: false,
        }
    }
}

impl Sweep<'_> {
    pub(super) fn take_off(&mut self, span: Span, y: f64, leg: Leg) -> Front {
        let first = self.stages.len();
        self.legs.push(Leg { first, ..leg });
        self.stages.push(Stage { span, room: span, y, time: 0.0, parent: first });
        first..first + 1
    }

    pub(super) fn current_leg(&self) -> &Leg {
        &self.legs[self.legs.len() - 1]
    }

    pub(super) fn stages_of(&self, leg: usize) -> Range<usize> {
        self.legs[leg].first..self.legs.get(leg + 1).map_or(self.stages.len(), |next| next.first)
    }

    /// Those in which no wall jump pushes the body.
    pub(super) fn steered_stages_of(&self, leg: usize) -> Range<usize> {
        let Range { start, end } = self.stages_of(leg);
        self.legs[leg].push.map_or(start, |push| push.end)..end
    }

    pub(super) fn leg_of(&self, stage: usize) -> &Leg {
        &self.legs[self.legs.partition_point(|leg| leg.first <= stage) - 1]
    }

    /// The height that a leg aims for, or that it falls from.
    pub(super) fn apex_of(&self, leg: &Leg) -> f64 {
        self.stages[leg.first].y - leg.rise
    }

    /// What it takes to come to a stage: 0 for a fall, else the height of the jump. With a move in
    /// the air it is more than any.
    pub fn effort_of(&self, stage: usize) -> f64 {
        let leg = self.leg_of(stage);
        if leg.sources.is_empty() { leg.rise } else { f64::MAX }
    }

    /// Since take-off. After a move in the air, a given place of the stage may take longer.
    pub fn time_of(&self, stage: usize) -> f64 {
        self.leg_of(stage).elapsed + self.stages[stage].time
    }

    /// The height at which the body is, or would be, at rest on the arc that a stage lies on.
    pub fn top_of(&self, stage: usize) -> f64 {
        let leg = self.leg_of(stage);
        if leg.is_falling || self.is_rising(stage) {
            self.apex_of(leg)
        } else {
            self.highest_before(stage)
        }
    }

    /// The lowest landing that the body survives once it has come to a stage.
    #[inline]
    pub(super) fn deepest_in(&self, leg: &Leg, stage: usize) -> f64 {
        let Some(drop) = self.terrain.movement.max_fall else { return f64::INFINITY };
        leg.deepest.min(self.highest_before(stage) + drop)
    }

    fn highest_before(&self, stage: usize) -> f64 {
        let earlier =
            |&stage: &usize| Some(self.stages[stage].parent).filter(|&parent| parent != stage);
        std::iter::successors(Some(stage), earlier)
            .map(|stage| self.stages[stage].y)
            .fold(f64::MAX, f64::min)
    }
}
