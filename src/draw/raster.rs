//! A [`Surface`] of pixels. A PNG is painted and written a band of rows at a time.

use std::io::{self, Write};
use std::ops::Range;

use tiny_skia::{FillRule, IntRect, LineCap, Paint, Path, PathBuilder, Pixmap, Rect, Transform};

use super::fonts::Fonts;
use super::frame::Frame;
use super::palette::Rgb;
use super::surface::{FAINT, Pen, Point, Stroke, Surface};
use super::{DrawError, Omission};
use crate::maze::Size;
use crate::support::limits::{MAX_PICTURE_PIXELS, MAX_PICTURE_SIDE};
use crate::support::png::{Effort, Pixels, encode};

/// About how many pixels a band has.
const BAND_PIXELS: usize = 1 << 21;
/// Each band meets all that is in its rows, so that of a wide picture has more, up to a point.
const FEWEST_LINES: usize = 64;
const MOST_BAND_PIXELS: usize = 1 << 24;
/// tiny-skia paints a wider pixmap in pieces, and puts every shape to each of them.
const WIDEST_PIECE: u32 = 8191;

/// The colours that a picture may have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Colors {
    Any,
    /// Just the frame's ink and its background. At a bit a pixel there is far less to compress.
    Two,
}

/// `paint` is given each band with the rows of the scene that may show in it.
pub(super) fn write_png(
    out: &mut impl Write,
    frame: &Frame,
    colors: Colors,
    paint: impl Fn(&mut dyn Surface, &Range<usize>),
) -> Result<Vec<Omission>, DrawError> {
    let size = frame.pixels();
    if size.width.max(size.height) > MAX_PICTURE_SIDE || size.area() > MAX_PICTURE_PIXELS {
        return Err(DrawError::PictureTooLarge(size));
    }
    let mut band = Band::new(size)?;
    let palette = [frame.background().0, frame.ink().0].concat();
    let pixels = match colors {
        Colors::Two => Pixels::Indexed(&palette),
        Colors::Any => Pixels::Rgb,
    };
    encode(out, size, pixels, Effort::Least, None, |image| {
        let mut bytes = Vec::new();
        for lines in band.all_lines() {
            bytes.clear();
            for line in band.paint(frame, &paint, &lines) {
                match pixels {
                    Pixels::Indexed(_) => push_bits(line, frame.ink(), &mut bytes),
                    _ => push_rgb(line, &mut bytes),
                }
            }
            image.write_all(&bytes)?;
        }
        Ok(())
    })?;
    Ok(band.fonts.omissions())
}

fn push_rgb(line: &[[u8; 4]], bytes: &mut Vec<u8>) {
    let start = bytes.len();
    bytes.resize(start + 3 * line.len() + 1, 0);
    // Each pixel's alpha is overwritten by the next.
    for (x, pixel) in line.iter().enumerate() {
        bytes[start + 3 * x..][..4].copy_from_slice(pixel);
    }
    bytes.pop();
}

/// A bit for each pixel, which is set for one of `ink`. The first is highest.
fn push_bits(line: &[[u8; 4]], Rgb([red, green, blue]): Rgb, bytes: &mut Vec<u8>) {
    /// Multiplying by this gathers the low bits of eight bytes in the top byte, in reverse.
    const GATHER: u64 = 0x8040_2010_0804_0201;
    let start = bytes.len();
    bytes.extend(line.iter().map(|&pixel| u8::from(pixel == [red, green, blue, 255])));
    let count = line.len().div_ceil(8);
    bytes.resize(start + 8 * count, 0);
    let bits = &mut bytes[start..];
    for nth in 0..count {
        bits[nth] = (u64::from_le_bytes(bits.as_chunks().0[nth]).wrapping_mul(GATHER) >> 56) as u8;
    }
    bytes.truncate(start + count);
}

pub(super) struct Band {
    pixmap: Pixmap,
    /// The picture's line that is the band's first.
    top: f64,
    /// Of the whole picture.
    size: Size,
    pub fonts: Fonts,
}

fn color(Rgb([red, green, blue]): Rgb) -> tiny_skia::Color {
    tiny_skia::Color::from_rgba8(red, green, blue, 255)
}

fn paint(rgb: Rgb) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(color(rgb));
    paint
}

pub(super) fn polygon_path(corners: impl Iterator<Item = (f32, f32)>) -> Option<Path> {
    let mut path = PathBuilder::new();
    for (x, y) in corners {
        if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
    }
    path.finish()
}

impl Band {
    pub fn new(size: Size) -> io::Result<Self> {
        let fewest = FEWEST_LINES.min(MOST_BAND_PIXELS / size.width);
        let height = (BAND_PIXELS / size.width).max(fewest).clamp(1, size.height);
        let pixmap =
            Pixmap::new(size.width as u32, height as u32).ok_or(io::ErrorKind::OutOfMemory)?;
        Ok(Self { pixmap, top: 0.0, size, fonts: Fonts::new() })
    }

    /// Moves down the picture, and hands on each of its lines as red, green and blue bytes.
    #[cfg(feature = "animation")]
    pub fn scan(
        &mut self,
        frame: &Frame,
        paint: impl Fn(&mut dyn Surface, &Range<usize>),
        mut take: impl FnMut(&[u8]) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut bytes = Vec::new();
        for lines in self.all_lines() {
            for line in self.paint(frame, &paint, &lines) {
                bytes.clear();
                push_rgb(line, &mut bytes);
                take(&bytes)?;
            }
        }
        Ok(())
    }

    /// The lines of the picture that it holds at each step on its way down.
    fn all_lines(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        let (height, step) = (self.size.height, self.pixmap.height() as usize);
        (0..height).step_by(step).map(move |top| top..height.min(top + step))
    }

    fn paint(
        &mut self,
        frame: &Frame,
        paint: &dyn Fn(&mut dyn Surface, &Range<usize>),
        lines: &Range<usize>,
    ) -> impl Iterator<Item = &[[u8; 4]]> {
        self.top = lines.start as f64;
        self.pixmap.fill(color(frame.background()));
        paint(self, &frame.rows_in(lines));
        self.pixmap.data().as_chunks().0.chunks(self.size.width).take(lines.len())
    }

    fn local(&self, (x, y): Point) -> (f32, f32) {
        (x as f32, (y - self.top) as f32)
    }

    fn fill_path(&mut self, rgb: Rgb, path: Option<Path>, transform: Transform) {
        let Some(path) = path else { return };
        self.paint_within(path.bounds().transform(transform), |pixmap, shift| {
            pixmap.fill_path(
                &path,
                &paint(rgb),
                FillRule::Winding,
                transform.post_concat(shift),
                None,
            );
        });
    }

    /// Has something painted, on a piece of the band that holds its bounds if the band is wide.
    fn paint_within(&mut self, bounds: Option<Rect>, paint: impl FnOnce(&mut Pixmap, Transform)) {
        if self.pixmap.width() <= WIDEST_PIECE {
            return paint(&mut self.pixmap, Transform::identity());
        }
        let whole = IntRect::from_xywh(0, 0, self.pixmap.width(), self.pixmap.height());
        let part = bounds.and_then(|own| own.outset(2.0, 2.0)?.round_out()?.intersect(&whole?));
        let Some((part, mut piece)) =
            part.and_then(|own| Some((own, self.pixmap.clone_rect(own)?)))
        else {
            return;
        };
        paint(&mut piece, Transform::from_translate(-part.x() as f32, -part.y() as f32));
        let lines = self.pixmap.pixels_mut().chunks_mut(self.size.width).skip(part.y() as usize);
        for (line, painted) in lines.zip(piece.pixels().chunks(part.width() as usize)) {
            line[part.x() as usize..][..painted.len()].copy_from_slice(painted);
        }
    }

    fn stroke_with(&mut self, pen: Pen, opacity: f32, strokes: &mut dyn Iterator<Item = Stroke>) {
        let style = tiny_skia::Stroke {
            width: pen.width as f32,
            line_cap: LineCap::Round,
            ..Default::default()
        };
        let mut ink = paint(pen.color);
        ink.shader.apply_opacity(opacity);
        for stroke in strokes {
            let points = match stroke {
                // Square pens draw only level and upright walls, which are boxes of whole pixels.
                Stroke::Line(from, to) if !pen.is_round => {
                    let half = pen.width / 2.0;
                    self.fill_box(
                        pen.color,
                        [(from.0 - half, from.1 - half), (to.0 + half, to.1 + half)],
                    );
                    continue;
                }
                Stroke::Line(from, to) => {
                    [from, (f64::midpoint(from.0, to.0), f64::midpoint(from.1, to.1)), to]
                }
                Stroke::Curve(points) | Stroke::Arc(points, _) => points,
            };
            let [from, control, to] = points.map(|point| self.local(point));
            let mut path = PathBuilder::new();
            path.move_to(from.0, from.1);
            path.quad_to(control.0, control.1, to.0, to.1);
            if let Some(path) = path.finish() {
                let bounds = path.bounds().outset(style.width, style.width);
                self.paint_within(bounds, |pixmap, shift| {
                    pixmap.stroke_path(&path, &ink, &style, shift, None);
                });
            }
        }
    }
}

impl Surface for Band {
    #[inline]
    fn fill_box(&mut self, Rgb([red, green, blue]): Rgb, [from, to]: [Point; 2]) {
        let (width, height) = (self.pixmap.width() as usize, self.pixmap.height() as usize);
        let pixel = |place: f64, count: usize| ((place + 0.5) as u32 as usize).min(count);
        let columns = pixel(from.0, width)..pixel(to.0, width);
        let pixels = self.pixmap.data_mut().as_chunks_mut().0;
        for y in pixel(from.1 - self.top, height)..pixel(to.1 - self.top, height) {
            pixels[y * width..][columns.clone()].fill([red, green, blue, 255]);
        }
    }

    fn fill(&mut self, color: Rgb, boxes: &mut dyn Iterator<Item = [Point; 2]>) {
        boxes.for_each(|corners| self.fill_box(color, corners));
    }

    fn stroke(&mut self, pen: Pen, strokes: &mut dyn Iterator<Item = Stroke>) {
        self.stroke_with(pen, 1.0, strokes);
    }

    fn stroke_faintly(&mut self, pen: Pen, _: &str, strokes: &mut dyn Iterator<Item = Stroke>) {
        self.stroke_with(pen, FAINT, strokes);
    }

    fn polygon(&mut self, color: Rgb, corners: &[Point]) {
        let path = polygon_path(corners.iter().map(|&corner| self.local(corner)));
        self.fill_path(color, path, Transform::identity());
    }

    fn disc(&mut self, color: Rgb, centre: Point, radius: f64) {
        let (x, y) = self.local(centre);
        self.fill_path(color, PathBuilder::from_circle(x, y, radius as f32), Transform::identity());
    }

    fn text(&mut self, color: Rgb, centre: Point, size: f64, text: &str) {
        for glyph in self.fonts.glyphs(centre, size, text) {
            let transform = glyph.placed_at(self.local(glyph.foot));
            self.fill_path(color, Some(glyph.path), transform);
        }
    }
}
