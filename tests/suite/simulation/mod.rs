//! The movement model as a plain frame-by-frame simulation, sharing no code with the sweep.
//!
//! In each frame the body steps left, steps right or keeps its x, and every choice is followed.
//! It errs only on the safe side, so whatever it reaches can truly be reached.

mod flights;
mod links;

use mazekit::maze::Cell;
use mazekit::platforms::Movement;
use mazekit::tiles::{Device, Tile, TileMap};

/// Steps in a tile. A frame is the time of one step.
const STEPS: i32 = 20;
const FRAME: f64 = 1.0 / STEPS as f64;
const TINY: f64 = 1e-6;

/// A platform's `y`, `x0` and `x1`.
pub type Ledge = (usize, usize, usize);

pub struct World<'a> {
    pub map: &'a TileMap,
    pub movement: &'a Movement,
}

fn place(step: i32) -> f64 {
    f64::from(step) * FRAME
}

impl World<'_> {
    fn tile(&self, x: i64, y: i64) -> Tile {
        let size = self.map.size();
        match (usize::try_from(x), usize::try_from(y)) {
            (Ok(x), Ok(y)) if x < size.width && y < size.height => self.map.tile(Cell::new(x, y)),
            (Ok(x), _) if x < size.width => Tile::Open,
            _ => Tile::Solid,
        }
    }

    fn columns(&self, left: f64, right: f64, slack: f64) -> std::ops::Range<i64> {
        let half = self.movement.body_width / 2.0 - slack;
        (left - half).floor() as i64..(right + half).ceil() as i64
    }

    /// Whether the body, anywhere in these ranges of x and y, overlaps a tile that passes the test.
    pub fn overlaps(
        &self,
        [left, right]: [f64; 2],
        [upper, lower]: [f64; 2],
        slack: f64,
        test: impl Fn(Tile) -> bool,
    ) -> bool {
        let mut rows = (upper - self.movement.body_height + slack).floor() as i64
            ..(lower - slack).ceil() as i64;
        rows.any(|y| self.columns(left, right, slack).any(|x| test(self.tile(x, y))))
    }

    pub fn collides(&self, xs: [f64; 2], ys: [f64; 2], slack: f64) -> bool {
        self.overlaps(xs, ys, slack, |tile| matches!(tile, Tile::Solid | Tile::Hazard))
    }

    fn is_one_way(&self, x: i64, y: i64) -> bool {
        self.tile(x, y) == Tile::OneWay
            || self.tile(x, y) == Tile::Ladder && self.tile(x, y - 1) != Tile::Ladder
    }

    /// Whether feet that come down to row `y` meet a one-way top.
    pub fn meets_one_way(&self, [left, right]: [f64; 2], y: i64, slack: f64) -> bool {
        self.columns(left, right, slack).any(|x| self.is_one_way(x, y))
    }

    /// Whether the body is on a ladder, or on top of one.
    pub fn holds_ladder(&self, x: f64, y: f64) -> bool {
        self.overlaps([x, x], [y - 2.0 * TINY, y + 2.0 * TINY], TINY, |tile| tile == Tile::Ladder)
    }

    pub fn is_track(&self, x: i64, y: i64) -> bool {
        let is_here = |tile: Cell| (tile.x as i64, tile.y as i64) == (x, y);
        self.map.devices().any(|(tile, device)| *device == Device::Lift && is_here(tile))
    }

    #[allow(dead_code, reason = "the benchmark shares this file")]
    pub fn is_on_track(&self, x: f64, y: f64) -> bool {
        self.columns(x, x, -TINY).any(|x| self.is_track(x, y as i64))
    }

    /// The devices that the body at a place overlaps.
    pub fn devices_at(&self, x: f64, y: f64, slack: f64) -> impl Iterator<Item = (Cell, &Device)> {
        self.map.devices().filter(move |&(tile, _)| self.touches(x, y, tile, slack))
    }

    /// The tiles that the door on a tile leads to. Doors are taken to be a tile each.
    pub fn exits_of(&self, door: Cell) -> Vec<Cell> {
        let leads = |own: &Device, tile: Cell| match own {
            Device::DoorTo(exit) => *exit == tile,
            Device::Door(_) => tile != door && self.map.devices().any(|other| other == (tile, own)),
            _ => false,
        };
        let own = || self.map.devices().filter(|&(tile, _)| tile == door);
        self.map.size().cells().filter(|&tile| own().any(|(_, own)| leads(own, tile))).collect()
    }

    /// Whether the body's side, on the left for a `way` below 0, is against a solid tile of the map.
    pub fn is_at_wall(&self, x: f64, y: f64, way: f64) -> bool {
        let beyond = x + way * (self.movement.body_width / 2.0 + 1e-3);
        (0.0..self.map.size().width as f64).contains(&beyond)
            && self.overlaps([x + way * 1e-3; 2], [y, y], TINY, |tile| tile == Tile::Solid)
    }

    fn stands(&self, step: i32, y: usize) -> bool {
        let (x, row) = (place(step), y as i64);
        let supports = |x| self.tile(x, row) == Tile::Solid || self.is_one_way(x, row);
        let supports = |x| supports(x) || self.is_track(x, row);
        self.columns(x, x, TINY).any(supports) && !self.collides([x, x], [y as f64; 2], TINY)
    }

    /// Whether the body at a place overlaps one tile.
    pub fn touches(&self, x: f64, y: f64, tile: Cell, slack: f64) -> bool {
        let row = tile.y as f64;
        self.columns(x, x, slack).contains(&(tile.x as i64))
            && y - slack > row
            && y - self.movement.body_height + slack < row + 1.0
    }
}
