//! A route as the things that a player does.

use super::ends::foot_of;
use crate::platforms::{Foothold, Graph, Link, LinkKind, Route};

/// One thing to do on a route, and where it ends. A route's [finish](Route::finish) names the
/// platform that it leaves, and the middle of the bottom edge of the tile that it touches.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Step<'a> {
    /// `None` for a walk.
    pub link: Option<&'a Link>,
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
    /// `walk`, or the kind of its link.
    pub fn name(&self) -> &'static str {
        self.link.map_or("walk", |link| link.kind().name())
    }
}

/// A walk that would print as no walk at all is left out.
const SHORTEST_WALK: f64 = 5e-5;

pub(super) fn steps_of<'a>(graph: &Graph, route: &'a Route<'_>) -> Vec<Step<'a>> {
    let (mut steps, mut at) = (Vec::<Step<'a>>::new(), route.start().x());
    let step = |link, end: Foothold, cost| {
        let [x, y] = graph.point(end);
        Step { link, platform: end.platform(), x, y, cost }
    };
    // A slope is one walk, however many steps it has. A walk that turns round is two.
    let mut heading = 0.0;
    let mut walk = |steps: &mut Vec<Step<'a>>, from: f64, to: Foothold, is_step: bool| {
        let (way, mut own) = (to.x() - from, step(None, to, (to.x() - from).abs()));
        if own.cost >= SHORTEST_WALK || is_step {
            let goes_on =
                own.cost < SHORTEST_WALK || way * std::mem::replace(&mut heading, way) >= 0.0;
            own.cost +=
                steps.pop_if(|last| last.link.is_none() && goes_on).map_or(0.0, |last| last.cost);
            steps.push(own);
        }
    };
    for &link in route.links() {
        let end = Foothold { platform: link.to(), x: link.landing() };
        walk(&mut steps, at, Foothold { platform: link.from(), x: link.takeoff() }, false);
        if link.kind() == LinkKind::Walk {
            walk(&mut steps, link.takeoff(), end, true);
        } else {
            steps.push(step(Some(link), end, link.cost()));
        }
        at = link.landing();
    }
    walk(&mut steps, at, route.goal(), false);
    steps.extend(route.finish().map(|(link, tile)| {
        let [x, y] = foot_of(tile);
        Step { x, y, ..step(Some(link), route.goal(), link.cost()) }
    }));
    steps
}
