//! Cuts short the falls that can do nothing new.
//!
//! A move in the air is tried at every height, and a fall follows each. A body that falls more
//! slowly can steer wherever a faster one at its place can. So the falls are swept from the lowest
//! up, and each ends at the first row where earlier ones have been in all its places.

use super::Abilities;
use crate::platforms::span::{EPSILON, Span};

/// A part of a front as it passes the top of a row.
#[derive(Debug, Clone, Copy)]
pub(super) struct Fall {
    pub span: Span,
    /// The height at which it was at rest.
    pub top: f64,
    pub deepest: f64,
    pub left: Abilities,
}

impl Fall {
    fn can_do_all_of(&self, other: &Self) -> bool {
        self.top >= other.top - EPSILON
            && self.deepest >= other.deepest - EPSILON
            && self.left.include(other.left)
    }
}

#[derive(Default)]
pub(super) struct Falls {
    /// For each row, counted upwards, the falls that have passed it, from the left.
    rows: Vec<Vec<Fall>>,
    used: Vec<usize>,
}

impl Falls {
    pub fn clear(&mut self) {
        self.used.drain(..).for_each(|row| self.rows[row].clear());
    }

    /// Notes a fall and returns true, unless the others cover it.
    pub fn add(&mut self, row: usize, fall: Fall) -> bool {
        if self.rows.len() <= row {
            self.rows.resize_with(row + 1, Vec::new);
        }
        let (others, mut uncovered) = (&mut self.rows[row], fall.span.lo);
        for other in others.iter() {
            if other.span.lo > uncovered + EPSILON {
                break;
            }
            if other.span.hi >= uncovered - EPSILON && other.can_do_all_of(&fall) {
                if other.span.hi >= fall.span.hi - EPSILON {
                    return false;
                }
                uncovered = uncovered.max(other.span.hi);
            }
        }
        self.used.extend(others.is_empty().then_some(row));
        others.insert(others.partition_point(|other| other.span.lo < fall.span.lo), fall);
        true
    }
}
