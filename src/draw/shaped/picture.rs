//! Paints a shaped maze on a [`Surface`], any band of rows at a time.

use std::f64::consts::FRAC_PI_8;
use std::ops::Range;

use crate::draw::frame::Frame;
use crate::draw::marks::Marks;
use crate::draw::palette::Rgb;
use crate::draw::sprites::Sprites;
use crate::draw::surface::{self, Pen, Stroke, Surface};
use crate::maze::grid::inset::Inset;
use crate::maze::grid::tiling::{Edge, Point, Tiling, distance, on_circle};
use crate::maze::grid::{DOWN, UP};
use crate::maze::{Cell, Maze, Shape, Way, Ways};

/// No part of a cell is further above or below its centre, in units.
const REACH: f64 = 7.0;
/// How far a floor is grown, in pixels, so that no paper shows between two.
const OVERLAP: f64 = 0.7;

pub(in crate::draw) struct Picture<'a> {
    pub maze: &'a Maze,
    pub marks: &'a Marks<'a>,
    pub frame: Frame,
    pub is_rounded: bool,
    /// In place of the shape's own walls.
    pub inset: Option<Inset>,
}

impl Picture<'_> {
    fn tiling(&self) -> &dyn Tiling {
        self.maze.grid().tiling()
    }

    /// A line of odd thickness covers whole pixels only if it runs through their middles.
    fn point(&self, [x, y]: Point) -> surface::Point {
        let ((x, y), nudge) = (self.frame.point(x, y), (self.frame.thickness % 2) as f64 / 2.0);
        (x + nudge, y + nudge)
    }

    pub fn paint(&self, surface: &mut dyn Surface, rows: &Range<usize>) {
        let (maze, tiling) = (self.maze, self.tiling());
        // The rings of a file may be a few cells that reach right round.
        let reach = if maze.shape() == Shape::Polar && maze.size().width < 3 * maze.size().height {
            f64::MAX
        } else {
            REACH
        };
        let is_near = |&place: &Cell| {
            (rows.start as f64 - reach..rows.end as f64 + reach).contains(&tiling.centre(place)[1])
        };
        let places = || maze.grid().cells().chain(maze.places_underneath()).filter(is_near);
        self.frame.paint_title(surface, rows);
        for (place, heat) in places().filter_map(|place| Some((place, self.marks.heat(place)?))) {
            self.floors(place).iter().for_each(|floor| surface.polygon(heat, &self.grown(floor)));
        }
        let is_round =
            self.is_rounded || !maze.shape().has_squares() && maze.shape() != Shape::Sphere;
        let walls = places()
            .filter(|&place| !self.marks.is_blank(place))
            .flat_map(|place| self.walls(place));
        surface.stroke(
            Pen { color: self.frame.ink(), width: self.frame.thickness as f64, is_round },
            &mut walls.flat_map(|wall| self.strokes(wall)),
        );
        let sprites = Sprites {
            frame: &self.frame,
            side: self.inset.map_or(tiling.room(), Inset::room) * self.frame.side as f64,
            widest: self.marks.widest(),
        };
        if self.marks.has_trail() {
            let on_trail = || {
                places()
                    .map(|place| (place, self.marks.trail(place)))
                    .filter(|&(_, ways)| ways != Ways::NONE)
            };
            let (steps, pen) = (
                on_trail().flat_map(|(place, ways)| tiling.trail(place, ways)),
                sprites.trail_pen(),
            );
            surface.stroke(
                pen,
                &mut steps.filter(|step| step.len() > 1e-9).flat_map(|step| self.strokes(step)),
            );
            // It comes by one stair and leaves by the other.
            for (cell, _) in
                on_trail().filter(|&(place, ways)| tiling.trail(place, ways).is_empty())
            {
                surface.disc(pen.color, self.point(tiling.centre(cell)), 0.7 * pen.width);
            }
        }
        for cell in maze.grid().cells().filter(|_| self.marks.has_text()).filter(is_near) {
            if let Some(mark) = self.marks.at(cell) {
                sprites.paint(
                    surface,
                    mark,
                    self.point(tiling.centre(cell)),
                    self.marks.heat(cell).is_some(),
                );
            }
        }
        if maze.shape() == Shape::Levels {
            let pen =
                Pen { color: Rgb::RED, width: (sprites.side / 16.0).max(1.0), is_round: true };
            surface.stroke(pen, &mut places().flat_map(|cell| self.chevrons(cell)));
        }
    }

    fn walls(&self, place: Cell) -> Vec<Edge> {
        let (tiling, open) = (self.tiling(), self.maze.open_ways(place));
        match self.inset {
            Some(inset) => {
                inset.walls(tiling.centre(place), open.links(), self.maze.contains(place))
            }
            None => tiling.walls(place, open, &|next| self.marks.is_blank(next)),
        }
    }

    /// One side of a cell, whether or not it is open.
    pub fn side(&self, cell: Cell, way: Way) -> Vec<Stroke> {
        let others = self.maze.grid().ways(cell) & !Ways::from(way);
        let edges = self.tiling().walls(cell, others, &|_| true);
        edges.into_iter().flat_map(|edge| self.strokes(edge)).collect()
    }

    fn floors(&self, place: Cell) -> Vec<Vec<Point>> {
        let (tiling, open) = (self.tiling(), self.maze.open_ways(place));
        match self.inset {
            Some(inset) => {
                inset.floors(tiling.centre(place), open.links(), self.maze.contains(place))
            }
            None => tiling.floors(place, open),
        }
    }

    fn grown(&self, floor: &[Point]) -> Vec<surface::Point> {
        let middle = [0, 1]
            .map(|axis| floor.iter().map(|corner| corner[axis]).sum::<f64>() / floor.len() as f64);
        let outward = |&corner: &Point| {
            let pixels = distance(middle, corner) * self.frame.side as f64;
            self.point(Edge::Line(middle, corner).at(1.0 + OVERLAP / pixels.max(OVERLAP)))
        };
        floor.iter().map(outward).collect()
    }

    fn strokes(&self, edge: Edge) -> impl Iterator<Item = Stroke> {
        let pieces = match edge {
            Edge::Line(..) => 1.0,
            Edge::Arc { angles: [from, to], .. } => ((to - from) / FRAC_PI_8).ceil(),
        };
        (0..pieces as u32).map(f64::from).map(move |piece| {
            let [start, end] =
                [piece, piece + 1.0].map(|piece| self.point(edge.at(piece / pieces)));
            let Edge::Arc { centre, radius, angles: [from, to] } = edge else {
                return Stroke::Line(start, end);
            };
            let half = (to - from) / pieces / 2.0;
            let control =
                on_circle(centre, radius / libm::cos(half), from + (2.0 * piece + 1.0) * half);
            Stroke::Arc([start, self.point(control), end], radius * self.frame.side as f64)
        })
    }

    /// As in the book, one that points right leads up, and one that points left down.
    fn chevrons(&self, cell: Cell) -> impl Iterator<Item = Stroke> {
        let [x, y] = self.tiling().centre(cell);
        let stairs = [(UP, 1.0), (DOWN, -1.0)]
            .into_iter()
            .filter(move |&(way, _)| self.maze.ways(cell).has(way));
        stairs.flat_map(move |(_, side)| {
            [-0.14, 0.14].map(|rise| {
                Stroke::Line(
                    self.point([x + 0.25 * side, y + rise]),
                    self.point([x + 0.38 * side, y]),
                )
            })
        })
    }
}
