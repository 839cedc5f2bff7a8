//! Why a picture is not the maze that it nearly is.

use std::fmt;

use super::ink::Ink;
use super::layout::{Layout, Strokes};
use crate::maze::{Cell, Grid, Shape};
use crate::picture::pixels::Color;

/// Fewer cells than this may fit any drawing.
pub(super) const LEAST_TELLING: usize = 9;
/// A picture is a drawing of a grid that fits this share of its ink.
pub(super) const NEAR: f64 = 0.85;
/// A message names a grid that fits this share.
const WORTH_NAMING: f64 = 0.9;
/// Or this, if its walls are neat or the fault is only that they are few.
const WORTH_NAMING_IF_NEAT: f64 = 0.6;
/// A finer grid fits more by chance, so it must lead a near one by this share.
const FINER_LEAD: f64 = 0.1;
/// A reading with fewer than one in so many of a grid's cells is of a detail.
const DETAIL: usize = 4;

/// The places are pixels.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Fault {
    Unclear(Cell),
    OtherLine(Cell),
    Stray(Cell),
    /// With the number of its openings.
    TooOpen(usize),
    FewWalls,
    Cramped,
    /// A whole line of the grid has no wall.
    LostLine(Cell),
    SeveralGrids,
    /// A masked outline holds this many.
    Pieces(usize),
    /// The shape that would join the gaps in its border.
    Seams(Shape),
    /// One edge of a seam is all wall, and the other has none.
    TwoSeams,
    Sphere,
}

#[derive(Debug, Clone)]
pub(super) struct Misfit {
    grid: String,
    pitch: f64,
    pub shape: Shape,
    pub ink: Color,
    pub cells: usize,
    pub fault: Fault,
    /// The share of the ink that fits.
    pub share: f64,
    /// Its thin walls are nearly all the ink, and have room between them.
    pub is_neat: bool,
    /// Its walls are so thick that they would nearly fit anything.
    pub is_loose: bool,
    /// The grid fits beyond doubt, so no other is to be tried.
    pub is_final: bool,
}

impl Misfit {
    pub fn new(layout: &Layout, grid: &Grid, ink: &Ink, fault: Fault, share: f64) -> Self {
        let name = match (layout.shape, layout.strokes) {
            (_, Strokes::Inset(_)) => format!("{} inset", grid.size()),
            (Shape::Square, _) => format!("{} square", grid.size()),
            _ => grid.to_string(),
        };
        Self {
            grid: name,
            pitch: layout.pitch(),
            shape: layout.shape,
            ink: ink.color,
            cells: grid.area(),
            fault,
            share,
            is_neat: false,
            is_loose: layout.is_thick() && !layout.has_plain_border || layout.is_heavy(),
            is_final: false,
        }
    }

    /// Whether the picture is surely a drawing of that grid.
    pub fn is_near(&self) -> bool {
        self.share > NEAR && self.cells >= LEAST_TELLING
    }

    /// Whether its fault is likely a true one, which no other reading should explain away.
    pub fn is_near_miss(&self) -> bool {
        self.is_near() && !self.is_weak() && !self.is_loose
    }

    /// Whether another grid is only a detail of this drawing.
    pub fn dwarfs(&self, other: &Grid) -> bool {
        self.is_surely_drawn() && self.cells > DETAIL * other.area()
    }

    /// Whether the grid fits, but may do so by chance.
    pub fn is_weak(&self) -> bool {
        matches!(self.fault, Fault::FewWalls | Fault::Cramped | Fault::TooOpen(_))
    }

    /// And is no map of a pixel a tile, which a fine enough grid always nearly fits.
    pub fn is_surely_drawn(&self) -> bool {
        self.is_final || self.is_near() && self.is_neat && !self.is_weak()
    }

    /// Whether naming the grid would help, and not mislead.
    pub fn is_worth_naming(&self) -> bool {
        let least =
            if self.is_neat || self.is_weak() { WORTH_NAMING_IF_NEAT } else { WORTH_NAMING };
        self.is_final || self.share > least
    }

    /// The earlier wins a tie.
    pub fn nearer(earlier: Option<Self>, later: Option<Self>) -> Option<Self> {
        later.filter(|own| earlier.as_ref().is_none_or(|other| own.beats(other))).or(earlier)
    }

    fn beats(&self, other: &Self) -> bool {
        if self.is_final || other.is_final {
            return !other.is_final;
        }
        if self.is_surely_drawn() != other.is_surely_drawn() {
            return self.is_surely_drawn();
        }
        if self.is_weak() != other.is_weak() && self.is_worth_naming() && other.is_worth_naming() {
            return other.is_weak();
        }
        let is_finer = self.cells > other.cells && (other.is_near() || other.is_neat);
        let lead = if is_finer { FINER_LEAD } else { 0.0 };
        self.share > other.share + lead
    }
}

impl fmt::Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { grid, pitch, .. } = self;
        write!(f, "the picture looks like a {grid} maze with cells of {pitch:.0} pixels, but ")?;
        match self.fault {
            Fault::Unclear(pixel) => write!(f, "at pixel {pixel} there is only a part of a wall"),
            Fault::OtherLine(pixel) => write!(
                f,
                "at pixel {pixel} there is a line that is paler than the walls, or of another colour"
            ),
            Fault::Stray(pixel) => write!(f, "at pixel {pixel} there is ink that is no wall of it"),
            Fault::TooOpen(count) => {
                write!(f, "its outline has {count} gaps, as a cube's net or a cut picture has")
            }
            Fault::Cramped => f.write_str("they are too small, or too full, to be sure of it"),
            Fault::FewWalls => f.write_str("it has too few walls to be sure"),
            Fault::LostLine(pixel) => write!(
                f,
                "the line through pixel {pixel} has no wall at all, as if shrinking had dropped it"
            ),
            Fault::SeveralGrids => {
                f.write_str("it shows several grids, which cannot be read as levels or as mazes")
            }
            Fault::Pieces(count) => {
                write!(f, "it has no whole outline, and falls into {count} pieces")
            }
            Fault::Seams(shape) => {
                write!(f, "the gaps in its opposite sides may be a seam, as on a {shape}")
            }
            Fault::TwoSeams => {
                f.write_str("its seam is all wall at one edge and all open at the other")
            }
            Fault::Sphere => f.write_str("it may be the map of a sphere, which cannot be read"),
        }
    }
}
