//! Turns the stages that lead to a landing into one path, clear of corners where there is room.
//!
//! The stages are a row of gates in time. The leftmost and the rightmost ways through them are
//! both possible, so the way midway between them is too. Each gate is narrowed as far as that
//! middle way allows, and the path is a string pulled taut through what is left.

use super::Waypoint;
use super::span::{EPSILON, Endpoint, Span};
use super::stage::Stage;

/// How far the body keeps from walls, if it can.
const CLEARANCE: f64 = 0.2;

#[derive(Debug, Clone, Copy)]
struct Gate {
    span: Span,
    time: f64,
    y: f64,
    /// The places in it from which the rest of the flight is possible.
    onward: Span,
}

#[derive(Default)]
pub(super) struct Tracer {
    gates: Vec<Gate>,
    /// The gates that the string bends at, with its x there.
    bends: Vec<(usize, f64)>,
    /// The last flight that was traced ends in so little room that it leans towards the middle of
    /// its endpoint, however far off that is.
    pub is_cramped: bool,
}

impl Tracer {
    /// Appends the points of the flight that ends at `stages[last]`, from take-off to landing.
    pub fn trace(
        &mut self,
        stages: &[Stage],
        last: usize,
        from: Endpoint,
        to: Endpoint,
        path: &mut Vec<Waypoint>,
    ) {
        self.gather(stages, last, to.allowed);
        self.gates[0].span = self.gates[0].span.clipped(from.allowed);
        self.look_ahead();
        self.narrow(from.comfortable, to.comfortable);
        self.look_ahead();
        let first = self.gates[0].onward;
        let aim = self.reachable(first).nearest_to(from.comfortable.middle());
        let takeoff = first.nearest_to(to.comfortable.nearest_to(aim));
        let takeoff = first
            .meet(from.comfortable)
            .map_or(first.nearest_to(from.comfortable.middle()), |good| good.nearest_to(takeoff));
        let landing =
            self.reachable(Span::point(takeoff)).nearest_to(to.comfortable.nearest_to(takeoff));
        self.pull_taut(takeoff, landing, path);
    }

    /// Where the flight to `stages[last]` can begin, if it is to end in a span.
    pub fn starts(&mut self, stages: &[Stage], last: usize, end: Span) -> Span {
        self.gather(stages, last, end);
        self.look_ahead();
        self.gates[0].onward
    }

    fn gather(&mut self, stages: &[Stage], last: usize, end: Span) {
        self.gates.clear();
        let mut at = last;
        let mut next_room = end;
        loop {
            let Stage { room, y, time, parent, .. } = stages[at];
            let span = room.clipped(next_room);
            match self.gates.last_mut().filter(|later| (later.y - y).abs() <= EPSILON) {
                Some(same_moment) => same_moment.span = same_moment.span.clipped(span),
                None => self.gates.push(Gate { span, time, y, onward: span }),
            }
            if parent == at {
                return self.gates.reverse();
            }
            at = parent;
            next_room = room;
        }
    }

    fn look_ahead(&mut self) {
        let mut later: Option<Gate> = None;
        for gate in self.gates.iter_mut().rev() {
            gate.onward = later.map_or(gate.span, |later| {
                later.onward.widened(later.time - gate.time).clipped(gate.span)
            });
            later = Some(*gate);
        }
    }

    /// Where a flight that begins in `start` can end.
    fn reachable(&self, start: Span) -> Span {
        self.gates.windows(2).fold(start, |span, pair| {
            span.widened(pair[1].time - pair[0].time).clipped(pair[1].onward)
        })
    }

    fn narrow(&mut self, from: Span, to: Span) {
        let last = self.gates.len() - 1;
        let mut possible = self.gates[0].onward;
        let mut time = 0.0;
        for (index, gate) in self.gates.iter_mut().enumerate() {
            possible = possible.widened(gate.time - time).clipped(gate.onward);
            time = gate.time;
            let mut wanted = gate.span.widened(-CLEARANCE);
            if index == 0 || index == last {
                // An end of a flight needs firm footing, not distance from the edge of its range.
                let footing = if index == 0 { from } else { to };
                self.is_cramped =
                    wanted.meet(footing).is_none() && gate.span.meet(footing).is_some();
                wanted = wanted
                    .meet(footing)
                    .unwrap_or(Span::point(gate.span.nearest_to(footing.middle())));
            }
            gate.span = wanted.including(possible.middle());
        }
    }

    fn pull_taut(&mut self, takeoff: f64, landing: f64, path: &mut Vec<Waypoint>) {
        let Self { gates, bends, .. } = self;
        let top = (0..gates.len()).min_by(|&a, &b| gates[a].y.total_cmp(&gates[b].y)).unwrap_or(0);
        let mut add = |gate: usize, x: f64| path.push(Waypoint::in_flight(x, gates[gate].y));
        add(0, takeoff);
        let mut from = 0;
        let mut from_x = takeoff;
        bends.push((gates.len() - 1, landing));
        while let Some(&(to, to_x)) = bends.last() {
            let speed = (to_x - from_x) / (gates[to].time - gates[from].time);
            let straight = |gate: usize| from_x + speed * (gates[gate].time - gates[from].time);
            let miss =
                |gate: usize| (gates[gate].span.nearest_to(straight(gate)) - straight(gate)).abs();
            let worst =
                (from + 1..to).map(|gate| (miss(gate), gate)).max_by(|a, b| a.0.total_cmp(&b.0));
            if let Some((_, gate)) = worst.filter(|&(miss, _)| miss > EPSILON) {
                bends.push((gate, gates[gate].span.nearest_to(straight(gate))));
                continue;
            }
            if from < top && top < to {
                add(top, straight(top));
            }
            add(to, to_x);
            from = to;
            from_x = to_x;
            bends.pop();
        }
    }
}
