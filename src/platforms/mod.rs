//! The platforms of a side-view level, and the falls, jumps and climbs between them.
//!
//! Units are tiles, y points down, and a position is the middle of the body's feet. For
//! terrain that changes often there is [`LiveGraph`].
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
//! let (start, goals) = (graph.far_left().expect("a platform"), graph.far_right());
//! assert_eq!(graph.route(start, &goals).expect("two jumps").links().len(), 2);
//!
//! graph.remove_link(1, 2);
//! assert!(graph.route(start, &goals).is_none());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod budget;
mod build;
mod calm;
mod cheapest;
mod climbs;
mod curves;
mod doors;
mod idle;
mod ladders;
mod live;
mod movement;
mod on_foot;
mod play;
mod reads;
mod rides;
mod route;
mod shares;
mod span;
mod springs;
mod survey;
mod sweep;
mod targets;
mod terrain;
mod trace;
mod trip;
mod window;

pub use idle::IdleDevice;
pub use live::{Changes, LiveGraph};
pub use movement::{Movement, MovementError};
pub use play::{Finding, Guess, Miss, PlayError, PlayOptions, Playthrough, Step, Verdict};
pub use route::{EndError, Foothold, Route};

use self::movement::check_springs;
use self::span::Span;
use self::terrain::Terrain;
use self::trace::Berth;
use crate::support::groups::Groups;
use crate::support::names::named_enum;
use crate::tiles::TileMap;

/// A longest stretch that the body can walk along.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Platform {
    y: usize,
    x0: usize,
    x1: usize,
    /// Includes the places where only a corner is touched.
    standing: Span,
    is_lift: bool,
}

impl Platform {
    /// The row of its supporting tiles, which is also the height of feet that stand on it.
    pub fn y(&self) -> usize {
        self.y
    }

    /// The column of its first tile.
    pub fn x0(&self) -> usize {
        self.x0
    }

    /// The column of its last tile.
    pub fn x1(&self) -> usize {
        self.x1
    }

    /// Whether it is a row of the track of a moving platform. The body rides along it.
    pub fn is_lift(&self) -> bool {
        self.is_lift
    }

    fn berth(&self) -> Berth {
        let middle_of = |x: usize| self.standing.nearest_to(x as f64 + 0.5);
        Berth {
            allowed: self.standing,
            comfortable: Span::new(middle_of(self.x0), middle_of(self.x1)),
        }
    }
}

named_enum! {
    /// The least that a link needs. Of several things in one flight, it is the one that comes last here.
    #[non_exhaustive]
    pub enum LinkKind {
        /// No jump and no ladder.
        Fall = "fall",
        /// A jump, and no ladder.
        Jump = "jump",
        /// A ladder.
        Climb = "climb",
        /// A further jump in the air.
        AirJump = "air-jump",
        /// A dash.
        Dash = "dash",
        /// A jump off a wall.
        WallJump = "wall-jump",
        /// A spring.
        Spring = "spring",
        /// A door.
        Door = "door",
        /// Only a step up or down.
        Walk = "walk",
        /// Crouching, under a low ceiling.
        Crawl = "crawl",
        /// A moving platform: one row up or down its track, or the step on or off it.
        Ride = "ride",
    }
}

impl LinkKind {
    /// What a path needs that begins with a jump of some `rise`.
    fn of(path: &[Waypoint], rise: f64) -> Self {
        let needs = path.iter().map(|point| match point.air_move {
            _ if point.is_climbing => Self::Climb,
            Some(AirMove::CoyoteJump(_)) => Self::Jump,
            Some(AirMove::Jump(_)) => Self::AirJump,
            Some(AirMove::WallJump(_)) => Self::WallJump,
            Some(AirMove::Dash) => Self::Dash,
            Some(AirMove::Spring(_)) => Self::Spring,
            Some(AirMove::Door) => Self::Door,
            None => Self::Fall,
        });
        needs.fold(if rise > 0.0 { Self::Jump } else { Self::Fall }, Self::max)
    }
}

/// What begins a stretch of a flight, beyond a plain jump or fall. A jump has the height that it
/// aims for.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum AirMove {
    /// The jump from the ground, made just after it has walked off an edge.
    CoyoteJump(f64),
    /// A further jump.
    Jump(f64),
    /// A jump off a wall. The path moves away from it at full speed for as long as it must.
    WallJump(f64),
    /// A level line at three times its speed, after which it falls from rest.
    Dash,
    /// The jump from a spring that it stands in.
    Spring(f64),
    /// It goes through a door in no time, and falls from rest at the other.
    Door,
}

impl AirMove {
    /// The height that it aims for, if it is a jump.
    pub fn rise(self) -> Option<f64> {
        match self {
            Self::CoyoteJump(rise)
            | Self::Jump(rise)
            | Self::WallJump(rise)
            | Self::Spring(rise) => Some(rise),
            Self::Dash | Self::Door => None,
        }
    }
}

/// A point of a link's path.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Waypoint {
    /// The middle of the feet.
    pub x: f64,
    /// The height of the feet.
    pub y: f64,
    /// The body comes here along a ladder, in a straight line. Otherwise it follows the arc of
    /// its flight and moves sideways at a steady speed.
    pub is_climbing: bool,
    /// The body comes here on foot or on a lift, in a straight line.
    pub is_on_foot: bool,
    /// What the body did at the point before, to come here.
    pub air_move: Option<AirMove>,
}

impl Waypoint {
    fn in_flight(x: f64, y: f64) -> Self {
        Self { x, y, is_climbing: false, is_on_foot: false, air_move: None }
    }
}

/// The quickest single move of its kind from one platform to another.
#[derive(Debug, Clone, PartialEq)]
pub struct Link {
    from: usize,
    to: usize,
    kind: LinkKind,
    rise: f64,
    cost: f64,
    /// At least two points.
    path: Vec<Waypoint>,
    /// Its path depends on where the middle of the platform is that it reaches.
    is_cramped: bool,
}

impl Link {
    /// The id of the platform that it leaves.
    pub fn from(&self) -> usize {
        self.from
    }

    /// The id of the platform that it reaches.
    pub fn to(&self) -> usize {
        self.to
    }

    /// The least that it needs.
    pub fn kind(&self) -> LinkKind {
        self.kind
    }

    /// The height that its jump aims for; 0 if it begins with none.
    pub fn rise(&self) -> f64 {
        self.rise
    }

    /// The x at which it leaves.
    pub fn takeoff(&self) -> f64 {
        self.path[0].x
    }

    /// The x at which it arrives.
    pub fn landing(&self) -> f64 {
        self.path[self.path.len() - 1].x
    }

    /// The time that it takes, in tiles walked at full speed.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// Its points from take-off to landing, the highest among them.
    pub fn path(&self) -> &[Waypoint] {
        &self.path
    }
}

/// The platforms of one map under one movement, and the links between them.
#[derive(Debug, Clone, PartialEq)]
pub struct Graph {
    movement: Movement,
    platforms: Vec<Platform>,
    /// By `from`, then by `to`.
    links: Vec<Link>,
    /// Indices into `links`, by the platform that they leave and by the one that they reach.
    outgoing: Groups<u32>,
    incoming: Groups<u32>,
}

impl Graph {
    /// Finds every platform and every link. With further moves it uses a second thread, if there is one.
    ///
    /// # Errors
    /// If a length of the movement or a spring is out of range, the body is wider than the map,
    /// or the graph would take minutes or gigabytes.
    pub fn build(map: &TileMap, movement: &Movement) -> Result<Self, MovementError> {
        movement.check(map.size().width)?;
        check_springs(map)?;
        let terrain = Terrain::new(map, movement);
        let links = shares::links_of(&terrain)?;
        Ok(Self::of(terrain.movement, terrain.platforms, links))
    }

    fn of(movement: Movement, platforms: Vec<Platform>, links: Vec<Link>) -> Self {
        let [outgoing, incoming] = indices(&links, platforms.len());
        Self { movement, platforms, links, outgoing, incoming }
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
        [self.outgoing, self.incoming] = indices(&self.links, self.platforms.len());
        Some(link)
    }
}

fn indices(links: &[Link], platforms: usize) -> [Groups<u32>; 2] {
    [Link::from, Link::to].map(|end| Groups::new(platforms, links.iter().map(end).zip(0..)))
}
