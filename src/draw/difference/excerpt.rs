//! The part of a new map that is drawn, and the changes in it.

use std::collections::BTreeMap;

use crate::diff::{Change, Difference, Levels, Pair, Place};
use crate::draw::palette::Role;
use crate::draw::window::Window;
use crate::map::Map;
use crate::maze::notes::Note;
use crate::maze::{Cell, Maze, Notes, Size, Way};
use crate::tiles::{Tile, TileMap};

/// Cells that are shown around the changes of a map that is cropped.
const MARGIN: usize = 3;
/// The part is fitted around so many of the first changes.
const FITTED: usize = 1000;

/// What has happened at a place.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sign {
    Gone,
    New,
    Other,
}

impl Sign {
    pub fn character(self) -> char {
        match self {
            Self::Gone => '-',
            Self::New => '+',
            Self::Other => '*',
        }
    }

    pub fn role(self) -> Role {
        match self {
            Self::Gone => Role::Fault,
            Self::New => Role::Start,
            Self::Other => Role::Active,
        }
    }

    fn of(change: &Change) -> Self {
        match change {
            Change::Wall { is_open: true, .. }
            | Change::Tile { new: Tile::Open, .. }
            | Change::Mark { new: None, .. } => Self::Gone,
            Change::Wall { .. }
            | Change::Tile { old: Tile::Open, .. }
            | Change::Mark { old: None, .. } => Self::New,
            _ => Self::Other,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Wall {
    pub cell: Cell,
    pub way: Way,
    pub sign: Sign,
}

/// All its places count from its own corner.
pub(super) struct Excerpt {
    /// With its ends and its items, and no other notes.
    pub map: Map,
    /// Which part it is, unless it is the whole.
    pub caption: Option<String>,
    pub walls: Vec<Wall>,
    /// By reading order.
    signs: BTreeMap<(usize, usize), Sign>,
}

impl Window {
    /// All of a map that fits, else a box of at most that size around the first cell, and around each
    /// later one for which there is still room.
    fn around(cells: &[Cell], whole: Size, most: Size) -> Self {
        let mut low = cells.first().copied().unwrap_or_default();
        let mut high = low;
        let fits = |len: usize, all: usize, most: usize| all <= most || len + 2 * MARGIN <= most;
        for cell in cells {
            let lower = Cell::new(low.x.min(cell.x), low.y.min(cell.y));
            let higher = Cell::new(high.x.max(cell.x), high.y.max(cell.y));
            if fits(higher.x + 1 - lower.x, whole.width, most.width)
                && fits(higher.y + 1 - lower.y, whole.height, most.height)
            {
                low = lower;
                high = higher;
            }
        }
        let span = |low: usize, high: usize, all: usize, most: usize| {
            let start = if all <= most { 0 } else { low.saturating_sub(MARGIN) };
            let end = if all <= most { all } else { all.min(high + MARGIN + 1) };
            (start, end - start)
        };
        let (x, width) = span(low.x, high.x, whole.width, most.width);
        let (y, height) = span(low.y, high.y, whole.height, most.height);
        Self { corner: Cell::new(x, y), size: Size::new(width, height) }
    }
}

impl Excerpt {
    /// Of a square maze or a level, at most so many cells or tiles. `None` if the new map cannot be drawn.
    pub fn of(difference: &Difference<'_>, most_cells: Size, most_tiles: Size) -> Option<Self> {
        match &difference.pair {
            Pair::Mazes(_, new) | Pair::Apart(_, new) => {
                Some(Self::of_maze(difference, new, most_cells))
            }
            Pair::Levels(levels) => Some(Self::of_level(difference, levels, most_tiles)),
            Pair::Unlike => None,
        }
    }

    fn of_maze(difference: &Difference<'_>, maze: &Maze, most: Size) -> Self {
        let cell_at = |Place { x, y }| {
            Some(Cell::new(x.try_into().ok()?, y.try_into().ok()?))
                .filter(|&own| maze.contains(own))
        };
        let most = if maze.is_square() { most } else { maze.size() };
        let window = Window::around(&first_cells(difference, &cell_at), maze.size(), most);
        let part =
            if maze.is_square() { maze.cropped(window.corner, window.size) } else { maze.clone() };
        let map = Map::Maze(part.with_notes(ends_of(maze.notes(), &|cell| window.inside(cell))));
        Self::marked(map, difference, window, window.size != maze.size(), &cell_at, &Place::from)
    }

    fn of_level(difference: &Difference<'_>, levels: &Levels<'_>, most: Size) -> Self {
        let Levels { new, alignment, .. } = levels;
        let is_gained =
            |cell: Cell| alignment.columns.is_gained(cell.x) || alignment.rows.is_gained(cell.y);
        let is_built = |&cell: &Cell| is_gained(cell) && new.tile(cell) != Tile::Open;
        let mut cells = first_cells(difference, &|place| new.at(place));
        if cells.is_empty() {
            cells.extend(new.size.cells().filter(is_built).take(FITTED));
        }
        let window = Window::around(&cells, new.size, most);
        let inside = |part| window.inside(new.whole(part));
        let tiles = window.size.cells().map(|own| new.tile(window.outside(own)));
        let mut map = TileMap::from_tiles(window.size, tiles.collect());
        *map.notes_mut() = ends_of(new.map.notes(), &inside);
        for (kind, cell) in
            new.map.items().iter().filter_map(|(kind, cell)| Some((kind, inside(cell)?)))
        {
            map.set_item(cell, Some(kind));
        }
        let is_cropped = window.size != new.size;
        let mut excerpt = Self::marked(
            Map::Tiles(map),
            difference,
            window,
            is_cropped,
            &|place| new.at(place),
            &|cell| new.place(cell),
        );
        let built = window.size.cells().filter(|&own| is_built(&window.outside(own)));
        excerpt.signs.extend(built.map(|own| (own.reading_order(), Sign::New)));
        excerpt
    }

    fn marked(
        map: Map,
        difference: &Difference<'_>,
        window: Window,
        is_cropped: bool,
        cell_at: &dyn Fn(Place) -> Option<Cell>,
        place_of: &dyn Fn(Cell) -> Place,
    ) -> Self {
        let last = place_of(window.last());
        let caption = is_cropped.then(|| format!("from {} to {last}", place_of(window.corner)));
        let mut excerpt = Self { map, caption, walls: Vec::new(), signs: BTreeMap::new() };
        let above = difference
            .wall_changes()
            .take_while(|own| own.place().is_some_and(|place| place <= last));
        for change in above.chain(difference.mark_changes().iter().cloned()) {
            let Some(cell) = change.place().and_then(cell_at).and_then(|own| window.inside(own))
            else {
                continue;
            };
            let sign = Sign::of(&change);
            match change {
                Change::Wall { way, .. } => excerpt.walls.push(Wall { cell, way, sign }),
                _ => excerpt.put(cell, sign),
            }
        }
        excerpt
    }

    fn put(&mut self, cell: Cell, sign: Sign) {
        let known = self.signs.entry(cell.reading_order()).or_insert(sign);
        if *known != sign {
            *known = Sign::Other;
        }
    }

    /// Marks the cells on both sides of each wall, for a drawing that cannot mark the wall itself.
    pub fn mark_cells_for_walls(&mut self) {
        let grid = self.map.grid();
        for Wall { cell, way, sign } in std::mem::take(&mut self.walls) {
            self.put(cell, sign);
            if let Some((next, _)) = grid.step(cell, way) {
                self.put(next, sign);
            }
        }
    }

    pub fn signs(&self) -> impl Iterator<Item = (Cell, Sign)> {
        self.signs.iter().map(|(&(y, x), &sign)| (Cell::new(x, y), sign))
    }
}

fn first_cells(difference: &Difference<'_>, cell_at: &dyn Fn(Place) -> Option<Cell>) -> Vec<Cell> {
    difference.changes().take(FITTED).filter_map(|change| cell_at(change.place()?)).collect()
}

fn ends_of(notes: &Notes, inside: &dyn Fn(Cell) -> Option<Cell>) -> Notes {
    let mut ends = Notes::default();
    let start = notes.start().and_then(inside).map(Note::Start);
    start
        .into_iter()
        .chain(notes.goals().filter_map(inside).map(Note::Goal))
        .for_each(|own| ends.push(own));
    ends
}
