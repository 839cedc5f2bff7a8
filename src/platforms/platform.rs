//! A platform, and a place on one.

use super::span::{Endpoint, Span};

/// A longest stretch that the body can walk along.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Platform {
    pub(super) y: usize,
    pub(super) x0: usize,
    pub(super) x1: usize,
    /// Includes the places where only a corner is touched.
    pub(super) standing: Span,
    pub(super) is_lift: bool,
}

impl Platform {
    /// The row of its supporting tiles, which is also the height of feet that stand on it.
    pub fn y(&self) -> usize {
        self.y
    }

    /// The column of its first tile.
    pub fn x0(&self) -> usize {
        self.x0
    }

    /// The column of its last tile.
    pub fn x1(&self) -> usize {
        self.x1
    }

    /// Whether it is a row of the track of a moving platform. The body rides along it.
    pub fn is_lift(&self) -> bool {
        self.is_lift
    }

    pub(super) fn endpoint(&self) -> Endpoint {
        let middle_of = |x: usize| self.standing.nearest_to(x as f64 + 0.5);
        Endpoint {
            allowed: self.standing,
            comfortable: Span::new(middle_of(self.x0), middle_of(self.x1)),
        }
    }
}

/// A place on a platform.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Foothold {
    pub(super) platform: usize,
    pub(super) x: f64,
}

impl Foothold {
    /// The platform's id.
    pub fn platform(self) -> usize {
        self.platform
    }

    /// Where along it the middle of the feet is.
    pub fn x(self) -> f64 {
        self.x
    }
}
