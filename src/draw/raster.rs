//! A [`Surface`] of pixels. A PNG is painted and written a band of rows at a time.

use std::io::{self, Write};
use std::ops::Range;

use tiny_skia::{FillRule, LineCap, Paint, Path, PathBuilder, Pixmap, Transform};
use ttf_parser::{Face, GlyphId, OutlineBuilder};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::frame::Frame;
use super::palette::Rgb;
use super::surface::{BASELINE, COLUMN_WIDTH, FAINT, Pen, Point, Stroke, Surface};
use super::{DrawError, MAX_PICTURE_PIXELS, MAX_PICTURE_SIDE};
use crate::format::png::encode;

/// About how many pixels a band has.
const BAND_PIXELS: usize = 1 << 21;

/// `paint` is given each band with the rows of the scene that may show in it. Returns whether the
/// built-in fonts lacked any character.
pub(super) fn write_png(
    out: &mut impl Write,
    frame: &Frame,
    paint: impl Fn(&mut dyn Surface, &Range<usize>),
) -> Result<bool, DrawError> {
    let size = frame.pixels();
    if size.width.max(size.height) > MAX_PICTURE_SIDE || size.area() > MAX_PICTURE_PIXELS {
        return Err(DrawError::PictureTooLarge(size));
    }
    let band_height = (BAND_PIXELS / size.width).clamp(1, size.height);
    let fonts = [epaint_default_fonts::HACK_REGULAR, epaint_default_fonts::NOTO_EMOJI_REGULAR];
    let mut band = Band {
        pixmap: Pixmap::new(size.width as u32, band_height as u32)
            .ok_or_else(|| io::Error::from(io::ErrorKind::OutOfMemory))?,
        top: 0.0,
        fonts: fonts.into_iter().filter_map(|font| Face::parse(font, 0).ok()).collect(),
        lacks_glyphs: false,
    };
    let mut line = Vec::new();
    encode(out, size, png::ColorType::Rgb, png::BitDepth::Eight, |image| {
        for top in (0..size.height).step_by(band_height) {
            let lines = top..size.height.min(top + band_height);
            band.top = top as f64;
            band.pixmap.fill(color(frame.background()));
            paint(&mut band, &frame.rows_in(&lines));
            for pixels in band.pixmap.data().chunks(4 * size.width).take(lines.len()) {
                line.clear();
                line.extend(
                    pixels
                        .as_chunks()
                        .0
                        .iter()
                        .flat_map(|&[red, green, blue, _]| [red, green, blue]),
                );
                image.write_all(&line)?;
            }
        }
        Ok(())
    })?;
    Ok(band.lacks_glyphs)
}

struct Band {
    pixmap: Pixmap,
    /// The picture's line that is the band's first.
    top: f64,
    fonts: Vec<Face<'static>>,
    lacks_glyphs: bool,
}

fn color(Rgb([red, green, blue]): Rgb) -> tiny_skia::Color {
    tiny_skia::Color::from_rgba8(red, green, blue, 255)
}

fn paint(rgb: Rgb) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(color(rgb));
    paint
}

impl Band {
    fn local(&self, (x, y): Point) -> (f32, f32) {
        (x as f32, (y - self.top) as f32)
    }

    fn fill_path(&mut self, rgb: Rgb, path: Option<Path>, transform: Transform) {
        if let Some(path) = path {
            self.pixmap.fill_path(&path, &paint(rgb), FillRule::Winding, transform, None);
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
                self.pixmap.stroke_path(&path, &ink, &style, Transform::identity(), None);
            }
        }
    }

    fn fill_box(&mut self, Rgb([red, green, blue]): Rgb, [from, to]: [Point; 2]) {
        let (width, height) = (self.pixmap.width() as usize, self.pixmap.height() as usize);
        let pixel = |place: f64, count: usize| (place.round() as usize).min(count);
        let columns = pixel(from.0, width)..pixel(to.0, width);
        let pixels = self.pixmap.data_mut().as_chunks_mut().0;
        for y in pixel(from.1 - self.top, height)..pixel(to.1 - self.top, height) {
            pixels[y * width..][columns.clone()].fill([red, green, blue, 255]);
        }
    }
}

impl Surface for Band {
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
        let mut path = PathBuilder::new();
        for (x, y) in corners.iter().map(|&corner| self.local(corner)) {
            if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
        }
        self.fill_path(color, path.finish(), Transform::identity());
    }

    fn disc(&mut self, color: Rgb, centre: Point, radius: f64) {
        let (x, y) = self.local(centre);
        self.fill_path(color, PathBuilder::from_circle(x, y, radius as f32), Transform::identity());
    }

    fn text(&mut self, color: Rgb, (x, y): Point, size: f64, text: &str) {
        let mut left = x - COLUMN_WIDTH * size * text.width() as f64 / 2.0;
        for grapheme in text.graphemes(true) {
            let room = COLUMN_WIDTH * size * grapheme.width() as f64;
            for (nth, character) in
                grapheme.chars().take_while(|&c| c != '\u{200d}' && c != '\u{fe0f}').enumerate()
            {
                let found =
                    self.fonts.iter().find_map(|font| Some((font, font.glyph_index(character)?)));
                self.lacks_glyphs |= found.is_none();
                let Some((font, glyph)) = found.or(self
                    .fonts
                    .first()
                    .filter(|_| nth == 0)
                    .map(|font| (font, GlyphId(0))))
                else {
                    continue;
                };
                let mut outline = Outline(PathBuilder::new());
                let Some(bounds) = font.outline_glyph(glyph, &mut outline) else { continue };
                let scale = size as f32 / f32::from(font.units_per_em());
                // A combining mark has no advance, and is centred by its own outline.
                let middle = match font.glyph_hor_advance(glyph) {
                    Some(advance @ 1..) => f32::from(advance) / 2.0,
                    _ => f32::midpoint(bounds.x_min.into(), bounds.x_max.into()),
                };
                let (x, y) = self.local((left + room / 2.0, y + BASELINE * size));
                self.fill_path(
                    color,
                    outline.0.finish(),
                    Transform::from_row(scale, 0.0, 0.0, -scale, x - middle * scale, y),
                );
            }
            left += room;
        }
    }
}

struct Outline(PathBuilder);

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
