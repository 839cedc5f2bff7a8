//! Reads the maps of one input, in any format, and converts them to the model that is wanted.

use std::io::Read;

use super::error::{Position, Problem, ReadError};
use super::heading::Heading;
use super::links::LinksReader;
use super::links::scanner::Scanner;
use super::source::Source;
use super::{Context, Format, LOOKAHEAD, Map, ReadOptions, View};
use super::{detect, drawing, grid, hex, maz, movingai, num, png, tiled, tiles};
use crate::maze::{Links, Notes};
use crate::tiles::{Items, Layer, Layers, Legend, TileMap};

/// An iterator over the maps in an input.
///
/// After a malformed map it goes on with the next, where the format has a way to find that.
///
/// ```
/// use mazekit::format::{Format, Map, ReadOptions, Reader};
///
/// let text = "+--+--+\n|     |\n+--+--+\n";
/// let mut reader = Reader::new(text.as_bytes(), ReadOptions::default())?;
/// assert_eq!(reader.format(), Format::Drawing);
/// let Some(Map::Maze(maze)) = reader.next().transpose()? else { panic!("one maze") };
/// assert_eq!(maze.size().to_string(), "2x1");
/// # Ok::<(), mazekit::format::ReadError>(())
/// ```
pub struct Reader<'a> {
    context: Context<'a>,
    format: Format,
    /// The whole input was within the look-ahead.
    is_small: bool,
    links: LinksReader,
    scanner: Scanner,
    has_begun: bool,
    is_done: bool,
    /// What the last map, a tile map that was read as a maze, could not keep.
    left_behind: Option<LeftBehind>,
}

#[derive(Debug)]
pub(crate) struct LeftBehind {
    pub items: Items,
    pub has_special_tiles: bool,
}

impl<'a> Reader<'a> {
    /// Looks at the start of the input to detect its format.
    ///
    /// # Errors
    /// If the input cannot be read, or is binary data in no known format.
    pub fn new(input: impl Read + 'a, options: ReadOptions) -> Result<Self, ReadError> {
        let mut source = Source::new(input);
        let head = source.peek(LOOKAHEAD)?;
        let is_small = head.len() < LOOKAHEAD;
        let binary = match (options.format, detect::binary(head)) {
            (Some(format @ (Format::Png | Format::Maz)), _) => Some(format),
            (Some(given), Ok(Some(found))) => {
                return Err(Problem::new(format!(
                    "the input is {found}, not {given}; leave out --from"
                ))
                .into());
            }
            (_, found) => found?,
        };
        if binary.is_none() {
            source = source.into_text()?;
        }
        let format = if let Some(format) = binary.or(options.format) {
            format
        } else {
            let len = if detect::is_undecided(source.peek(LOOKAHEAD)?) {
                4 * LOOKAHEAD
            } else {
                LOOKAHEAD
            };
            let head = source.peek(len)?;
            // Reads come in any size, and what is detected must not depend on that.
            detect::text(&head[..head.len().min(len)], head.len() < len, &options)
        };
        Ok(Self {
            links: LinksReader::new(options.row_numbering()),
            scanner: Scanner::default(),
            context: Context { source, options, warnings: Vec::new(), legend: Legend::standard() },
            format,
            is_small,
            has_begun: false,
            is_done: false,
            left_behind: None,
        })
    }

    /// The format that was detected or given. `blocks` is told from `tiles` as each map is read.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The warnings that have come up since the last call.
    pub fn take_warnings(&mut self) -> Vec<Problem> {
        std::mem::take(&mut self.context.warnings)
    }

    /// Reads a small input to its end without moving, and returns its first error with the
    /// warnings before it. A format that holds one map has nothing to gain from that.
    pub(crate) fn rehearse(&mut self) -> Option<(ReadError, Vec<Problem>)> {
        if !self.is_small || self.format.holds_one_map() {
            return None;
        }
        let options = ReadOptions { format: Some(self.format), ..self.context.options.clone() };
        let mut understudy =
            Reader::new(self.context.source.peek(2 * LOOKAHEAD).ok()?, options).ok()?;
        Some((understudy.find_map(Result::err)?, understudy.take_warnings()))
    }

    /// The legend that the last map was read with.
    pub(crate) fn legend(&self) -> &Legend {
        &self.context.legend
    }

    pub(crate) fn take_left_behind(&mut self) -> Option<LeftBehind> {
        self.left_behind.take()
    }

    /// Whether mazes can be had a row at a time, through [`Self::begin_rows`].
    pub(crate) fn can_stream(&self) -> bool {
        let ReadOptions { transpose, flip, view, .. } = self.context.options;
        matches!(self.format, Format::Links | Format::Json)
            && !transpose
            && !flip
            && view != Some(View::Tiles)
    }

    /// Moves to the next maze, if there is one. Its rows are then to be taken with
    /// [`Self::next_row`], or all at once with [`Self::collect_rows`].
    pub(crate) fn begin_rows(&mut self) -> Result<bool, ReadError> {
        Ok(self
            .guarded(|reader| Ok(reader.links.begin(&mut reader.context)?.then_some(())))?
            .is_some())
    }

    /// The width and the notes of the maze that was begun.
    pub(crate) fn heading(&self) -> (usize, &Notes) {
        (self.links.width(), self.links.notes())
    }

    pub(crate) fn next_row(&mut self) -> Result<Option<&[Links]>, ReadError> {
        self.links.next_row(&mut self.context)
    }

    pub(crate) fn collect_rows(&mut self) -> Result<Map, ReadError> {
        self.links.collect(&mut self.context).map(Map::Maze)
    }

    /// Makes an input with no map an error, and ends the input at an error that leaves no way on.
    fn guarded<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<Option<T>, ReadError>,
    ) -> Result<Option<T>, ReadError> {
        if self.is_done {
            return Ok(None);
        }
        let mut result = read(self);
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        self.is_done |= match result {
            Ok(Some(_)) => false,
            Err(ReadError::Malformed(_)) => self.format == Format::Movingai,
            Ok(None) | Err(_) => true,
        };
        if is_first && matches!(result, Ok(None)) {
            result = Err(Problem::at(
                Position::new(1, 1),
                "the input is empty; expected a maze or a tile map",
            )
            .into());
        }
        result
    }

    fn read_map(&mut self) -> Result<Option<Map>, ReadError> {
        let context = &mut self.context;
        self.is_done = self.format.holds_one_map();
        let lone = |map| vec![Layer { name: tiles::UNNAMED.into(), map }];
        let (layers, heading) = match self.format {
            Format::Links | Format::Json if self.links.begin(context)? => {
                return self.collect_rows().map(Some);
            }
            Format::Links | Format::Json => return Ok(None),
            Format::Drawing => return Ok(drawing::read(context, !self.has_begun)?.map(Map::Maze)),
            Format::Hex => return Ok(hex::read(context)?.map(Map::Maze)),
            Format::Num => return Ok(num::read(context)?.map(Map::Maze)),
            Format::Maz => return Ok(Some(Map::Maze(maz::read(context.source.peek(LOOKAHEAD)?)?))),
            Format::Tiled => {
                let layers = tiled::read(context.source.rest()?)?;
                return self.merged(layers).map(Some);
            }
            Format::Png => (lone(png::read(context.source.rest()?)?), Heading::default()),
            Format::Movingai => match movingai::read(context)? {
                Some(map) => (lone(map), Heading::default()),
                None => return Ok(None),
            },
            Format::Grid => match grid::read(context, &mut self.scanner)? {
                Some((map, heading)) => (lone(map), heading),
                None => return Ok(None),
            },
            Format::Tiles | Format::Blocks => match tiles::read(context)? {
                Some(found) => found,
                None => return Ok(None),
            },
        };
        self.with_heading(layers, heading).map(Some)
    }

    /// Above a map of maze shape, notes count in what the map is read as, unless they name a unit.
    fn with_heading(&mut self, layers: Vec<Layer>, heading: Heading) -> Result<Map, ReadError> {
        let size = layers[0].map.size();
        let is_maze = matches!(&layers[..], [layer] if layer.map.has_maze_shape());
        let is_text = matches!(self.format, Format::Tiles | Format::Blocks);
        if is_text && self.context.options.format == Some(Format::Blocks) && !is_maze {
            let message = format!(
                "this {size} map is not blocks, which has odd sides, solid posts and open cells; use --from tiles"
            );
            return Err(Problem::new(message).into());
        }
        if is_text {
            self.format = if is_maze { Format::Blocks } else { Format::Tiles };
        }
        let counts_in_tiles = heading.notes.iter().any(tiles::is_unit);
        if is_maze && !counts_in_tiles && self.context.options.view != Some(View::Tiles) {
            let map = self.merged(Layers::new(layers, Notes::default()))?;
            let Map::Maze(maze) = self.viewed(map)? else {
                unreachable!("the map has a maze's shape")
            };
            let notes = heading.finish(maze.size())?.over(maze.notes());
            return Ok(Map::Maze(maze.with_notes(notes)));
        }
        let mut notes = heading.finish(size)?;
        notes.retain(|note| !tiles::is_unit(note));
        self.merged(Layers::new(layers, notes))
    }

    fn merged(&self, layers: Layers) -> Result<Map, ReadError> {
        let options = &self.context.options;
        if options.keep_layers && options.layers.is_empty() && layers.len() > 1 {
            return Ok(Map::Layers(layers));
        }
        let merged = layers.merge(&options.layers);
        merged.map(Map::Tiles).map_err(|error| ReadError::Refused(Problem::new(error.to_string())))
    }

    fn viewed(&mut self, map: Map) -> Result<Map, ReadError> {
        Ok(match (map, self.context.options.view) {
            (Map::Maze(maze), Some(View::Tiles)) => Map::Tiles(TileMap::from_maze(&maze)?),
            (Map::Tiles(map), view @ (None | Some(View::Maze))) => {
                let Some(maze) = map.to_maze().or_else(|| view.map(|_| map.to_open_cells())) else {
                    return Ok(Map::Tiles(map));
                };
                self.left_behind = Some(LeftBehind {
                    items: map.items().clone(),
                    has_special_tiles: map.has_special_tiles(),
                });
                Map::Maze(maze)
            }
            (map, _) => map,
        })
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Map, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.left_behind = None;
        let read = |reader: &mut Self| reader.read_map()?.map(|map| reader.viewed(map)).transpose();
        self.guarded(read).transpose()
    }
}
