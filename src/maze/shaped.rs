//! A maze on a grid that is not plain squares.

use super::grid::{UNDER, sides_in_use};
use super::{Blanks, Cell, Grid, Links, Mask, Maze, Network, Notes, Shape, Size, Way, Ways};
use crate::support::limits::{self, TooLarge};

/// A [`Grid`] in which neighbours always agree about the link between them.
///
/// ```
/// use mazekit::maze::Cell;
/// use mazekit::maze::{Grid, Shape, ShapedMaze};
///
/// let mut maze = ShapedMaze::new(Grid::new(Shape::Hex, &[2, 1])?)?;
/// let south_east = maze.grid().ways(Cell::new(0, 0)).iter().find(|way| way.bit() == 4);
/// maze.link(Cell::new(0, 0), south_east.expect("a hexagon has it"));
/// assert_eq!(maze.links(Cell::new(1, 0)).bits(), 32);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ShapedMaze {
    grid: Grid,
    /// In reading order, each as it is written.
    numbers: Vec<Ways>,
    /// One row of all the cells. Those that are off have no links, and no measure counts them.
    mask: Option<Mask>,
    notes: Notes,
    blanks: Option<Blanks>,
}

impl ShapedMaze {
    /// A maze with every wall in place.
    ///
    /// # Errors
    /// If there is not enough memory.
    pub fn new(grid: Grid) -> Result<Self, TooLarge> {
        let numbers = limits::filled(grid.area(), Ways::NONE)?;
        Ok(Self::from_numbers(grid, numbers))
    }

    /// The caller has made sure that they are valid.
    pub(crate) fn from_numbers(grid: Grid, numbers: Vec<Ways>) -> Self {
        debug_assert_eq!(grid.area(), numbers.len());
        Self { grid, numbers, mask: None, notes: Notes::default(), blanks: None }
    }

    pub(crate) fn with_blanks(self, blanks: Option<Blanks>) -> Self {
        Self { blanks, ..self }
    }

    /// A square maze as a weave with no crossing.
    pub(crate) fn weave_of(maze: &Maze) -> Self {
        let grid = Grid::of_size(Shape::Weave, maze.size(), 1).expect("a maze's size is a weave's");
        let mut weave =
            Self::from_numbers(grid, maze.as_slice().iter().map(|&links| links.into()).collect());
        weave.set_mask(maze.mask().map(|mask| |cell| mask.is_on(cell)));
        Self { notes: maze.notes().clone(), ..weave }
    }

    /// Its grid.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The ways in which a cell is open, including off the grid.
    ///
    /// # Panics
    /// If the cell is outside the maze.
    pub fn links(&self, cell: Cell) -> Ways {
        assert!(self.grid.contains(cell), "{cell} is outside the {} grid", self.grid);
        self.open_ways(cell)
    }

    /// Whether a passage runs under a cell.
    #[inline]
    pub fn is_crossed(&self, cell: Cell) -> bool {
        self.is_weave()
            && self.grid.contains(cell)
            && self.numbers[self.grid.index(cell)].has(UNDER)
    }

    /// How many cells a passage runs under.
    pub fn crossings(&self) -> usize {
        self.places_underneath().count()
    }

    /// Removes a wall, from both sides. In the border this makes an opening. Where a passage runs
    /// under either cell, nothing changes: each of its sides is taken.
    ///
    /// # Panics
    /// If the cell does not have the way.
    pub fn link(&mut self, cell: Cell, way: Way) {
        assert!(
            self.grid.ways(cell).has(way),
            "{cell} of the {} grid has no bit {}",
            self.grid,
            way.bit()
        );
        for (cell, way) in self.grid.step(cell, way).into_iter().chain([(cell, way)]) {
            if !self.is_crossed(cell) {
                let number = &mut self.numbers[self.grid.index(cell)];
                *number = *number | way;
            }
        }
    }

    /// Its title, start, goals, path, labels and weights.
    pub fn notes(&self) -> &Notes {
        &self.notes
    }

    /// Its notes, to change.
    pub fn notes_mut(&mut self) -> &mut Notes {
        &mut self.notes
    }

    /// Leaves the cells that have no link out of every measure and check, as a mask does.
    pub fn leave_out_closed_cells(&mut self) {
        let is_on = |Cell { x, .. }| self.numbers[x] != Ways::NONE;
        self.mask = Some(Mask::from_fn(Size::new(self.numbers.len(), 1), is_on));
    }

    pub(crate) fn set_mask(&mut self, is_on: Option<impl Fn(Cell) -> bool>) {
        let size = Size::new(self.numbers.len(), 1);
        self.mask =
            is_on.map(|is_on| Mask::from_fn(size, |Cell { x, .. }| is_on(self.grid.cell(x))));
    }

    /// The same with some cells closed and left out. No passage leads to them.
    pub(crate) fn without(mut self, is_off: impl Fn(Cell) -> bool) -> Self {
        for (cell, number) in self.grid.cells().zip(&mut self.numbers) {
            *number = if is_off(cell) { Ways::NONE } else { *number };
        }
        self.set_mask(Some(|cell| !is_off(cell)));
        self
    }

    /// The numbers of each row, as they are written.
    pub(crate) fn rows(&self) -> impl Iterator<Item = &[Ways]> {
        (0..self.grid.size().height)
            .map(|y| &self.numbers[self.grid.index(Cell::new(0, y))..][..self.grid.row_len(y)])
    }

    #[inline]
    fn is_weave(&self) -> bool {
        self.grid.shape() == Shape::Weave
    }

    pub(crate) fn places_underneath(&self) -> impl Iterator<Item = Cell> {
        let cells = self.is_weave().then(|| self.grid.cells()).into_iter().flatten();
        cells.filter(|&cell| self.is_crossed(cell)).map(|cell| self.under(cell))
    }

    fn under(&self, Cell { x, y }: Cell) -> Cell {
        Cell::new(x, y + self.grid.size().height)
    }
}

impl Network for ShapedMaze {
    fn size(&self) -> Size {
        self.grid.size()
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
        None
    }

    fn dimensions(&self) -> Vec<usize> {
        self.grid.dimensions()
    }

    fn grid_name(&self) -> String {
        self.grid.to_string()
    }

    fn slots(&self) -> usize {
        self.numbers.len() * if self.is_weave() { 2 } else { 1 }
    }

    #[inline]
    fn slot(&self, place: Cell) -> usize {
        self.grid.index(place)
    }

    fn place(&self, slot: usize) -> Cell {
        self.grid.cell(slot)
    }

    fn contains(&self, cell: Cell) -> bool {
        self.grid.contains(cell)
    }

    fn includes(&self, cell: Cell) -> bool {
        self.contains(cell)
            && self.mask.as_ref().is_none_or(|mask| mask.is_on(Cell::new(self.slot(cell), 0)))
    }

    fn has_mask(&self) -> bool {
        self.mask.is_some()
    }

    fn cells(&self) -> impl DoubleEndedIterator<Item = Cell> {
        self.grid.cells().filter(|&cell| !self.has_mask() || self.includes(cell))
    }

    fn places(&self) -> impl Iterator<Item = Cell> {
        self.cells().chain(self.places_underneath())
    }

    #[inline]
    fn above(&self, place: Cell) -> Cell {
        let rows = self.grid.size().height;
        Cell::new(
            place.x,
            if self.is_weave() && place.y >= rows { place.y - rows } else { place.y },
        )
    }

    /// A crossing shares its sides between its two places.
    fn all_ways(&self, place: Cell) -> Ways {
        if self.is_crossed(self.above(place)) {
            self.open_ways(place)
        } else {
            self.grid.ways(place)
        }
    }

    #[inline]
    fn open_ways(&self, place: Cell) -> Ways {
        let number = self.numbers[self.slot(self.above(place))];
        match (self.is_weave(), self.above(place) == place) {
            (false, _) => number,
            (true, true) => number & Links::ALL.into(),
            (true, false) => (!number.links()).into(),
        }
    }

    #[inline]
    fn beyond(&self, place: Cell, way: Way) -> Option<(Cell, Way)> {
        let (next, back) = self.grid.tiling().beyond(self.above(place), way)?;
        let goes_under = self.is_crossed(next) && !self.open_ways(next).has(back);
        Some((if goes_under { self.under(next) } else { next }, back))
    }

    fn gaps(&self) -> impl Iterator<Item = (Cell, Way)> {
        self.cells().flat_map(move |cell| {
            self.open_ways(cell)
                .iter()
                .filter(move |&way| self.beyond(cell, way).is_none())
                .map(move |way| (cell, way))
        })
    }

    fn passage_count(&self) -> usize {
        (self.places().map(|place| self.open_ways(place).count()).sum::<usize>()
            - self.gaps().count())
            / 2
    }

    fn open(&mut self, cell: Cell, way: Way) {
        self.link(cell, way);
    }

    fn set_number(&mut self, cell: Cell, number: Ways) {
        self.numbers[self.grid.index(cell)] = number;
    }

    fn leave_out_closed_cells(&mut self) {
        self.leave_out_closed_cells();
    }

    fn is_crossed(&self, cell: Cell) -> bool {
        self.is_crossed(cell)
    }

    fn flattened(&self) -> Option<Self> {
        let numbers = || self.numbers.iter().copied().map(sides_in_use).collect();
        self.is_weave().then(|| Self { numbers: numbers(), ..self.clone() })
    }

    fn number(&self, cell: Cell) -> u16 {
        self.numbers[self.slot(cell)].bits()
    }

    fn way_name(&self, place: Cell, way: Way) -> String {
        self.grid.tiling().way_name(self.above(place), way)
    }

    fn region(&self, place: Cell) -> Option<String> {
        self.grid.tiling().region(place)
    }
}
