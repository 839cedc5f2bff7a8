//! Traces a flight back through its legs.

use super::{Leg, Source, Stage, Sweep};
use crate::platforms::movement::DASH_SPEED;
use crate::platforms::span::{EPSILON, Endpoint, Span};
use crate::platforms::trace::Tracer;
use crate::platforms::{AirMove, Waypoint};

/// A move in the air is made in the middle of a stretch this long, if there is one that works.
const LEEWAY: f64 = 0.4;

#[derive(Debug, Clone, Copy)]
pub(in crate::platforms) struct Flown {
    /// Of the jump that it begins with.
    pub rise: f64,
    pub cost: f64,
    /// See [`Tracer::is_cramped`].
    pub is_cramped: bool,
}

impl Sweep<'_> {
    /// Appends the points of the flight that ends at a stage, from take-off on.
    pub fn trace(
        &self,
        last: usize,
        [from, to]: [Endpoint; 2],
        tracer: &mut Tracer,
        path: &mut Vec<Waypoint>,
    ) -> Flown {
        let leg = self.leg_of(last);
        let Stage { span, room, y, mut time, .. } = self.stages[last];
        if leg.sources.is_empty() {
            let second = path.len() + 1;
            tracer.trace(&self.stages, last, from, to, path);
            path[second].air_move = leg.air_move;
            return Flown { rise: leg.rise, cost: time, is_cramped: tracer.is_cramped };
        }
        let mut own = Vec::new();
        let to = if self.push_at(last).is_some() { Endpoint { allowed: span, ..to } } else { to };
        let source = if leg.air_move == Some(AirMove::Dash) {
            let ends = to.allowed.clipped(span);
            let (source, start) = self.source_for(leg, ends.widened(time).clipped(room));
            let x = start.comfortable.lo;
            let end = ends
                .clipped(start.comfortable.widened(time))
                .nearest_to(to.comfortable.nearest_to(x));
            own.extend([x, end].map(|x| Waypoint::in_flight(x, y)));
            time = (end - x).abs() / DASH_SPEED;
            source
        } else if leg.air_move == Some(AirMove::Door) {
            let source = &self.sources[leg.sources.start];
            let entry = Waypoint::in_flight(source.span.lo, self.stages[source.stage].y);
            own.extend([entry, Waypoint::in_flight(span.nearest_to(to.comfortable.lo), y)]);
            source
        } else {
            let (source, start) =
                self.source_for(leg, tracer.starts(&self.stages, last, to.allowed));
            tracer.trace(&self.stages, last, start, to, &mut own);
            // A wall jump that bumps its head at once is a jump of no length, and then a fall.
            if leg.push.is_some() && own[1].y > own[0].y {
                own.insert(0, own[0]);
            }
            source
        };
        let joint = Span::point(own[0].x);
        let is_cramped = tracer.is_cramped;
        let before = self.trace(
            source.stage,
            [from, Endpoint { allowed: joint, comfortable: joint }],
            tracer,
            path,
        );
        // A move at the very edge follows a fall of no length.
        if before.cost <= 0.0 && path.last().is_some_and(|last| last.air_move.is_none()) {
            path.pop();
        }
        own[1].air_move = leg.air_move;
        if time > 0.0 || leg.air_move.is_some() {
            path.extend(&own[1..]);
        }
        Flown { cost: before.cost + time, is_cramped, ..before }
    }

    /// The quickest way to where a leg can begin, and the place in it.
    fn source_for(&self, leg: &Leg, starts: Span) -> (&Source, Endpoint) {
        let sources = &self.sources[leg.sources.clone()];
        let leeway = |source: &Source| source.span.clipped(starts).len().min(LEEWAY);
        let most = sources.iter().map(leeway).fold(f64::MIN, f64::max);
        let roomy = sources.iter().filter(|source| leeway(source) > most - EPSILON);
        let source =
            roomy.min_by(|a, b| a.time.total_cmp(&b.time)).expect("a further leg has a source");
        let common = source.span.clipped(starts);
        (
            source,
            Endpoint {
                allowed: common.including(common.middle()),
                comfortable: Span::point(common.middle()),
            },
        )
    }
}
