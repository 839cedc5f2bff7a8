//! How a level plays from its start: its route, and what a check can find wrong with it.
//!
//! The check itself is the search of [`crate::game`].

mod ends;
mod findings;
mod miss;
mod quest;
mod start;
mod steps;

pub(crate) use ends::{Ends, tile_of};
pub use ends::{Guess, PlayError};
pub use findings::{Finding, Miss, Slack, Verdict};
pub use quest::{Action, Aim, Blockage, CheckError, Deed, Obstacle, Site, Trap, Want};
pub use steps::Step;

use self::ends::Goal;
use self::start::Start;
use super::route::cheapest_route;
use super::survey::finishes;
use super::{Foothold, Footing, Graph, Link, Platform, Route};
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
    /// Play is won when it has taken every item, and not at a goal.
    pub wins_by_items: bool,
    /// A check sees the level from above: there is no gravity, and the body moves wherever it fits.
    pub is_from_above: bool,
}

impl Default for PlayOptions {
    fn default() -> Self {
        Self {
            guesses_ends: true,
            needs_every_goal: false,
            needs_items: true,
            respawns: false,
            wins_by_items: false,
            is_from_above: false,
        }
    }
}

/// How a level plays from its start. A goal is reached when the body touches it: on foot, on a
/// ladder or in flight. The route is from the first start, and over the
/// terrain as it is when play begins. The check is of every start, and follows keys and locks.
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
    pub(crate) map: &'a TileMap,
    pub(crate) graph: &'a Graph,
    options: PlayOptions,
    pub(crate) ends: Ends,
    attempt: Attempt<'a>,
}

/// How far the links lead from the first start.
#[derive(Default)]
struct Attempt<'a> {
    landing: Option<Foothold>,
    /// For each platform.
    is_reached: Vec<bool>,
    route: Option<Route<'a>>,
    obstacle: Option<Finding>,
}

impl<'a> Playthrough<'a> {
    /// Finds the ends of the map that the graph was built from.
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

    pub(crate) fn between(
        map: &'a TileMap,
        graph: &'a Graph,
        options: PlayOptions,
        ends: Ends,
    ) -> Self {
        let mut play = Self { map, graph, options, ends, attempt: Attempt::default() };
        if graph.is_linked {
            play.attempt = play.follow_links();
        }
        play
    }

    /// What it may assume, and what its check demands.
    pub fn options(&self) -> &PlayOptions {
        &self.options
    }

    /// Where the body first stands, if it can stand anywhere.
    pub fn start(&self) -> Option<Foothold> {
        self.route().map(Route::start).or(self.attempt.landing)
    }

    /// For each platform, whether some start leads to it; `None` if the first leads nowhere.
    pub(crate) fn reachable(&self) -> Option<Vec<bool>> {
        self.attempt.landing?;
        Some(reached_from(self.map, self.graph, self.ends.starts.iter().copied()))
    }

    /// Whether the first start leads to a platform.
    pub(crate) fn reaches(&self, platform: usize) -> bool {
        self.attempt.is_reached.get(platform) == Some(&true)
    }

    /// Whether there is a goal, marked or guessed.
    pub fn has_goal(&self) -> bool {
        !self.ends.goals.is_empty() || !self.ends.floors.is_empty()
    }

    /// The ends that the level does not give as such.
    pub fn guesses(&self) -> &[Guess] {
        &self.ends.guesses
    }

    /// The cheapest way to a goal. A goal that can be stood in is walked to.
    pub fn route(&self) -> Option<&Route<'a>> {
        self.attempt.route.as_ref()
    }

    /// Why there is no route, unless it is that there is no goal.
    pub fn obstacle(&self) -> Option<&Finding> {
        self.attempt.obstacle.as_ref()
    }

    /// The route's walks and moves; none if there is no route.
    pub fn steps(&self) -> Vec<Step<'_>> {
        self.route().map_or(Vec::new(), |route| steps::steps_of(self.graph, route))
    }

    fn follow_links(&self) -> Attempt<'a> {
        let Self { map, graph, .. } = *self;
        let Ends { starts, goals, floors, .. } = &self.ends;
        let landings = match Start::of(map, graph, starts[0]) {
            Ok(start) => start.landings,
            Err(error) => {
                return Attempt {
                    obstacle: Some(Finding::BadStart(starts[0].tile, error)),
                    ..Attempt::default()
                };
            }
        };
        let is_reached = graph.reachable(&landings);
        let route =
            self.find_route(&landings, &Ends::goals_of(map, graph, goals, floors), &is_reached);
        let obstacle = (route.is_none() && self.has_goal()).then(|| {
            let reached = graph.platforms().iter().zip(&is_reached).filter(|own| *own.1);
            let closest = |points: &[[f64; 2]]| {
                Footing::closest(reached.clone().map(|own| Platform::footing(own.0)), points)
            };
            let goals: Vec<_> = goals.iter().map(Vec::as_slice).collect();
            Finding::NoRoute(Miss::of(map, Some(graph), starts[0], &goals, floors, closest))
        });
        Attempt { landing: Some(landings[0]), is_reached, route, obstacle }
    }

    fn find_route(
        &self,
        landings: &[Foothold],
        goals: &[Goal],
        is_reached: &[bool],
    ) -> Option<Route<'a>> {
        let in_the_air = goals
            .iter()
            .filter(|goal| !goal.footholds.iter().any(|end| is_reached[end.platform()]));
        let tiles: Vec<_> = in_the_air.flat_map(|goal| &goal.tiles).copied().collect();
        let mut finishes = if tiles.is_empty() {
            Vec::new()
        } else {
            finishes(self.map, self.graph, is_reached, &tiles)
        };
        let footholds = goals.iter().flat_map(|goal| &goal.footholds).copied();
        let ends: Vec<_> = finishes.iter().map(|finish| finish.from).chain(footholds).collect();
        let further = |end: usize| {
            finishes.get(end).and_then(|finish| finish.link.as_ref()).map_or(0.0, Link::cost)
        };
        let is_hopeful = self.graph.leading_to(&ends);
        let &landing = landings.iter().find(|landing| is_hopeful[landing.platform()])?;
        let links = self.graph.links().iter().collect();
        let (mut route, taken) =
            cheapest_route(links, &self.graph.scaled, landing, &ends, further)?;
        route.finish =
            finishes.get_mut(taken).and_then(|finish| Some((finish.link.take()?, finish.tile)));
        Some(route)
    }
}

impl Graph {
    /// For each platform, whether links lead to it from a start that its map marks. `None` if the
    /// map marks none.
    pub fn reachable_from_starts(&self, map: &TileMap) -> Option<Vec<bool>> {
        let starts = Ends::marked(map).ok()?.starts;
        (!starts.is_empty()).then(|| reached_from(map, self, starts.into_iter()))
    }
}

fn reached_from(
    map: &TileMap,
    graph: &Graph,
    starts: impl Iterator<Item = super::Place>,
) -> Vec<bool> {
    let starts = starts.flat_map(|start| Start::of(map, graph, start));
    graph.reachable(&starts.flat_map(|start| start.landings).collect::<Vec<_>>())
}
