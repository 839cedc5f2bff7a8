//! The terrain of two levels, compared a whole tile at a time, however finely each is divided.

use std::borrow::Cow;

use super::{Change, Levels, Place};
use crate::maze::{Cell, Size};
use crate::support::bit_grid::BitGrid;
use crate::tiles::{Tile, TileMap};

/// A level in whole tiles.
pub(crate) struct Terrain<'a> {
    pub map: Cow<'a, TileMap>,
    pub divide: usize,
    pub size: Size,
    /// The whole tiles that have an end or an item.
    marked: BitGrid,
}

impl<'a> Terrain<'a> {
    pub fn new(map: Cow<'a, TileMap>) -> Self {
        let divide = map.notes().divide();
        let size = Size::new(map.size().width.div_ceil(divide), map.size().height.div_ceil(divide));
        let mut marked = BitGrid::new(size);
        let marks =
            map.starts().chain(map.notes().goals()).chain(map.items().iter().map(|(_, cell)| cell));
        for cell in marks.filter(|&cell| map.size().contains(cell)) {
            marked.set(cell.x / divide, cell.y / divide);
        }
        Self { map, divide, size, marked }
    }

    /// The whole tile that a tile of the map is a part of.
    pub fn whole(&self, part: Cell) -> Cell {
        Cell::new(part.x / self.divide, part.y / self.divide)
    }

    pub fn place(&self, whole: Cell) -> Place {
        let [x, y] = self.map.notes().origin().unwrap_or_default();
        Place { x: x.saturating_add(whole.x as i64), y: y.saturating_add(whole.y as i64) }
    }

    /// The whole tile at a place, if the level has it.
    pub fn at(&self, place: Place) -> Option<Cell> {
        let corner = self.place(Cell::new(0, 0));
        let x = place.x.checked_sub(corner.x)?.try_into().ok()?;
        let y = place.y.checked_sub(corner.y)?.try_into().ok()?;
        Some(Cell::new(x, y)).filter(|&whole| self.size.contains(whole))
    }

    /// One part of a whole tile that is cut into `parts` along a side, a multiple of the map's own.
    fn part(&self, whole: Cell, part: Cell, parts: usize) -> Tile {
        let finer = parts / self.divide;
        let own = Cell::new(
            whole.x * self.divide + part.x / finer,
            whole.y * self.divide + part.y / finer,
        );
        match self.map.size().contains(own).then(|| self.map.tile(own)) {
            // A one-way platform is only its top.
            Some(Tile::OneWay) if !part.y.is_multiple_of(finer) => Tile::Open,
            tile => tile.unwrap_or_default(),
        }
    }

    /// What a whole tile is known by when levels are lined up.
    pub(super) fn look(&self, whole: Cell) -> u8 {
        2 * self.tile(whole) as u8 + u8::from(self.marked.get(whole.x, whole.y))
    }

    /// The firmest of its parts.
    pub fn tile(&self, whole: Cell) -> Tile {
        if self.divide == 1 {
            return self.map.tile(whole);
        }
        let parts = Size::new(self.divide, self.divide).cells();
        parts.map(|part| self.part(whole, part, self.divide)).fold(Tile::Open, Tile::overlaid)
    }
}

impl Levels<'_> {
    pub(super) fn size_change(&self) -> Option<Change> {
        let how = self.alignment.describe(&self.old, &self.new);
        (!how.is_empty()).then(|| Change::size(&self.old.size.into(), &self.new.size.into(), how))
    }

    pub(super) fn tile_changes(&self) -> impl Iterator<Item = Change> {
        let Self { old, new, alignment } = self;
        let parts =
            (1..=old.divide).map(|times| times * new.divide).find(|own| own % old.divide == 0);
        let parts = parts.unwrap_or(1);
        let is_in_step = parts == 1 && alignment.columns.is_in_step();
        let width = new.size.width;
        let may_differ = move |&[was, is]: &[usize; 2]| {
            !is_in_step
                || old.map.as_slice()[was * width..][..width]
                    != new.map.as_slice()[is * width..][..width]
        };
        alignment.rows.pairs().filter(may_differ).flat_map(move |[old_y, y]| {
            alignment.columns.pairs().filter_map(move |[old_x, x]| {
                let [was, is] = [Cell::new(old_x, old_y), Cell::new(x, y)];
                let mut kinds = Size::new(parts, parts)
                    .cells()
                    .map(|part| [old.part(was, part, parts), new.part(is, part, parts)]);
                let [before, after] = kinds.find(|[before, after]| before != after)?;
                Some(Change::Tile { place: new.place(is), old: before, new: after })
            })
        })
    }
}
