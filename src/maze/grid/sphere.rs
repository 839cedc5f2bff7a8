//! Two sets of rings that meet at the equator. It is drawn as a flat map, to wrap round a ball.

use std::f64::consts::{FRAC_PI_2, TAU};

use super::rings::{self, ANTICLOCKWISE, CLOCKWISE, INWARD, Rings};
use super::tiling::{Edge, Point, Tiling, corners_of_box};
use crate::maze::{Cell, Way, Ways};

/// The rings of one half.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Sphere(pub Rings);

impl Sphere {
    pub fn new(rings: usize) -> Self {
        let angle = FRAC_PI_2 / rings as f64;
        Self(Rings::fitting(rings, |ring| TAU * libm::sin((ring + 1) as f64 * angle) / angle))
    }

    fn is_northern(&self, cell: Cell) -> bool {
        cell.y < self.0.0.len()
    }

    /// The cell opposite, across the equator.
    fn mirrored(&self, Cell { x, y }: Cell) -> Cell {
        Cell::new(x, 2 * self.0.0.len() - 1 - y)
    }

    /// The cell as its own half counts it.
    fn in_half(&self, cell: Cell) -> Cell {
        if self.is_northern(cell) { cell } else { self.mirrored(cell) }
    }

    fn across(&self, turns: [f64; 2]) -> [f64; 2] {
        turns.map(|turn| turn * self.extent()[0])
    }
}

impl Tiling for Sphere {
    fn ways(&self, cell: Cell) -> Ways {
        self.0.ways(self.in_half(cell).y)
    }

    fn beyond(&self, cell: Cell, way: Way) -> Option<(Cell, Way)> {
        Some(match self.0.beyond(self.in_half(cell), way) {
            Some((next, back)) if self.is_northern(cell) => (next, back),
            Some((next, back)) => (self.mirrored(next), back),
            None => (self.mirrored(cell), way),
        })
    }

    fn kind(&self, _: Cell) -> u8 {
        0
    }

    fn way_name(&self, cell: Cell, way: Way) -> String {
        self.0.way_name(self.in_half(cell).y, way)
    }

    fn region(&self, cell: Cell) -> Option<String> {
        let half = if self.is_northern(cell) { "northern" } else { "southern" };
        Some(format!("in {half} ring {}", self.in_half(cell).y))
    }

    fn level_ways(&self) -> Ways {
        rings::LEVEL_WAYS
    }

    fn is_straight(&self, pair: Ways) -> bool {
        rings::is_straight(pair)
    }

    fn extent(&self) -> Point {
        let rings = &self.0.0;
        [rings[rings.len() - 1] as f64, 2.0 * rings.len() as f64]
    }

    fn centre(&self, cell: Cell) -> Point {
        let [left, right] = self.across(self.0.span(self.in_half(cell)));
        [f64::midpoint(left, right), cell.y as f64 + 0.5]
    }

    fn side(&self, cell: Cell, way: Way) -> Option<Edge> {
        let own = self.in_half(cell);
        let top = cell.y as f64;
        if matches!(way, CLOCKWISE | ANTICLOCKWISE) {
            let x = self.across(self.0.span(own))[usize::from(way == CLOCKWISE)];
            return Some(Edge::Line([x, top], [x, top + 1.0]));
        }
        let y = if (way == INWARD) == self.is_northern(cell) { top } else { top + 1.0 };
        let [left, right] = self.across(self.0.span_of_side(own, way));
        Some(Edge::Line([left, y], [right, y]))
    }

    fn floors(&self, cell: Cell, _: Ways) -> Vec<Vec<Point>> {
        let [left, right] = self.across(self.0.span(self.in_half(cell)));
        vec![corners_of_box(self.centre(cell), [(right - left) / 2.0, 0.5])]
    }

    /// It keeps to the middle of its row, and turns out of it at a right angle.
    fn trail(&self, cell: Cell, ways: Ways) -> Vec<Edge> {
        let [left, right] = self.across(self.0.span_of_trail(self.in_half(cell), ways));
        let y = self.centre(cell)[1];
        let ends = (ways & !rings::LEVEL_WAYS)
            .iter()
            .filter_map(|way| Some(self.side(cell, way)?.at(0.5)));
        ends.map(|end| Edge::Line([end[0], y], end))
            .chain([Edge::Line([left, y], [right, y])])
            .collect()
    }

    fn rim(&self, cell: Cell) -> Option<Edge> {
        let y = if self.is_northern(cell) { 0.0 } else { self.extent()[1] };
        (self.in_half(cell).y == 0).then(|| Edge::Line([0.0, y], [self.extent()[0], y]))
    }
}
