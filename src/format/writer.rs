//! Writes maps in any format that can be written, and says what the format cannot hold.

use std::io::{self, Write};

use super::heading::write_notes;
use super::losses::{self, Loss};
use super::slips::{border, near_maze};
use super::tiles::write::{self as tiles, Dialect};
use super::{Map, grid, hex, json, links, maz, num};
use crate::input::Format;
use crate::maze::notes::Note;
use crate::maze::{Links, Maze, Notes, Shape, Size};
use crate::picture::png;
use crate::tiles::{NoTiles, TileMap};

/// Why a map could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The format is one that is only read.
    #[error("{0} can be read but not written")]
    ReadOnly(Format),
    /// The format cannot hold something that [changes play](Loss::changes_play). Nothing is written.
    #[error("{0} cannot hold {1}")]
    Lossy(Format, Loss),
    /// The format has a fixed size.
    #[error("maz holds only a 16x16 maze, and this one is {0}; num holds any size")]
    WrongSize(Size),
    /// The format holds squares, and the maze has another shape.
    #[error("{0} needs a square maze, and this one is {1}; links holds any shape")]
    NeedsSquares(Format, Shape),
    /// The format holds one map, and this is the second.
    #[error("a {0} file holds one map, and the input has more")]
    SecondMap(Format),
    /// The format cannot be written a row at a time.
    #[error("{0} needs the whole map at once; links can be written a row at a time")]
    NeedsWholeMap(Format),
    /// The map, converted for the format, is over a limit.
    #[error(transparent)]
    NoTiles(#[from] NoTiles),
    /// The bytes could not be written.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Writes a stream of maps in one format, converting between the two models as needed.
///
/// ```
/// use mazekit::format::{Format, Writer, read_maze};
///
/// let mut text = Vec::new();
/// Writer::new(Format::Blocks).write_maze(&mut text, &read_maze("2 8".as_bytes())?)?;
/// assert_eq!(text, b"#####\n#   #\n#####\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Writer {
    format: Format,
    is_lossy: bool,
    /// The width of the map before, in cells or tiles as it was written.
    last_width: Option<usize>,
    /// What was last written is the heading or a row of a maze that was begun.
    is_in_rows: bool,
    /// Room for the text of a row.
    line: Vec<u8>,
}

impl Writer {
    /// Starts a stream.
    pub fn new(format: Format) -> Self {
        Self { format, is_lossy: false, last_width: None, is_in_rows: false, line: Vec::new() }
    }

    /// Whether it may leave out even what [changes play](Loss::changes_play).
    #[must_use]
    pub fn lossy(self, is_lossy: bool) -> Self {
        Self { is_lossy, ..self }
    }

    /// The format that it writes.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Writes a map of any model, and returns what had to be left out.
    ///
    /// # Errors
    /// If the format cannot hold the map, or writing fails.
    pub fn write(&mut self, out: &mut impl Write, map: &Map) -> Result<Vec<Loss>, WriteError> {
        match map {
            Map::Maze(maze) => self.write_maze(out, maze),
            Map::Tiles(map) => self.write_tiles(out, map),
            Map::Layers(layers) if self.format == Format::Tiles => {
                self.separate(out, 0)?;
                tiles::write_layers(out, layers)?;
                Ok(Vec::new())
            }
            Map::Layers(layers) => {
                let merged = self.accepted(vec![Loss::Layers(layers.len())])?;
                Ok([merged, self.write_tiles(out, &layers.clone().merge_where(|_| true))?].concat())
            }
        }
    }

    /// Like [`Self::write`], for a maze.
    ///
    /// # Errors
    /// If the format cannot hold the maze, or writing fails.
    pub fn write_maze(
        &mut self,
        out: &mut impl Write,
        maze: &Maze,
    ) -> Result<Vec<Loss>, WriteError> {
        let write = match self.format {
            Format::Links => links::write,
            format if !maze.is_square() => {
                return Err(WriteError::NeedsSquares(format, maze.shape()));
            }
            Format::Json => json::write,
            Format::Maz if maze.size() == maz::SIZE => maz::write,
            Format::Maz => return Err(WriteError::WrongSize(maze.size())),
            Format::Num => num::write,
            Format::Hex => hex::write,
            Format::Blocks | Format::Tiles | Format::Grid | Format::Png => {
                return self.write_tiles(out, &TileMap::from_maze(maze)?);
            }
            Format::Drawing
            | Format::Tiled
            | Format::Movingai
            | Format::Ldtk
            | Format::Godot
            | Format::Picture => {
                return Err(WriteError::ReadOnly(self.format));
            }
        };
        let losses =
            self.accepted(losses::of_maze(maze, self.format, self.last_width.is_some()))?;
        self.separate(out, maze.size().width)?;
        let seems_torn = match self.format {
            Format::Links | Format::Hex => border::seems_torn(maze),
            Format::Num => num::lost_side(maze).is_some(),
            _ => false,
        };
        self.vouch(out, seems_torn.then_some(Note::OpenBorder), maze.notes())?;
        write(out, maze)?;
        Ok(losses)
    }

    /// Like [`Self::write`], for a tile map.
    ///
    /// # Errors
    /// If the format cannot hold the map, or writing fails.
    pub fn write_tiles(
        &mut self,
        out: &mut impl Write,
        map: &TileMap,
    ) -> Result<Vec<Loss>, WriteError> {
        let is_maze = map.has_maze_shape();
        let is_blocks = self.format == Format::Blocks && is_maze;
        if !self.format.holds_tiles() && !is_blocks {
            let own = self.accepted(Loss::of_things(map))?;
            let maze = map.to_maze().unwrap_or_else(|| map.to_open_cells());
            return Ok([self.write_maze(out, &maze)?, own].concat());
        }
        let losses = self.accepted(losses::of_tiles(map, self.format))?;
        let follows_narrow = self.last_width == Some(3);
        self.separate(out, map.size().width)?;
        if self.format != Format::Png {
            self.vouch(out, near_maze::note_to_vouch_for(map, is_maze), map.notes())?;
        }
        match self.format {
            Format::Png => png::write(out, map)?,
            Format::Grid => grid::write(out, map)?,
            Format::Tiles => tiles::write(out, map, Dialect::Tiles, follows_narrow)?,
            Format::Blocks => tiles::write(out, map, Dialect::Blocks, follows_narrow)?,
            format => return Err(WriteError::ReadOnly(format)),
        }
        Ok(losses)
    }

    fn accepted(&self, losses: Vec<Loss>) -> Result<Vec<Loss>, WriteError> {
        match losses.iter().find(|loss| loss.changes_play() && !self.is_lossy) {
            Some(loss) => Err(WriteError::Lossy(self.format, loss.clone())),
            None => Ok(losses),
        }
    }

    /// Writes the note that keeps a map from being doubted, unless it is among those to come.
    fn vouch(&self, out: &mut impl Write, note: Option<Note>, notes: &Notes) -> io::Result<()> {
        let holds_notes = matches!(self.format, Format::Links | Format::Tiles | Format::Blocks);
        match note {
            Some(note) if !holds_notes || !notes.contains(&note) => writeln!(out, "{note}"),
            _ => Ok(()),
        }
    }

    /// Starts a maze whose rows are then given to [`Self::write_row`].
    ///
    /// ```
    /// use mazekit::format::{Format, Writer};
    /// use mazekit::maze::{Direction, Notes};
    ///
    /// let mut writer = Writer::new(Format::Links);
    /// let mut text = Vec::new();
    /// writer.begin_rows(&mut text, &Notes::default())?;
    /// writer.write_row(&mut text, &[Direction::East.into(), Direction::West.into()])?;
    /// assert_eq!(text, b"2 8\n");
    /// # Ok::<(), mazekit::format::WriteError>(())
    /// ```
    ///
    /// # Errors
    /// If the format is not `links`, or writing fails.
    pub fn begin_rows(&mut self, out: &mut impl Write, notes: &Notes) -> Result<(), WriteError> {
        if self.format != Format::Links {
            return Err(WriteError::NeedsWholeMap(self.format));
        }
        self.separate(out, 0)?;
        self.is_in_rows = true;
        Ok(write_notes(out, notes)?)
    }

    /// Writes the next row of a maze. If none was begun, it begins one.
    ///
    /// # Errors
    /// If the format is not `links`, or writing fails.
    pub fn write_row(&mut self, out: &mut impl Write, row: &[Links]) -> Result<(), WriteError> {
        if !self.is_in_rows {
            self.begin_rows(out, &Notes::default())?;
        }
        self.line.clear();
        if !row.is_empty() {
            links::spell_row(row.iter().copied(), &mut self.line);
        }
        Ok(out.write_all(&self.line)?)
    }

    fn separate(&mut self, out: &mut impl Write, width: usize) -> Result<(), WriteError> {
        self.is_in_rows = false;
        match (self.last_width.replace(width), self.format) {
            (None, _) | (_, Format::Json) => Ok(()),
            (_, format) if format.holds_one_map() => Err(WriteError::SecondMap(format)),
            _ => Ok(out.write_all(b"---\n")?),
        }
    }
}
