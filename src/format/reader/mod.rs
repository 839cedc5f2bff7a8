//! Reads the maps of one input in turn, in any format.

mod conversion;
mod customs;
mod doubts;
mod ends;
mod given_ends;
mod named_ends;
mod picks;
mod reading;
mod rows;
mod views;

use std::collections::VecDeque;
use std::io::{Cursor, Read};

pub use reading::{Provenance, Reading, Summary};
pub use rows::{RowReader, Streamed};

use self::conversion::Conversion;
use super::catalog::{self, MapReader};
use super::detect;
use super::found::{Found, Next};
use super::heading::next_map;
use super::links::LinksReader;
use crate::input::literal::{Around, NamedEnd};
use crate::input::{Format, Input, LOOKAHEAD, ReadError, ReadOptions, Setting, Source};
use crate::map::Map;
use crate::support::limits;

/// An iterator over the maps in an input.
///
/// A map that is [in doubt](ReadError::InDoubt) is an error. After that or a malformed map it goes
/// on with the next, where the format has a way to find that. [`Self::read`] also tells how each was written.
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
    input: Input<'a>,
    format: Format,
    read: MapReader,
    /// The whole input was within the look-ahead.
    is_small: bool,
    /// The maze whose rows are being handed out.
    links: LinksReader,
    /// It has rows to come.
    is_in_rows: bool,
    is_done: bool,
    /// How many maps have been read whole.
    count: usize,
    /// The next one, if it was read to compare it with the last.
    ahead: Option<Reading>,
    /// For each map to come, the ends that are named beside it.
    named_ends: VecDeque<Vec<NamedEnd>>,
}

impl<'a> Reader<'a> {
    /// Looks at the start of the input to detect its format.
    ///
    /// # Errors
    /// If the input cannot be read, or is binary data in no known format.
    pub fn new(input: impl Read + 'a, options: ReadOptions) -> Result<Self, ReadError> {
        Self::starting_at_line(Box::new(input), 1, options)
    }

    /// For a piece of an input.
    pub(crate) fn starting_at_line(
        mut bytes: Box<dyn Read + 'a>,
        line: usize,
        mut options: ReadOptions,
    ) -> Result<Self, ReadError> {
        options.spread_ends();
        let fits_in_memory = limits::check_file(options.length.unwrap_or(0));
        let mut first = Vec::new();
        if let Err(too_large) = &fits_in_memory {
            // XML and objects are held whole, and looking ahead may take in one endless line.
            bytes.by_ref().take(1).read_to_end(&mut first)?;
            if matches!(first[..], [b'<' | b'{']) {
                return Err(too_large.clone().into());
            }
        }
        let mut source = Source::new(Cursor::new(first).chain(bytes)).starting_at_line(line);
        let is_small = source.peek(LOOKAHEAD)?.len() < LOOKAHEAD;
        let mut around = Around::default();
        let (format, source) = detect::open(source, &options, &mut around)?;
        if format.holds_one_map() || format == Format::Ldtk {
            fits_in_memory?;
        }
        let input = Input { notices: around.notices, ..Input::new(source, options) };
        let read = (catalog::entry(format).reader)();
        Ok(Self { is_small, ..Self::of(input, format, read, around.ends.into()) })
    }

    fn of(
        input: Input<'a>,
        format: Format,
        read: MapReader,
        named_ends: VecDeque<Vec<NamedEnd>>,
    ) -> Self {
        let links = LinksReader::new(input.options.row_numbering());
        Self {
            input,
            format,
            read,
            links,
            is_in_rows: false,
            is_small: false,
            is_done: false,
            count: 0,
            ahead: None,
            named_ends,
        }
    }

    /// The format that was detected or given. A map's [`Provenance`] also tells `blocks` from `tiles`,
    /// and `picture` from `png`.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The next map, with how it was written. `None` at the end of the input.
    pub fn read(&mut self) -> Option<Reading> {
        self.next_joined()
    }

    fn next_written(&mut self) -> Option<Reading> {
        let earlier = self.input.notices.len();
        let found = self.guarded(|own| next_map(&mut own.input, &mut own.read));
        self.is_done |= self.format.holds_one_map();
        self.reading_of(found, earlier)
    }

    /// Ends the reading, and says what is left to say of the input as a whole.
    pub fn finish(self) -> Summary {
        let has_picked = self.last_pick().is_some();
        let mut summary = Summary::of(self.input, catalog::entry(self.format).settings);
        summary.used_settings.extend(has_picked.then_some(Setting::Level));
        summary
    }

    /// Reads a small input to its end without moving, and returns its first error that `counts`.
    /// That is no gain for a format of one map, or of maps that fail apart.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the tools hold back output"))]
    pub(crate) fn rehearse(&mut self, counts: impl Fn(&ReadError) -> bool) -> Option<Reading> {
        if !self.is_small || self.format.holds_one_map() || self.format == Format::Ldtk {
            return None;
        }
        let source = Source::new(self.input.source.peek(usize::MAX).ok()?);
        let notices = self.input.notices.clone();
        let input = Input { notices, ..Input::new(source, self.input.options.clone()) };
        let read = (catalog::entry(self.format).reader)();
        let mut trial = Reader::of(input, self.format, read, self.named_ends.clone());
        std::iter::from_fn(|| trial.read()).find(|reading| reading.map.as_ref().is_err_and(&counts))
    }

    /// Reads on, unless an error has left no way on.
    fn guarded<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<Option<T>, ReadError>,
    ) -> Result<Option<T>, ReadError> {
        if self.is_done {
            return Ok(None);
        }
        self.pass_rows()?;
        let next = read(self);
        self.is_done = self.ends_input(&next);
        next
    }

    fn ends_input<T>(&self, next: &Result<Option<T>, ReadError>) -> bool {
        match next {
            Ok(Some(_)) => false,
            Err(ReadError::Malformed(_) | ReadError::InDoubt(_)) => self.format == Format::Movingai,
            Ok(None) | Err(_) => true,
        }
    }

    /// `earlier` is how many of the notices are about other maps.
    fn reading_of(&mut self, mut found: Next, earlier: usize) -> Option<Reading> {
        let ends = self.named_ends.pop_front().unwrap_or_default();
        if let Ok(Some(found)) = &mut found {
            named_ends::add(found, &ends, &mut self.input.notices);
            if self.format == Format::Png && matches!(found, Found::Maze(..)) {
                self.format = Format::Picture;
            }
        }
        let mut provenance = Provenance::new(self.format, self.input.level.take());
        let convert = |found| Conversion::new(&mut self.input, &mut provenance).of(found, earlier);
        let map = found.and_then(|found| found.map(convert).transpose());
        self.is_done |= self.ends_input(&map);
        let map = doubts::settle(&mut self.input, map).transpose()?;
        provenance.remarks = self.input.notices.take_remarks();
        provenance.number = self.count;
        self.count += 1;
        Some(Reading { map, provenance })
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Map, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().map(|reading| reading.map)
    }
}
