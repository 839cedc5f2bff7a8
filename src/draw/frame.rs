//! Where a drawing lies in its picture: the margins, the caption, and the scale.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::palette::Rgb;
use super::surface::{COLUMN_WIDTH, Point, Surface};
use crate::maze::Size;
use crate::maze::grid::inset::Inset;

pub(super) struct Frame {
    /// The drawing's width and height, in sides of a cell.
    pub extent: [f64; 2],
    pub title: Option<String>,
    /// A cell's side and a wall's thickness, in pixels.
    pub side: usize,
    pub thickness: usize,
    /// Rows of empty space above the drawing.
    pub headroom: usize,
    /// It is drawn on black.
    pub is_arcade: bool,
}

impl Frame {
    pub fn extent_of(size: Size) -> [f64; 2] {
        [size.width as f64, size.height as f64]
    }

    /// The inset of whole pixels that is nearest to a share of a cell's side.
    pub fn inset(&self, share: f64) -> Inset {
        let pixels = ((share * self.side as f64).round() as usize).max(1).min((self.side - 1) / 2);
        Inset { half: 0.5 - pixels as f64 / self.side as f64 }
    }

    pub fn background(&self) -> Rgb {
        if self.is_arcade { Rgb::NIGHT } else { Rgb::WHITE }
    }

    pub fn ink(&self) -> Rgb {
        if self.is_arcade { Rgb::WHITE } else { Rgb::INK }
    }

    fn margin(&self) -> usize {
        self.side / 2 + self.thickness
    }

    fn caption_height(&self) -> usize {
        self.title.as_ref().map_or(0, |_| self.side.max(24))
    }

    /// The pixel at which row 0 begins.
    fn top(&self) -> usize {
        self.margin() + self.caption_height() + self.headroom * self.side
    }

    pub fn pixels(&self) -> Size {
        let [width, height] = self.extent.map(|cells| (cells * self.side as f64).ceil() as usize);
        Size::new(width + 2 * self.margin(), self.top() + height + self.margin())
    }

    /// The corners of the picture without its caption.
    #[cfg(feature = "pdf")]
    pub fn below_caption(&self) -> [Point; 2] {
        let Size { width, height } = self.pixels();
        [(0.0, self.caption_height() as f64), (width as f64, height as f64)]
    }

    /// All the rows of the drawing, each a side high.
    pub fn rows(&self) -> Range<usize> {
        0..self.extent[1].ceil() as usize
    }

    /// The rows that may show in some lines of pixels.
    pub fn rows_in(&self, lines: &Range<usize>) -> Range<usize> {
        let row = |line: usize| (line.saturating_sub(self.top()) / self.side).min(self.rows().end);
        row(lines.start).saturating_sub(1)..(row(lines.end) + 2).min(self.rows().end)
    }

    #[inline]
    pub fn point(&self, x: f64, y: f64) -> Point {
        (self.margin() as f64 + x * self.side as f64, self.top() as f64 + y * self.side as f64)
    }

    pub fn paint_title(&self, surface: &mut dyn Surface, rows: &Range<usize>) {
        if let Some(title) = self.title.as_ref().filter(|_| rows.start == 0) {
            let width = self.pixels().width as f64;
            let size = (0.65 * self.caption_height() as f64)
                .min(0.95 * width / (COLUMN_WIDTH * title.width().max(1) as f64));
            surface.caption(
                self.ink(),
                (width / 2.0, (self.margin() + self.caption_height()) as f64 / 2.0),
                size,
                title,
            );
        }
    }
}
