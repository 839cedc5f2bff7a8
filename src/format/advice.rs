//! Which option would settle a problem, and how. The tools word this in terms of their flags.

use super::{Format, Numbering, View};
use crate::maze::{Shape, Size};

/// A field of [`ReadOptions`](super::ReadOptions) that would settle a [`Problem`](super::Problem),
/// with the value to try where that is known.
///
/// ```
/// use mazekit::format::{ReadError, ReadOption, read_tiles};
///
/// let two_layers = "layer: floor\n##\nlayer: trees\n.#\n";
/// let Err(ReadError::Refused(problem)) = read_tiles(two_layers.as_bytes()) else { panic!() };
/// assert_eq!(problem.option(), Some(ReadOption::Layers));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadOption {
    /// `format`. With none, the format is better detected.
    Format(Option<Format>),
    /// `view`.
    View(View),
    /// `shape`, with the likely one if there is one.
    Shape(Option<Shape>),
    /// `numbering`, likewise.
    Numbering(Option<Numbering>),
    /// `flip` and `transpose`.
    Turning,
    /// `cell`, with the likely size if there is one.
    Cell(Option<Size>),
    /// `ink`.
    Ink,
    /// `legend` and `overrides`.
    Legend,
    /// `layers`.
    Layers,
    /// `has_open_border`.
    OpenBorder,
    /// `start` and `goals`.
    Ends,
    /// `level`.
    Level,
    /// `game`.
    Game,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Advice {
    DetectFormat,
    NotBlocks,
    /// Numbers that were read as links without an error.
    MayBeGrid,
    /// Numbers that are no links, and what else they may be.
    NotLinks(Alternative),
    ConfirmTiles,
    ConfirmBorder,
    CountTiles,
    GiveUnit,
    GiveEnds,
    DetectShape,
    MayBeStairs,
    /// A set bit may mean the opposite, as in this numbering.
    MayBeInverted(Numbering),
    /// Each of these, which are at least one, gives another valid maze.
    Renumber(Vec<Numbering>),
    CannotNumber(Shape),
    CannotTurn(Shape),
    MayBeTransposed,
    MayBeCell(Size),
    MayBeOtherHeight,
    GiveCell,
    GiveUnderscoreCell,
    MayBeLegend,
    MayBeZeroWalls,
    /// Of a number in a grid of 0 and 1.
    ExplainNumber(i64),
    /// Of a character, quoted.
    MayBeWall(String),
    ExplainCharacters,
    ExplainValues,
    LeaveOutDoors,
    /// What is wrong, and the names to pick from.
    PickLayer {
        cause: String,
        names: String,
    },
    PickLevel {
        cause: String,
        names: String,
    },
    IsGameFile,
    DraftGame,
    /// What the things are called that may be terrain.
    NameTerrain(&'static str),
    #[cfg(feature = "picture")]
    OfPicture(PictureAdvice),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Alternative {
    Tiles,
    WeaveOrTiles,
    TilesOrShape,
}

#[cfg(feature = "picture")]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum PictureAdvice {
    GiveGrid { may_be_pixels: bool },
    ConfirmPixels,
    GiveInk,
    GiveCorridorCell,
    HexagonsOrTriangles,
    MayBeJoined(Shape),
}

impl Advice {
    pub fn option(&self) -> ReadOption {
        match self {
            Self::DetectFormat => ReadOption::Format(None),
            Self::NotBlocks => ReadOption::Format(Some(Format::Tiles)),
            Self::NotLinks(Alternative::WeaveOrTiles) => ReadOption::Shape(Some(Shape::Weave)),
            Self::MayBeGrid | Self::NotLinks(_) => ReadOption::Format(Some(Format::Grid)),
            Self::GiveEnds => ReadOption::Ends,
            Self::ConfirmTiles | Self::CountTiles | Self::GiveUnit => ReadOption::View(View::Tiles),
            Self::ConfirmBorder => ReadOption::OpenBorder,
            Self::DetectShape => ReadOption::Shape(None),
            Self::MayBeStairs => ReadOption::Shape(Some(Shape::Levels)),
            Self::MayBeInverted(other) => ReadOption::Numbering(Some(*other)),
            Self::Renumber(others) => ReadOption::Numbering(others.first().copied()),
            Self::CannotNumber(_) => ReadOption::Numbering(None),
            Self::CannotTurn(_) | Self::MayBeTransposed => ReadOption::Turning,
            Self::MayBeCell(cell) => ReadOption::Cell(Some(*cell)),
            Self::MayBeOtherHeight | Self::GiveCell | Self::GiveUnderscoreCell => {
                ReadOption::Cell(None)
            }
            Self::MayBeLegend
            | Self::MayBeZeroWalls
            | Self::ExplainNumber(_)
            | Self::ExplainValues
            | Self::LeaveOutDoors
            | Self::MayBeWall(_)
            | Self::ExplainCharacters => ReadOption::Legend,
            Self::PickLayer { .. } => ReadOption::Layers,
            Self::PickLevel { .. } => ReadOption::Level,
            Self::IsGameFile | Self::DraftGame | Self::NameTerrain(_) => ReadOption::Game,
            #[cfg(feature = "picture")]
            Self::OfPicture(advice) => match advice {
                PictureAdvice::ConfirmPixels => ReadOption::Format(Some(Format::Png)),
                PictureAdvice::GiveInk => ReadOption::Ink,
                PictureAdvice::GiveCorridorCell => ReadOption::Cell(None),
                PictureAdvice::MayBeJoined(shape) => ReadOption::Shape(Some(*shape)),
                _ => ReadOption::Shape(None),
            },
        }
    }
}
