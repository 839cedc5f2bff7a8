//! A grid of cells with thin walls between them.

mod blanks;
pub(crate) mod device;
pub(crate) mod grid;
mod links;
mod mask;
mod neighbours;
mod network;
pub(crate) mod notes;
mod shaped;
mod spacing;
pub(crate) mod validate;
mod ways;

pub(crate) use blanks::Blanks;
pub use grid::{Grid, GridError, Shape};
pub use links::{Direction, Links};
pub use mask::Mask;
pub(crate) use network::{Joint, Network};
pub use notes::Notes;
pub use shaped::ShapedMaze;
pub(crate) use spacing::Spacing;
pub use ways::{Way, Ways};

pub use crate::support::geometry::{Cell, Size};
use crate::support::limits::{self, TooLarge};

/// A grid of cells in which neighbours always agree about the link between them.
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
    /// At least 1x1, and within the limits.
    size: Size,
    /// In reading order.
    cells: Vec<Links>,
    /// Cells that are off have no links, and are not counted by any measure.
    mask: Option<Mask>,
    notes: Notes,
    /// Only if the cells are the open tiles of a map.
    blanks: Option<Blanks>,
}

impl Maze {
    /// A maze with every wall in place.
    ///
    /// # Errors
    /// If the size is over the limits.
    ///
    /// # Panics
    /// If either side is 0.
    pub fn new(size: Size) -> Result<Self, TooLarge> {
        assert!(size.area() > 0, "a maze has at least one cell");
        Ok(Self::from_cells(size, limits::grid_of(size, Links::NONE)?))
    }

    /// The caller has made sure that neighbours agree.
    pub(crate) fn from_cells(size: Size, cells: Vec<Links>) -> Self {
        debug_assert_eq!(size.area(), cells.len());
        Self { size, cells, mask: None, notes: Notes::default(), blanks: None }
    }

    /// Its width and height in cells.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The directions in which a cell is open, including through the border.
    ///
    /// # Panics
    /// If the cell is outside the maze.
    #[inline]
    pub fn links(&self, cell: Cell) -> Links {
        self.cells[self.size.index(cell)]
    }

    /// Removes a wall, from both sides. In the border this makes an opening.
    ///
    /// # Panics
    /// If the cell is outside the maze.
    pub fn link(&mut self, cell: Cell, direction: Direction) {
        self.cells[self.size.index(cell)] |= direction;
        if let Some(neighbour) = self.size.neighbour(cell, direction) {
            self.cells[self.size.index(neighbour)] |= direction.opposite();
        }
    }

    /// Puts up a wall, on both sides.
    ///
    /// # Panics
    /// If the cell is outside the maze.
    pub fn unlink(&mut self, cell: Cell, direction: Direction) {
        let beyond = self.size.neighbour(cell, direction).map(|next| (next, direction.opposite()));
        for (cell, direction) in beyond.into_iter().chain([(cell, direction)]) {
            let links = &mut self.cells[self.size.index(cell)];
            *links = *links & !Links::from(direction);
        }
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[Links]> {
        self.cells.chunks(self.size.width)
    }

    /// Its title, start, goals, path and labels.
    pub fn notes(&self) -> &Notes {
        &self.notes
    }

    /// Its notes, to change.
    pub fn notes_mut(&mut self) -> &mut Notes {
        &mut self.notes
    }

    /// Leaves the cells that have four walls out of every measure and check, as a mask does.
    pub fn leave_out_closed_cells(&mut self) {
        self.mask = Some(Mask::from_fn(self.size, |cell| self.links(cell) != Links::NONE));
    }

    pub(crate) fn with_notes(self, notes: Notes) -> Self {
        Self { notes, ..self }
    }

    pub(crate) fn with_mask(self, mask: Option<Mask>) -> Self {
        Self { mask, ..self }
    }

    pub(crate) fn made_of_tiles(self, blanks: Blanks) -> Self {
        Self { blanks: Some(blanks), ..self }
    }

    pub(crate) fn mask(&self) -> Option<&Mask> {
        self.mask.as_ref()
    }

    pub(crate) fn as_slice(&self) -> &[Links] {
        &self.cells
    }

    pub(crate) fn includes(&self, cell: Cell) -> bool {
        self.size.contains(cell) && self.mask.as_ref().is_none_or(|mask| mask.is_on(cell))
    }

    /// The cells that count, in reading order.
    pub(crate) fn cells(&self) -> impl DoubleEndedIterator<Item = Cell> {
        self.size.cells().filter(|&cell| self.includes(cell))
    }

    /// The links of a cell that lead to another cell.
    #[inline]
    pub(crate) fn passages(&self, cell: Cell) -> Links {
        self.links(cell) & Links::from_fn(|way| self.size.neighbour(cell, way).is_some())
    }

    /// How many passages join two cells.
    pub(crate) fn passage_count(&self) -> usize {
        let ends = self.cells.iter().map(|links| links.count()).sum::<usize>();
        (ends - self.openings().count()) / 2
    }

    /// The cell that a passage leads to.
    pub(crate) fn step(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        self.size.neighbour(cell, direction).filter(|_| self.links(cell).has(direction))
    }

    /// The links through the outer border, from the top.
    pub(crate) fn openings(&self) -> impl Iterator<Item = (Cell, Direction)> {
        self.size.border().filter(|&(cell, out)| self.links(cell).has(out))
    }

    /// Rows become columns. Notes stay as they are.
    pub(crate) fn transposed(&self) -> Self {
        self.remapped(
            self.size.transposed(),
            |cell| Cell::new(cell.y, cell.x),
            Direction::transposed,
        )
    }

    /// The last row comes first. Notes stay as they are.
    pub(crate) fn flipped(&self) -> Self {
        let last = self.size.height - 1;
        self.remapped(self.size, |cell| Cell::new(cell.x, last - cell.y), Direction::flipped)
    }

    fn remapped(
        &self,
        size: Size,
        source: impl Fn(Cell) -> Cell,
        turn: fn(Direction) -> Direction,
    ) -> Self {
        let cells = size.cells().map(|cell| self.links(source(cell)).map(turn)).collect();
        let mask = self.mask().map(|mask| Mask::from_fn(size, |cell| mask.is_on(source(cell))));
        Self { size, cells, mask, notes: self.notes.clone(), blanks: None }
    }

    /// Follows marked passages from `start` until they end, never turning back.
    pub(crate) fn follow(
        &self,
        start: Cell,
        is_marked: impl Fn(Cell, Direction) -> bool,
    ) -> Vec<Direction> {
        let mut steps: Vec<Direction> = Vec::new();
        let mut at = start;
        // A marked loop must not be followed for ever.
        while steps.len() < self.size.area() {
            let back = steps.last().map(|step| step.opposite());
            let onward =
                self.passages(at).directions().find(|&way| Some(way) != back && is_marked(at, way));
            let Some((way, next)) = onward.and_then(|way| Some((way, self.step(at, way)?))) else {
                break;
            };
            steps.push(way);
            at = next;
        }
        steps
    }
}
