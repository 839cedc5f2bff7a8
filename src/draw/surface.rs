//! What a picture is painted on. One scene serves SVG, PNG and PDF, so they look the same.

use super::palette::Rgb;

/// In pixels.
pub(super) type Point = (f64, f64);

#[derive(Debug, Clone, Copy)]
pub(super) enum Stroke {
    Line(Point, Point),
    /// A quadratic Bézier curve: start, control, end.
    Curve([Point; 3]),
    /// A short clockwise arc: the curve that is nearest to it, and its radius.
    Arc([Point; 3], f64),
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Pen {
    pub color: Rgb,
    pub width: f64,
    /// Otherwise its ends are square.
    pub is_round: bool,
}

pub(super) trait Surface {
    /// Boxes, each as its top left and bottom right corner, with sharp edges.
    fn fill(&mut self, color: Rgb, boxes: &mut dyn Iterator<Item = [Point; 2]>);
    fn stroke(&mut self, pen: Pen, strokes: &mut dyn Iterator<Item = Stroke>);
    /// Strokes that let what is under them show, with a title where there is a place for one.
    fn stroke_faintly(&mut self, pen: Pen, title: &str, strokes: &mut dyn Iterator<Item = Stroke>);
    fn polygon(&mut self, color: Rgb, corners: &[Point]);
    fn disc(&mut self, color: Rgb, centre: Point, radius: f64);
    /// One line in a fixed-width font, centred on a point.
    fn text(&mut self, color: Rgb, centre: Point, size: f64, text: &str);

    /// [`Self::fill`] for one box.
    fn fill_box(&mut self, color: Rgb, corners: [Point; 2]) {
        self.fill(color, &mut std::iter::once(corners));
    }

    /// [`Self::text`] for the title above the drawing.
    fn caption(&mut self, color: Rgb, centre: Point, size: f64, text: &str) {
        self.text(color, centre, size, text);
    }
}

/// How wide a column of text is, as a share of the font's size.
pub(super) const COLUMN_WIDTH: f64 = 0.602;
/// How far the baseline is below the middle of a digit, likewise.
pub(super) const BASELINE: f64 = 0.36;
/// The opacity of faint strokes.
pub(super) const FAINT: f32 = 0.55;
