//! A grid of cells with thin walls between them.

mod blanks;
pub(crate) mod device;
pub(crate) mod grid;
mod links;
mod mask;
mod neighbours;
pub(crate) mod notes;
mod places;
mod spacing;
mod squares;
pub(crate) mod validate;
mod ways;

pub(crate) use blanks::Blanks;
pub use grid::{Grid, GridError, Shape};
pub use links::{Direction, Links};
pub use mask::Mask;
pub use notes::Notes;
pub(crate) use places::Joint;
pub(crate) use spacing::Spacing;
pub use ways::{Way, Ways};

use crate::support::bit_grid::BitGrid;
pub use crate::support::geometry::{Cell, Size};
use crate::support::limits::{self, TooLarge};

/// A [`Grid`] of any shape in which neighbours always agree about the link between them.
///
/// ```
/// use mazekit::maze::{Cell, Direction, Maze, Size};
///
/// let mut maze = Maze::new(Size::new(2, 1))?;
/// maze.link(Cell::new(0, 0), Direction::East);
/// assert!(maze.links(Cell::new(1, 0)).has(Direction::West));
/// # Ok::<(), mazekit::TooLarge>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Maze {
    /// It has at least one cell, and is within the limits.
    grid: Grid,
    numbers: Numbers,
    /// One row with a bit for each cell that counts. The others have no links.
    mask: Option<BitGrid>,
    notes: Notes,
    /// Only if the cells are the open tiles of a map.
    blanks: Option<Blanks>,
}

/// The number of each cell as `links` writes it, in reading order.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum Numbers {
    /// A byte a cell, which the fast paths take as rows.
    Square(Vec<Links>),
    Other(Vec<Ways>),
}

impl Maze {
    /// A maze with every wall in place. A [`Size`] is a grid of squares.
    ///
    /// # Errors
    /// If the size is over the limits.
    ///
    /// # Panics
    /// If either side is 0.
    pub fn new(grid: impl Into<Grid>) -> Result<Self, TooLarge> {
        let grid = grid.into();
        assert!(grid.size().area() > 0, "a maze has at least one cell");
        let numbers = match grid.shape() {
            Shape::Square => Numbers::Square(limits::grid_of(grid.size(), Links::NONE)?),
            _ => Numbers::Other(limits::filled(grid.area(), Ways::NONE)?),
        };
        Ok(Self::of_parts(grid, numbers))
    }

    /// The caller has made sure that neighbours agree.
    pub(crate) fn from_numbers(grid: Grid, numbers: Vec<Ways>) -> Self {
        debug_assert_eq!(grid.area(), numbers.len());
        match grid.shape() {
            Shape::Square => {
                Self::from_cells(grid.size(), numbers.into_iter().map(Ways::links).collect())
            }
            _ => Self::of_parts(grid, Numbers::Other(numbers)),
        }
    }

    fn of_parts(grid: Grid, numbers: Numbers) -> Self {
        Self { grid, numbers, mask: None, notes: Notes::default(), blanks: None }
    }

    /// The same numbers on another grid of this size. The caller makes neighbours agree there.
    pub(crate) fn on(self, grid: Grid) -> Self {
        let numbers = self.numbers().collect();
        let Self { mask, notes, blanks, .. } = self;
        Self { mask, notes, blanks, ..Self::from_numbers(grid, numbers) }
    }

    /// Its shape and size.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The shape of its grid.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.grid.shape()
    }

    /// The cells of its longest row, and its rows.
    #[inline]
    pub fn size(&self) -> Size {
        self.grid.size()
    }

    /// The ways in which a cell is open, also off the grid.
    ///
    /// # Panics
    /// If the cell is outside the maze.
    pub fn ways(&self, cell: Cell) -> Ways {
        assert!(self.contains(cell), "{cell} is outside the {} grid", self.grid);
        self.open_ways(cell)
    }

    /// Removes a wall, from both sides. In the border this makes an opening. Where a passage runs
    /// under either cell, nothing changes: each of its sides is taken.
    ///
    /// # Panics
    /// If the maze has no such cell, or the cell no such way.
    pub fn link(&mut self, cell: Cell, way: impl Into<Way>) {
        self.change_wall(cell, way.into(), |number, way| number | way);
    }

    /// Puts up a wall, on both sides. Beside a cell that a passage runs under, nothing changes.
    ///
    /// # Panics
    /// If the maze has no such cell, or the cell no such way.
    pub fn unlink(&mut self, cell: Cell, way: impl Into<Way>) {
        self.change_wall(cell, way.into(), |number, way| number & !Ways::from(way));
    }

    #[inline]
    fn change_wall(&mut self, cell: Cell, way: Way, change: impl Fn(Ways, Way) -> Ways) {
        let bit = way.bit();
        assert!(self.grid.ways(cell).has(way), "{cell} of the {} grid has no bit {bit}", self.grid);
        let beyond = self.grid.beyond(cell, way);
        if self.is_crossed(cell) || beyond.is_some_and(|(next, _)| self.is_crossed(next)) {
            return;
        }
        self.set_number(cell, change(self.number(cell), way));
        if let Some((next, back)) = beyond {
            self.set_number(next, change(self.number(next), back));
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

    /// Whether each cell that has a link has a label, as distances do and a path does not.
    pub(crate) fn has_all_labels(&self) -> bool {
        let open = self.numbers().filter(|&number| number != Ways::NONE).count();
        self.notes.labels().count() >= open.max(1)
    }

    pub(crate) fn with_notes(self, notes: Notes) -> Self {
        Self { notes, ..self }
    }

    /// Leaves the cells that have no link out of every measure and check, as a mask does.
    pub fn leave_out_closed_cells(&mut self) {
        self.mask = Some(self.bits_of(|cell| self.number(cell) != Ways::NONE));
    }

    /// Counts just the cells that are on. The others have no links.
    pub(crate) fn with_mask(self, is_on: impl Fn(Cell) -> bool) -> Self {
        Self { mask: Some(self.bits_of(is_on)), ..self }
    }

    pub(crate) fn without_mask(self) -> Self {
        Self { mask: None, ..self }
    }

    fn bits_of(&self, is_on: impl Fn(Cell) -> bool) -> BitGrid {
        let mut bits = BitGrid::new(Size::new(self.grid.area(), 1));
        let on = self.grid.cells().filter(|&cell| is_on(cell));
        on.for_each(|cell| bits.set(self.slot(cell), 0));
        bits
    }

    pub(crate) fn has_mask(&self) -> bool {
        self.mask.is_some()
    }

    /// Takes all the links from some cells. No passage leads to them from any other.
    pub(crate) fn close_cells(&mut self, is_off: impl Fn(Cell) -> bool) {
        let grid = self.grid.clone();
        for cell in grid.cells().filter(|&cell| is_off(cell)) {
            self.set_number(cell, Ways::NONE);
        }
    }

    pub(crate) fn made_of_tiles(self, blanks: Blanks) -> Self {
        Self { blanks: Some(blanks), ..self }
    }

    /// Those of the tile map whose open tiles are its cells, if it was made of one.
    pub(crate) fn blanks(&self) -> Option<&Blanks> {
        self.blanks.as_ref()
    }

    #[inline]
    pub(crate) fn contains(&self, cell: Cell) -> bool {
        self.grid.contains(cell)
    }

    /// Whether the grid has a cell, and no mask leaves it out.
    #[inline]
    pub(crate) fn includes(&self, cell: Cell) -> bool {
        self.contains(cell) && self.is_on(cell)
    }

    #[inline]
    fn is_on(&self, cell: Cell) -> bool {
        self.mask.as_ref().is_none_or(|mask| mask.get(self.slot(cell), 0))
    }

    /// The cells that count, in reading order.
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = Cell> {
        self.grid.cells().filter(|&cell| self.is_on(cell))
    }

    /// The cell's number in `links`.
    #[inline]
    pub(crate) fn number(&self, cell: Cell) -> Ways {
        match &self.numbers {
            Numbers::Square(cells) => cells[self.size().index(cell)].into(),
            Numbers::Other(numbers) => numbers[self.slot(cell)],
        }
    }

    /// Its numbers, to tell it from other mazes by their hash.
    #[cfg(feature = "statistics")]
    pub(crate) fn stored(&self) -> &impl std::hash::Hash {
        &self.numbers
    }

    /// That of every cell of the grid, in reading order.
    pub(crate) fn numbers(&self) -> impl Iterator<Item = Ways> {
        let (squares, others) = match &self.numbers {
            Numbers::Square(cells) => (&cells[..], &[][..]),
            Numbers::Other(numbers) => (&[][..], &numbers[..]),
        };
        squares.iter().map(|&links| links.into()).chain(others.iter().copied())
    }

    /// Changes one cell alone. The caller makes its neighbours agree.
    #[inline]
    pub(crate) fn set_number(&mut self, cell: Cell, number: Ways) {
        let slot = self.slot(cell);
        match &mut self.numbers {
            Numbers::Square(cells) => cells[slot] = number.links(),
            Numbers::Other(numbers) => numbers[slot] = number,
        }
    }
}
