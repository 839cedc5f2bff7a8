//! Cuts short the further legs that can do nothing new.
//!
//! A move in the air is tried at every height, so most of what follows has been swept before. A hop
//! is the end of a higher jump from lower down. A body that falls slowly can steer wherever a faster
//! one at its place can. So legs are swept from the lowest up, and each gives up the places that
//! earlier ones have covered.
//!
//! A room with every move is swept 3 times as fast for it.

use rustc_hash::FxHashMap;

use super::{Abilities, Front, Sweep};
use crate::platforms::span::{EPSILON, Span, rounded};

#[derive(Debug, Clone, Copy)]
pub(super) enum Motion {
    Rise { apex: f64 },
    Fall { top: f64 },
    Dash,
}

/// A part of a front.
#[derive(Debug, Clone, Copy)]
struct Visit {
    span: Span,
    /// Of a fall, the height at which it was at rest.
    top: f64,
    deepest: f64,
    left: Abilities,
}

impl Visit {
    fn can_do_all_of(&self, other: &Self) -> bool {
        self.top >= other.top - EPSILON
            && self.deepest >= other.deepest - EPSILON
            && self.left.include(other.left)
    }
}

#[derive(Default)]
pub(super) struct Covered {
    /// For each height and motion, its number in `visits`.
    numbers: FxHashMap<[i64; 2], usize>,
    /// Each from the left. They are kept from sweep to sweep for their memory.
    visits: Vec<Vec<Visit>>,
}

impl Covered {
    pub fn clear(&mut self) {
        self.visits[..self.numbers.len()].iter_mut().for_each(Vec::clear);
        self.numbers.clear();
    }

    fn visits(&mut self, y: f64, motion: Motion) -> &mut Vec<Visit> {
        let kind = match motion {
            Motion::Rise { apex } => rounded(apex),
            Motion::Fall { .. } => -1,
            Motion::Dash => -2,
        };
        let next = self.numbers.len();
        let number = *self.numbers.entry([rounded(y), kind]).or_insert(next);
        if number == self.visits.len() {
            self.visits.push(Vec::new());
        }
        &mut self.visits[number]
    }
}

/// Notes a visit, and returns its places without those at its left end that others cover, if any
/// remain.
fn add(others: &mut Vec<Visit>, visit: Visit) -> Option<Span> {
    let mut span = visit.span;
    for other in others.iter() {
        if other.span.lo > span.lo + EPSILON {
            break;
        }
        if other.span.hi >= span.lo - EPSILON && other.can_do_all_of(&visit) {
            if other.span.hi >= span.hi - EPSILON {
                return None;
            }
            span.lo = span.lo.max(other.span.hi);
        }
    }
    for other in others.iter().rev() {
        if other.span.lo < span.hi
            && other.span.hi >= span.hi - EPSILON
            && other.can_do_all_of(&visit)
        {
            span.hi = other.span.lo.max(span.lo);
        }
    }
    others.insert(others.partition_point(|other| other.span.lo < visit.span.lo), visit);
    Some(span)
}

impl Sweep<'_> {
    /// A front of a further leg without what is covered at the ends of it, and of its stages.
    pub(super) fn uncovered(&mut self, front: Front, motion: Motion) -> Front {
        let leg = self.current_leg();
        let left = leg.left;
        let deepest = self.deepest_in(leg, front.start);
        let top = if let Motion::Fall { top } = motion { top } else { 0.0 };
        let others = self.covered.visits(self.stages[front.start].y, motion);
        let mut kept = front.end..front.start;
        for stage in front {
            let own = &mut self.stages[stage].span;
            if let Some(span) = add(others, Visit { span: *own, top, deepest, left }) {
                *own = span;
                kept = kept.start.min(stage)..stage + 1;
            }
        }
        kept.start.min(kept.end)..kept.end
    }
}
