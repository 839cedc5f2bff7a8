//! Refuses a reading that may fit its grid by chance.

use super::{Census, Given, Reading};
use crate::maze::Shape;
use crate::picture::drawn::misfit::{Fault, LEAST_TELLING};

/// In pixels from one row to the next. In smaller cells a slanted wall is easily missed.
const SMALL_CELL: f64 = 9.5;
/// A perfect maze of slanted or curved walls is telling with this many cells.
const LEAST_TELLING_IF_SLANTED: usize = 4;
/// Loops to a cell. A full braid stays under this.
const BRAID: f64 = 0.4;
/// With more, the grid is nearly empty.
const NEARLY_EMPTY: f64 = 0.6;
/// An outline leaves no less than one in so many cells of its box.
const SPARSEST_MASK: usize = 4;

impl Reading {
    pub(super) fn check_likelihood(&self, is_cut_off: bool, given: Given) -> Result<(), Fault> {
        let Self { ref layout, is_cramped, census, .. } = *self;
        let has_shape = given.shape.is_some();
        let is_odd = is_cramped || layout.is_stretched || is_cut_off || layout.is_heavy();
        if given.cell.is_none() && (is_odd && !self.is_plausible(has_shape) || self.is_too_small())
        {
            return Err(Fault::Cramped);
        } else if !has_shape && self.may_have_another_shape() {
            return Err(Fault::FewWalls);
        } else if given.cell.is_some() {
            return Ok(());
        } else if self.is_box() {
            return Err(Fault::FewWalls);
        } else if census.loops == 0 {
            return Ok(());
        }
        let is_empty = census.cells >= LEAST_TELLING && census.loops_a_cell() > NEARLY_EMPTY;
        self.unused_lines().or(is_empty.then_some(Fault::FewWalls)).map_or(Ok(()), Err)
    }

    /// Whether it is so like a maze that chance cannot have made it.
    pub fn is_plausible(&self, has_shape: bool) -> bool {
        let census = self.census;
        let size = self.maze.size();
        let is_slanted = self.layout.shape != Shape::Square && census.is_plain();
        let least = if is_slanted { LEAST_TELLING_IF_SLANTED } else { LEAST_TELLING };
        let is_large = census.cells >= least && size.width.min(size.height) > 1;
        (is_large || has_shape)
            && !census.is_in_shards()
            && census.loops_a_cell() <= BRAID
            && SPARSEST_MASK * census.cells > self.maze.grid().area()
    }

    /// Whether its flaws may come from the smallness of its cells, which also fit nearly any outline.
    fn is_too_small(&self) -> bool {
        let Census { cells, loops, pieces, openings } = self.census;
        let layout = &self.layout;
        let is_masked = cells < self.maze.grid().area();
        let is_delicate = layout.shape == Shape::Hex || is_masked && self.is_cramped;
        let is_flawed = loops + openings > 0 || pieces > 1 || !self.maze.notes().is_empty();
        // Thick walls may close a passage between them.
        let is_choked = (pieces > 1 || is_masked && layout.is_thick())
            && layout.pitch() - (layout.thickness - 1.0) < SMALL_CELL;
        is_delicate && (is_flawed && layout.pitch() < SMALL_CELL || is_choked)
    }

    fn may_have_another_shape(&self) -> bool {
        let shape = self.layout.shape;
        // Two labelled hexagons may be twelve triangles.
        self.census.cells <= 2 && self.marks > 0 && shape != Shape::Square
            || shape == Shape::Triangle && self.census.loops > 0 && self.is_of_hexagons()
    }

    /// A box may hold any number of cells, and a thick one may be a margin.
    fn is_box(&self) -> bool {
        let layout = &self.layout;
        let is_corridor = layout.size.width.min(layout.size.height) == 1;
        layout.shape == Shape::Square
            && (layout.size.area() == 1 || is_corridor && layout.is_thick())
    }
}
