//! Reading and writing every format, and telling them apart by content.

pub(crate) mod advice;
mod blank;
mod border;
mod catalog;
mod container;
mod detect;
mod draft;
mod drawing;
mod end_mark;
mod error;
#[cfg(feature = "game-file")]
mod game;
mod grid;
mod heading;
mod hex;
mod json;
mod ldtk;
mod level;
mod lines;
mod links;
mod literal;
#[cfg(feature = "cli")]
pub(crate) mod live;
mod losses;
mod maz;
mod movingai;
mod near_maze;
mod note_names;
mod num;
mod numbering;
mod options;
mod other_readings;
mod overwriting;
#[cfg(feature = "picture")]
mod picture;
mod png;
mod polarity;
mod raster;
mod reader;
mod scanner;
pub(crate) mod segments;
mod shaped;
pub(crate) mod source;
mod tiled;
mod tiles;
mod title;
mod trail;
mod vglc;
mod wall_bits;
mod widths;
mod writer;

use std::io::Read;

pub use draft::GameDraft;
pub use end_mark::EndMark;
pub use error::{Doubt, Problem, Problems, ReadError, Remark, Subject};
#[cfg(feature = "game-file")]
pub use game::read_game;
pub use losses::Loss;
pub use numbering::Numbering;
use numbering::Turning;
pub use options::ReadOptions;
pub(crate) use options::{Expected, Setting};
pub use other_readings::{other_numbering, other_shape};
pub use overwriting::{is_authored, is_kept_by};
pub use reader::{Reader, RowReader, Streamed};
pub use segments::read_segments;
pub use vglc::read_legend;
pub use writer::{WriteError, Writer};

pub use crate::map::Map;

use self::error::Notices;
use self::heading::Heading;
use self::level::Judge;
use self::near_maze::WrittenRow;
use self::scanner::Scanner;
use self::source::Source;
use crate::analyze::GuessedEnds;
use crate::maze::Maze;
use crate::support::names::named_enum;
use crate::tiles::legend::Symbols;
use crate::tiles::{Layer, Legend, TileMap};

/// How many bytes detection, and the decision whether a file is double-spaced, look ahead.
const LOOKAHEAD: usize = 1 << 20;

named_enum! {
    /// A file format. `maze(5)` describes each.
    #[non_exhaustive]
    pub enum Format {
        /// A number from 0 to 15 a cell; the pipe format for mazes.
        Links = "links",
        /// An array of rows of link masks.
        Json = "json",
        /// `+---+`, box characters or underscores. Read only: [`crate::draw`] makes them.
        Drawing = "drawing",
        /// A hex digit of wall bits a cell.
        Hex = "hex",
        /// The 256 bytes of a micromouse maze.
        Maz = "maz",
        /// `X Y N E S W` a line.
        Num = "num",
        /// A maze whose walls are `#` tiles.
        Blocks = "blocks",
        /// A character a tile; the pipe format for tile maps.
        Tiles = "tiles",
        /// A number a tile.
        Grid = "grid",
        /// A pixel a tile.
        Png = "png",
        /// The Tiled editor's TMX and JSON. Read only.
        Tiled = "tiled" | "tmx",
        /// The Moving AI benchmarks' `.map`. Read only.
        Movingai = "movingai",
        /// The `LDtk` editor's projects and level files. Read only.
        Ldtk = "ldtk" | "ldtkl",
        /// A drawn maze in PNG, JPEG, GIF, BMP, PNM or SVG. Read only: [`crate::draw`] makes them.
        Picture = "picture" | "image",
    }
}

named_enum! {
    /// Which of the two models a map is read as.
    #[non_exhaustive]
    pub enum View {
        /// Cells with thin walls.
        Maze = "maze",
        /// Whole tiles.
        Tiles = "tiles",
    }
}

named_enum! {
    /// Which pixels of a picture are its walls.
    pub enum Tone {
        /// Those that are darker than their paper.
        Dark = "dark",
        /// Those that are lighter.
        Light = "light",
    }
}

impl Format {
    /// Whether it is written from a tile map of any shape.
    pub(crate) fn holds_tiles(self) -> bool {
        matches!(self, Self::Tiles | Self::Grid | Self::Png)
    }

    pub(crate) fn is_binary(self) -> bool {
        matches!(self, Self::Maz | Self::Png)
    }

    /// Whether its rows may be an array in a language's syntax.
    fn holds_numbers(self) -> bool {
        matches!(self, Self::Links | Self::Json | Self::Grid)
    }

    /// Whether an editor saves it, with coordinates of its own.
    pub(crate) fn is_from_an_editor(self) -> bool {
        matches!(self, Self::Tiled | Self::Ldtk)
    }

    fn holds_one_map(self) -> bool {
        self.is_binary() || matches!(self, Self::Tiled | Self::Picture)
    }
}

/// Reads the first map of an input, in any format, as a maze.
///
/// # Errors
/// If the input is empty, malformed, in doubt or over a limit.
pub fn read_maze(input: impl Read) -> Result<Maze, ReadError> {
    Ok(read_first(input, View::Maze)?.into_maze())
}

/// Reads the first map of an input, in any format, as tiles.
///
/// # Errors
/// If the input is empty, malformed, in doubt or over a limit.
pub fn read_tiles(input: impl Read) -> Result<TileMap, ReadError> {
    Ok(read_first(input, View::Tiles)?.into_tiles()?)
}

fn read_first(input: impl Read, view: View) -> Result<Map, ReadError> {
    let mut reader =
        Reader::new(input, ReadOptions { view: Some(view), ..ReadOptions::default() })?;
    reader.next().expect("an input with no map is an error")
}

/// What each format's reader works with.
struct Context<'a> {
    source: Source<'a>,
    options: ReadOptions,
    notices: Notices,
    /// What the input has turned out to be, where that takes reading it.
    format: Option<Format>,
    /// The legend of the tile map that is being read.
    legend: Legend,
    /// What the maps so far are written in.
    used: Symbols,
    /// Of the last map.
    guessed_ends: GuessedEnds,
    /// No map has been read yet.
    is_first: bool,
    /// A line of numbers may hold the end of one map and the start of the next.
    scanner: Scanner,
    judge: Judge,
    ldtk: ldtk::Progress,
}

/// What each format's reader returns: one map as it is written, before any conversion.
enum Found {
    Maze(Maze),
    Tiles(FoundTiles),
}

struct FoundTiles {
    layers: Vec<Layer>,
    heading: Heading,
    /// Empty unless the map is one layer of text.
    rows: Vec<WrittenRow>,
    /// The layers hold only terrain that collides.
    is_picked: bool,
}

impl Found {
    fn picked(mut self, is_picked: bool) -> Self {
        if let Self::Tiles(tiles) = &mut self {
            tiles.is_picked = is_picked;
        }
        self
    }

    fn lone(map: TileMap, heading: Heading, rows: Vec<WrittenRow>) -> Self {
        let layers = vec![Layer { name: Layer::UNNAMED.into(), map }];
        Self::Tiles(FoundTiles { layers, heading, rows, is_picked: false })
    }
}
