//! Rings a unit apart. Cell 0 of each starts at 3 o'clock, and they run clockwise.

use std::f64::consts::TAU;

use super::rings::{self, ANTICLOCKWISE, CLOCKWISE, INWARD, Rings};
use super::tiling::{Edge, Point, Tiling, on_circle};
use crate::maze::{Cell, Way, Ways};

/// How far apart the corners of a floor are along an arc.
const STEP: f64 = 0.15;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Polar(pub Rings);

impl Polar {
    pub fn new(rings: usize) -> Self {
        Self(Rings::fitting(rings, |ring| TAU * ring as f64))
    }

    fn origin(&self) -> Point {
        [self.0.0.len() as f64; 2]
    }

    fn arc(&self, radius: f64, [from, to]: [f64; 2]) -> Edge {
        Edge::Arc {
            centre: self.origin(),
            radius,
            angles: [TAU * from.min(to), TAU * from.max(to)],
        }
    }

    fn spoke(&self, radii: [f64; 2], turn: f64) -> Edge {
        let [from, to] = radii.map(|radius| on_circle(self.origin(), radius, TAU * turn));
        Edge::Line(from, to)
    }
}

impl Tiling for Polar {
    fn ways(&self, cell: Cell) -> Ways {
        self.0.ways(cell.y)
    }

    fn beyond(&self, cell: Cell, way: Way) -> Option<(Cell, Way)> {
        self.0.beyond(cell, way)
    }

    fn kind(&self, _: Cell) -> u8 {
        0
    }

    fn way_name(&self, cell: Cell, way: Way) -> String {
        self.0.way_name(cell.y, way)
    }

    fn region(&self, cell: Cell) -> Option<String> {
        Some(format!("in ring {}", cell.y))
    }

    fn level_ways(&self) -> Ways {
        rings::LEVEL_WAYS
    }

    fn is_straight(&self, pair: Ways) -> bool {
        rings::is_straight(pair)
    }

    fn extent(&self) -> Point {
        self.origin().map(|radius| 2.0 * radius)
    }

    fn centre(&self, cell: Cell) -> Point {
        let radius = if cell.y == 0 { 0.0 } else { cell.y as f64 + 0.5 };
        self.arc(radius, self.0.span(cell)).at(0.5)
    }

    fn room(&self) -> f64 {
        0.9
    }

    fn side(&self, cell: Cell, way: Way) -> Option<Edge> {
        let radii = [cell.y as f64, cell.y as f64 + 1.0];
        let [first, last] = self.0.span(cell);
        Some(match way {
            CLOCKWISE => self.spoke(radii, last),
            ANTICLOCKWISE => self.spoke(radii, first),
            _ => self.arc(radii[usize::from(way != INWARD)], self.0.span_of_side(cell, way)),
        })
    }

    fn floors(&self, cell: Cell, _: Ways) -> Vec<Vec<Point>> {
        let arc = |ring: usize| self.arc(ring as f64, self.0.span(cell)).points(STEP);
        let mut corners: Vec<_> = arc(cell.y + 1).collect();
        if cell.y > 0 {
            corners.extend(arc(cell.y).rev());
        }
        vec![corners]
    }

    /// It keeps to the middle of its ring, and turns out of it at a right angle.
    fn trail(&self, cell: Cell, ways: Ways) -> Vec<Edge> {
        let ring = cell.y as f64;
        let middle = if cell.y == 0 { 0.0 } else { cell.y as f64 + 0.5 };
        let spoke = |way: Way| {
            self.spoke(
                [middle, if way == INWARD { ring } else { ring + 1.0 }],
                self.0.turn_of(cell, way),
            )
        };
        (ways & !rings::LEVEL_WAYS)
            .iter()
            .map(spoke)
            .chain([self.arc(middle, self.0.span_of_trail(cell, ways))])
            .collect()
    }
}
