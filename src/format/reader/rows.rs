//! Hands out a maze a row at a time, in memory independent of its height.

use super::{Reader, Reading, doubts};
use crate::format::heading::next_map;
use crate::input::{Format, Problem, ReadError, ReadOptions, Remark, View};
use crate::maze::{Links, Notes};

/// What [`Reader::next_streamed`] finds.
#[expect(clippy::large_enum_variant, reason = "each is matched at once, and never stored")]
pub enum Streamed<'r, 'a> {
    /// A square maze in `links` or `json`, whose rows are still to be read.
    Rows(RowReader<'r, 'a>),
    /// Any other map, or an error.
    Whole(Reading),
}

/// The rows of one maze.
///
/// ```
/// use mazekit::format::{ReadOptions, Reader, Streamed};
///
/// let mut reader = Reader::new("6 12\n1 1\n".as_bytes(), ReadOptions::default())?;
/// let Some(Streamed::Rows(mut rows)) = reader.next_streamed() else { panic!("links") };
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
    /// Like [`Self::read`], but it leaves a maze's rows unread where the format and the options allow that.
    pub fn next_streamed(&mut self) -> Option<Streamed<'_, 'a>> {
        let ReadOptions { transpose, flip, view, .. } = self.input.options;
        let has_other_ends = self.input.options.has_ends() || !self.named_ends.is_empty();
        let is_as_written = !transpose && !flip && view != Some(View::Tiles) && !has_other_ends;
        let takes_all = self.last_pick().is_none() && !self.input.options.joins_views();
        if !is_as_written || !takes_all || !matches!(self.format, Format::Links | Format::Json) {
            return self.read().map(Streamed::Whole);
        }
        let begun = self.guarded(|Self { input, links, .. }| {
            next_map(input, |input| Ok(links.begin(input)?.then_some(())))
        });
        if !matches!(begun, Ok(Some(()))) {
            return self.reading_of(begun.map(|_| None), 0).map(Streamed::Whole);
        }
        if self.links.needs_all_rows() {
            return Some(Streamed::Whole(self.collect_rows()));
        }
        self.is_in_rows = true;
        Some(Streamed::Rows(RowReader { reader: self, has_begun: false, has_failed: false }))
    }

    fn next_row(&mut self) -> Result<Option<&[Links]>, ReadError> {
        if !self.is_in_rows {
            return Ok(None);
        }
        let has_row = self.links.advance_row(&mut self.input);
        self.is_in_rows = matches!(has_row, Ok(true));
        if self.is_in_rows {
            return Ok(Some(self.links.row()));
        }
        doubts::settle_rows(&mut self.input, has_row.map(drop), self.links.notes()).map(|()| None)
    }

    /// Reads whatever rows of a maze were not taken.
    pub(super) fn pass_rows(&mut self) -> Result<(), ReadError> {
        while self.next_row()?.is_some() {}
        Ok(())
    }

    fn collect_rows(&mut self) -> Reading {
        self.is_in_rows = false;
        let earlier = self.input.notices.len();
        let found = self.links.collect(&mut self.input).map(Some);
        self.reading_of(found, earlier).expect("the maze that was begun")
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

    /// The remarks that have come up since the map before.
    pub fn into_remarks(self) -> Vec<Remark> {
        self.reader.input.notices.take_remarks()
    }

    /// Reads the maze whole after all.
    ///
    /// # Panics
    /// If a row has been asked for.
    pub fn into_reading(self) -> Reading {
        assert!(!self.has_begun, "the maze's first rows are gone");
        self.reader.collect_rows()
    }
}
