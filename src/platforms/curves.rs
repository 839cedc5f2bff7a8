//! The arcs of a link's path: how long each takes, and its form as quadratic Bézier curves, which
//! parabolas are exactly.

use super::movement::DASH_SPEED;
use super::{AirMove, Graph, Link, Movement, Parts, Waypoint};

type Point = (f64, f64);

/// The way from one point of a path to the next.
struct Stretch {
    from: Point,
    next: Waypoint,
    /// The height at which its flight is, or would be, at rest.
    top: f64,
    falls: bool,
}

impl Graph {
    /// For each point of a link's path, the time since take-off. The last is the link's cost.
    pub fn times(&self, link: &Link) -> Vec<f64> {
        let movement = &self.scaled;
        let duration = |Stretch { from: (x, y), next, top, falls }| match next.air_move {
            _ if next.is_on_foot => link.cost,
            _ if next.is_climbing => (next.x - x).abs() + (next.y - y).abs(),
            Some(AirMove::Door) => 0.0,
            Some(AirMove::Dash) => (next.x - x).abs() / DASH_SPEED,
            _ if falls => movement.fall_reach(next.y - top) - movement.fall_reach(y - top),
            _ => movement.reach(y - top) - movement.reach(next.y - top),
        };
        let mut times = vec![0.0];
        for stretch in link.stretches() {
            times.push(times[times.len() - 1] + duration(stretch));
        }
        times
    }
}

impl Link {
    fn stretches(&self) -> impl Iterator<Item = Stretch> {
        let mut top = self.path[0].y - self.rise;
        let mut is_falling = false;
        self.path.windows(2).map(move |pair| {
            let from = (pair[0].x, pair[0].y);
            let next = pair[1];
            let is_door = next.air_move == Some(AirMove::Door);
            let falls = !next.is_climbing && !next.is_on_foot && !is_door && next.y > from.1;
            if falls && !is_falling {
                top = from.1;
            }
            if let Some(rise) = next.air_move.and_then(AirMove::rise) {
                top = from.1 - rise;
            }
            is_falling = falls;
            Stretch { from, next, top, falls }
        })
    }

    /// The way from door to door has none.
    pub(crate) fn curves(&self, movement: &Movement<Parts>) -> impl Iterator<Item = [Point; 3]> {
        let stretches = self.stretches().flat_map(move |Stretch { from, next, top, falls }| {
            let to = (next.x, next.y);
            let steady = top + movement.drop_to_top_speed();
            if next.air_move == Some(AirMove::Door) {
                [None, None]
            } else if next.is_climbing
                || next.is_on_foot
                || next.air_move == Some(AirMove::Dash)
                || falls && from.1 >= steady
            {
                [Some(line(from, to)), None]
            } else if falls && to.1 > steady {
                let [start, bend, end] =
                    [from.1, steady, to.1].map(|y| movement.fall_reach(y - top));
                let bend = (from.0 + (to.0 - from.0) * (bend - start) / (end - start), steady);
                [Some(arc(from, bend, top)), Some(line(bend, to))]
            } else {
                [Some(arc(from, to, top)), None]
            }
        });
        stretches.flatten()
    }
}

fn line(from: Point, to: Point) -> [Point; 3] {
    [from, (f64::midpoint(from.0, to.0), f64::midpoint(from.1, to.1)), to]
}

fn arc(from: Point, to: Point, top: f64) -> [Point; 3] {
    let bent = top + ((from.1 - top) * (to.1 - top)).max(0.0).sqrt();
    [from, (f64::midpoint(from.0, to.0), bent), to]
}
