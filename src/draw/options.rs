//! What a painter is told, and what it may answer.

use std::{fmt, io};

use super::Style;
use crate::maze::{Cell, Grid, Shape, Size};
use crate::support::limits::{
    MAX_CELL_SIDE, MAX_FRAME_PIXELS, MAX_FRAME_SIDE, MAX_LINE, MAX_PICTURE_PIXELS,
    MAX_PICTURE_SIDE, TooLarge,
};
use crate::support::names::named_enum;
use crate::tiles::NoTiles;

named_enum! {
    /// What to write in every cell.
    #[non_exhaustive]
    pub enum Label {
        /// Its link mask.
        Mask = "mask",
        /// Its `x,y`.
        Coords = "coords",
        /// Its distance from the start.
        Distance = "distance" | "distances",
        /// That distance in the digits 0 to 9 and a to z, as in the book.
        Base36 = "base36" | "base-36",
    }
}

/// Options for a [`Painter`](super::Painter). The default draws light lines around cells of 3x1.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct DrawOptions {
    /// The look of the walls.
    pub style: Style,
    /// Columns inside a cell in text. Without it, cells widen to fit their labels.
    pub width: Option<usize>,
    /// Lines inside a cell in text.
    pub height: Option<usize>,
    /// What to write in every cell.
    pub label: Option<Label>,
    /// Colour each cell by its distance from the start.
    pub heat: bool,
    /// Where distances are measured from, instead of the maze's own start.
    pub start: Option<Cell>,
    /// Leave the cells that have no passage blank, so that a masked maze shows its outline.
    pub masked: bool,
    /// Draw square cells smaller by this share on each side, from 0 to under a half. In text, any
    /// inset parts the cells by a whole cell.
    pub inset: Option<f64>,
    /// Drop trailing spaces.
    pub trim: bool,
    /// Use colour in text.
    pub color: bool,
    /// Print one line for each junction before a text drawing.
    pub debug: bool,
    /// Pixels along a cell's side in a picture.
    pub cell_size: Option<usize>,
    /// Pixels across a wall in a picture.
    pub wall_thickness: Option<usize>,
}

impl DrawOptions {
    /// Whether a square maze is drawn with just its walls and its notes.
    pub(super) fn adds_nothing(&self) -> bool {
        let Self { style, label, heat, debug, masked, .. } = *self;
        let is_inset = self.inset_of(Shape::Square).is_some();
        !(style == Style::Outline || is_inset || label.is_some() || heat || debug || masked)
    }

    /// Whether the drawing shows distances from a start.
    pub(crate) fn measures(&self) -> bool {
        self.heat || matches!(self.label, Some(Label::Distance | Label::Base36))
    }

    /// The inset, if there is one and cells of a shape can have it.
    pub(super) fn inset_of(&self, shape: Shape) -> Option<f64> {
        self.inset
            .filter(|&inset| inset > 0.0 && shape.has_squares() && self.style != Style::Outline)
    }

    pub(super) fn cell_or(&self, usual: Size) -> Size {
        Size::new(self.width.unwrap_or(usual.width), self.height.unwrap_or(usual.height))
    }

    pub(super) fn check_start(&self, grid: &Grid) -> Result<(), DrawError> {
        let outside = self.start.filter(|&start| !grid.contains(start));
        outside.map_or(Ok(()), |start| Err(DrawError::StartOutside(start, grid.to_string())))
    }

    pub(super) fn check(&self) -> Result<(), DrawError> {
        if let Some(inset) = self.inset.filter(|inset| !(0.0..0.5).contains(inset)) {
            return Err(DrawError::InsetOutOfRange(inset));
        }
        let ranges = [
            ("a cell's width", self.width, 0, MAX_CELL_SIDE),
            ("a cell's height", self.height, 0, MAX_CELL_SIDE),
            ("the cell size", self.cell_size, 2, MAX_CELL_SIDE),
            (
                "the wall thickness",
                self.wall_thickness,
                1,
                self.cell_size.unwrap_or(MAX_CELL_SIDE / 2).saturating_sub(1),
            ),
        ];
        ranges.into_iter().try_for_each(|(name, value, least, most)| match value {
            Some(value) if !(least..=most).contains(&value) => {
                Err(DrawError::OutOfRange { name, value, least, most })
            }
            _ => Ok(()),
        })
    }
}

/// Why a map could not be drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DrawError {
    /// One of two maps is tiles, and the other a maze that has none.
    #[error("the two maps are of different kinds, so no picture can compare them")]
    NothingAlike,
    /// A size in the options is outside its range.
    #[error("{name} must be from {least} to the limit of {most}, not {value}")]
    OutOfRange {
        /// Which size.
        name: &'static str,
        /// What it was.
        value: usize,
        /// The least that it may be.
        least: usize,
        /// The most that it may be.
        most: usize,
    },
    /// The start in the options is not on the grid of this name.
    #[error("the start {0} is outside the {1} grid; x and y count from 0")]
    StartOutside(Cell, String),
    /// The outline style was asked for, and the maze has no tiles.
    #[error(transparent)]
    NoTiles(#[from] NoTiles),
    /// A label would be cut, and so say something else, unless the cells have this width.
    #[error("the labels need cells with a width of {0}")]
    LabelsTooWide(usize),
    /// The same of triangles, whose width follows from this height.
    #[error("the labels need triangles with a height of {0}")]
    LabelsTooHigh(usize),
    /// A line of the text would have this many columns.
    #[error("lines of {0} columns are over the limit of {MAX_LINE}; draw narrower cells")]
    LineTooLong(usize),
    /// The PNG would have this size.
    #[error(
        "a PNG of {0} is over the limit of {MAX_PICTURE_SIDE} pixels a side and {MAX_PICTURE_PIXELS} in all; draw smaller cells"
    )]
    PictureTooLarge(Size),
    /// A frame of an animation would have this size.
    #[error(
        "a frame of {0} is over the limit of {MAX_FRAME_SIDE} pixels a side and {MAX_FRAME_PIXELS} in all; draw smaller cells"
    )]
    FrameTooLarge(Size),
    /// The pixels of a frame, and those of the first.
    #[error(
        "this frame takes {0} pixels, and the first has set the picture to {1}; print the whole grid each time, with a title on all frames or on none"
    )]
    FrameGrows(Size, Size),
    /// The inset is not from 0 to under a half.
    #[error("the inset must be from 0 to under 0.5 of a cell, not {0}")]
    InsetOutOfRange(f64),
    /// The drawing is over a limit.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// The drawing could not be written.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Fails if labels would be cut to `room` columns. With no room, they are left out instead.
/// `extra` columns of a cell hold something else.
pub(super) fn check_room(widest: usize, room: usize, extra: usize) -> Result<(), DrawError> {
    if (1..widest).contains(&room) { Err(DrawError::LabelsTooWide(widest + extra)) } else { Ok(()) }
}

/// Something that a drawing could not show.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Omission {
    /// Cells of width or height 0 have no inside.
    NoRoom,
    /// Triangles are too low for any mark. Theirs need this many lines.
    TrianglesTooLow(usize),
    /// The heat was asked for without colour.
    NoColor,
    /// The built-in fonts lack a character.
    MissingGlyphs,
}

impl fmt::Display for Omission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoRoom => f.write_str("labels and marks are left out: a cell needs a width and a height of 1 to hold one"),
            Self::TrianglesTooLow(lines) => write!(f, "labels and marks are left out: the triangles need a height of {lines} to hold them"),
            Self::NoColor => f.write_str("the heat shows only in colour, or in an SVG or a PNG"),
            Self::MissingGlyphs => f.write_str("the built-in fonts lack some characters, which show as boxes; an SVG keeps them as text"),
        }
    }
}
