//! A text drawing that is made a row at a time, in memory independent of the height.

use std::io::{self, Write};

use super::stamps::Stamps;
use crate::maze::Links;

/// Draws one maze from its rows. [`Painter::rows`](super::Painter::rows) begins it.
///
/// ```
/// use mazekit::draw::{DrawOptions, Painter};
/// use mazekit::generate::{Algorithm, Generator};
/// use mazekit::maze::{Notes, Size};
///
/// let mut rows = Generator::new(Algorithm::Eller, Size::new(8, 1000)).rows(1)?.expect("it streams");
/// let (mut painter, mut text) = (Painter::new(DrawOptions::default())?, Vec::new());
/// let mut drawing = painter.rows(8, &Notes::default())?.expect("nothing but walls");
/// while let Some(row) = rows.next_row() {
///     drawing.row(&mut text, row)?;
/// }
/// drawing.finish(&mut text)?;
/// assert_eq!(String::from_utf8(text)?.lines().count(), 2001);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct RowPainter<'a> {
    stamps: &'a mut Stamps,
    width: usize,
    has_begun: bool,
}

impl<'a> RowPainter<'a> {
    pub(super) fn new(stamps: &'a mut Stamps, width: usize) -> Self {
        stamps.begin();
        Self { stamps, width, has_begun: false }
    }

    /// Draws the next row, whose links agree with one another and with those above. The text may
    /// wait for later rows.
    ///
    /// # Errors
    /// If writing fails.
    ///
    /// # Panics
    /// If the row is empty, or not of the width that was given.
    #[inline]
    pub fn row(&mut self, out: &mut impl Write, row: &[Links]) -> io::Result<()> {
        assert!(row.len() == self.width && self.width > 0, "a row has {} cells", self.width);
        self.has_begun = true;
        self.stamps.row(out, row)
    }

    /// Draws the bottom wall, and writes all that waits.
    ///
    /// # Errors
    /// If writing fails.
    pub fn finish(self, out: &mut impl Write) -> io::Result<()> {
        if self.has_begun { self.stamps.finish(out) } else { Ok(()) }
    }
}
