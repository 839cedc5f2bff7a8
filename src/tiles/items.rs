//! The things that lie on tiles: one table, looked up by kind or by place.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use crate::maze::Cell;

/// Rows `(kind, x, y)`, at most one a tile.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct Items {
    /// The table, keyed by `(y, x)`.
    by_place: BTreeMap<(u32, u32), Arc<str>>,
    /// An index of the same rows. No set is empty.
    by_kind: BTreeMap<Arc<str>, BTreeSet<(u32, u32)>>,
    /// The other tiles of those that cover several.
    wide: BTreeMap<(u32, u32), Vec<Cell>>,
}

fn key(cell: Cell) -> Option<(u32, u32)> {
    Some((cell.y.try_into().ok()?, cell.x.try_into().ok()?))
}

fn place((y, x): (u32, u32)) -> Cell {
    Cell::new(x as usize, y as usize)
}

impl Items {
    /// The kind of the item on a tile.
    pub fn at(&self, cell: Cell) -> Option<&str> {
        self.by_place.get(&key(cell)?).map(AsRef::as_ref)
    }

    /// Where the items of one kind are, in reading order.
    pub fn of_kind(&self, kind: &str) -> impl Iterator<Item = Cell> {
        self.by_kind.get(kind).into_iter().flatten().copied().map(place)
    }

    /// Every item's kind and place, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, Cell)> {
        self.by_place.iter().map(|(key, kind)| (kind.as_ref(), place(*key)))
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.by_place.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.by_place.is_empty()
    }

    /// The items in some columns of one row.
    pub(crate) fn in_row(
        &self,
        y: usize,
        columns: Range<usize>,
    ) -> impl Iterator<Item = (&str, Cell)> {
        let y = y as u32;
        let start = columns.start.min(columns.end) as u32;
        let end = columns.end as u32;
        self.by_place.range((y, start)..(y, end)).map(|(key, kind)| (kind.as_ref(), place(*key)))
    }

    /// All that the item on a tile covers, with that tile first.
    pub(crate) fn tiles_at(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let others = key(cell).and_then(|key| self.wide.get(&key));
        std::iter::once(cell).chain(others.into_iter().flatten().copied())
    }

    /// The same items at other places.
    pub(super) fn moved(&self, to: impl Fn(Cell) -> Cell) -> Self {
        let mut moved = Self::default();
        self.iter().for_each(|(kind, tile)| moved.set(to(tile), Some(kind)));
        for (&key, tiles) in &self.wide {
            moved.widen(to(place(key)), tiles.iter().copied().map(&to).collect());
        }
        moved
    }

    pub(super) fn widen(&mut self, cell: Cell, mut tiles: Vec<Cell>) {
        tiles.retain(|&tile| tile != cell);
        if let Some(key) = key(cell)
            && !tiles.is_empty()
        {
            self.wide.insert(key, tiles);
        }
    }

    /// Replaces whatever is on a tile.
    pub(crate) fn set(&mut self, cell: Cell, kind: Option<&str>) {
        let Some(key) = key(cell) else { return };
        self.wide.remove(&key);
        if let Some(old) = self.by_place.remove(&key)
            && let Some(places) = self.by_kind.get_mut(&old)
            && places.remove(&key)
            && places.is_empty()
        {
            self.by_kind.remove(&old);
        }
        if let Some(kind) = kind {
            let known = self.by_kind.get_key_value(kind).map(|(name, _)| Arc::clone(name));
            let kind = known.unwrap_or_else(|| kind.into());
            self.by_kind.entry(Arc::clone(&kind)).or_default().insert(key);
            self.by_place.insert(key, kind);
        }
    }
}
