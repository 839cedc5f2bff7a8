//! What is drawn for a square map.

use std::borrow::Cow;

use super::marks::Marks;
use super::{DrawError, DrawOptions, Style, tiles};
use crate::map::Map;
use crate::maze::{Links, Maze, Size};
use crate::tiles::TileMap;

/// Thin walls, whole tiles, or both for the outline style.
pub(super) struct Subject<'a> {
    /// What the marks are about, unless there are tiles.
    maze: Option<&'a Maze>,
    pub walls: Option<Cow<'a, Maze>>,
    pub tiles: Option<Cow<'a, TileMap>>,
}

impl<'a> Subject<'a> {
    pub fn of(map: &'a Map, options: &DrawOptions) -> Result<Self, DrawError> {
        let is_outline = options.style == Style::Outline;
        let tiles = match map {
            Map::Maze(maze) if !is_outline => {
                let walls =
                    if options.masked { Cow::Owned(outlined(maze)) } else { Cow::Borrowed(maze) };
                return Ok(Self { maze: Some(maze), walls: Some(walls), tiles: None });
            }
            Map::Tiles(map) => Cow::Borrowed(map),
            other => Cow::Owned(other.clone().into_tiles()?),
        };
        Ok(Self {
            maze: None,
            walls: is_outline.then(|| Cow::Owned(tiles::rings_as_walls(&tiles))),
            tiles: Some(tiles),
        })
    }

    pub fn marks(&self, options: &DrawOptions) -> Result<(Size, Marks<'_>), DrawError> {
        let (size, marks) = match (&self.tiles, self.maze) {
            (Some(map), _) => (map.size(), Marks::of_tiles(map, options)),
            (None, Some(maze)) => (maze.size(), Marks::of_maze(maze, options)),
            (None, None) => unreachable!("a subject has a maze or tiles"),
        };
        options.check_start(&size.into()).map(|()| (size, marks))
    }
}

/// The maze without the walls that no open cell has.
fn outlined(maze: &Maze) -> Maze {
    let (size, is_closed) = (maze.size(), |cell| maze.links(cell) == Links::NONE);
    let links = |cell| match maze.links(cell) {
        Links::NONE => Links::from_fn(|way| size.neighbour(cell, way).is_none_or(is_closed)),
        links => links,
    };
    Maze::from_cells(size, size.cells().map(links).collect())
}
