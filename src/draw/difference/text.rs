//! A difference as text, which needs no colour.

use std::collections::BTreeSet;
use std::io::Write;

use super::DiffPicture;
use super::excerpt::{Excerpt, Sign, Wall};
use crate::diff::Pair;
use crate::draw::line::Line;
use crate::draw::marks::Marks;
use crate::draw::tiles::Tiles;
use crate::draw::{DrawError, DrawOptions, shaped};
use crate::map::Map;
use crate::maze::{Direction, Maze, Size};

/// These fit 80 columns.
const MOST_CELLS: Size = Size::new(19, 12);
const MOST_TILES: Size = Size::new(40, 24);
/// A maze of another shape cannot be cropped, so a larger one is not drawn.
const MOST_SHAPED: usize = 400;

impl DiffPicture<'_> {
    /// Draws the part of the new map that has the first changes, with a key below it. Another maze is
    /// not drawn, nor is a large one that is not square.
    ///
    /// # Errors
    /// If the drawing is over a limit, or writing fails.
    pub fn write_text(&self, out: &mut impl Write, has_color: bool) -> Result<(), DrawError> {
        let is_drawn = match self.difference.pair {
            Pair::Mazes(_, new) => {
                (new.is_square() || new.grid().area() <= MOST_SHAPED)
                    && !self.difference.is_another_maze()
            }
            Pair::Levels(_) => true,
            Pair::Apart(..) | Pair::Unlike => false,
        };
        let is_drawn = is_drawn && !self.difference.is_empty();
        let excerpt =
            if is_drawn { Excerpt::of(self.difference, MOST_CELLS, MOST_TILES) } else { None };
        let Some(mut excerpt) = excerpt else { return Ok(()) };
        if let Some(caption) = &excerpt.caption {
            writeln!(out, "{caption}:")?;
        }
        if !matches!(&excerpt.map, Map::Maze(maze) if maze.is_square()) {
            excerpt.mark_cells_for_walls();
        }
        let options = DrawOptions { color: has_color, trim: true, ..DrawOptions::default() };
        match &excerpt.map {
            Map::Maze(maze) if maze.is_square() => write_squares(out, maze, &excerpt, has_color)?,
            Map::Maze(maze) => {
                let marks = signed(Marks::of_maze(maze, &options), &excerpt, 1);
                shaped::write_text(out, maze, &marks, &options)?;
            }
            Map::Tiles(map) => {
                let marks = signed(Marks::of_tiles(map, &options), &excerpt, 2);
                let tiles = Tiles { map, marks: &marks, tile: Size::new(2, 1), is_ascii: false };
                tiles.write(out, &mut Line::new(has_color, true), &(0..map.size().width))?;
            }
            Map::Layers(_) => {}
        }
        Ok(write_key(out, &excerpt)?)
    }
}

/// Each sign is so many characters wide.
pub(super) fn signed<'a>(mut marks: Marks<'a>, excerpt: &Excerpt, width: usize) -> Marks<'a> {
    for (cell, sign) in excerpt.signs() {
        marks.put(cell, sign.character().to_string().repeat(width), sign.role());
    }
    marks
}

/// How a wall that has changed is drawn: upright, and level.
fn strokes(sign: Sign) -> [char; 2] {
    if sign == Sign::Gone { ['┊', '┈'] } else { ['┃', '━'] }
}

/// Draws the maze with cells of 3x1, and then draws over what has changed.
fn write_squares(
    out: &mut impl Write,
    maze: &Maze,
    excerpt: &Excerpt,
    has_color: bool,
) -> Result<(), DrawError> {
    let options = DrawOptions::default();
    let mut plain = Vec::new();
    shaped::write_text(&mut plain, maze, &Marks::of_maze(maze, &options), &options)?;
    let unsigned = |line: &str| line.chars().map(|own| (own, None)).collect();
    let mut lines: Vec<Vec<_>> = String::from_utf8_lossy(&plain).lines().map(unsigned).collect();
    for (cell, sign) in excerpt.signs() {
        lines[2 * cell.y + 1][4 * cell.x + 2] = (sign.character(), Some(sign));
    }
    for &Wall { cell, way, sign } in &excerpt.walls {
        let [upright, level] = strokes(sign).map(|own| (own, Some(sign)));
        match way.direction() {
            Direction::North => lines[2 * cell.y][4 * cell.x + 1..][..3].fill(level),
            Direction::South => lines[2 * cell.y + 2][4 * cell.x + 1..][..3].fill(level),
            Direction::West => lines[2 * cell.y + 1][4 * cell.x] = upright,
            Direction::East => lines[2 * cell.y + 1][4 * cell.x + 4] = upright,
        }
    }
    let mut line = Line::new(has_color, true);
    for characters in lines {
        for (character, sign) in characters {
            line.repeat(character, 1, sign.map(|own: Sign| own.role().style()).unwrap_or_default());
        }
        line.finish(out)?;
    }
    Ok(())
}

fn write_key(out: &mut impl Write, excerpt: &Excerpt) -> std::io::Result<()> {
    let word = |sign| match sign {
        Sign::Gone => "gone",
        Sign::New => "new",
        Sign::Other => "changed",
    };
    let of_walls: BTreeSet<_> = excerpt.walls.iter().map(|wall| wall.sign).collect();
    let of_cells: BTreeSet<_> = excerpt.signs().map(|(_, sign)| sign).collect();
    let walls = of_walls.into_iter().map(|sign| {
        let [upright, level] = strokes(sign);
        format!("{upright} {level} {}", word(sign))
    });
    let cells = of_cells.into_iter().map(|sign| format!("{} {}", sign.character(), word(sign)));
    let entries: Vec<_> = walls.chain(cells).collect();
    if entries.is_empty() { Ok(()) } else { writeln!(out, "legend: {}", entries.join(", ")) }
}
