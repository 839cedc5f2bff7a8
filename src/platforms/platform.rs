//! A platform, and a place on one.

use super::span::{Endpoint, Span};
use crate::maze::Cell;
use crate::support::names::named_enum;
use crate::tiles::{Tile, TileMap};

named_enum! {
    /// What a platform is made of.
    #[non_exhaustive]
    pub enum PlatformKind {
        /// Solid tiles.
        Solid = "solid",
        /// One-way tiles, or the tops of ladders.
        OneWay = "one-way",
        /// Some of each.
        Mixed = "mixed",
        /// A row of the track of a moving platform.
        Lift = "lift",
    }
}

/// A longest stretch that the body can walk along.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Platform {
    pub(super) y: usize,
    pub(super) x0: usize,
    pub(super) x1: usize,
    /// Includes the places where only a corner is touched.
    pub(super) standing: Span,
    pub(super) is_lift: bool,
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

    /// What holds the body on it, on the map that its graph was built from.
    pub fn kind(&self, map: &TileMap) -> PlatformKind {
        let tiles = || self.footing().tiles().map(|tile| map.tile(tile));
        let is_solid = tiles().any(|tile| tile == Tile::Solid);
        match tiles().any(|tile| matches!(tile, Tile::OneWay | Tile::Ladder)) {
            _ if self.is_lift => PlatformKind::Lift,
            true if is_solid => PlatformKind::Mixed,
            true => PlatformKind::OneWay,
            false => PlatformKind::Solid,
        }
    }

    pub(crate) fn footing(&self) -> Footing {
        let Span { lo, hi } = self.endpoint().comfortable;
        Footing { y: self.y, x0: self.x0, x1: self.x1, ends: [lo, hi].map(|x| [x, self.y as f64]) }
    }

    pub(super) fn endpoint(&self) -> Endpoint {
        let middle_of = |x: usize| self.standing.nearest_to(x as f64 + 0.5);
        Endpoint {
            allowed: self.standing,
            comfortable: Span::new(middle_of(self.x0), middle_of(self.x1)),
        }
    }
}

/// Of some platforms in reading order, the id of the one that a tile supports.
pub(super) fn platform_of(platforms: &[Platform], Cell { x, y }: Cell) -> Option<usize> {
    let id = platforms.partition_point(|platform| (platform.y, platform.x1) < (y, x));
    platforms.get(id).is_some_and(|own| own.y == y && own.x0 <= x).then_some(id)
}

/// Tiles of one row that the body can stay on, in any view.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Footing {
    pub y: usize,
    pub x0: usize,
    pub x1: usize,
    /// The feet at the first of them and at the last.
    pub ends: [[f64; 2]; 2],
}

impl Footing {
    pub fn first(self) -> Cell {
        Cell::new(self.x0, self.y)
    }

    pub fn meets(self, other: Self) -> bool {
        self.y == other.y && self.x0 <= other.x1 && other.x0 <= self.x1
    }

    pub fn tiles(self) -> impl Iterator<Item = Cell> {
        (self.x0..=self.x1).map(move |x| Cell::new(x, self.y))
    }

    /// The place on some footings that lies closest to one of some points.
    pub fn closest(footings: impl Iterator<Item = Self>, points: &[[f64; 2]]) -> Option<[f64; 2]> {
        let places = footings.flat_map(|Self { ends: [[left, y], [right, _]], .. }| {
            points.iter().map(move |&[goal_x, goal_y]| {
                let x = goal_x.max(left).min(right);
                ((x - goal_x).powi(2) + (y - goal_y).powi(2), [x, y])
            })
        });
        places.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, place)| place)
    }
}

/// A place on a platform.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Foothold {
    pub(super) platform: usize,
    pub(super) x: f64,
}

impl Foothold {
    /// The platform's id.
    pub fn platform(self) -> usize {
        self.platform
    }

    /// Where along it the middle of the feet is.
    pub fn x(self) -> f64 {
        self.x
    }
}
