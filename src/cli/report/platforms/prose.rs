//! Routes and findings in words.

use super::Page;
use crate::platforms::{Finding, Foothold, LinkKind, Miss, Playthrough};
use crate::text::{Decimal, printable};

impl Page<'_> {
    fn foothold(&self, end: Foothold) -> String {
        let [x, y] = self.graph.point(end).map(Decimal);
        format!("({x},{y}) on platform {}", end.platform())
    }

    /// The route as lines that a person can follow.
    pub(super) fn directions(&self, play: &Playthrough<'_>) -> Vec<String> {
        let Ok(route) = play.route() else { return Vec::new() };
        let steps = play.steps().into_iter().map(|step| {
            let place = format!("({},{}) on platform {}", Decimal(step.x), step.y, step.platform);
            match step.link.map(|link| (link.kind(), Decimal(link.rise()))) {
                None => format!("walk to x={}", Decimal(step.x)),
                Some((LinkKind::Jump, rise)) => format!("jump {rise} high to {place}"),
                Some((_, rise)) if rise.0 > 0.0 => {
                    format!("jump {rise} high, catch the ladder and climb to {place}")
                }
                Some((kind, _)) => format!("{kind} to {place}"),
            }
        });
        let [start, goal] = [route.start(), route.goal()].map(|end| self.foothold(end));
        let ending = format!("goal at {goal}, at a cost of {}", Decimal(route.cost()));
        std::iter::once(format!("start at {start}")).chain(steps).chain([ending]).collect()
    }

    pub(super) fn sentence(&self, play: &Playthrough<'_>, finding: &Finding) -> String {
        match finding {
            Finding::BadStart(_, error) => format!("no route: the start {error}"),
            Finding::BadGoal(_, error) => format!("no route: the goal {error}"),
            Finding::NoRoute(Miss { floor, closest, .. }) => {
                let [from, to, closest] = [play.start(), *floor, Some(*closest)]
                    .map(|end| end.map(|end| self.foothold(end)).unwrap_or_default());
                format!(
                    "no route from {from} to the goal at {to}; the closest it gets is {closest}"
                )
            }
            Finding::UnreachableItem(cell, kind) => {
                format!("unreachable item: the {} at {cell} cannot be touched", printable(kind))
            }
            Finding::SoftLock(_, id) => {
                let platform = &self.graph.platforms()[*id];
                let (y, x0, x1) = (platform.y(), platform.x0(), platform.x1());
                format!(
                    "soft-lock: platform {id}, from ({x0},{y}) to ({x1},{y}), can be reached, but the goal cannot be reached from it"
                )
            }
        }
    }
}
