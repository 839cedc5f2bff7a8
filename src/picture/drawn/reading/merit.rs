//! How far a reading is to be believed, alone or beside another.

use super::{Census, Reading};
use crate::maze::Shape;
use crate::picture::drawn::ink::Ink;
use crate::picture::drawn::misfit::{LEAST_TELLING, Misfit, NEAR};

/// A dark maze in one piece of more cells than this is not the passages of a light one.
const SURELY_DARK: usize = 400;
/// So many cells bear out a grid in spite of a few loops and labels.
const MANY_CELLS: usize = 64;
/// Up to this width and height together, a corridor round a maze comes about by chance.
const CHANCE_MOAT: usize = 9;
// Loops to a cell.
const FEW_LOOPS: f64 = 1.0 / 8.0;
const SOME_LOOPS: f64 = 1.0 / 4.0;
const MANY_LOOPS: f64 = 1.0 / 3.0;
/// A grid explains more if it leaves this many times less ink over.
const CLEANER: usize = 4;

impl Reading {
    /// Whether all of its grid is one piece.
    pub fn is_whole(&self) -> bool {
        self.census.pieces == 1 && self.census.cells == self.maze.grid().area()
    }

    /// Whether there is no need to try its paper as the ink.
    pub fn is_usual(&self, ink: &Ink) -> bool {
        let Census { cells, pieces, openings, .. } = self.census;
        !self.layout.is_thick()
            || !self.layout.is_heavy()
                && ink.is_dark()
                && pieces == 1
                && openings != 1
                && cells > SURELY_DARK
                && (self.marks == 0 || !self.is_cramped)
    }

    /// Whether it is to be believed although another reading nearly fits.
    pub fn is_convincing(&self) -> bool {
        let Census { cells, pieces, loops, .. } = self.census;
        let is_neat = self.layout.has_plain_border && !self.is_cramped
            || self.layout.is_in_blocks() && self.marks == 0 && self.census.openings <= 2;
        let is_large = cells >= MANY_CELLS
            && cells == self.maze.grid().area()
            && self.census.loops_a_cell() < FEW_LOOPS;
        let may_have_loops = self.layout.has_plain_border && (self.is_bare || is_large);
        self.is_plausible(false)
            && !self.layout.is_heavy()
            && (is_neat || pieces == 1 && (loops == 0 || may_have_loops))
    }

    /// Whether it is one piece inside a wall that is whole, or has a way in and a way out.
    pub fn is_walled_in(&self, inverse: &Self) -> bool {
        let Census { openings, loops, .. } = self.census;
        let size = self.layout.size;
        // A margin round the inverse passes for a wall, and the border of that for a corridor.
        let is_margin = self.has_moat()
            && (size.width + size.height > CHANCE_MOAT || loops > 0)
            && (inverse.census.pieces == 1 || inverse.census.openings == 0);
        self.is_whole() && [0, 2].contains(&openings) && self.layout.has_plain_border && !is_margin
    }

    /// Whether this could be the maze, although its colours are less usual than its inverse's.
    pub fn rivals(&self, inverse: &Self) -> bool {
        let is_sound = self.census.is_plain()
            && self.census.openings != 1
            && self.census.cells >= LEAST_TELLING
            && !self.layout.is_heavy();
        is_sound
            || self.is_whole() && !inverse.is_whole()
            || self.layout.size.area() < inverse.layout.size.area() && inverse.has_moat()
    }

    /// A finer grid fits the broken wall of a coarser one, at the price of loops everywhere.
    pub fn hides(&self, coarser: &Misfit) -> bool {
        let Self { ref layout, census, .. } = *self;
        let is_split = (coarser.shape, layout.shape) == (Shape::Hex, Shape::Triangle);
        // Squares that are cut both ways have a loop to every other cell, which no braid has.
        let may_be_braid = layout.shape == Shape::Square
            && !layout.is_stretched
            && self.is_bare
            && census.pieces == 1;
        let most_loops = if coarser.is_near() && !may_be_braid { FEW_LOOPS } else { MANY_LOOPS };
        // A hexagon is six triangles, but some may be cut off.
        let parts = if is_split { 5 } else { 2 };
        coarser.share > NEAR
            && parts * coarser.cells <= layout.size.area()
            && census.loops_a_cell() > most_loops
    }

    /// For one that is no coarser than the other.
    pub fn beats(&self, other: &Self, specks: usize) -> bool {
        let is_as_good =
            self.marks <= other.marks + specks && self.census.loops <= other.census.loops;
        // The walls of a small maze may have passed for the labels of a coarser one.
        let is_finer_maze = self.census.cells >= 4 * other.census.cells
            && self.is_whole()
            && self.marks < other.marks
            && self.is_plausible(false)
            && self.census.loops_a_cell() < SOME_LOOPS;
        let is_squarer = other.layout.is_stretched
            && !self.layout.is_stretched
            && (is_as_good || self.marks == 0 && other.marks > specks);
        let is_cleaner = (other.marks > specks || self.layout.size == other.layout.size)
            && CLEANER * self.marks < other.marks
            && (self.census.loops <= other.census.loops || other.census.cells < LEAST_TELLING);
        is_finer_maze || is_squarer || is_cleaner
    }
}
