//! The ink that a reading has not yet explained. Each wall that is found is rubbed out of it.

use std::ops::Range;

use super::layout::{Layout, Strokes};
use super::probe::Probe;
use crate::maze::grid::tiling::{Edge, Point, distance};
use crate::maze::{Cell, Direction, Grid, Links, Maze, Shape, Size, Ways};
use crate::support::bit_grid::BitGrid;

/// Labels keep within this share of a cell's room from its centre.
const LABEL: f64 = 0.4;
/// A round bend keeps within this share of a cell from its corner.
const BEND: f64 = 0.2;
/// Half the width of a path, in units.
const PATH: f64 = 0.11;

pub(super) struct Residue<'a> {
    probe: Probe<'a>,
    layout: &'a Layout,
    ink: BitGrid,
    reach: f64,
}

impl<'a> Residue<'a> {
    pub fn new(probe: &Probe<'a>, ink: &BitGrid) -> Self {
        Self { probe: *probe, layout: probe.layout, ink: ink.clone(), reach: probe.reach() }
    }

    pub fn count(&self) -> usize {
        self.ink.count()
    }

    #[inline]
    pub fn rub_wall(&mut self, wall: Edge) {
        self.rub(wall, self.reach);
    }

    /// Whatever lies beyond the outer lines of a square grid: a heavy border, or ticks.
    pub fn rub_margin(&mut self) {
        let [columns, rows] =
            self.layout.spans.map(|span| span.start as usize..span.end.ceil() as usize);
        self.ink = self.ink.within(&columns, &rows);
    }

    /// Every corner of a square grid.
    pub fn rub_posts(&mut self) {
        let size = self.layout.size;
        for corner in Size::new(size.width + 1, size.height + 1).cells() {
            let post = [corner.x as f64, corner.y as f64];
            self.rub_wall(Edge::Line(post, post));
        }
    }

    #[inline]
    fn rub(&mut self, stroke: Edge, reach: f64) {
        if let Edge::Line(from, to) = stroke {
            return self.rub_line(self.layout.pixel(from), self.layout.pixel(to), reach);
        }
        let points: Vec<_> = stroke.points(0.1).map(|point| self.layout.pixel(point)).collect();
        points.windows(2).for_each(|pair| self.rub_line(pair[0], pair[1], reach));
    }

    /// Each pixel whose middle is within `reach` of a line, or of its ends along both axes.
    #[inline]
    fn rub_line(&mut self, from: Point, to: Point, reach: f64) {
        let ([x, y], [end_x, end_y]) = if from[1] <= to[1] { (from, to) } else { (to, from) };
        let columns = pixels(x.min(end_x) - reach, x.max(end_x) + reach);
        let rows = pixels(y - reach, end_y + reach);
        if end_y - y < 0.01 || (end_x - x).abs() < 0.01 {
            return self.ink.clear(&columns, rows);
        }
        let slope = (end_x - x) / (end_y - y);
        let half = reach * distance(from, to) / (end_y - y);
        for row in rows {
            let middle = x + slope * (row as f64 + 0.5 - y);
            let own = pixels(middle - half, middle + half);
            self.ink.clear(&(own.start.max(columns.start)..own.end.min(columns.end)), row..row + 1);
        }
    }

    /// How far a label may be from its cell's centre, and how much paper is then left to the walls.
    pub fn label_room(&self, grid: &Grid) -> (f64, f64) {
        let room = self.layout.unit() * self.layout.room(grid);
        let thickness = self.layout.thickness;
        // Between thick walls a mark must leave some paper, or it may be a tile.
        let radius = LABEL * if 3.0 * thickness < room { room } else { room - thickness };
        (radius, room / 2.0 - self.reach - radius)
    }

    /// What stands where no wall could: labels, a path, posts and bends, and the filling of closed cells.
    pub fn rub_marks(&mut self, maze: &Maze, is_filled: impl Fn(Cell) -> bool) {
        let layout = self.layout;
        let grid = maze.grid();
        let unit = self.layout.unit();
        let radius = self.label_room(grid).0;
        // A program that paints the middle as any other cell leaves a line where its sides meet.
        if layout.shape == Shape::Polar {
            let [x, y] = grid.tiling().centre(Cell::default());
            self.rub_wall(Edge::Line([x, y], [x + 1.0, y]));
        }
        let has_corners = layout.shape == Shape::Square && layout.strokes == Strokes::Plain;
        if has_corners {
            self.rub_posts();
        }
        for cell in grid.cells() {
            let centre = grid.tiling().centre(cell);
            let open = maze.ways(cell);
            self.rub_label(layout.pixel(centre), radius);
            if has_corners {
                self.rub_bends(centre, open.links());
            }
            for step in grid.tiling().trail(cell, open) {
                if [0.3, 0.6, 0.95].into_iter().all(|share| {
                    (0..2).any(|axis| self.probe.has_ink(layout.pixel(step.at(share)), axis))
                }) {
                    self.rub(step, PATH * unit);
                }
            }
            if open == Ways::NONE && is_filled(cell) {
                for side in grid.ways(cell).iter().map(|way| layout.side(grid, cell, way)) {
                    side.points(0.2)
                        .for_each(|end| self.rub(Edge::Line(centre, end), 0.12 * unit + 1.0));
                }
            }
        }
    }

    /// A box among squares, and elsewhere a disc.
    fn rub_label(&mut self, [x, y]: Point, radius: f64) {
        if self.layout.shape == Shape::Square {
            return self.rub_line([x, y], [x, y], radius);
        }
        for row in pixels(y - radius, y + radius) {
            let half = (radius.powi(2) - (row as f64 + 0.5 - y).powi(2)).max(0.0).sqrt();
            self.ink.clear(&pixels(x - half, x + half), row..row + 1);
        }
    }

    /// The bend at each corner of a square where two of its walls meet.
    fn rub_bends(&mut self, [x, y]: Point, open: Links) {
        let offset = 0.5 - BEND / 2.0;
        let reach = BEND / 2.0 * self.layout.unit() + self.reach;
        let closed = |ways: [Direction; 2]| ways.into_iter().filter(move |&way| !open.has(way));
        for upright in closed([Direction::West, Direction::East]) {
            for level in closed([Direction::North, Direction::South]) {
                let middle =
                    [x + upright.delta().0 as f64 * offset, y + level.delta().1 as f64 * offset];
                self.rub(Edge::Line(middle, middle), reach);
            }
        }
    }

    /// A pixel of what is left, unless that is only specks. `walls` is how much ink they have.
    pub fn stray(&self, walls: usize) -> Option<Cell> {
        let size = self.ink.size();
        let runs = || {
            (0..size.height)
                .flat_map(|y| self.ink.runs(y..y + 1, 0..size.width, true).map(move |run| (run, y)))
        };
        let longest = (self.layout.unit() / 6.0).clamp(1.0, 8.0) as usize;
        let is_long = |(run, y): &(Range<usize>, usize)| {
            run.len() > longest || (1..=longest).all(|down| self.ink.get(run.start, y + down))
        };
        let are_many = self.count() > 2 + walls / 200;
        runs()
            .find(is_long)
            .or_else(|| if are_many { runs().next() } else { None })
            .map(|(run, y)| Cell::new(run.start, y))
    }
}

/// Those whose middles lie between two coordinates.
#[inline]
fn pixels(from: f64, to: f64) -> Range<usize> {
    (from + 0.5) as usize..(to + 0.5) as usize
}
