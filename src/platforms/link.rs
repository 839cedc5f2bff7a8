//! A link between two platforms, and the points of its path.

use crate::support::names::named_enum;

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
    /// Whether it is a move that may be made at any height of a flight.
    pub(super) fn is_in_the_air(self) -> bool {
        matches!(self, Self::AirJump | Self::Dash | Self::WallJump)
    }

    /// What a path needs that begins with a jump of some `rise`.
    pub(super) fn of(path: &[Waypoint], rise: f64) -> Self {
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
    pub(super) fn in_flight(x: f64, y: f64) -> Self {
        Self { x, y, is_climbing: false, is_on_foot: false, air_move: None }
    }
}

/// The quickest single move of its kind from one platform to another.
#[derive(Debug, Clone, PartialEq)]
pub struct Link {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) kind: LinkKind,
    pub(super) rise: f64,
    pub(super) cost: f64,
    /// At least two points.
    pub(super) path: Vec<Waypoint>,
    /// Its path depends on where the middle of the platform is that it reaches.
    pub(super) is_cramped: bool,
}

impl Link {
    /// A straight way between two places, each an x and a row.
    pub(super) fn on_foot(kind: LinkKind, [from, to]: [usize; 2], ends: [(f64, usize); 2]) -> Self {
        let [start, end] = ends.map(|(x, y)| Waypoint::in_flight(x, y as f64));
        let path = vec![start, Waypoint { is_on_foot: true, ..end }];
        Self { from, to, kind, rise: 0.0, cost: (end.x - start.x).abs(), path, is_cramped: false }
    }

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
