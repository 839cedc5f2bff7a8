//! A square maze as rows of [`Links`], which the formats of squares and the fast paths work on.
//!
//! Each of these panics on another grid, where the four directions would be a wrong answer.

use super::{Cell, Direction, Links, Maze, Numbers, Size};

impl Maze {
    /// The caller has made sure that neighbours agree.
    pub(crate) fn from_cells(size: Size, cells: Vec<Links>) -> Self {
        debug_assert_eq!(size.area(), cells.len());
        Self::of_parts(size.into(), Numbers::Square(cells))
    }

    #[inline]
    pub(crate) fn is_square(&self) -> bool {
        matches!(self.numbers, Numbers::Square(_))
    }

    #[inline]
    pub(crate) fn as_slice(&self) -> &[Links] {
        match &self.numbers {
            Numbers::Square(cells) => cells,
            Numbers::Other(_) => panic!("a {} maze has no rows of squares", self.shape()),
        }
    }

    /// The directions in which a square cell is open, also through the border. [`Self::ways`] is
    /// for any grid.
    ///
    /// # Panics
    /// If the maze is not square, or the cell is outside it.
    #[inline]
    pub fn links(&self, cell: Cell) -> Links {
        self.as_slice()[self.size().index(cell)]
    }

    /// The rows of a square maze, from the top.
    ///
    /// # Panics
    /// If the maze is not square.
    pub fn rows(&self) -> impl Iterator<Item = &[Links]> {
        self.as_slice().chunks(self.size().width)
    }

    /// The links of a cell that lead to another cell.
    #[inline]
    pub(crate) fn passages(&self, cell: Cell) -> Links {
        self.links(cell) & Links::from_fn(|way| self.size().neighbour(cell, way).is_some())
    }

    /// The cell that a passage leads to.
    pub(crate) fn step(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        self.size().neighbour(cell, direction).filter(|_| self.links(cell).has(direction))
    }

    /// The links through the outer border, from the top.
    pub(crate) fn openings(&self) -> impl Iterator<Item = (Cell, Direction)> {
        self.size().border().filter(|&(cell, out)| self.links(cell).has(out))
    }

    /// The cells of a box that lies inside it, with no notes. A passage out of the box is an opening.
    pub(crate) fn cropped(&self, corner: Cell, size: Size) -> Self {
        let cells =
            size.cells().map(|cell| self.links(Cell::new(corner.x + cell.x, corner.y + cell.y)));
        Self::from_cells(size, cells.collect())
    }

    /// Rows become columns. Notes stay as they are, and a mask is dropped.
    pub(crate) fn transposed(&self) -> Self {
        self.remapped(
            self.size().transposed(),
            |cell| Cell::new(cell.y, cell.x),
            Direction::transposed,
        )
    }

    /// The last row comes first. Notes stay as they are, and a mask is dropped.
    pub(crate) fn flipped(&self) -> Self {
        let last = self.size().height - 1;
        self.remapped(self.size(), |cell| Cell::new(cell.x, last - cell.y), Direction::flipped)
    }

    fn remapped(
        &self,
        size: Size,
        source: impl Fn(Cell) -> Cell,
        turn: fn(Direction) -> Direction,
    ) -> Self {
        let cells = size.cells().map(|cell| self.links(source(cell)).map(turn)).collect();
        Self::from_cells(size, cells).with_notes(self.notes.clone())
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
        while steps.len() < self.size().area() {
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
