//! Conversion between the two models.
//!
//! A w×h maze is the (2w+1)×(2h+1) tile map whose posts are all solid, with cell (x,y) at tile
//! (2x+1, 2y+1). In a map of any other shape, each tile that can be entered is a cell.

use super::{Tile, TileMap};
use crate::maze::{Cell, Direction, Links, Maze, Notes, Shape, Size, Way};
use crate::support::limits::{self, TooLarge};

/// Why a maze is no tile map.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoTiles {
    /// Its grid is not square.
    #[error("this needs a square maze, and a {0} grid has no tiles")]
    Shape(Shape),
    /// The map would be over a limit.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
}

/// The tile that stands for a maze's cell.
pub(crate) fn tile_of(cell: Cell) -> Cell {
    Cell::new(2 * cell.x + 1, 2 * cell.y + 1)
}

/// A tile between two cells belongs to the later one, and one in the border to the cell beside it.
pub(crate) fn cell_of(tile: Cell, cells: Size) -> Cell {
    Cell::new((tile.x / 2).min(cells.width - 1), (tile.y / 2).min(cells.height - 1))
}

fn notes_in_tiles(maze: &Maze) -> Notes {
    maze.notes().moved(tile_of, |steps| steps.iter().flat_map(|&step| [step, step]).collect())
}

impl TileMap {
    /// The tile map that a maze is, with its notes moved to match.
    ///
    /// # Errors
    /// If the maze is not square, or the map, about four times as large, is over the limits.
    pub fn from_maze(maze: &Maze) -> Result<Self, NoTiles> {
        if !maze.is_square() {
            return Err(NoTiles::Shape(maze.shape()));
        }
        let size = Size::new(2 * maze.size().width + 1, 2 * maze.size().height + 1);
        let mut tiles = limits::grid_of(size, Tile::Solid)?;
        let edge = |links: Links, way| if links.has(way) { Tile::Open } else { Tile::Solid };
        let (top, rest) = tiles.split_at_mut(size.width);
        for (tile, &links) in top[1..].iter_mut().step_by(2).zip(maze.as_slice()) {
            *tile = edge(links, Direction::North);
        }
        for (row, both) in maze.rows().zip(rest.chunks_mut(2 * size.width)) {
            let (cells, posts) = both.split_at_mut(size.width);
            cells[0] = edge(row[0], Direction::West);
            let pairs = cells[1..].as_chunks_mut().0.iter_mut().zip(posts[1..].as_chunks_mut().0);
            for ((cell, below), &links) in pairs.zip(row) {
                *cell = [Tile::Open, edge(links, Direction::East)];
                *below = [edge(links, Direction::South), Tile::Solid];
            }
        }
        Ok(Self { notes: notes_in_tiles(maze), ..Self::from_tiles(size, tiles) })
    }

    /// This map, with the notes of the maze that it is.
    pub(crate) fn with_notes_of(&self, maze: &Maze) -> Self {
        Self { notes: notes_in_tiles(maze), ..self.clone() }
    }

    /// Whether it has odd sides, every post solid and every cell's tile open.
    pub(crate) fn has_maze_shape(&self) -> bool {
        let odd = |side: usize| side >= 3 && side % 2 == 1;
        odd(self.size.width)
            && odd(self.size.height)
            && self.rows().enumerate().all(|(y, row)| match y % 2 {
                0 => every_other(row, |tile| tile == Tile::Solid),
                _ => every_other(&row[1..], |tile| !tile.blocks()),
            })
    }

    /// The maze that this map is, if it has the shape of one. Items are left behind.
    pub fn to_maze(&self) -> Option<Maze> {
        if !self.has_maze_shape() {
            return None;
        }
        let size = Size::new(self.size.width / 2, self.size.height / 2);
        let mut cells = Vec::with_capacity(size.area());
        for y in 0..size.height {
            let row =
                |nth: usize| &self.tiles[(2 * y + nth) * self.size.width..][..self.size.width];
            let [above, own, below] = [0, 1, 2].map(row);
            cells.extend((0..size.width).map(|x| {
                Links::from_fn(|way| match way {
                    Direction::North => !above[2 * x + 1].blocks(),
                    Direction::East => !own[2 * x + 2].blocks(),
                    Direction::South => !below[2 * x + 1].blocks(),
                    Direction::West => !own[2 * x].blocks(),
                })
            }));
        }
        Some(Maze::from_cells(size, cells).with_notes(self.notes_in_cells(size)))
    }

    /// A maze of the same size in which each tile that is neither solid nor a hazard is a cell,
    /// linked to the like tiles beside it. The other tiles are left out of every measure.
    pub fn to_open_cells(&self) -> Maze {
        let is_on = |cell| !self.tile(cell).blocks();
        let is_open = |cell, way| self.size.neighbour(cell, way).is_some_and(is_on);
        let cells =
            self.size.cells().map(|cell| Links::from_fn(|way| is_on(cell) && is_open(cell, way)));
        Maze::from_cells(self.size, cells.collect())
            .with_notes(self.notes.clone())
            .with_mask(is_on)
            .made_of_tiles(self.blanks.clone())
    }

    /// The map of a maze's shape that this one is but for some cells that are solid, with their
    /// walls, since they were never carved.
    pub(crate) fn with_uncarved_cells(&self) -> Option<Self> {
        let Size { width, height } = self.size;
        let has_posts =
            || self.rows().step_by(2).all(|row| every_other(row, |tile| tile == Tile::Solid));
        if width % 2 == 0 || height % 2 == 0 || !has_posts() {
            return None;
        }
        let mut map = self.clone();
        let cells = Size::new(width / 2, height / 2);
        let is_solid = |tile: &Cell| self.tile(*tile) == Tile::Solid;
        let mut uncarved = 0;
        for tile in cells.cells().map(tile_of).filter(is_solid) {
            let mut sides =
                Direction::ALL.into_iter().filter_map(|way| self.size.neighbour(tile, way));
            if !sides.all(|side| is_solid(&side)) {
                return None;
            }
            map.set_tile(tile, Tile::Open);
            uncarved += 1;
        }
        (0 < uncarved && uncarved < cells.area()).then_some(map)
    }

    fn notes_in_cells(&self, cells: Size) -> Notes {
        let cell_of = |tile| cell_of(tile, cells);
        let start = self.notes.start().unwrap_or(Cell::new(1, 1));
        self.notes.moved(cell_of, |steps| self.steps_between(steps, start, cell_of))
    }

    /// Those steps of a walk that lead from one group of tiles to another.
    pub(super) fn steps_between(
        &self,
        steps: &[Way],
        mut tile: Cell,
        group: impl Fn(Cell) -> Cell,
    ) -> Vec<Way> {
        let enters_a_group = |&step: &Way| {
            let from = tile;
            tile = self.size.neighbour(tile, step.direction()).unwrap_or(tile);
            // A step off the map stays in the path, so that it still cannot be walked.
            from == tile || group(from) != group(tile)
        };
        steps.iter().copied().filter(enters_a_group).collect()
    }
}

/// Whether the first tile and every second one after it pass a test. It compiles to vector code.
fn every_other(tiles: &[Tile], test: impl Fn(Tile) -> bool) -> bool {
    let (pairs, last) = tiles.as_chunks();
    pairs.iter().fold(true, |all, &[tile, _]| all & test(tile)) && last.iter().copied().all(test)
}
