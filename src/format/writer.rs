//! Writes maps in any format that can be written, and says what the format cannot hold.

use std::collections::BTreeSet;
use std::fmt;
use std::io::{self, Write};

use super::heading::write_notes;
use super::tiles::is_reserved;
use super::tiles::write::{self as tiles, Dialect};
use super::{Format, Map, grid, hex, json, links, maz, num, png, shaped};
use crate::maze::notes::Note;
use crate::maze::{Links, Maze, Notes, Size};
use crate::shapes::{Shape, ShapedMaze};
use crate::support::limits::TooLarge;
use crate::support::text::{counted, listed};
use crate::tiles::{Tile, TileMap};

/// Something that a format could not hold, and that was left out.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Loss {
    /// Notes of these names.
    Notes(Vec<String>),
    /// This many items.
    Items(usize),
    /// Ladders, hazards and one-way platforms, which became open or solid.
    TileKinds,
    /// This many layers, which were merged.
    Layers(usize),
    /// The output is also valid as `links`, so it must be read with its format named.
    Identity,
    /// Openings in the border, which are written, but for which the mms simulator refuses a maze.
    Openings,
    /// A further maze, which is written, but for which the mms simulator refuses the file.
    FurtherMaze,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Notes(names) => write!(f, "notes; left out: {}", listed(names, ", ", 10)),
            Self::Items(count) => write!(f, "items; left out: {}", counted(*count, "item")),
            Self::TileKinds => f.write_str("ladders, hazards or one-way platforms"),
            Self::Layers(count) => {
                write!(f, "layers; all {count} are merged")
            }
            Self::Openings => {
                f.write_str("openings in a way that mms accepts; it needs a closed border")
            }
            Self::FurtherMaze => {
                f.write_str("several mazes in a way that mms accepts; it needs a file for each")
            }
            Self::Identity => f.write_str("this map in a way that can be detected"),
        }
    }
}

/// Why a map could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The format is one that is only read.
    #[error("{0} can be read but not written")]
    ReadOnly(Format),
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
    TooLarge(#[from] TooLarge),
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
        Self { format, last_width: None, is_in_rows: false, line: Vec::new() }
    }

    /// The format that it writes.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Writes a map of any model, and returns what had to be left out.
    ///
    /// # Errors
    /// If the format cannot hold the map at all, or writing fails.
    pub fn write(&mut self, out: &mut impl Write, map: &Map) -> Result<Vec<Loss>, WriteError> {
        match map {
            Map::Maze(maze) => self.write_maze(out, maze),
            Map::Tiles(map) => self.write_tiles(out, map),
            Map::Shaped(maze) => self.write_shaped(out, maze).map(|()| Vec::new()),
            Map::Layers(layers) if self.format == Format::Tiles => {
                self.separate(out, 0)?;
                tiles::write_layers(out, layers)?;
                Ok(Vec::new())
            }
            Map::Layers(layers) => {
                let losses = self.write_tiles(out, &layers.clone().merge_where(|_| true))?;
                Ok([vec![Loss::Layers(layers.len())], losses].concat())
            }
        }
    }

    /// Like [`Self::write`], for a maze.
    ///
    /// # Errors
    /// If the format cannot hold the maze at all, or writing fails.
    pub fn write_maze(
        &mut self,
        out: &mut impl Write,
        maze: &Maze,
    ) -> Result<Vec<Loss>, WriteError> {
        if self.format.holds_tiles() || self.format == Format::Blocks {
            return self.write_tiles(out, &TileMap::from_maze(maze)?);
        }
        if self.format == Format::Maz && maze.size() != maz::SIZE {
            return Err(WriteError::WrongSize(maze.size()));
        }
        let is_further = self.last_width.is_some();
        self.separate(out, maze.size().width)?;
        let notes = maze.notes();
        let has_trailer =
            self.format == Format::Hex && notes.start().is_some() && notes.goals().next().is_some();
        let mut goals = 0;
        let mut losses = lost_notes(notes, |note| {
            goals += usize::from(matches!(note, Note::Goal(_)));
            let is_in_trailer = matches!(note, Note::Start(_) | Note::Path(_))
                || matches!(note, Note::Goal(_)) && goals == 1;
            self.format == Format::Links || has_trailer && is_in_trailer
        });
        match self.format {
            Format::Links => links::write(out, maze)?,
            Format::Json => json::write(out, maze)?,
            Format::Maz => maz::write(out, maze)?,
            Format::Num => {
                num::write(out, maze)?;
                losses.extend(maze.openings().next().map(|_| Loss::Openings));
                losses.extend(is_further.then_some(Loss::FurtherMaze));
                losses.extend((maze.size().area() == 1).then_some(Loss::Identity));
            }
            Format::Hex => {
                hex::write(out, maze)?;
                let has_letters = maze.as_slice().iter().any(|&links| (!links).bits() > 9);
                losses.extend((!has_letters && maze.size().width < 3).then_some(Loss::Identity));
            }
            format => return Err(WriteError::ReadOnly(format)),
        }
        Ok(losses)
    }

    /// Like [`Self::write`], for a tile map.
    ///
    /// # Errors
    /// If the format cannot hold the map at all, or writing fails.
    pub fn write_tiles(
        &mut self,
        out: &mut impl Write,
        map: &TileMap,
    ) -> Result<Vec<Loss>, WriteError> {
        let is_text =
            self.format == Format::Tiles || self.format == Format::Blocks && map.has_maze_shape();
        if is_text {
            let follows_narrow = self.last_width == Some(3);
            self.separate(out, map.size().width)?;
            let dialect =
                if self.format == Format::Tiles { Dialect::Tiles } else { Dialect::Blocks };
            tiles::write(out, map, dialect, follows_narrow)?;
            return Ok(lost_notes(map.notes(), |note| !is_reserved(note)));
        }
        let mut losses = if self.format.holds_tiles() {
            self.separate(out, map.size().width)?;
            if self.format == Format::Png {
                png::write(out, map)?;
            } else {
                grid::write(out, map)?;
            }
            let is_valid_links = self.format == Format::Grid
                && !map.as_slice()[map.size().width..].contains(&Tile::Solid);
            [
                lost_notes(map.notes(), |_| false),
                is_valid_links.then_some(Loss::Identity).into_iter().collect(),
            ]
            .concat()
        } else {
            self.write_maze(out, &map.to_maze().unwrap_or_else(|| map.to_open_cells()))?
        };
        losses.extend((!map.items().is_empty()).then(|| Loss::Items(map.items().len())));
        losses.extend(map.has_special_tiles().then_some(Loss::TileKinds));
        Ok(losses)
    }

    /// Like [`Self::write`], for a maze that is not square.
    ///
    /// # Errors
    /// If the format is not `links`, or writing fails.
    pub fn write_shaped(
        &mut self,
        out: &mut impl Write,
        maze: &ShapedMaze,
    ) -> Result<(), WriteError> {
        if self.format != Format::Links {
            return Err(WriteError::NeedsSquares(self.format, maze.grid().shape()));
        }
        self.separate(out, 0)?;
        Ok(shaped::write(out, maze)?)
    }

    /// Starts a maze whose rows are then given to [`Self::write_row`].
    ///
    /// ```
    /// use mazekit::format::{Format, Writer};
    /// use mazekit::maze::{Direction, Notes};
    ///
    /// let (mut writer, mut text) = (Writer::new(Format::Links), Vec::new());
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
            links::spell_row(row, &mut self.line);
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

fn lost_notes(notes: &Notes, mut is_held: impl FnMut(&Note) -> bool) -> Vec<Loss> {
    let names: BTreeSet<_> =
        notes.iter().filter(|note| !is_held(note)).map(|note| note.name().to_owned()).collect();
    if names.is_empty() { Vec::new() } else { vec![Loss::Notes(names.into_iter().collect())] }
}
