//! Looks for everything that is wrong with a level.

use super::{Finding, Playthrough, Verdict};
use crate::maze::Cell;
use crate::platforms::span::Span;
use crate::platforms::survey::Fate;
use crate::platforms::{Foothold, Graph, Link, LinkKind, Platform};
use crate::tiles::Tile;

impl Playthrough<'_> {
    /// Finds the goals and the items that are out of reach, and the soft-locks.
    pub fn check(&self) -> Verdict {
        let mut verdict = Verdict::default();
        verdict.failures.extend(self.obstacle.clone());
        let Some(start) = self.start() else { return verdict };
        if self.options.needs_every_goal {
            // Without a route, the obstacle has named the first.
            let goals = 0..self.ends.goals.len();
            let missed = goals
                .skip(usize::from(self.route.is_none()))
                .filter(|&goal| !self.reaches(start, goal));
            verdict.failures.extend(
                missed.map(|goal| Finding::UnreachableGoal(self.miss(start, goal..goal + 1))),
            );
        }
        let mut dead_ends = self.dead_ends(start);
        let mut doomed = Vec::new();
        if self.options.respawns && !dead_ends.is_empty() {
            let is_fatal = self.survey(start).leads_to_death();
            (doomed, dead_ends) = dead_ends.into_iter().partition(|&id| is_fatal[id]);
        }
        if self.options.needs_items && !self.map.items().is_empty() {
            self.check_items(start, &doomed, &mut verdict);
        }
        // Of the rows of a track, the highest stands for all.
        let is_lift = |id: usize| self.graph.platforms()[id].is_lift();
        let rides_up = |link: &Link| {
            link.kind() == LinkKind::Ride && link.to() < link.from() && is_lift(link.to())
        };
        dead_ends.retain(|&id| !(is_lift(id) && self.graph.links_from(id).any(rides_up)));
        verdict.failures.extend(self.before_any_goal(start, dead_ends).into_iter().map(|id| {
            let platform = &self.graph.platforms()[id];
            Finding::SoftLock(Cell::new(platform.x0(), platform.y()), id)
        }));
        verdict
    }

    /// The platforms in reach from which no goal is. Without a route that would be all of them.
    fn dead_ends(&self, start: Foothold) -> Vec<usize> {
        if self.route.is_none() {
            return Vec::new();
        }
        let footholds: Vec<_> =
            self.ends.goals.iter().flat_map(|goal| &goal.footholds).copied().collect();
        let mut dead_ends = self.graph.soft_locks(start, &footholds);
        if !dead_ends.is_empty() {
            let is_hopeful =
                self.survey(start).leads_to_goal_or(footholds.iter().map(|end| end.platform()));
            dead_ends.retain(|&id| !is_hopeful[id]);
        }
        dead_ends
    }

    fn check_items(&self, start: Foothold, doomed: &[usize], verdict: &mut Verdict) {
        let fates = self.survey(start).fates(|id| doomed.binary_search(&id).is_ok());
        let floor = self.graph.platforms()[start.platform()].y();
        let is_below_start = |tile: Cell| {
            self.map
                .notes()
                .start()
                .is_some_and(|mark| mark.x == tile.x && (mark.y..floor).contains(&tile.y))
        };
        for ((kind, tile), fate) in self.map.items().iter().zip(fates) {
            match fate {
                Fate::Taken => {}
                _ if is_below_start(tile) => {}
                Fate::Untouched => {
                    verdict.failures.push(Finding::UnreachableItem(tile, kind.into()));
                }
                Fate::Deadly => verdict.failures.push(Finding::DeadlyItem(tile, kind.into())),
            }
        }
    }

    /// Those of some platforms that can be reached without passing through a goal in the air.
    /// The level is over before the body lands on the others.
    fn before_any_goal(&self, start: Foothold, mut platforms: Vec<usize>) -> Vec<usize> {
        let goals = &self.ends.goals;
        let in_the_air =
            goals.iter().filter(|goal| goal.footholds.is_empty()).flat_map(|goal| &goal.tiles);
        let in_the_air: Vec<_> = in_the_air
            .filter(|&&tile| self.map.size().contains(tile) && !self.map.tile(tile).blocks())
            .collect();
        if platforms.is_empty()
            || in_the_air.is_empty()
            || self.options.needs_every_goal && goals.len() > 1
        {
            return platforms;
        }
        let mut barred = self.map.clone();
        for &tile in in_the_air {
            barred.set_tile(tile, Tile::Hazard);
        }
        let Ok(graph) = Graph::build(&barred, self.graph.movement()) else { return platforms };
        let [x, y] = self.graph.point(start);
        let is_start =
            |own: &Platform| own.y() as f64 >= y && own.standing.meet(Span::point(x)).is_some();
        let Some(platform) = graph.platforms().iter().position(is_start) else { return platforms };
        let is_reached = graph.reachable(Foothold { platform, x });
        let reached: Vec<_> = graph
            .platforms()
            .iter()
            .zip(is_reached)
            .filter_map(|(own, is_reached)| is_reached.then_some(own))
            .collect();
        platforms.retain(|&id| {
            let own = &self.graph.platforms()[id];
            let next =
                reached.partition_point(|other| (other.y(), other.x1()) < (own.y(), own.x0()));
            reached.get(next).is_some_and(|other| other.y() == own.y() && other.x0() <= own.x1())
        });
        platforms
    }
}
