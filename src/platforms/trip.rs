//! A path that is being put together from flights and climbs.

use super::span::{EPSILON, Endpoint};
use super::sweep::{Flown, Sweep};
use super::trace::Tracer;
use super::{Link, LinkKind, Waypoint};

/// The points of one flight.
pub(super) struct Flight {
    points: Vec<Waypoint>,
    flown: Flown,
}

impl Flight {
    pub fn traced(
        sweep: &Sweep<'_>,
        last: usize,
        ends: [Endpoint; 2],
        tracer: &mut Tracer,
    ) -> Self {
        let mut points = Vec::with_capacity(4);
        let flown = sweep.trace(last, ends, tracer, &mut points);
        Self { points, flown }
    }

    pub fn into_link(self, from: usize, to: usize) -> Link {
        let Self { points: path, flown: Flown { rise, cost, is_cramped } } = self;
        Link { from, to, kind: LinkKind::of(&path, rise), rise, cost, path, is_cramped }
    }
}

#[derive(Default)]
pub(super) struct Trip {
    path: Vec<Waypoint>,
    /// Of its first flight.
    rise: f64,
    cost: f64,
    /// Of its last flight.
    is_cramped: bool,
}

impl Trip {
    pub fn starting_at(x: f64, y: f64) -> Self {
        Self { path: vec![Waypoint::in_flight(x, y)], ..Self::default() }
    }

    /// Where the body is. The trip has begun.
    pub fn end(&self) -> Waypoint {
        self.path[self.path.len() - 1]
    }

    pub fn into_link(self, from: usize, to: usize) -> Link {
        let Self { mut path, rise, cost, is_cramped } = self;
        if let [only] = path[..] {
            path.push(Waypoint { is_climbing: true, ..only });
        }
        Link {
            from,
            to,
            kind: LinkKind::of(&path, rise).max(LinkKind::Climb),
            rise,
            cost,
            path,
            is_cramped,
        }
    }

    pub fn fly(&mut self, Flight { points, flown }: &Flight) {
        let is_first = self.path.is_empty();
        if is_first {
            self.rise = flown.rise;
        }
        self.climb_to(points[0].x, points[0].y);
        // Letting go at once still stops the fall, so the hold must show in the path.
        if let Some(&held) = self.path.last().filter(|last| !last.is_climbing) {
            self.path.push(Waypoint { is_climbing: true, air_move: None, ..held });
        }
        if is_first || flown.cost > 0.0 || points[1].air_move.is_some() {
            self.path.extend(&points[usize::from(!is_first)..]);
        }
        self.cost += flown.cost;
        self.is_cramped = flown.is_cramped;
    }

    /// Moves straight up, down or sideways on a ladder.
    pub fn climb_to(&mut self, x: f64, y: f64) {
        let Some(&last) = self.path.last() else { return };
        let length = (x - last.x).abs() + (y - last.y).abs();
        if length <= EPSILON {
            return;
        }
        self.cost += length;
        if let [.., before, _] = self.path[..]
            && last.is_climbing
            && (before.x - x).abs() + (last.x - x).abs() <= EPSILON
            && (last.y - before.y) * (y - last.y) > 0.0
        {
            self.path.pop();
        }
        self.path.push(Waypoint { is_climbing: true, ..Waypoint::in_flight(x, y) });
    }
}
