//! A route as the things that a player does.

use super::ends::foot_of;
use crate::platforms::{Foothold, Graph, Link, LinkKind, Route};

/// One thing to do on a route, and where it ends. A route's [finish](Route::finish) names the
/// platform that it leaves, and the middle of the bottom edge of the tile that it touches.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Step<'a> {
    /// `None` for a walk or a ride, which may take many links or none.
    pub link: Option<&'a Link>,
    /// A lift carries the body.
    pub is_ride: bool,
    /// The id of the platform that it ends on.
    pub platform: usize,
    /// The middle of the feet.
    pub x: f64,
    /// The height of the feet.
    pub y: f64,
    /// The time that it takes.
    pub cost: f64,
}

impl Step<'_> {
    /// `walk`, `ride`, or the kind of its link.
    pub fn name(&self) -> &'static str {
        self.link.map_or(if self.is_ride { "ride" } else { "walk" }, |link| link.kind().name())
    }
}

/// A walk that would print as no walk at all is left out.
const SHORTEST_WALK: f64 = 5e-5;
const SHORTEST_RIDE: f64 = 0.5;

pub(super) fn steps_of<'a>(graph: &Graph, route: &'a Route<'_>) -> Vec<Step<'a>> {
    let mut told = StepMerger { graph, steps: Vec::new(), x: route.start().x(), heading: 0.0 };
    for &link in route.links() {
        told.walk_to(Foothold { platform: link.from(), x: link.takeoff() });
        told.take(link);
    }
    told.walk_to(route.goal());
    if let Some((link, tile)) = route.finish() {
        let [x, y] = foot_of(tile);
        told.steps.push(Step { x, y, ..told.step(Some(link), route.goal(), link.cost()) });
    }
    told.steps
}

/// A slope is one walk, however many steps it has, and a track is one ride. A walk that turns
/// round is two.
struct StepMerger<'a, 'g> {
    graph: &'g Graph,
    steps: Vec<Step<'a>>,
    /// Where the body is.
    x: f64,
    /// Below 0 if it last walked to the left.
    heading: f64,
}

impl<'a> StepMerger<'a, '_> {
    fn step(&self, link: Option<&'a Link>, end: Foothold, cost: f64) -> Step<'a> {
        let [x, y] = self.graph.point(end);
        Step { link, is_ride: false, platform: end.platform(), x, y, cost }
    }

    fn walk_to(&mut self, end: Foothold) {
        let way = end.x() - std::mem::replace(&mut self.x, end.x());
        if way.abs() >= SHORTEST_WALK {
            let is_ride = self.graph.platforms()[end.platform()].is_lift();
            let turns = way * std::mem::replace(&mut self.heading, way) < 0.0;
            self.go_on(Step { is_ride, ..self.step(None, end, way.abs()) }, turns && !is_ride);
        }
    }

    fn take(&mut self, link: &'a Link) {
        self.x = link.landing();
        let step = self.step(None, Foothold { platform: link.to(), x: self.x }, link.cost());
        match link.kind() {
            LinkKind::Walk => self.go_on(step, false),
            LinkKind::Ride => self.go_on(Step { is_ride: true, ..step }, false),
            _ => {
                // A shuffle on a lift between two flights is no ride.
                if let [.., before, last] = &mut self.steps[..] {
                    last.is_ride &= last.cost >= SHORTEST_RIDE || last.platform != before.platform;
                }
                self.steps.push(Step { link: Some(link), ..step });
            }
        }
    }

    /// Adds a walk or a ride, as a part of the last step if that is the same.
    fn go_on(&mut self, step: Step<'a>, is_apart: bool) {
        let is_same = |last: &mut Step<'_>| last.link.is_none() && last.is_ride == step.is_ride;
        let before = self.steps.pop_if(|last| is_same(last) && !is_apart);
        self.steps.push(Step { cost: step.cost + before.map_or(0.0, |last| last.cost), ..step });
    }
}
