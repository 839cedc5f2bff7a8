//! Hands out a maze a row at a time, in memory independent of its height.

use super::Reader;
use crate::format::{Format, Map, Problem, ReadError, ReadOptions, View};
use crate::maze::{Links, Notes};

/// What [`Reader::next_streamed`] finds.
#[expect(clippy::large_enum_variant, reason = "each is matched at once, and never stored")]
pub enum Streamed<'r, 'a> {
    /// A square maze in `links` or `json`, whose rows are still to be read.
    Rows(RowReader<'r, 'a>),
    /// Any other map.
    Whole(Map),
}

/// The rows of one maze.
///
/// ```
/// use mazekit::format::{ReadOptions, Reader, Streamed};
///
/// let mut reader = Reader::new("6 12\n1 1\n".as_bytes(), ReadOptions::default())?;
/// let Some(Streamed::Rows(mut rows)) = reader.next_streamed()? else { panic!("links") };
/// let mut dead_ends = 0;
/// while let Some(row) = rows.next_row()? {
///     dead_ends += row.iter().filter(|links| links.count() == 1).count();
/// }
/// assert_eq!(dead_ends, 2);
/// # Ok::<(), mazekit::format::ReadError>(())
/// ```
pub struct RowReader<'r, 'a> {
    reader: &'r mut Reader<'a>,
    has_begun: bool,
    has_failed: bool,
}

impl<'a> Reader<'a> {
    /// Like [`Iterator::next`], but it leaves a maze's rows unread where the format and the options
    /// allow that. `None` at the end of the input.
    ///
    /// # Errors
    /// If the map is malformed or over a limit, or a maze whose rows were not all taken was.
    pub fn next_streamed(&mut self) -> Result<Option<Streamed<'_, 'a>>, ReadError> {
        let ReadOptions { transpose, flip, view, .. } = self.context.options;
        let has_other_ends = self.context.options.has_ends() || !self.named_ends.is_empty();
        let is_as_written = !transpose && !flip && view != Some(View::Tiles) && !has_other_ends;
        if !is_as_written || !matches!(self.format, Format::Links | Format::Json) {
            return Ok(self.next().transpose()?.map(Streamed::Whole));
        }
        let begun = self.guarded(|own| Ok(own.links.begin(&mut own.context)?.then_some(())));
        if !matches!(begun, Ok(Some(()))) {
            return self.context.settle(begun.map(|_| None)).map(|_| None);
        }
        if self.links.needs_all_rows() {
            return self.collect_rows().map(|map| Some(Streamed::Whole(map)));
        }
        self.is_in_rows = true;
        Ok(Some(Streamed::Rows(RowReader { reader: self, has_begun: false, has_failed: false })))
    }

    fn next_row(&mut self) -> Result<Option<&[Links]>, ReadError> {
        if !self.is_in_rows {
            return Ok(None);
        }
        let has_row = self.links.advance_row(&mut self.context);
        self.is_in_rows = matches!(has_row, Ok(true));
        if self.is_in_rows {
            return Ok(Some(self.links.row()));
        }
        self.context.settle_rows(has_row.map(drop), self.links.notes()).map(|()| None)
    }

    /// Reads whatever rows of a maze were not taken.
    pub(super) fn pass_rows(&mut self) -> Result<(), ReadError> {
        while self.next_row()?.is_some() {}
        Ok(())
    }

    fn collect_rows(&mut self) -> Result<Map, ReadError> {
        self.is_in_rows = false;
        let map = self.links.collect(&mut self.context).and_then(|found| self.map_of(found));
        self.is_done |= matches!(map, Err(ReadError::Refused(_)));
        self.context.settle(map.map(Some)).map(|map| map.expect("the map that was settled"))
    }
}

impl RowReader<'_, '_> {
    /// The cells in a row.
    pub fn width(&self) -> usize {
        self.reader.links.width()
    }

    /// The notes above the maze.
    pub fn notes(&self) -> &Notes {
        self.reader.links.notes()
    }

    /// The next row, or `None` once the whole maze has been found valid.
    ///
    /// # Errors
    /// If the maze is malformed or in doubt, and from then on. The rows so far agreed with one another.
    #[inline]
    pub fn next_row(&mut self) -> Result<Option<&[Links]>, ReadError> {
        if self.has_failed {
            return Err(Problem::new("the maze has already been found malformed").into());
        }
        let row = self.reader.next_row();
        (self.has_begun, self.has_failed) = (true, row.is_err());
        row
    }

    /// Reads the maze whole after all.
    ///
    /// # Errors
    /// If it is malformed or over a limit.
    ///
    /// # Panics
    /// If a row has been asked for.
    pub fn into_map(self) -> Result<Map, ReadError> {
        assert!(!self.has_begun, "the maze's first rows are gone");
        self.reader.collect_rows()
    }
}
