//! Paints a square maze or a tile map on a [`Surface`], any band of rows at a time.

use std::ops::Range;

use super::frame::Frame;
use super::lines::arms;
use super::marks::Marks;
use super::palette::Rgb;
use super::sprites::Sprites;
use super::surface::{Pen, Point, Stroke, Surface};
use crate::maze::{Cell, Direction, Links, Maze, Size};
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
        let heated = if self.marks.has_heat() { rows } else { &(0..0) };
        for (Cell { x, y }, heat) in
            self.cells(heated).filter_map(|cell| Some((cell, self.marks.heat(cell)?)))
        {
            let (x, y) = (x as f64, y as f64);
            surface
                .fill(heat, &mut std::iter::once([self.point(x, y), self.point(x + 1.0, y + 1.0)]));
        }
        self.tiles.into_iter().for_each(|map| self.paint_tiles(surface, map, rows));
        self.walls.into_iter().for_each(|maze| self.paint_walls(surface, maze, rows));
    }

    fn paint_tiles(&self, surface: &mut dyn Surface, map: &TileMap, rows: &Range<usize>) {
        let runs = |tile: Tile, depth: f64| {
            let runs = rows.clone().flat_map(move |y| {
                runs(0..self.size.width, move |x| map.tile(Cell::new(x, y)) == tile)
                    .map(move |run| (y as f64, run))
            });
            runs.map(move |(y, run)| {
                [self.point(run.start as f64, y), self.point(run.end as f64, y + depth)]
            })
        };
        if !self.frame.is_arcade {
            surface.fill(Rgb::INK, &mut runs(Tile::Solid, 1.0));
        }
        surface.fill(Rgb::BROWN, &mut runs(Tile::OneWay, 0.25));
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
        let (Size { width, height }, cells, lines) =
            (maze.size(), maze.as_slice(), rows.start..rows.end + 1);
        let level = lines.clone().flat_map(|y| {
            let (row, side) =
                if y < height { (y, Direction::North) } else { (y - 1, Direction::South) };
            let row = &cells[row * width..][..width];
            let walls = runs(0..width, move |x| !row[x].has(side));
            walls.map(move |run| {
                Stroke::Line(
                    end(run.start, y, Some(Direction::East)),
                    end(run.end, y, Some(Direction::West)),
                )
            })
        });
        let upright = (0..=width).flat_map(|x| {
            let (column, side) =
                if x < width { (x, Direction::West) } else { (x - 1, Direction::East) };
            let walls = runs(rows.clone(), move |y| !cells[y * width + column].has(side));
            walls.map(move |run| {
                Stroke::Line(
                    end(x, run.start, Some(Direction::South)),
                    end(x, run.end, Some(Direction::North)),
                )
            })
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
        for (cell, mark) in self.cells(rows).filter_map(|cell| Some((cell, self.marks.at(cell)?))) {
            // It stands on the bottom of its cell.
            let (x, y) = self.centre(cell);
            let centre = (x, y - (sprites.side - self.frame.side as f64) / 2.0);
            sprites.paint(surface, mark, centre, self.marks.heat(cell).is_some());
        }
    }
}

/// The longest runs of places that pass a test.
fn runs(
    mut places: Range<usize>,
    test: impl Fn(usize) -> bool,
) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        let start = places.find(|&place| test(place))?;
        Some(start..places.find(|&place| !test(place)).unwrap_or(places.end))
    })
}
