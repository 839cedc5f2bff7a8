//! Looks for everything that is wrong with a level.

use std::collections::BTreeSet;

use super::start::Start;
use super::{Finding, Playthrough, Verdict};
use crate::maze::Cell;
use crate::platforms::survey::Fate;
use crate::platforms::{Graph, Link, LinkKind};
use crate::tiles::Tile;

/// What the starts that have been tried lead to.
#[derive(Default)]
struct Tally {
    goals: Vec<Finding>,
    /// The best for each item; none until a start can be played.
    fates: Vec<Fate>,
    soft_locks: BTreeSet<usize>,
}

impl Playthrough<'_> {
    /// Finds the goals that some start does not lead to, the items that none does, and the
    /// soft-locks.
    pub fn check(&self) -> Verdict {
        let map = self.map;
        let graph = self.graph;
        let mut tally = Tally::default();
        self.add_to(&mut tally);
        for tile in map.starts().skip(1) {
            let ends = self.ends.starting_at(map, graph, tile);
            Playthrough::between(map, graph, self.options.clone(), ends).add_to(&mut tally);
        }
        let items = map.items().iter().zip(tally.fates);
        let items = items.filter_map(|((kind, tile), fate)| match fate {
            Fate::Taken => None,
            Fate::Untouched => Some(Finding::UnreachableItem(tile, kind.into())),
            Fate::Deadly => Some(Finding::DeadlyItem(tile, kind.into())),
        });
        let soft_locks = tally.soft_locks.into_iter().map(|id| {
            let platform = &graph.platforms()[id];
            Finding::SoftLock(Cell::new(platform.x0(), platform.y()), id)
        });
        let failures = tally.goals.into_iter().chain(items).chain(soft_locks).collect();
        Verdict { failures, accepted: Vec::new() }
    }

    fn add_to(&self, tally: &mut Tally) {
        tally.goals.extend(self.obstacle.clone());
        let Ok(start) = &self.ends.start else { return };
        if self.options.needs_every_goal {
            // Without a route, the obstacle has named the first.
            let goals = 0..self.ends.goals.len();
            let missed = goals
                .skip(usize::from(self.route.is_none()))
                .filter(|&goal| !self.reaches(start, goal));
            tally.goals.extend(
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
            let fates = self.survey(start).fates(|id| doomed.binary_search(&id).is_ok());
            tally.fates.resize(fates.len(), Fate::Untouched);
            tally.fates.iter_mut().zip(fates).for_each(|(best, fate)| *best = fate.max(*best));
        }
        // Of the rows of a track, the highest stands for all.
        let is_lift = |id: usize| self.graph.platforms()[id].is_lift();
        let rides_up = |link: &Link| {
            link.kind() == LinkKind::Ride && link.to() < link.from() && is_lift(link.to())
        };
        dead_ends.retain(|&id| !(is_lift(id) && self.graph.links_from(id).any(rides_up)));
        tally.soft_locks.extend(self.before_any_goal(start, dead_ends));
    }

    /// The platforms in reach from which no goal is. Without a route that would be all of them.
    fn dead_ends(&self, start: &Start) -> Vec<usize> {
        if self.route.is_none() {
            return Vec::new();
        }
        let footholds: Vec<_> =
            self.ends.goals.iter().flat_map(|goal| &goal.footholds).copied().collect();
        let leads_on = self.graph.leading_to(&footholds);
        let mut dead_ends: Vec<_> =
            (0..leads_on.len()).filter(|&id| self.is_reached[id] && !leads_on[id]).collect();
        if !dead_ends.is_empty() {
            let is_hopeful =
                self.survey(start).leads_to_goal_or(footholds.iter().map(|end| end.platform()));
            dead_ends.retain(|&id| !is_hopeful[id]);
        }
        dead_ends
    }

    /// Those of some platforms that can be reached without passing through a goal in the air.
    /// The level is over before the body lands on the others.
    fn before_any_goal(&self, start: &Start, mut platforms: Vec<usize>) -> Vec<usize> {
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
        let Some(Ok(start)) = start.tile.map(|tile| Start::at(&barred, &graph, tile)) else {
            return platforms;
        };
        let is_reached = graph.reachable(&start.landings);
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
