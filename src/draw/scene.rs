//! Paints a square maze or a tile map on a [`Surface`], any band of rows at a time.

use std::ops::Range;

use super::frame::Frame;
use super::lines::arms;
use super::marks::Marks;
use super::palette::Rgb;
use super::sprites::Sprites;
use super::surface::{Pen, Point, Stroke, Surface};
use crate::maze::{Cell, Direction, Links, Maze, Size};
use crate::support::bit_grid::BitGrid;
use crate::tiles::{Tile, TileMap};

pub(super) struct Scene<'a> {
    pub size: Size,
    /// Thin walls, if there are any to draw.
    pub walls: Option<&'a Maze>,
    /// With `walls` too, the solid tiles show only as those outlines.
    pub tiles: Option<&'a TileMap>,
    pub marks: &'a Marks<'a>,
    pub frame: Frame,
    /// The side that marks are sized for. It is more than a cell's on a divided map.
    pub mark_side: usize,
    pub is_rounded: bool,
    /// The display width of the widest mark.
    pub widest: usize,
}

impl Scene<'_> {
    pub fn point(&self, x: f64, y: f64) -> Point {
        self.frame.point(x, y)
    }

    fn centre(&self, cell: Cell) -> Point {
        self.point(cell.x as f64 + 0.5, cell.y as f64 + 0.5)
    }

    fn cells(&self, rows: &Range<usize>) -> impl Iterator<Item = Cell> + use<> {
        let width = self.size.width;
        rows.clone().flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
    }

    pub fn paint(&self, surface: &mut dyn Surface, rows: &Range<usize>) {
        self.paint_terrain(surface, rows);
        self.paint_marks(surface, rows);
    }

    pub fn paint_terrain(&self, surface: &mut dyn Surface, rows: &Range<usize>) {
        self.frame.paint_title(surface, rows);
        for y in rows.clone().filter(|_| self.marks.has_heat()) {
            for x in 0..self.size.width {
                if let Some(heat) = self.marks.heat(Cell::new(x, y)) {
                    let (x, y) = (x as f64, y as f64);
                    surface.fill_box(heat, [self.point(x, y), self.point(x + 1.0, y + 1.0)]);
                }
            }
        }
        if let Some(map) = self.tiles {
            self.paint_tiles(surface, map, rows);
        }
        if let Some(maze) = self.walls {
            self.paint_walls(surface, maze, rows);
        }
    }

    fn paint_tiles(&self, surface: &mut dyn Surface, map: &TileMap, rows: &Range<usize>) {
        let band = Size::new(self.size.width, rows.len());
        let mut fill = |color, tile: Tile, depth: f64| {
            let tiles = &map.as_slice()[rows.start * band.width..];
            let tiles = BitGrid::pack(band, tiles, |own| own == tile);
            let mut boxes = tiles.all_runs().map(|(nth, run)| {
                let y = (rows.start + nth) as f64;
                [self.point(run.start as f64, y), self.point(run.end as f64, y + depth)]
            });
            surface.fill(color, &mut boxes);
        };
        if !self.frame.is_arcade {
            fill(Rgb::INK, Tile::Solid, 1.0);
        }
        fill(Rgb::BROWN, Tile::OneWay, 0.25);
        let of_kind = |tile: Tile| self.cells(rows).filter(move |&cell| map.tile(cell) == tile);
        let at = |cell: Cell, (x, y): Point| self.point(cell.x as f64 + x, cell.y as f64 + y);
        let ladder = [
            [(0.25, 0.0), (0.25, 1.0)],
            [(0.75, 0.0), (0.75, 1.0)],
            [(0.25, 0.25), (0.75, 0.25)],
            [(0.25, 0.75), (0.75, 0.75)],
        ];
        let mut bars = of_kind(Tile::Ladder)
            .flat_map(|cell| ladder.map(|[from, to]| Stroke::Line(at(cell, from), at(cell, to))));
        surface.stroke(
            Pen { color: Rgb::BROWN, width: self.frame.side as f64 / 12.0, is_round: true },
            &mut bars,
        );
        for cell in of_kind(Tile::Hazard) {
            surface.polygon(
                Rgb::RED,
                &[(0.0, 1.0), (0.25, 0.0), (0.5, 1.0), (0.75, 0.0), (1.0, 1.0)]
                    .map(|corner| at(cell, corner)),
            );
        }
    }

    fn paint_walls(&self, surface: &mut dyn Surface, maze: &Maze, rows: &Range<usize>) {
        // A line of odd thickness covers whole pixels only if it runs through their middles.
        let nudge = (self.frame.thickness % 2) as f64 / 2.0;
        let radius = if self.is_rounded { 0.35 * self.frame.side as f64 } else { 0.0 };
        let is_bend = |arms: Links| self.is_rounded && arms.count() == 2 && !arms.is_straight();
        // The junction, or if it is a bend the place along one arm where its curve begins.
        let end = |x: usize, y: usize, arm: Option<Direction>| {
            let (dx, dy) = arm
                .filter(|_| self.is_rounded && is_bend(arms(maze, x, y)))
                .map_or((0, 0), Direction::delta);
            let (left, top) = self.point(x as f64, y as f64);
            (left + nudge + radius * dx as f64, top + nudge + radius * dy as f64)
        };
        let (width, lines) = (maze.size().width, rows.start..rows.end + 1);
        let [level, upright] = [level_walls(maze, &lines), upright_walls(maze, rows)];
        let level = level.all_runs().map(|(nth, run)| {
            let y = rows.start + nth;
            Stroke::Line(
                end(run.start, y, Some(Direction::East)),
                end(run.end, y, Some(Direction::West)),
            )
        });
        let upright = upright.all_runs().map(|(x, run)| {
            Stroke::Line(
                end(x, rows.start + run.start, Some(Direction::South)),
                end(x, rows.start + run.end, Some(Direction::North)),
            )
        });
        let junctions = lines
            .filter(|_| self.is_rounded)
            .flat_map(|y| (0..=width).map(move |x| (x, y, arms(maze, x, y))));
        let bends = junctions.filter(|&(.., arms)| is_bend(arms)).map(|(x, y, arms)| {
            Stroke::Curve([
                end(x, y, arms.directions().next()),
                end(x, y, None),
                end(x, y, arms.directions().last()),
            ])
        });
        let color = if self.frame.is_arcade { Rgb::ARCADE_BLUE } else { Rgb::INK };
        surface.stroke(
            Pen { color, width: self.frame.thickness as f64, is_round: self.is_rounded },
            &mut level.chain(upright).chain(bends),
        );
    }

    pub fn paint_marks(&self, surface: &mut dyn Surface, rows: &Range<usize>) {
        let sprites =
            Sprites { frame: &self.frame, side: self.mark_side as f64, widest: self.widest };
        if self.marks.has_trail() {
            let steps = self
                .cells(rows)
                .flat_map(|cell| [Direction::East, Direction::South].map(|way| (cell, way)));
            let mut steps = steps
                .filter(|&(cell, way)| self.marks.trail(cell).has(way.into()))
                .filter_map(|(cell, way)| {
                    Some(Stroke::Line(
                        self.centre(cell),
                        self.centre(self.size.neighbour(cell, way)?),
                    ))
                });
            surface.stroke(sprites.trail_pen(), &mut steps);
        }
        if !self.marks.has_text() {
            return;
        }
        let marked = rows.clone().flat_map(|y| self.marks.marked_in_row(y));
        for (cell, mark) in marked.filter_map(|cell| Some((cell, self.marks.at(cell)?))) {
            // It stands on the bottom of its cell.
            let (x, y) = self.centre(cell);
            let centre = (x, y - (sprites.side - self.frame.side as f64) / 2.0);
            sprites.paint(surface, mark, centre, self.marks.heat(cell).is_some());
        }
    }
}

/// A row of bits for each of some lines between rows.
fn level_walls(maze: &Maze, lines: &Range<usize>) -> BitGrid {
    let Size { width, height } = maze.size();
    let mut walls = BitGrid::new(Size::new(width, lines.len()));
    for (nth, y) in lines.clone().enumerate() {
        let (row, side) =
            if y < height { (y, Direction::North) } else { (y - 1, Direction::South) };
        let side = Links::from(side);
        walls.pack_row(nth, &maze.as_slice()[row * width..][..width], |own| own & side != side);
    }
    walls
}

/// A row of bits for each line between columns, down some rows.
fn upright_walls(maze: &Maze, rows: &Range<usize>) -> BitGrid {
    let width = maze.size().width;
    let mut walls = BitGrid::new(Size::new(width + 1, rows.len()));
    for (nth, row) in maze.rows().skip(rows.start).take(rows.len()).enumerate() {
        walls.pack_row(nth, row, |own| !own.has(Direction::West));
        walls.put(width, nth, !row[width - 1].has(Direction::East));
    }
    walls.transposed()
}
