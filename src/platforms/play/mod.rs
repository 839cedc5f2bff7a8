//! How a level plays from its start: its route, and what is wrong with it.

mod check;
mod ends;
mod findings;
mod start;
mod steps;

use std::ops::Range;
use std::sync::OnceLock;

pub use ends::{Guess, PlayError};
pub use findings::{Finding, Miss, Verdict};
pub use steps::Step;

use self::ends::{Ends, Goal, foot_of};
use self::start::Start;
use super::route::cheapest_route;
use super::survey::Survey;
use super::{Foothold, Graph, Link, Route};
use crate::tiles::TileMap;

/// What a playthrough may assume, and what its check demands.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayOptions {
    /// A start or a goal that is not marked is guessed. On by default.
    pub guesses_ends: bool,
    /// Every goal must be in reach, not just one.
    pub needs_every_goal: bool,
    /// Every item must be in reach. On by default.
    pub needs_items: bool,
    /// A platform from which the body can die is no soft-lock.
    pub respawns: bool,
}

impl Default for PlayOptions {
    fn default() -> Self {
        Self { guesses_ends: true, needs_every_goal: false, needs_items: true, respawns: false }
    }
}

/// How a level plays from its start. A goal is reached when the body touches it: on foot, on a
/// ladder or in flight. The route is from the first start, and the check is of them all.
///
/// ```
/// use mazekit::format::read_tiles;
/// use mazekit::maze::Cell;
/// use mazekit::platforms::{Finding, Graph, Movement, PlayOptions, Playthrough};
///
/// let map = read_tiles("S...G\n##.##\n##.##\n##.##\n##.##\n#####\n".as_bytes())?;
/// let graph = Graph::build(&map, &Movement::default())?;
/// let play = Playthrough::new(&map, &graph, PlayOptions::default())?;
/// assert!(play.route().is_some());
/// assert_eq!(play.check().failures, [Finding::SoftLock(Cell::new(2, 5), 2)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Playthrough<'a> {
    map: &'a TileMap,
    graph: &'a Graph,
    options: PlayOptions,
    ends: Ends,
    /// For each platform, whether the start leads to it.
    is_reached: Vec<bool>,
    route: Option<Route<'a>>,
    obstacle: Option<Finding>,
    /// Most questions about goals that stand on floors need only the graph.
    survey: OnceLock<Survey>,
}

impl<'a> Playthrough<'a> {
    /// Finds the ends of the map that the graph was built from, and the route between them.
    ///
    /// # Errors
    /// If an end is not marked, and cannot or may not be guessed.
    pub fn new(
        map: &'a TileMap,
        graph: &'a Graph,
        options: PlayOptions,
    ) -> Result<Self, PlayError> {
        let ends = Ends::new(map, graph, options.guesses_ends)?;
        Ok(Self::between(map, graph, options, ends))
    }

    fn between(map: &'a TileMap, graph: &'a Graph, options: PlayOptions, ends: Ends) -> Self {
        let landings = ends.start.as_ref().map_or(&[][..], |start| &start.landings);
        let is_reached = graph.reachable(landings);
        let mut play = Self {
            map,
            graph,
            options,
            ends,
            is_reached,
            route: None,
            obstacle: None,
            survey: OnceLock::new(),
        };
        match play.ends.start.clone() {
            Err((tile, error)) => play.obstacle = Some(Finding::BadStart(tile, error)),
            Ok(start) if play.has_goal() => {
                play.route = play.find_route(&start);
                let all = 0..play.ends.goals.len();
                play.obstacle =
                    play.route.is_none().then(|| Finding::NoRoute(play.miss(&start, all)));
            }
            Ok(_) => {}
        }
        play
    }

    /// What it may assume, and what its check demands.
    pub fn options(&self) -> &PlayOptions {
        &self.options
    }

    /// Where the body first stands, if it can stand anywhere.
    pub fn start(&self) -> Option<Foothold> {
        let landing = self.ends.start.as_ref().ok().map(|start| start.landings[0]);
        self.route.as_ref().map(Route::start).or(landing)
    }

    /// For each platform, whether some start leads to it; `None` if the first leads nowhere.
    pub(crate) fn reachable(&self) -> Option<Vec<bool>> {
        let mut landings = self.ends.start.as_ref().ok()?.landings.clone();
        let others =
            self.map.starts().skip(1).flat_map(|tile| Start::at(self.map, self.graph, tile));
        landings.extend(others.flat_map(|start| start.landings));
        Some(self.graph.reachable(&landings))
    }

    /// Whether there is a goal, marked or guessed.
    pub fn has_goal(&self) -> bool {
        !self.ends.goals.is_empty()
    }

    /// The ends that the level does not give as such.
    pub fn guesses(&self) -> &[Guess] {
        &self.ends.guesses
    }

    /// The cheapest way to a goal. A goal that can be stood in is walked to.
    pub fn route(&self) -> Option<&Route<'a>> {
        self.route.as_ref()
    }

    /// Why there is no route, unless it is that there is no goal.
    pub fn obstacle(&self) -> Option<&Finding> {
        self.obstacle.as_ref()
    }

    /// The route's walks and moves; none if there is no route.
    pub fn steps(&self) -> Vec<Step<'_>> {
        self.route.as_ref().map_or(Vec::new(), |route| steps::steps_of(self.graph, route))
    }

    fn survey(&self, start: &Start) -> &Survey {
        self.survey.get_or_init(|| {
            let goals = self.ends.goals.iter().enumerate();
            let tiles = goals.flat_map(|(id, goal)| goal.tiles.iter().map(move |&tile| (id, tile)));
            Survey::new(
                self.map,
                self.graph,
                &start.landings,
                start.fall,
                tiles,
                self.options.respawns,
            )
        })
    }

    fn walks_to(&self, goal: usize) -> bool {
        self.ends.goals[goal].footholds.iter().any(|end| self.is_reached[end.platform()])
    }

    fn reaches(&self, start: &Start, goal: usize) -> bool {
        self.walks_to(goal) || self.survey(start).touches(goal)
    }

    fn find_route(&self, start: &Start) -> Option<Route<'a>> {
        let goals = self.ends.goals.iter().enumerate();
        let to_touch = goals.filter(|&(id, goal)| !self.walks_to(id) && !goal.tiles.is_empty());
        let to_touch: Vec<_> = to_touch.map(|(id, goal)| (id, &goal.tiles[..])).collect();
        let mut finishes =
            if to_touch.is_empty() { Vec::new() } else { self.survey(start).finishes(&to_touch) };
        let footholds = self.ends.goals.iter().flat_map(|goal| &goal.footholds).copied();
        let ends: Vec<_> = finishes.iter().map(|finish| finish.from).chain(footholds).collect();
        let further = |end: usize| {
            finishes.get(end).and_then(|finish| finish.link.as_ref()).map_or(0.0, Link::cost)
        };
        let is_hopeful = self.graph.leading_to(&ends);
        let &landing = start.landings.iter().find(|landing| is_hopeful[landing.platform()])?;
        let links = self.graph.links().iter().collect();
        let (mut route, taken) =
            cheapest_route(links, &self.graph.scaled, landing, &ends, further)?;
        route.finish =
            finishes.get_mut(taken).and_then(|finish| Some((finish.link.take()?, finish.tile)));
        Some(route)
    }

    /// The first of some goals, and how near the body gets to any of them.
    fn miss(&self, start: &Start, goals: Range<usize>) -> Miss {
        let goals = &self.ends.goals[goals];
        let mut points = Vec::new();
        for goal in goals {
            points.extend(goal.footholds.iter().map(|&end| self.graph.point(end)));
            points.extend(goal.footholds.is_empty().then(|| foot_of(goal.place)));
        }
        let Goal { place, tiles, footholds } = &goals[0];
        let blocks = |&tile| self.map.size().contains(tile) && self.map.tile(tile).blocks();
        let start = start.landings[0];
        Miss {
            start,
            goal: *place,
            is_buried: !tiles.is_empty() && tiles.iter().all(blocks),
            floor: footholds.first().copied(),
            closest: self.graph.closest_to(&self.is_reached, &points).unwrap_or(start),
        }
    }
}
