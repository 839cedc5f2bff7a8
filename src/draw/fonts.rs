//! The outlines of a text, in the built-in fonts.

use tiny_skia::{Path, PathBuilder, Transform};
use ttf_parser::{Face, GlyphId, OutlineBuilder};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::Omission;
use super::surface::{BASELINE, COLUMN_WIDTH, Point};

pub(super) struct Fonts {
    faces: Vec<Face<'static>>,
    lack_glyphs: bool,
}

pub(super) struct Glyph {
    /// In the font's units, with y up.
    pub path: Path,
    /// Where the middle of its baseline belongs.
    pub foot: Point,
    middle: f32,
    scale: f32,
}

impl Glyph {
    /// What puts its foot at a point.
    pub fn placed_at(&self, (x, y): (f32, f32)) -> Transform {
        Transform::from_row(self.scale, 0.0, 0.0, -self.scale, x - self.middle * self.scale, y)
    }
}

impl Fonts {
    pub fn new() -> Self {
        let fonts = [epaint_default_fonts::HACK_REGULAR, epaint_default_fonts::NOTO_EMOJI_REGULAR];
        let faces = fonts.into_iter().filter_map(|font| Face::parse(font, 0).ok()).collect();
        Self { faces, lack_glyphs: false }
    }

    /// Whether any character so far was missing.
    pub fn omissions(&self) -> Vec<Omission> {
        self.lack_glyphs.then_some(Omission::MissingGlyphs).into_iter().collect()
    }

    /// One line, centred on a point.
    pub fn glyphs(&mut self, (x, y): Point, size: f64, text: &str) -> Vec<Glyph> {
        let mut left = x - COLUMN_WIDTH * size * text.width() as f64 / 2.0;
        let mut glyphs = Vec::new();
        for grapheme in text.graphemes(true) {
            let room = COLUMN_WIDTH * size * grapheme.width() as f64;
            let characters = grapheme.chars().take_while(|&c| c != '\u{200d}' && c != '\u{fe0f}');
            for (nth, character) in characters.enumerate() {
                let found =
                    self.faces.iter().find_map(|face| Some((face, face.glyph_index(character)?)));
                self.lack_glyphs |= found.is_none();
                let missing =
                    self.faces.first().filter(|_| nth == 0).map(|face| (face, GlyphId(0)));
                let foot = (left + room / 2.0, y + BASELINE * size);
                glyphs.extend(found.or(missing).and_then(|(face, id)| glyph(face, id, foot, size)));
            }
            left += room;
        }
        glyphs
    }
}

/// `None` for a space.
fn glyph(face: &Face<'_>, id: GlyphId, foot: Point, size: f64) -> Option<Glyph> {
    let mut outline = Outline(PathBuilder::new());
    let bounds = face.outline_glyph(id, &mut outline)?;
    // A combining mark has no advance, and is centred by its own outline.
    let middle = match face.glyph_hor_advance(id) {
        Some(advance @ 1..) => f32::from(advance) / 2.0,
        _ => f32::midpoint(bounds.x_min.into(), bounds.x_max.into()),
    };
    let scale = size as f32 / f32::from(face.units_per_em());
    Some(Glyph { path: outline.0.finish()?, foot, middle, scale })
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
