//! A [`Surface`] that is a page of a PDF.

use std::ops::Range;

use encoding_rs::WINDOWS_1252;
use pdf_writer::types::{LineCapStyle, TextRenderingMode};
use pdf_writer::{Content, Name, Str, TextStr};
use tiny_skia::{Path, PathBuilder, PathSegment};
use unicode_width::UnicodeWidthStr;

use crate::draw::Omission;
use crate::draw::fonts::Fonts;
use crate::draw::frame::Frame;
use crate::draw::palette::Rgb;
use crate::draw::raster::polygon_path;
use crate::draw::surface::{BASELINE, COLUMN_WIDTH, Pen, Point, Stroke, Surface};

pub(super) const FONT: Name<'_> = Name(b"F");
pub(super) const FAINT_STATE: Name<'_> = Name(b"G");

/// These are in points.
const A4: [f64; 2] = [595.0, 842.0];
const MARGIN: f64 = 36.0;
const TITLE_SIZE: f64 = 20.0;
/// The most points to a pixel, so that a small maze is not blown up.
const MOST_SCALE: f64 = 2.0;

pub(super) struct Page {
    content: Content,
    fonts: Fonts,
    paper: [f64; 2],
}

impl Page {
    /// The title keeps its size however large the drawing is, and its room whether it is there or
    /// not. So a maze and its solved copy lie in the same place.
    pub fn of(frame: &Frame, paint: &dyn Fn(&mut dyn Surface, &Range<usize>)) -> Self {
        let area = frame.below_caption();
        let [(_, top), (width, bottom)] = area;
        let paper = if width > 1.2 * (bottom - top) { [A4[1], A4[0]] } else { A4 };
        let mut page = Self { content: Content::new(), fonts: Fonts::new(), paper };
        page.content.transform([1.0, 0.0, 0.0, -1.0, 0.0, paper[1] as f32]);
        let below_title = MARGIN + 1.5 * TITLE_SIZE;
        let room = [paper[0] - 2.0 * MARGIN, paper[1] - below_title - MARGIN];
        if let Some(title) = &frame.title {
            let size = TITLE_SIZE.min(room[0] / (COLUMN_WIDTH * title.width().max(1) as f64));
            page.text(Rgb::INK, (paper[0] / 2.0, MARGIN + TITLE_SIZE / 2.0), size, title);
        }
        let scale = (room[0] / width).min(room[1] / (bottom - top)).min(MOST_SCALE);
        let corner = [(paper[0] - scale * width) / 2.0, below_title - scale * top];
        page.content
            .transform([scale, 0.0, 0.0, scale, corner[0], corner[1]].map(|own| own as f32));
        if frame.is_arcade {
            page.fill(frame.background(), &mut std::iter::once(area));
        }
        paint(&mut page, &frame.rows());
        page
    }

    pub fn paper(&self) -> [f32; 2] {
        self.paper.map(|side| side as f32)
    }

    pub fn omissions(&self) -> Vec<Omission> {
        self.fonts.omissions()
    }

    pub fn finish(self) -> Vec<u8> {
        self.content.finish().into_vec()
    }

    fn set_fill(&mut self, color: Rgb) {
        let [red, green, blue] = shares(color);
        self.content.set_fill_rgb(red, green, blue);
    }

    fn trace(&mut self, path: &Path) {
        let mut at = tiny_skia::Point::zero();
        for segment in path.segments() {
            match segment {
                PathSegment::MoveTo(to) => self.content.move_to(to.x, to.y),
                PathSegment::LineTo(to) => self.content.line_to(to.x, to.y),
                // PDF has only cubic curves.
                PathSegment::QuadTo(control, to) => {
                    let third = |end: f32, control: f32| (end + 2.0 * control) / 3.0;
                    let [a, b] =
                        [at, to].map(|end| (third(end.x, control.x), third(end.y, control.y)));
                    self.content.cubic_to(a.0, a.1, b.0, b.1, to.x, to.y)
                }
                PathSegment::CubicTo(a, b, to) => {
                    self.content.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y)
                }
                PathSegment::Close => self.content.close_path(),
            };
            if let PathSegment::MoveTo(to)
            | PathSegment::LineTo(to)
            | PathSegment::QuadTo(_, to)
            | PathSegment::CubicTo(.., to) = segment
            {
                at = to;
            }
        }
    }

    fn fill_path(&mut self, path: Option<Path>) {
        if let Some(path) = path {
            self.trace(&path);
            self.content.fill_nonzero();
        }
    }

    /// In Courier, a byte a column.
    fn show(&mut self, (x, y): Point, size: f64, bytes: &[u8], mode: TextRenderingMode) {
        let foot = (x - COLUMN_WIDTH * size * bytes.len() as f64 / 2.0, y + BASELINE * size);
        (self.content.begin_text().set_font(FONT, size as f32).set_text_rendering_mode(mode))
            .set_text_matrix([1.0, 0.0, 0.0, -1.0, foot.0 as f32, foot.1 as f32])
            .show(Str(bytes))
            .end_text();
    }
}

fn shares(Rgb(channels): Rgb) -> [f32; 3] {
    channels.map(|channel| f32::from(channel) / 255.0)
}

impl Surface for Page {
    fn fill(&mut self, color: Rgb, boxes: &mut dyn Iterator<Item = [Point; 2]>) {
        let mut boxes = boxes.peekable();
        if boxes.peek().is_some() {
            self.set_fill(color);
            for [from, to] in boxes {
                let [x, y, width, height] =
                    [from.0, from.1, to.0 - from.0, to.1 - from.1].map(|own| own as f32);
                self.content.rect(x, y, width, height);
            }
            self.content.fill_nonzero();
        }
    }

    fn stroke(&mut self, pen: Pen, strokes: &mut dyn Iterator<Item = Stroke>) {
        let mut path = PathBuilder::new();
        for stroke in strokes {
            let narrow = |(x, y): Point| (x as f32, y as f32);
            match stroke {
                Stroke::Line(from, to) => {
                    let [from, to] = [from, to].map(narrow);
                    path.move_to(from.0, from.1);
                    path.line_to(to.0, to.1);
                }
                Stroke::Curve(points) | Stroke::Arc(points, _) => {
                    let [from, control, to] = points.map(narrow);
                    path.move_to(from.0, from.1);
                    path.quad_to(control.0, control.1, to.0, to.1);
                }
            }
        }
        let Some(path) = path.finish() else { return };
        let [red, green, blue] = shares(pen.color);
        let cap =
            if pen.is_round { LineCapStyle::RoundCap } else { LineCapStyle::ProjectingSquareCap };
        self.content
            .set_stroke_rgb(red, green, blue)
            .set_line_width(pen.width as f32)
            .set_line_cap(cap);
        self.trace(&path);
        self.content.stroke();
    }

    fn stroke_faintly(&mut self, pen: Pen, _: &str, strokes: &mut dyn Iterator<Item = Stroke>) {
        self.content.save_state().set_parameters(FAINT_STATE);
        self.stroke(pen, strokes);
        self.content.restore_state();
    }

    fn polygon(&mut self, color: Rgb, corners: &[Point]) {
        self.set_fill(color);
        self.fill_path(polygon_path(corners.iter().map(|&(x, y)| (x as f32, y as f32))));
    }

    fn disc(&mut self, color: Rgb, (x, y): Point, radius: f64) {
        self.set_fill(color);
        self.fill_path(PathBuilder::from_circle(x as f32, y as f32, radius as f32));
    }

    /// The page has its own.
    fn caption(&mut self, _: Rgb, _: Point, _: f64, _: &str) {}

    /// Every reader has Courier for Western text. Any other is drawn in outlines, over unseen text
    /// that keeps it searchable.
    fn text(&mut self, color: Rgb, centre: Point, size: f64, text: &str) {
        self.set_fill(color);
        if let (bytes, _, false) = WINDOWS_1252.encode(text) {
            return self.show(centre, size, &bytes, TextRenderingMode::Fill);
        }
        for glyph in self.fonts.glyphs(centre, size, text) {
            let transform = glyph.placed_at((glyph.foot.0 as f32, glyph.foot.1 as f32));
            self.fill_path(glyph.path.transform(transform));
        }
        self.content
            .begin_marked_content_with_properties(Name(b"Span"))
            .properties()
            .actual_text(TextStr(text));
        self.show(centre, size, &b"?".repeat(text.width().max(1)), TextRenderingMode::Invisible);
        self.content.end_marked_content();
    }
}
