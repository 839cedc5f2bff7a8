//! Pictures of a platform graph: its route and, for a check, what is wrong.

mod painted;
mod text;

use crate::platforms::{Finding, Graph, Link, Route};
use crate::tiles::TileMap;

pub(crate) struct Level<'a> {
    pub map: &'a TileMap,
    pub graph: &'a Graph,
    /// For each platform; all true if the level has no start.
    pub reachable: Vec<bool>,
    pub route: Option<&'a Route<'a>>,
    /// With these it is the picture of a check, in which nothing else may stand out.
    pub findings: Option<Vec<&'a Finding>>,
}

impl<'a> Level<'a> {
    /// How many rows some links rise above the map.
    fn headroom<'l>(&self, links: impl Iterator<Item = &'l Link>) -> usize {
        let top = links.flat_map(Link::path).fold(f64::MAX, |top, point| top.min(point.y));
        (self.graph.movement().body_height / 2.0 - top).ceil() as usize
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
