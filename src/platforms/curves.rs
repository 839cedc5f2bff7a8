//! The path of a link as quadratic Bézier curves, which parabolas are exactly. The way from door to
//! door has none.

use super::{AirMove, Link, Movement, Parts};

type Point = (f64, f64);

impl Link {
    pub(crate) fn curves(&self, movement: &Movement<Parts>) -> impl Iterator<Item = [Point; 3]> {
        // The height at which the current flight is, or would be, at rest.
        let mut top = self.path[0].y - self.rise;
        let mut is_falling = false;
        let stretches = self.path.windows(2).flat_map(move |pair| {
            let from = (pair[0].x, pair[0].y);
            let to = (pair[1].x, pair[1].y);
            let next = pair[1];
            let is_door = next.air_move == Some(AirMove::Door);
            let falls = !next.is_climbing && !next.is_on_foot && !is_door && to.1 > from.1;
            if falls && !is_falling {
                top = from.1;
            }
            if let Some(rise) = next.air_move.and_then(AirMove::rise) {
                top = from.1 - rise;
            }
            is_falling = falls;
            let steady = top + movement.drop_to_top_speed();
            if is_door {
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
