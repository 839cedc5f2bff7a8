//! Reads the maps of one input, in any format, and converts them to the model that is wanted.

mod doubts;
mod ends;
mod named_ends;
mod rows;
mod shaping;

use std::collections::VecDeque;
use std::io::Read;

pub use rows::{RowReader, Streamed};

use super::container::Text;
use super::error::{Notices, Position, Problem, ReadError, Remark};
use super::heading::{Heading, has_only_words, is_unit, leave_out_rest};
use super::level::{Judge, divided};
use super::links::LinksReader;
use super::literal::{Around, NamedEnd};
use super::near_maze::WrittenRow;
use super::scanner::Scanner;
use super::source::Source;
use super::{
    Context, Expected, Format, Found, FoundTiles, LOOKAHEAD, Map, ReadOptions, Setting, Subject,
    View, advice, catalog, detect, ldtk, near_maze,
};
use crate::analyze::GuessedEnds;
use crate::game::Game;
use crate::maze::{Notes, Size};
use crate::support::limits;
use crate::tiles::legend::{Meaning, Symbols};
use crate::tiles::{Layers, Legend, TileMap};

/// An iterator over the maps in an input.
///
/// A map that is [in doubt](ReadError::InDoubt) is an error. After that or a malformed map it goes
/// on with the next, where the format has a way to find that.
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
    /// The maze whose rows are being handed out.
    links: LinksReader,
    /// It has rows to come.
    is_in_rows: bool,
    is_done: bool,
    /// For each map to come, the ends that are named beside it.
    named_ends: VecDeque<Vec<NamedEnd>>,
    /// The last map as it was written, if that was in tiles and it was read as a maze.
    left_behind: Option<TileMap>,
}

impl<'a> Reader<'a> {
    /// Looks at the start of the input to detect its format.
    ///
    /// # Errors
    /// If the input cannot be read, or is binary data in no known format.
    pub fn new(input: impl Read + 'a, options: ReadOptions) -> Result<Self, ReadError> {
        Self::starting_at_line(input, 1, options)
    }

    /// For a piece of an input.
    pub(crate) fn starting_at_line(
        mut input: impl Read + 'a,
        line: usize,
        mut options: ReadOptions,
    ) -> Result<Self, ReadError> {
        options.spread_ends();
        let mut first = Vec::new();
        if let Err(too_large) = limits::check_file(options.length.unwrap_or(0)) {
            // XML and objects are held whole, and looking ahead may take in one endless line.
            input.by_ref().take(1).read_to_end(&mut first)?;
            if matches!(first[..], [b'<' | b'{']) {
                return Err(too_large.into());
            }
        }
        let mut source =
            Source::new(std::io::Cursor::new(first).chain(input)).starting_at_line(line);
        let is_small = source.peek(LOOKAHEAD)?.len() < LOOKAHEAD;
        let mut around = Around::default();
        let (format, source) = detect::open(source, &options, reads_as, &mut around)?;
        if format.holds_one_map() || format == Format::Ldtk {
            limits::check_file(options.length.unwrap_or(0))?;
        }
        let mut reader = Self::of_source(source, format, options);
        reader.is_small = is_small;
        reader.context.notices = around.notices;
        reader.named_ends = around.ends.into();
        Ok(reader)
    }

    /// For a trial on text that a source has cleaned already.
    fn of_clean_text(text: &'a [u8], format: Format, options: ReadOptions) -> Self {
        Self::of_source(Source::new(text), format, options)
    }

    fn of_source(source: Source<'a>, format: Format, options: ReadOptions) -> Self {
        let links = LinksReader::new(options.row_numbering());
        let context = Context {
            scanner: Scanner::default(),
            judge: Judge::new(&options),
            ldtk: ldtk::Progress::default(),
            source,
            options,
            notices: Notices::default(),
            format: None,
            legend: Legend::standard(),
            used: Symbols::default(),
            guessed_ends: GuessedEnds::default(),
            is_first: true,
        };
        Self {
            context,
            format,
            links,
            is_in_rows: false,
            is_small: false,
            is_done: false,
            named_ends: VecDeque::new(),
            left_behind: None,
        }
    }

    /// The format that was detected or given. `blocks` is told from `tiles`, and `picture` from
    /// `png`, as each map is read.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The remarks that have come up since the last call.
    pub fn take_remarks(&mut self) -> Vec<Remark> {
        self.context.notices.take_remarks()
    }

    /// For each rule of the game file, whether it has decided about anything so far.
    pub fn used_rules(&self) -> &[bool] {
        if self.context.judge.game.is_built_in { &[] } else { &self.context.judge.has_decided }
    }

    pub(super) fn judge(&mut self) -> &mut Judge {
        &mut self.context.judge
    }

    /// Reads a small input to its end without moving, and returns its first error that `counts`.
    /// That is no gain for a format of one map, or of maps that fail apart.
    pub(crate) fn rehearse(&mut self, counts: impl Fn(&ReadError) -> bool) -> Option<ReadError> {
        if !self.is_small || self.format.holds_one_map() || self.format == Format::Ldtk {
            return None;
        }
        let text = self.context.source.peek(usize::MAX).ok()?;
        let mut trial = Reader::of_clean_text(text, self.format, self.context.options.clone());
        trial.context.notices = self.context.notices.clone();
        trial.named_ends.clone_from(&self.named_ends);
        let error = trial.by_ref().filter_map(Result::err).find(counts)?;
        self.context.notices = trial.context.notices;
        Some(error)
    }

    /// The name of the level that was last begun, in a project of levels.
    pub fn level(&self) -> Option<&str> {
        self.context.ldtk.title.as_deref()
    }

    /// The legend that the last tile map was read with.
    pub fn legend(&self) -> &Legend {
        &self.context.legend
    }

    /// Whether a setting had any bearing on the maps so far.
    pub(crate) fn has_used(&self, setting: Setting) -> bool {
        let Context { options, used, .. } = &self.context;
        let mut meanings = options.overrides.meanings_of(used);
        match setting {
            Setting::Terrain(tile) => meanings.any(|meaning| *meaning == Meaning::Tile(tile)),
            Setting::Items => meanings.any(|meaning| matches!(meaning, Meaning::Item(_))),
            Setting::Devices(name) => meanings
                .any(|meaning| matches!(meaning, Meaning::Device(own) if own.name() == name)),
            _ => catalog::entry(self.format).settings.contains(&setting),
        }
    }

    /// Which ends of the last map are only where the marks of a drawn path stop.
    pub fn guessed_ends(&self) -> GuessedEnds {
        self.context.guessed_ends
    }

    pub(crate) fn left_behind(&self) -> Option<&TileMap> {
        self.left_behind.as_ref()
    }

    /// Makes an input with no map an error, and ends the input at an error that leaves no way on.
    fn guarded<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<Option<T>, ReadError>,
    ) -> Result<Option<T>, ReadError> {
        if self.is_done {
            return Ok(None);
        }
        self.pass_rows()?;
        if self.context.source.is_after_block() && has_only_words(&mut self.context.source)? {
            leave_out_rest(&mut self.context)?;
        }
        let mut result = read(self);
        let is_first = std::mem::take(&mut self.context.is_first);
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
        self.is_done = self.format.holds_one_map();
        let earlier = self.context.notices.len();
        self.context.judge.begin_level();
        let found = (catalog::entry(self.format).read)(&mut self.context);
        self.format = self.context.format.unwrap_or(self.format);
        let ends = self.named_ends.pop_front().unwrap_or_default();
        let Some(mut found) = found? else { return Ok(None) };
        if !ends.is_empty() {
            named_ends::add(&mut found, &ends, &mut self.context.notices);
        }
        self.shaped_map_of(found, earlier).map(Some)
    }

    fn map_of(&mut self, found: Found) -> Result<Map, ReadError> {
        match found {
            Found::Maze(maze) => Ok(Map::Maze(maze)),
            Found::Tiles(found) => {
                let game = self.context.options.game.clone().filter(|_| found.is_picked);
                if game.is_some() {
                    self.context.options.count_in_tiles();
                }
                match self.with_heading(found)? {
                    Map::Tiles(map) => Ok(Map::Tiles(self.finished(map, game.as_deref())?)),
                    other => Ok(other),
                }
            }
        }
    }

    /// A map that says that it is divided is not divided again.
    fn finished(&mut self, map: TileMap, game: Option<&Game>) -> Result<TileMap, ReadError> {
        if let Some(second) = map.starts().nth(1) {
            let problem = Problem::new(format!("a second start, at {second}"));
            self.context
                .notices
                .doubt(problem.about(Subject::OtherStarts).advising(advice::GIVE_ENDS));
        }
        match game.and_then(|game| game.divide) {
            Some(divide @ 2..) if map.notes().divide() == 1 => divided(&map, divide),
            _ => Ok(map),
        }
    }

    /// Above a map of maze shape, notes count in what the map is read as, unless they name a unit.
    fn with_heading(&mut self, found: FoundTiles) -> Result<Map, ReadError> {
        let FoundTiles { mut layers, mut heading, mut rows, is_picked } = found;
        heading.give_way_to_characters(&self.context.options);
        if let [layer] = &mut layers[..]
            && matches!(self.format, Format::Tiles | Format::Blocks | Format::Grid)
            && self.may_be_made_a_maze(&heading)
            && let Some(map) = layer.map.reduced_maze()
        {
            (layer.map, rows) = (map, Vec::new());
        }
        if let [layer] = &mut layers[..]
            && self.context.options.judges_maze
            && self.may_be_made_a_maze(&heading)
            && !layer.map.has_maze_shape()
            && let Some(map) = layer.map.with_uncarved_cells()
        {
            layer.map = map;
        }
        let size = layers[0].map.size();
        let is_maze = matches!(&layers[..], [layer] if layer.map.has_maze_shape());
        let is_text = matches!(self.format, Format::Tiles | Format::Blocks);
        if is_text && self.context.options.format == Some(Format::Blocks) && !is_maze {
            let message = format!(
                "this {size} map is not blocks, which has odd sides, solid posts and open cells"
            );
            return Err(Problem::new(message).advising("use --from tiles").into());
        }
        if is_text {
            self.format = if is_maze { Format::Blocks } else { Format::Tiles };
        }
        if heading.problems.count() == 0 {
            let is_meant = heading.notes.iter().any(is_unit) && !is_maze;
            if !is_meant {
                self.look_for_slips(&layers[0].map, &rows, is_maze);
            }
            if is_text {
                self.context.notices.slip(heading.doubt_of_size(size));
            }
        }
        self.context.guessed_ends.start &= heading.notes.start().is_none();
        self.context.guessed_ends.goal &= heading.notes.goals().next().is_none();
        let counts_in_tiles = heading.notes.iter().any(is_unit);
        if is_maze && !counts_in_tiles && self.context.options.view != Some(View::Tiles) {
            let map = self.merged(Layers::new(layers, Notes::default()), is_picked)?;
            let Map::Maze(maze) = self.viewed(map)? else {
                unreachable!("the map has a maze's shape")
            };
            let notes = heading.finish(maze.size())?.over(maze.notes());
            return Ok(Map::Maze(maze.with_notes(notes)));
        }
        let mut notes = heading.finish(size)?;
        notes.retain(|note| !is_unit(note));
        self.merged(Layers::new(layers, notes), is_picked)
    }

    /// Notes that name places count in the tiles as they stand, so those stay.
    fn may_be_made_a_maze(&self, heading: &Heading) -> bool {
        let ReadOptions { view, expected, .. } = self.context.options;
        !self.format.is_from_an_editor()
            && view != Some(View::Tiles)
            && expected == Expected::Anything
            && !heading.notes.iter().any(|note| note.is_spatial() || is_unit(note))
    }

    /// Doubts a map of tiles that is likely not what was meant.
    fn look_for_slips(&mut self, map: &TileMap, rows: &[WrittenRow], is_maze: bool) {
        let Context { options, used, notices, .. } = &mut self.context;
        match options.expected {
            Expected::Anything if is_maze => notices.slip(near_maze::doubt_of_maze(map, rows)),
            Expected::Anything => {
                let counts_cells = options.view != Some(View::Tiles);
                notices.slip(near_maze::doubt_of_tiles(map, rows, counts_cells));
            }
            Expected::Mask if used.characters.contains(&'1') => notices.doubt(Problem::new(
                "in a mask, 1 may mean on or off; write X for off and . for on",
            )),
            Expected::Mask | Expected::TileMap => {}
        }
    }

    fn merged(&self, layers: Layers, is_picked: bool) -> Result<Map, ReadError> {
        let options = &self.context.options;
        if is_picked {
            return Ok(Map::Tiles(layers.merge_where(|_| true)));
        } else if options.keep_layers && options.layers.is_empty() && layers.len() > 1 {
            return Ok(Map::Layers(layers));
        }
        Ok(Map::Tiles(layers.merge(&options.layers)?))
    }

    fn viewed(&mut self, map: Map) -> Result<Map, ReadError> {
        Ok(match (map, self.context.options.view) {
            (Map::Maze(maze), Some(View::Tiles)) => Map::Tiles(TileMap::from_maze(&maze)?),
            (Map::Tiles(map), view @ (None | Some(View::Maze))) => {
                let Some(maze) = map.to_maze().or_else(|| view.map(|_| map.to_open_cells())) else {
                    return Ok(Map::Tiles(map));
                };
                self.left_behind = Some(map);
                Map::Maze(maze)
            }
            (map, _) => map,
        })
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Map, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        (self.left_behind, self.context.guessed_ends) = (None, GuessedEnds::default());
        let read = |reader: &mut Self| {
            let Some(map) = reader.read_map()? else { return Ok(None) };
            let mut map = reader.viewed(map)?;
            if reader.context.options.has_ends() {
                reader.mark_ends(&mut map)?;
            }
            Ok(Some(map))
        };
        // A map may say that it counts in tiles, which holds for it alone.
        let ReadOptions { view, expected, .. } = self.context.options;
        let mut map = self.guarded(read);
        self.context.options.view = view;
        self.context.options.expected = expected;
        if let (Ok(Some(Map::Tiles(map))), Some(game)) = (&mut map, &self.context.options.game) {
            map.set_tile_pixels(map.tile_pixels().or(game.tile.map(|side| Size::new(side, side))));
        }
        self.context.settle(map).transpose()
    }
}

fn reads_as(text: &Text<'_>, format: Format) -> bool {
    let options =
        ReadOptions { view: None, start: None, goals: Vec::new(), ..text.options.clone() };
    // A head ends too soon for its brackets or its declared size, which is no fault of any cell.
    let is_only_cut_short = |error: &ReadError| {
        !text.is_whole
            && matches!(error, ReadError::Malformed(problems) if problems.iter().all(|problem| problem.cell().is_none()))
    };
    let reader = Reader::of_clean_text(text.head, format, options);
    let mut errors = reader.filter_map(Result::err);
    errors.all(|error| matches!(error, ReadError::InDoubt(_)) || is_only_cut_short(&error))
}
