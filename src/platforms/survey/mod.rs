//! What the body can touch from a start: goals, items, and its death.
//!
//! Each platform and each rung that can be reached is swept once. What can be done from a stop
//! by way of others then follows from walking the moves between them backwards.

mod fall;
mod items;
mod stop;

pub(super) use items::Fate;
pub(super) use stop::Fall;

use self::stop::Stop;
use super::build::{Builder, Finish};
use super::ladders::Ladders;
use super::terrain::{Targets, Terrain};
use super::{Foothold, Graph, Link};
use crate::maze::Cell;
use crate::support::groups::Groups;
use crate::tiles::TileMap;

pub(super) struct Survey {
    terrain: Terrain,
    ladders: Option<Ladders>,
    fall: Option<Fall>,
    goals: Targets,
    items: Targets,
    item_count: usize,
    /// For each stop, the stops that lead to it in one move.
    before: Groups<u32>,
    /// Each stop with each goal that it touches.
    touches: Vec<(usize, usize)>,
    /// The stops that touch an item.
    near_items: Vec<usize>,
    /// The stops from which the body can die; none unless they were asked for.
    fatal: Vec<usize>,
}

impl Survey {
    /// `goals` are the tiles of each goal, with its number.
    pub fn new(
        map: &TileMap,
        graph: &Graph,
        landings: &[Foothold],
        fall: Option<Fall>,
        goals: impl Iterator<Item = (usize, Cell)>,
        seeks_deaths: bool,
    ) -> Self {
        let terrain = Terrain::new(map, graph.movement());
        let ladders = Ladders::new(&terrain);
        let goals = Targets::new(terrain.size, goals);
        let items = Targets::new(terrain.size, map.items().tiles());
        // The map may have been changed since the graph was built.
        let platforms = terrain.platforms.len().min(graph.platforms().len());
        let mut touches = Vec::new();
        let mut near_items = Vec::new();
        let mut fatal = Vec::new();
        let mut moves = Vec::new();
        let mut stop = Stop::new(&terrain, ladders.as_ref(), fall);
        let count = stop.count();
        let of_fall = stop.of_fall();
        let starts = landings.iter().map(|start| start.platform()).filter(|&id| id < platforms);
        spread(count, starts.chain(of_fall), |from| {
            stop.visit(from);
            let mut found = Vec::new();
            let mut has_items = false;
            for pass in stop.passes() {
                found.extend(goals.touched(&terrain, &pass).map(|touch| touch.id));
                has_items = has_items || items.touched(&terrain, &pass).next().is_some();
            }
            // A route sets out from a platform.
            found.retain(|_| Some(from) != of_fall);
            touches.extend(distinct(found).into_iter().map(|goal| (from, goal)));
            near_items.extend(has_items.then_some(from));
            fatal.extend((seeks_deaths && stop.can_die()).then_some(from));
            let mut next = stop.rungs_in_reach(from);
            if from < platforms {
                next.extend(graph.links_from(from).map(Link::to).filter(|&to| to < platforms));
            } else if from >= terrain.platforms.len() {
                next.extend(stop.sweep.landings.iter().map(|landing| landing.platform));
            }
            let next = distinct(next);
            moves.extend(next.iter().map(|&to| (to, from as u32)));
            next
        });
        let before = Groups::new(count, moves.iter().copied());
        let item_count = map.items().len();
        Self {
            terrain,
            ladders,
            fall,
            goals,
            items,
            item_count,
            before,
            touches,
            near_items,
            fatal,
        }
    }

    pub fn touches(&self, goal: usize) -> bool {
        self.touches.iter().any(|&(_, touched)| touched == goal)
    }

    /// For each stop, whether it leads to one of some platforms, or to the touch of a goal.
    pub fn leads_to_goal_or(&self, platforms: impl Iterator<Item = usize>) -> Vec<bool> {
        self.leads_to(platforms.chain(self.touches.iter().map(|&(stop, _)| stop)))
    }

    /// For each stop, whether the body can go on from it to die.
    pub fn leads_to_death(&self) -> Vec<bool> {
        self.leads_to(self.fatal.iter().copied())
    }

    fn leads_to(&self, stops: impl Iterator<Item = usize>) -> Vec<bool> {
        spread(self.before.len(), stops, |stop| self.earlier(stop))
    }

    fn earlier(&self, stop: usize) -> impl Iterator<Item = usize> {
        self.before[stop].iter().map(|&earlier| earlier as usize)
    }

    /// For each platform from which one move touches some of the goals, that move.
    pub fn finishes(&self, goals: &[(usize, &[Cell])]) -> Vec<Finish> {
        let tiles = goals.iter().flat_map(|&(id, tiles)| tiles.iter().map(move |&tile| (id, tile)));
        let targets = Targets::new(self.terrain.size, tiles);
        let first_rung = self.terrain.platforms.len();
        let is_wanted = |goal| goals.binary_search_by_key(&goal, |&(id, _)| id).is_ok();
        let stops =
            self.touches.iter().filter(|&&(_, goal)| is_wanted(goal)).map(|&(stop, _)| stop);
        let rungs: Vec<_> = stops.clone().filter_map(|stop| stop.checked_sub(first_rung)).collect();
        let by_ladder = |stop| self.earlier(stop).filter(move |_| stop >= first_rung);
        let is_near = spread(self.before.len(), stops, by_ladder);
        let mut builder = Builder::new(&self.terrain, self.ladders.as_ref());
        let near = (0..first_rung).filter(|&platform| is_near[platform]);
        near.filter_map(|platform| builder.finish(platform, &targets, &rungs)).collect()
    }
}

/// For each of `count` nodes, whether it is a seed or follows from one. `next` is asked once each.
pub(super) fn spread<I: IntoIterator<Item = usize>>(
    count: usize,
    seeds: impl IntoIterator<Item = usize>,
    mut next: impl FnMut(usize) -> I,
) -> Vec<bool> {
    let mut reached = vec![false; count];
    let mut pending = Vec::from_iter(seeds);
    while let Some(node) = pending.pop() {
        if !std::mem::replace(&mut reached[node], true) {
            pending.extend(next(node));
        }
    }
    reached
}

fn distinct(mut numbers: Vec<usize>) -> Vec<usize> {
    numbers.sort_unstable();
    numbers.dedup();
    numbers
}
