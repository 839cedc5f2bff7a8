//! The cheapest way through a level, and what can go wrong on it.

use super::cheapest::Cheapest;
use super::movement::DASH_SPEED;
use super::{Foothold, Graph, Link, LinkKind, Movement, Parts, Platform};
use crate::maze::{Cell, Size};
use crate::support::spread::spread;
use crate::tiles::TileMap;

/// A door takes no time. This is too little to show, and keeps a route from going through more
/// of them than it must.
const DOOR_TOLL: f64 = 1e-6;

/// Why a start or a goal has no foothold.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EndError {
    /// The tile is not on the map.
    #[error("{0} is outside the {1} map; x and y count tiles from 0")]
    Outside(Cell, Size),
    /// The tile is solid or a hazard.
    #[error("{0} is inside a solid or hazard tile; give a tile above the floor")]
    Blocked(Cell),
    /// Below the tile is a pit, a hazard, or a floor that the body does not fit on.
    #[error("{0} has no platform below it that the body can stand on")]
    NoFloor(Cell),
    /// Seen from above, the body does not fit at the tile.
    #[error("{0} has no room for the body")]
    NoRoom(Cell),
    /// There is nowhere to stand at all.
    #[error("has no place: the map has no platform")]
    NoPlatforms,
}

/// A way from a start to a goal: links, with a walk before each and after the last.
#[derive(Debug, Clone, PartialEq)]
pub struct Route<'a> {
    start: Foothold,
    links: Vec<&'a Link>,
    goal: Foothold,
    pub(super) finish: Option<(Link, Cell)>,
    cost: f64,
}

impl<'a> Route<'a> {
    /// Where it begins.
    pub fn start(&self) -> Foothold {
        self.start
    }

    /// The links that it takes, in order.
    pub fn links(&self) -> &[&'a Link] {
        &self.links
    }

    /// The last place that it stands on: the goal, unless it has a [finish](Self::finish).
    pub fn goal(&self) -> Foothold {
        self.goal
    }

    /// For a goal that is touched in flight or on a ladder, the move that does so and the tile
    /// that it touches. The move ends there, and its `to` is its `from`.
    pub fn finish(&self) -> Option<(&Link, Cell)> {
        self.finish.as_ref().map(|(link, tile)| (link, *tile))
    }

    /// The time that it takes, walks included.
    pub fn cost(&self) -> f64 {
        self.cost
    }
}

impl Graph {
    /// Drops from a tile of the map to the platform below it.
    ///
    /// # Errors
    /// If the tile is off the map or blocked, or has no platform below it.
    pub fn foothold_below(&self, map: &TileMap, cell: Cell) -> Result<Foothold, EndError> {
        foothold_below(map, cell, |tile| self.platform_of(tile).map(|id| (id, self.platforms[id])))
    }

    /// The left end of the lowest platform at the far left: the start of an unmarked level.
    pub fn far_left(&self) -> Option<Foothold> {
        let id = (0..self.platforms.len()).rev().min_by_key(|&id| self.platforms[id].x0)?;
        Some(self.foothold(id, self.platforms[id].x0))
    }

    /// The right end of each platform at the far right: the goals of an unmarked level.
    pub fn far_right(&self) -> Vec<Foothold> {
        let right = self.platforms.iter().map(|platform| platform.x1).max().unwrap_or(0);
        let ids = (0..self.platforms.len()).filter(|&id| self.platforms[id].x1 == right);
        ids.map(|id| self.foothold(id, right)).collect()
    }

    /// The x and the y of the feet at a foothold.
    pub fn point(&self, foothold: Foothold) -> [f64; 2] {
        [foothold.x, self.platforms[foothold.platform].y as f64]
    }

    pub(super) fn foothold(&self, platform: usize, column: usize) -> Foothold {
        Foothold { platform, x: self.platforms[platform].standing.nearest_to(column as f64 + 0.5) }
    }

    /// The cheapest route to any of the goals, by A* over the links and the walks between them.
    pub fn route(&self, start: Foothold, goals: &[Foothold]) -> Option<Route<'_>> {
        Some(cheapest_route(self.links.iter().collect(), &self.scaled, start, goals, |_| 0.0)?.0)
    }

    /// For each platform, whether it can be reached from one of some starts.
    pub fn reachable(&self, starts: &[Foothold]) -> Vec<bool> {
        self.spread(starts, |platform| self.links_from(platform).map(Link::to))
    }

    /// For each platform, whether some goal can be reached from it.
    pub(super) fn leading_to(&self, goals: &[Foothold]) -> Vec<bool> {
        self.spread(goals, |platform| self.links_to(platform).map(Link::from))
    }

    fn spread<I: Iterator<Item = usize>>(
        &self,
        seeds: &[Foothold],
        next: impl Fn(usize) -> I,
    ) -> Vec<bool> {
        spread(self.platforms.len(), seeds.iter().map(|seed| seed.platform), next)
    }
}

/// `platform_at` gives the platform that a tile supports, with its id.
pub(super) fn foothold_below(
    map: &TileMap,
    cell: Cell,
    platform_at: impl Fn(Cell) -> Option<(usize, Platform)>,
) -> Result<Foothold, EndError> {
    if !map.size().contains(cell) {
        return Err(EndError::Outside(cell, map.size()));
    }
    if map.tile(cell).blocks() {
        return Err(EndError::Blocked(cell));
    }
    for tile in (cell.y + 1..map.size().height).map(|y| Cell::new(cell.x, y)) {
        if let Some((platform, own)) = platform_at(tile) {
            return Ok(Foothold { platform, x: own.standing.nearest_to(cell.x as f64 + 0.5) });
        }
        if map.tile(tile).blocks() {
            break;
        }
    }
    Err(EndError::NoFloor(cell))
}

/// The cheapest route to one of some goals, each with a further cost, and which goal it is.
pub(super) fn cheapest_route<'a>(
    mut links: Vec<&'a Link>,
    movement: &Movement<Parts>,
    start: Foothold,
    goals: &[Foothold],
    further: impl Fn(usize) -> f64,
) -> Option<(Route<'a>, usize)> {
    // A walk goes from each take-off to the next along its platform. Joining every landing to
    // every take-off would be quadratic on a long floor.
    links.sort_by(|a, b| a.from.cmp(&b.from).then(a.takeoff().total_cmp(&b.takeoff())));
    // The nodes are the take-offs, the landings, the start and the goals, in that order.
    let first_landing = links.len();
    let origin = 2 * links.len();
    let first_goal = 2 * links.len() + 1;
    // Nothing moves sideways faster than a walk, but a dash or a door.
    let has_doors = links.iter().any(|link| link.kind == LinkKind::Door);
    let own_speed = if movement.dash > 0.0 { DASH_SPEED } else { 1.0 };
    let speed = if has_doors { f64::INFINITY } else { own_speed };
    let (left, right) = goals
        .iter()
        .fold((f64::MAX, f64::MIN), |(left, right), goal| (left.min(goal.x), right.max(goal.x)));
    let remaining = |x: f64| (left - x).max(x - right).max(0.0) / speed;
    let mut search = Cheapest::new(first_goal + goals.len());
    search.enqueue(origin, 0.0, 0.0, origin);
    while let Some((node, cost)) = search.pop() {
        if node >= first_goal {
            let before = |&node: &usize| {
                search.get(node).map(|(_, before)| before).filter(|&before| before != origin)
            };
            let landings = std::iter::successors(before(&node), before)
                .filter_map(|node| node.checked_sub(first_landing));
            let mut taken: Vec<_> = landings.map(|link| links[link]).collect();
            taken.reverse();
            let index = node - first_goal;
            return Some((
                Route { start, links: taken, goal: goals[index], finish: None, cost },
                index,
            ));
        }
        let (at, beside) = if let Some(link) = links.get(node) {
            search.enqueue(
                first_landing + node,
                cost + link.cost + if link.kind == LinkKind::Door { DOOR_TOLL } else { 0.0 },
                remaining(link.landing()),
                node,
            );
            (Foothold { platform: link.from, x: link.takeoff() }, [node.wrapping_sub(1), node + 1])
        } else {
            let landed = links.get(node - first_landing);
            let at = landed.map_or(start, |link| Foothold { platform: link.to, x: link.landing() });
            let next =
                links.partition_point(|link| (link.from, link.takeoff()) < (at.platform, at.x));
            (at, [next.wrapping_sub(1), next])
        };
        for next in beside {
            if let Some(link) = links.get(next).filter(|link| link.from == at.platform) {
                search.enqueue(
                    next,
                    cost + (link.takeoff() - at.x).abs(),
                    remaining(link.takeoff()),
                    node,
                );
            }
        }
        for (index, goal) in
            goals.iter().enumerate().filter(|(_, goal)| goal.platform == at.platform)
        {
            search.enqueue(
                first_goal + index,
                cost + (goal.x - at.x).abs() + further(index),
                0.0,
                node,
            );
        }
    }
    None
}
