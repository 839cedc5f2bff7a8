//! A maze as places and the ways between them, which is how the flood, the checks and the marks see it.
//!
//! A place is a cell, or in a weave the passage under one, which is given a row beyond the grid's last.

use std::fmt;

use super::grid::UNDER;
use super::{Cell, Links, Maze, Shape, Way, Ways};

/// Two places side by side, and the way from each to the other.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Joint {
    pub from: Cell,
    pub way: Way,
    pub to: Cell,
    pub back: Way,
}

/// A place as messages name it.
pub(crate) struct PlaceName<'a>(&'a Maze, Cell);

impl fmt::Display for PlaceName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(maze, place) = *self;
        maze.above(place).fmt(f)?;
        maze.grid.tiling().region(place).map_or(Ok(()), |region| write!(f, " {region}"))
    }
}

impl Maze {
    #[inline]
    fn is_weave(&self) -> bool {
        self.shape() == Shape::Weave
    }

    /// One more than the last slot.
    pub(crate) fn slots(&self) -> usize {
        self.grid.area() * if self.is_weave() { 2 } else { 1 }
    }

    /// The number of a place, in reading order.
    #[inline]
    pub(crate) fn slot(&self, place: Cell) -> usize {
        self.grid.index(place)
    }

    pub(crate) fn place(&self, slot: usize) -> Cell {
        self.grid.cell(slot)
    }

    /// The cells that count, and then the places underneath.
    pub(crate) fn places(&self) -> impl Iterator<Item = Cell> {
        self.cells().chain(self.places_underneath())
    }

    pub(crate) fn places_underneath(&self) -> impl Iterator<Item = Cell> {
        let cells = self.is_weave().then(|| self.grid.cells()).into_iter().flatten();
        cells.filter(|&cell| self.is_crossed(cell)).map(|cell| self.under(cell))
    }

    /// How many cells a passage runs under.
    pub(crate) fn crossings(&self) -> usize {
        self.places_underneath().count()
    }

    /// Whether a passage runs under a cell.
    #[inline]
    pub(crate) fn is_crossed(&self, cell: Cell) -> bool {
        self.is_weave() && self.contains(cell) && self.number(cell).has(UNDER)
    }

    fn under(&self, Cell { x, y }: Cell) -> Cell {
        Cell::new(x, y + self.size().height)
    }

    /// The cell that a place is, or is under.
    #[inline]
    pub(crate) fn above(&self, place: Cell) -> Cell {
        match place.y.checked_sub(self.size().height) {
            Some(y) if self.is_weave() => Cell::new(place.x, y),
            _ => place,
        }
    }

    /// A weave with a junction in place of each crossing. `None` for the other shapes.
    #[cfg(feature = "statistics")]
    pub(crate) fn flattened(&self) -> Option<Self> {
        let numbers = || self.numbers().map(super::grid::sides_in_use).collect();
        let flat = || Self::from_numbers(self.grid.clone(), numbers());
        self.is_weave().then(|| Self { mask: self.mask.clone(), ..flat() })
    }

    /// A crossing shares its sides between its two places.
    #[inline]
    pub(crate) fn all_ways(&self, place: Cell) -> Ways {
        if self.is_crossed(self.above(place)) {
            self.open_ways(place)
        } else {
            self.grid.ways(place)
        }
    }

    #[inline]
    pub(crate) fn open_ways(&self, place: Cell) -> Ways {
        if self.is_weave() { self.open_ways_in_weave(place) } else { self.number(place) }
    }

    fn open_ways_in_weave(&self, place: Cell) -> Ways {
        let on_top: Links = self.number(self.above(place)).links();
        if self.above(place) == place { on_top.into() } else { (!on_top).into() }
    }

    /// Where a way leads, open or not, and the way back from there.
    #[inline]
    pub(crate) fn beyond(&self, place: Cell, way: Way) -> Option<(Cell, Way)> {
        if self.is_weave() {
            self.beyond_in_weave(place, way)
        } else {
            self.grid.beyond(place, way)
        }
    }

    fn beyond_in_weave(&self, place: Cell, way: Way) -> Option<(Cell, Way)> {
        let (next, back) = self.grid.beyond(self.above(place), way)?;
        let goes_under = self.is_crossed(next) && !self.open_ways(next).has(back);
        Some((if goes_under { self.under(next) } else { next }, back))
    }

    /// Where an open way leads.
    #[inline]
    pub(crate) fn through(&self, place: Cell, way: Way) -> Option<(Cell, Way)> {
        if self.open_ways(place).has(way) { self.beyond(place, way) } else { None }
    }

    /// Each wall or passage between two places that count, once, from the earlier of them.
    pub(crate) fn joints(&self, ways: impl Fn(Cell) -> Ways) -> impl Iterator<Item = Joint> {
        self.places().flat_map(move |from| {
            ways(from).iter().filter_map(move |way| {
                let (to, back) = self.beyond(from, way)?;
                let is_own = self.slot(from) < self.slot(to) && self.includes(self.above(to));
                is_own.then_some(Joint { from, way, to, back })
            })
        })
    }

    /// Those of some ways of the cells that count which lead off the grid.
    pub(crate) fn ways_out(
        &self,
        ways: impl Fn(Cell) -> Ways + Copy,
    ) -> impl Iterator<Item = (Cell, Way)> {
        // Among squares only the border need be looked at.
        let border = self.is_square().then(|| self.size().border()).into_iter().flatten();
        let border = border.map(|(cell, out)| (cell, Way::from(out)));
        let cells = (!self.is_square()).then(|| self.cells()).into_iter().flatten();
        let all = cells.flat_map(move |cell| ways(cell).iter().map(move |way| (cell, way)));
        border
            .filter(move |&(cell, out)| ways(cell).has(out) && self.is_on(cell))
            .chain(all.filter(|&(cell, way)| self.beyond(cell, way).is_none()))
    }

    /// The open ways that lead off the grid.
    pub(crate) fn gaps(&self) -> impl Iterator<Item = (Cell, Way)> {
        self.ways_out(|cell| self.open_ways(cell))
    }

    /// How many passages join two places.
    pub(crate) fn passage_count(&self) -> usize {
        // The bit of a crossing stands for the two ends of the passage underneath.
        let ends = self.numbers().map(Ways::count).sum::<usize>() + self.crossings();
        (ends - self.gaps().count()) / 2
    }

    pub(crate) fn way_name(&self, place: Cell, way: Way) -> String {
        self.grid.tiling().way_name(self.above(place), way)
    }

    pub(crate) fn name(&self, place: Cell) -> PlaceName<'_> {
        PlaceName(self, place)
    }
}
