//! Writes a PNG a few rows at a time.

use std::io::{self, Write};

use png::{BitDepth, ColorType, Encoder, EncodingError};

use super::geometry::Size;

/// What the rows of a PNG hold.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Pixels<'a> {
    Rgb,
    /// A bit each.
    BlackOrWhite,
    /// A bit each, for one of two colours, which are given as red, green and blue.
    Indexed(&'a [u8]),
}

/// How hard a PNG is compressed, as a level of deflate.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Effort {
    /// About four times as quick, for a file up to twice as large.
    Least = 1,
    Usual = 4,
}

/// A `tEXt` chunk.
#[derive(Debug, Clone)]
pub(crate) struct Text {
    pub keyword: &'static str,
    pub value: String,
}

/// Writes a PNG whose rows `fill` provides, without holding the image.
pub(crate) fn encode(
    out: &mut impl Write,
    size: Size,
    pixels: Pixels<'_>,
    effort: Effort,
    text: Option<Text>,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = KeepsError { out, error: None };
    let encoded = (|| -> Result<(), EncodingError> {
        let mut encoder = Encoder::new(&mut out, size.width as u32, size.height as u32);
        let (color, depth) = match pixels {
            Pixels::Rgb => (ColorType::Rgb, BitDepth::Eight),
            Pixels::BlackOrWhite => (ColorType::Grayscale, BitDepth::One),
            Pixels::Indexed(palette) => {
                encoder.set_palette(palette);
                (ColorType::Indexed, BitDepth::One)
            }
        };
        encoder.set_color(color);
        encoder.set_depth(depth);
        encoder.set_deflate_compression(png::DeflateCompression::Level(effort as u8));
        encoder.set_filter(png::Filter::Up);
        if let Some(Text { keyword, value }) = text {
            encoder.add_text_chunk(keyword.into(), value)?;
        }
        let mut writer = encoder.write_header()?;
        let mut image = writer.stream_writer_with_size(1 << 16)?;
        fill(&mut image)?;
        image.finish()?;
        writer.finish()
    })();
    out.error.map_or_else(|| Ok(encoded?), Err)
}

/// Keeps the first error of the output, whose kind the png crate loses. A closed pipe must stay one.
struct KeepsError<W> {
    out: W,
    error: Option<io::Error>,
}

impl<W> KeepsError<W> {
    fn remember(&mut self, error: io::Error) -> io::Error {
        self.error.get_or_insert(error).kind().into()
    }
}

impl<W: Write> Write for KeepsError<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write_all(bytes).map(|()| bytes.len()).map_err(|error| self.remember(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush().map_err(|error| self.remember(error))
    }
}
