//! Draws a maze's walls as lines of text, with marks in the cells.
//!
//! It draws lines, not cells: each of the (w+1)×(h+1) junctions gets the glyph whose arms are the
//! walls that meet there. `stamps` does the same much faster where marks are few.

use std::io::{self, Write};

use anstyle::Style;

use super::line::{Line, backdrop};
use super::marks::{Mark, Marks};
use super::palette::Rgb;
use super::style::Glyphs;
use crate::maze::{Cell, Direction, Links, Maze, Size};

/// The cells to the north-east, south-east, south-west and north-west of a junction.
fn corner_cells(x: usize, y: usize) -> [Cell; 4] {
    let (left, up) = (x.wrapping_sub(1), y.wrapping_sub(1));
    [Cell::new(x, up), Cell::new(x, y), Cell::new(left, y), Cell::new(left, up)]
}

fn around(maze: &Maze, x: usize, y: usize) -> [Option<Links>; 4] {
    corner_cells(x, y).map(|cell| maze.size().contains(cell).then(|| maze.links(cell)))
}

/// The walls that meet at a junction.
pub(super) fn arms(maze: &Maze, x: usize, y: usize) -> Links {
    use Direction::{East, North, South, West};
    let [north_east, south_east, south_west, north_west] = around(maze, x, y);
    let walled = |cell: Option<Links>, way| cell.is_some_and(|links| !links.has(way));
    Links::from_fn(|arm| match arm {
        North => walled(north_east, West) || walled(north_west, East),
        East => walled(north_east, South) || walled(south_east, North),
        South => walled(south_east, West) || walled(south_west, East),
        West => walled(north_west, South) || walled(south_west, North),
    })
}

/// One line a junction: the cells around it, its arms from north clockwise, and its glyph.
pub(super) fn write_debug(out: &mut impl Write, maze: &Maze, glyphs: &Glyphs) -> io::Result<()> {
    for Cell { x, y } in Size::new(maze.size().width + 1, maze.size().height + 1).cells() {
        let [ne, se, sw, nw] = around(maze, x, y)
            .map(|cell| cell.map_or("--".into(), |links| links.bits().to_string()));
        let arms = arms(maze, x, y);
        let [north, east, south, west] = Direction::ALL.map(|arm| u8::from(arms.has(arm)));
        let glyph = glyphs.junction(arms);
        writeln!(
            out,
            "({x}, {y}) -> NE:{ne:>2} SE:{se:>2} SW:{sw:>2} NW:{nw:>2} -> ({north} {east} {south} {west}) -> {glyph}"
        )?;
    }
    Ok(())
}

/// What lies over the walls of a square drawing.
pub(super) trait Overlay {
    fn mark(&self, cell: Cell) -> Option<Mark<'_>>;
    fn heat(&self, cell: Cell) -> Option<Rgb>;
    /// Whether a cell is bare paper, whose corners have no posts.
    fn is_blank(&self, cell: Cell) -> bool;
    /// What stands in the gap on one side of a cell, and its heat.
    fn gap(&self, cell: Cell, way: Direction) -> (Option<Mark<'_>>, Option<Rgb>);
}

impl Overlay for Marks<'_> {
    fn mark(&self, cell: Cell) -> Option<Mark<'_>> {
        self.at(cell)
    }

    fn heat(&self, cell: Cell) -> Option<Rgb> {
        self.heat(cell)
    }

    fn is_blank(&self, cell: Cell) -> bool {
        self.is_blank(cell)
    }

    fn gap(&self, cell: Cell, way: Direction) -> (Option<Mark<'_>>, Option<Rgb>) {
        self.in_gap(cell, way.into())
    }
}

pub(super) struct Lines<'a, O> {
    pub walls: &'a Maze,
    pub marks: &'a O,
    pub glyphs: Glyphs,
    /// Columns and lines inside a cell.
    pub cell: Size,
    pub wall_style: Style,
}

impl<O: Overlay> Lines<'_, O> {
    pub fn write(&self, out: &mut impl Write, line: &mut Line) -> io::Result<()> {
        let height = self.walls.size().height;
        for y in 0..=height {
            self.junctions(y, line);
            line.finish(out)?;
            for inside in (0..self.cell.height).filter(|_| y < height) {
                self.inside(y, inside == (self.cell.height - 1) / 2, line);
                line.finish(out)?;
            }
        }
        Ok(())
    }

    fn junctions(&self, y: usize, line: &mut Line) {
        let Size { width, height } = self.walls.size();
        for x in 0..=width {
            let arms = arms(self.walls, x, y);
            let heat = (arms == Links::NONE).then(|| self.marks.heat(Cell::new(x, y))).flatten();
            let is_paper = arms == Links::NONE && self.is_amid_paper(x, y);
            line.repeat(
                if is_paper { ' ' } else { self.glyphs.junction(arms) },
                1,
                heat.map_or(self.wall_style, |heat| backdrop(Some(heat))),
            );
            if arms.has(Direction::East) {
                line.repeat(self.glyphs.level, self.cell.width, self.wall_style);
            } else if x < width {
                let (cell, way) = if y < height {
                    (Cell::new(x, y), Direction::North)
                } else {
                    (Cell::new(x, y - 1), Direction::South)
                };
                self.gap(cell, way, self.cell.width, true, line);
            }
        }
    }

    fn is_amid_paper(&self, x: usize, y: usize) -> bool {
        corner_cells(x, y)
            .into_iter()
            .all(|cell| !self.walls.size().contains(cell) || self.marks.is_blank(cell))
    }

    fn inside(&self, y: usize, is_middle: bool, line: &mut Line) {
        let width = self.walls.size().width;
        for x in 0..=width {
            let (cell, way) = if x < width {
                (Cell::new(x, y), Direction::West)
            } else {
                (Cell::new(x - 1, y), Direction::East)
            };
            if self.walls.links(cell).has(way) {
                self.gap(cell, way, 1, is_middle, line);
            } else {
                line.repeat(self.glyphs.upright, 1, self.wall_style);
            }
            if x < width {
                let mark = is_middle.then(|| self.marks.mark(cell)).flatten();
                line.centre(mark.as_ref(), self.cell.width, self.marks.heat(cell));
            }
        }
    }

    fn gap(&self, cell: Cell, way: Direction, width: usize, is_middle: bool, line: &mut Line) {
        let (mark, heat) = self.marks.gap(cell, way);
        line.centre(mark.as_ref().filter(|_| is_middle), width, heat);
    }
}
