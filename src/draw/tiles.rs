//! Draws a tile map as text, and turns its outlines into walls that `lines` can draw.

use std::io::{self, Write};
use std::ops::Range;

use super::line::Line;
use super::marks::{Marks, tile_fill};
use crate::maze::{Cell, Direction, Links, Maze, Size};
use crate::tiles::{Tile, TileMap};
use crate::walls::{Component, Polygon, WallOptions, Walls};

pub(super) struct Tiles<'a> {
    pub map: &'a TileMap,
    pub marks: &'a Marks<'a>,
    /// Columns and lines of a tile; at least one of each.
    pub tile: Size,
    pub is_ascii: bool,
}

impl Tiles<'_> {
    pub fn write(
        &self,
        out: &mut impl Write,
        line: &mut Line,
        columns: &Range<usize>,
    ) -> io::Result<()> {
        for (y, inside) in (0..self.map.size().height)
            .flat_map(|y| (0..self.tile.height).map(move |inside| (y, inside)))
        {
            for cell in columns.clone().map(|x| Cell::new(x, y)) {
                let mark =
                    (inside == (self.tile.height - 1) / 2).then(|| self.marks.at(cell)).flatten();
                if mark.is_some() || self.map.tile(cell) == Tile::Open {
                    line.centre(mark.as_ref(), self.tile.width, self.marks.heat(cell));
                } else {
                    let (fill, role) = tile_fill(self.map.tile(cell), self.is_ascii);
                    line.repeat(fill, self.tile.width, role.style());
                }
            }
            line.finish(out)?;
        }
        Ok(())
    }
}

/// A maze, one cell a tile, whose walls are the edges of the map's rings.
pub(super) fn rings_as_walls(map: &TileMap) -> Maze {
    let size = map.size();
    let mut maze = Maze::from_cells(size, vec![Links::ALL; size.area()]);
    let walls = Walls::find(map, &WallOptions::default());
    for ring in walls.components().flat_map(Component::polygons).flat_map(Polygon::rings) {
        for (from, to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            let [x0, y0, x1, y1] = [from.x, from.y, to.x, to.y].map(|place| place as usize);
            // The wall's own tiles are on the right hand; each range is empty but the edge's.
            (x0..x1).for_each(|x| maze.unlink(Cell::new(x, y0), Direction::North));
            (x1..x0).for_each(|x| maze.unlink(Cell::new(x, y0 - 1), Direction::South));
            (y0..y1).for_each(|y| maze.unlink(Cell::new(x0 - 1, y), Direction::East));
            (y1..y0).for_each(|y| maze.unlink(Cell::new(x0, y), Direction::West));
        }
    }
    maze
}
