//! The platforms of a side-view level, and the falls, jumps and climbs between them.
//!
//! A [`Movement`] counts whole tiles. Places and costs count the map's own tiles, which
//! [`Units`](crate::tiles::Units) turns into others. A position is the middle of the body's feet,
//! and y points down. For terrain that changes often there is [`LiveGraph`].
//!
//! ```
//! use mazekit::format::read_tiles;
//! use mazekit::maze::Cell;
//! use mazekit::platforms::{Graph, Movement};
//! use mazekit::tiles::Tile;
//!
//! let mut map = read_tiles("...........\n##.......##\n".as_bytes())?;
//! let movement = Movement::default();
//! assert!(Graph::build(&map, &movement)?.links().is_empty());
//!
//! map.set_tile(Cell::new(5, 1), Tile::Solid);
//! let mut graph = Graph::build(&map, &movement)?;
//! let start = graph.far_left().expect("a platform");
//! let goals = graph.far_right();
//! assert_eq!(graph.route(start, &goals).expect("two jumps").links().len(), 2);
//!
//! graph.remove_link(1, 2);
//! assert!(graph.route(start, &goals).is_none());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod budget;
mod build;
mod cheapest;
mod climbs;
mod conversion;
mod curves;
mod idle;
mod ladders;
mod link;
mod live;
mod movement;
mod on_foot;
mod physics;
mod platform;
mod play;
mod reads;
mod route;
mod shares;
mod span;
mod stage;
mod survey;
mod sweep;
mod terrain;
mod trace;
mod trip;
mod window;

pub use idle::IdleDevice;
pub(crate) use idle::idle_devices;
pub use link::{AirMove, Link, LinkKind, Waypoint};
pub use live::{Changes, LiveGraph};
pub(crate) use movement::Parts;
pub use movement::{Movement, MovementError, WholeTiles};
#[cfg(feature = "game-file")]
pub(crate) use physics::{Conflict, Quantity};
pub(crate) use physics::{Physics, Upgrades};
pub(crate) use platform::Footing;
pub use platform::{Foothold, Platform, PlatformKind};
pub use play::{
    Action, Aim, Blockage, CheckError, Deed, Finding, Guess, Miss, Obstacle, PlayError,
    PlayOptions, Playthrough, Site, Slack, Step, Trap, Verdict, Want,
};
pub(crate) use play::{Ends, tile_of};
pub use route::{EndError, Route};
pub(crate) use survey::{Contact, Detail, Ground, Place, Stop, Survey, Target, Touched};

use self::terrain::Terrain;
use crate::maze::Cell;
use crate::support::groups::Groups;
use crate::tiles::TileMap;

/// The platforms of one map under one movement, and the links between them.
#[derive(Debug, Clone, PartialEq)]
pub struct Graph {
    movement: Movement,
    pub(crate) scaled: Movement<Parts>,
    platforms: Vec<Platform>,
    /// By `from`, then by `to`.
    links: Vec<Link>,
    /// Indices into `links`, by the platform that they leave and by the one that they reach.
    outgoing: Groups<u32>,
    incoming: Groups<u32>,
    /// Its links have been looked for.
    is_linked: bool,
    /// The ends of the links that have been removed.
    pub(crate) removed: Vec<[Platform; 2]>,
}

impl Graph {
    /// Finds every platform and every link. With further moves it uses a second thread, if there is one.
    ///
    /// # Errors
    /// If a length of the movement or a spring is out of range, the body is wider than the map,
    /// or the graph would take minutes or gigabytes.
    pub fn build(map: &TileMap, movement: &Movement) -> Result<Self, MovementError> {
        movement.check_on(map)?;
        let terrain = Terrain::new(map, movement);
        let links = shares::links_of(&terrain)?;
        Ok(Self::of(map, movement, terrain.platforms, links))
    }

    /// The platforms alone. A check needs no more, and links may be as many as their square.
    pub(crate) fn unlinked(map: &TileMap, movement: &Movement) -> Result<Self, MovementError> {
        movement.check_on(map)?;
        let platforms = Terrain::new(map, movement).platforms;
        Ok(Self { is_linked: false, ..Self::of(map, movement, platforms, Vec::new()) })
    }

    /// The id of the platform that a tile supports.
    pub(crate) fn platform_of(&self, tile: Cell) -> Option<usize> {
        platform::platform_of(&self.platforms, tile)
    }

    /// The id of the platform that some feet stand on.
    pub fn platform_under(&self, [x, y]: [f64; 2]) -> Option<usize> {
        let first = self
            .platforms
            .partition_point(|own| (own.y as f64, own.standing.hi) < (y, x - span::EPSILON));
        let is_under = |own: &Platform| own.y == y as usize && own.standing.lo <= x + span::EPSILON;
        self.platforms.get(first).is_some_and(is_under).then_some(first)
    }

    fn of(map: &TileMap, movement: &Movement, platforms: Vec<Platform>, links: Vec<Link>) -> Self {
        let [outgoing, incoming] = indices(&links, platforms.len());
        Self {
            movement: movement.clone(),
            scaled: movement.on(map),
            platforms,
            links,
            outgoing,
            incoming,
            is_linked: true,
            removed: Vec::new(),
        }
    }

    /// The movement that it was built for.
    pub fn movement(&self) -> &Movement {
        &self.movement
    }

    /// The platforms in reading order. A platform's id is its index.
    pub fn platforms(&self) -> &[Platform] {
        &self.platforms
    }

    /// Every link, ordered by the platform that it leaves and then by the one that it reaches.
    pub fn links(&self) -> &[Link] {
        &self.links
    }

    /// The links that leave a platform.
    ///
    /// # Panics
    /// If there is no such platform.
    pub fn links_from(&self, platform: usize) -> impl Iterator<Item = &Link> {
        self.outgoing[platform].iter().map(|&index| &self.links[index as usize])
    }

    /// The links that reach a platform.
    ///
    /// # Panics
    /// If there is no such platform.
    pub fn links_to(&self, platform: usize) -> impl Iterator<Item = &Link> {
        self.incoming[platform].iter().map(|&index| &self.links[index as usize])
    }

    /// Drops a link, such as one that failed in play, and returns it.
    pub fn remove_link(&mut self, from: usize, to: usize) -> Option<Link> {
        let index =
            self.links.binary_search_by_key(&(from, to), |link| (link.from, link.to)).ok()?;
        let link = self.links.remove(index);
        self.removed.push([from, to].map(|id| self.platforms[id]));
        [self.outgoing, self.incoming] = indices(&self.links, self.platforms.len());
        Some(link)
    }
}

fn indices(links: &[Link], platforms: usize) -> [Groups<u32>; 2] {
    [Link::from, Link::to].map(|end| Groups::new(platforms, links.iter().map(end).zip(0..)))
}
