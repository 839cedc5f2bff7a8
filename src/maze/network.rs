//! What the flood, the checks and the marks need of a maze, whatever its shape.
//!
//! They go by places. A place is a cell, or in a weave the passage under one, which is given a
//! row beyond the grid's last.

use std::fmt;

use super::{Blanks, Cell, Links, Maze, Notes, Size, Way, Ways};

/// A [`Maze`], or a [`ShapedMaze`](crate::maze::ShapedMaze). Only those two implement it, and
/// its methods are no part of the API.
#[allow(missing_docs, reason = "the trait cannot be named outside the crate")]
pub trait Network: Clone {
    /// The cells of its longest row, and its rows.
    fn size(&self) -> Size;
    fn notes(&self) -> &Notes;
    fn notes_mut(&mut self) -> &mut Notes;
    fn as_square(&self) -> Option<&Maze>;
    /// Its size as `maze-gen` takes it.
    fn dimensions(&self) -> Vec<usize>;
    /// That, and its shape unless it is square.
    fn grid_name(&self) -> String;

    /// One more than the last slot.
    fn slots(&self) -> usize;
    /// The number of a place, in reading order.
    fn slot(&self, place: Cell) -> usize;
    fn place(&self, slot: usize) -> Cell;
    /// Whether the grid has a cell.
    fn contains(&self, cell: Cell) -> bool;
    /// Whether it has it, and no mask leaves it out.
    fn includes(&self, cell: Cell) -> bool;
    fn has_mask(&self) -> bool;
    /// The cells that count, in reading order.
    fn cells(&self) -> impl DoubleEndedIterator<Item = Cell>;

    /// Those, and then the places underneath.
    fn places(&self) -> impl Iterator<Item = Cell> {
        self.cells()
    }

    /// The cell that a place is, or is under.
    fn above(&self, place: Cell) -> Cell {
        place
    }

    fn all_ways(&self, place: Cell) -> Ways;
    fn open_ways(&self, place: Cell) -> Ways;
    /// Where a way leads, open or not, and the way back from there.
    fn beyond(&self, place: Cell, way: Way) -> Option<(Cell, Way)>;
    /// The open ways that lead off the grid.
    fn gaps(&self) -> impl Iterator<Item = (Cell, Way)>;
    fn passage_count(&self) -> usize;
    fn open(&mut self, cell: Cell, way: Way);
    /// Changes one cell alone. The caller makes its neighbours agree.
    fn set_number(&mut self, cell: Cell, number: Ways);
    fn leave_out_closed_cells(&mut self);

    /// Those of the tile map whose open tiles are its cells, if it was made of one.
    fn blanks(&self) -> Option<&Blanks>;

    /// Whether a passage runs under a cell.
    fn is_crossed(&self, _cell: Cell) -> bool {
        false
    }

    /// A weave with a junction in place of each crossing. `None` for the other shapes.
    fn flattened(&self) -> Option<Self> {
        None
    }

    /// The cell's number in `links`.
    fn number(&self, cell: Cell) -> u16 {
        self.open_ways(cell).bits()
    }

    fn way_name(&self, place: Cell, way: Way) -> String;

    /// What a message adds to a place, such as its ring.
    fn region(&self, _place: Cell) -> Option<String> {
        None
    }

    /// Where an open way leads.
    #[inline]
    fn through(&self, place: Cell, way: Way) -> Option<(Cell, Way)> {
        self.beyond(place, way).filter(|_| self.open_ways(place).has(way))
    }

    /// Each wall or passage between two places that count, once, from the earlier of them.
    fn joints(&self, ways: impl Fn(Cell) -> Ways) -> impl Iterator<Item = Joint> {
        self.places().flat_map(move |from| {
            ways(from).iter().filter_map(move |way| {
                let (to, back) = self.beyond(from, way)?;
                let is_own = self.slot(from) < self.slot(to) && self.includes(self.above(to));
                is_own.then_some(Joint { from, way, to, back })
            })
        })
    }

    fn name(&self, place: Cell) -> PlaceName<'_, Self> {
        PlaceName(self, place)
    }
}

/// Two places side by side, and the way from each to the other.
#[derive(Debug, Clone, Copy)]
#[allow(missing_docs, reason = "it cannot be named outside the crate")]
pub struct Joint {
    pub from: Cell,
    pub way: Way,
    pub to: Cell,
    pub back: Way,
}

/// A place as messages name it.
pub struct PlaceName<'a, N>(&'a N, Cell);

impl<N: Network> fmt::Display for PlaceName<'_, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(maze, place) = *self;
        maze.above(place).fmt(f)?;
        maze.region(place).map_or(Ok(()), |region| write!(f, " {region}"))
    }
}

impl Network for Maze {
    fn size(&self) -> Size {
        self.size
    }

    fn notes(&self) -> &Notes {
        &self.notes
    }

    fn notes_mut(&mut self) -> &mut Notes {
        &mut self.notes
    }

    fn blanks(&self) -> Option<&Blanks> {
        self.blanks.as_ref()
    }

    fn as_square(&self) -> Option<&Maze> {
        Some(self)
    }

    fn dimensions(&self) -> Vec<usize> {
        vec![self.size.width, self.size.height]
    }

    fn grid_name(&self) -> String {
        self.size.to_string()
    }

    fn slots(&self) -> usize {
        self.cells.len()
    }

    #[inline]
    fn slot(&self, place: Cell) -> usize {
        place.y * self.size.width + place.x
    }

    fn place(&self, slot: usize) -> Cell {
        self.size.cell(slot)
    }

    #[inline]
    fn contains(&self, cell: Cell) -> bool {
        self.size.contains(cell)
    }

    #[inline]
    fn includes(&self, cell: Cell) -> bool {
        self.includes(cell)
    }

    fn has_mask(&self) -> bool {
        self.mask.is_some()
    }

    fn cells(&self) -> impl DoubleEndedIterator<Item = Cell> {
        self.cells()
    }

    #[inline]
    fn all_ways(&self, _: Cell) -> Ways {
        Links::ALL.into()
    }

    #[inline]
    fn open_ways(&self, place: Cell) -> Ways {
        self.links(place).into()
    }

    #[inline]
    fn beyond(&self, place: Cell, way: Way) -> Option<(Cell, Way)> {
        Some((self.size.neighbour(place, way.direction())?, way.direction().opposite().into()))
    }

    fn gaps(&self) -> impl Iterator<Item = (Cell, Way)> {
        self.openings().map(|(cell, out)| (cell, out.into()))
    }

    fn passage_count(&self) -> usize {
        self.passage_count()
    }

    fn open(&mut self, cell: Cell, way: Way) {
        self.link(cell, way.direction());
    }

    fn set_number(&mut self, cell: Cell, number: Ways) {
        self.cells[self.size.index(cell)] = number.links();
    }

    fn leave_out_closed_cells(&mut self) {
        self.leave_out_closed_cells();
    }

    fn way_name(&self, _: Cell, way: Way) -> String {
        way.direction().to_string()
    }
}
