//! Pictures of a platform graph: its route and, for a check, what is wrong.

mod furniture;
mod order;
mod painted;
mod text;

pub use order::OrderPicture;

use crate::platforms::{Finding, Graph, Link, Movement, Parts, Playthrough, Route, Slack, Verdict};
use crate::tiles::TileMap;

/// A side-view level with its platforms and links, as `maze-platforms` draws it.
///
/// ```
/// use mazekit::draw::LevelPicture;
/// use mazekit::format::read_tiles;
/// use mazekit::platforms::{Graph, Movement, PlayOptions, Playthrough};
///
/// let map = read_tiles("S.....G\n##...##\n".as_bytes())?;
/// let graph = Graph::build(&map, &Movement::default())?;
/// let play = Playthrough::new(&map, &graph, PlayOptions::default())?;
/// let mut text = Vec::new();
/// LevelPicture::new(&map, &graph, Some(&play), None).write_text(&mut text, false, None)?;
/// assert!(String::from_utf8(text)?.contains('•'));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct LevelPicture<'a> {
    map: &'a TileMap,
    graph: &'a Graph,
    /// For each platform; all true if the level has no start.
    reachable: Vec<bool>,
    route: Option<&'a Route<'a>>,
    /// With these it is the picture of a check, in which nothing else may stand out.
    findings: Option<Vec<&'a Finding>>,
    slack: Option<&'a Slack>,
}

impl<'a> LevelPicture<'a> {
    /// The graph must be the map's, or drawing may panic. With a playthrough of it the picture shows the route and what is out
    /// of reach, and with that playthrough's verdict what is wrong.
    pub fn new(
        map: &'a TileMap,
        graph: &'a Graph,
        play: Option<&'a Playthrough<'a>>,
        verdict: Option<&'a Verdict>,
    ) -> Self {
        let reachable = play.and_then(Playthrough::reachable);
        Self {
            map,
            graph,
            reachable: reachable.unwrap_or_else(|| vec![true; graph.platforms().len()]),
            route: play.and_then(Playthrough::route),
            findings: verdict.map(|own| own.failures.iter().collect()),
            slack: None,
        }
    }

    /// Marks the move that decides some slack.
    #[must_use]
    pub fn with_slack(self, slack: Option<&'a Slack>) -> Self {
        Self { slack, ..self }
    }

    /// With the movement that it is made with.
    fn deciding_move(&self) -> Option<(&'a Link, Movement<Parts>)> {
        let slack = self.slack?;
        Some((slack.deciding.as_ref()?, self.graph.movement().shrunk(slack.percent).on(self.map)))
    }

    /// How many rows some links rise above the map.
    fn headroom(&self, links: impl Iterator<Item = &'a Link>) -> usize {
        let deciding = self.slack.and_then(|own| own.deciding.as_ref());
        let top = links
            .map(Link::path)
            .chain(deciding.map(Link::path))
            .flatten()
            .fold(f64::MAX, |top, point| top.min(point.y));
        (self.graph.scaled.body_height / 2.0 - top).ceil() as usize
    }

    /// The route's moves, its finish included.
    fn moves(&self) -> impl Iterator<Item = &'a Link> + use<'a> {
        self.route.into_iter().flat_map(|route| {
            route.links().iter().copied().chain(route.finish().map(|(link, _)| link))
        })
    }

    fn findings(&self) -> impl Iterator<Item = &'a Finding> {
        self.findings.iter().flatten().copied()
    }
}
