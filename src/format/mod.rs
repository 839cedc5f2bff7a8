//! Reading and writing every format, and telling them apart by content.

mod audit;
mod catalog;
mod container;
mod detect;
mod draft;
mod drawing;
mod editors;
mod found;
#[cfg(feature = "game-file")]
mod game;
mod grid;
mod heading;
mod hex;
mod json;
pub(crate) mod links;
mod losses;
mod mask;
mod maz;
mod movingai;
mod num;
#[cfg(feature = "cli")]
mod overwriting;
mod pixels;
mod polarity;
mod reader;
pub(crate) mod reshape;
pub(crate) mod segments;
mod slips;
mod tiles;
mod title;
mod trail;
mod wall_bits;
#[cfg(feature = "game-file")]
mod worlds;
mod writer;

use std::io::Read;

pub use crate::input::{
    Doubt, EndMark, Format, Numbering, Problem, Problems, ReadError, ReadOptions, Remark, Subject,
    Tone, View,
};
pub use crate::level::draft::GameDraft;
pub use crate::level::vglc::read_legend;
pub use audit::GameAudit;
#[cfg(feature = "game-file")]
pub use game::read_game;
pub use losses::Loss;
pub use mask::read_mask;
#[cfg(feature = "cli")]
pub(crate) use overwriting::{is_authored, is_kept_by};
pub use reader::{Provenance, Reader, Reading, RowReader, Streamed, Summary};
pub use segments::read_segments;
#[cfg(feature = "game-file")]
pub use worlds::{LevelFile, Selection, Worlds, find_game_file, level_files, read_worlds};
pub use writer::{WriteError, Writer};

pub use crate::map::Map;

use crate::maze::Maze;
use crate::tiles::TileMap;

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
