//! A [`Surface`] that writes SVG.

use std::fmt::Arguments;
use std::io::{self, Write};

use super::frame::Frame;
use super::palette::Rgb;
use super::surface::{BASELINE, FAINT, Pen, Point, Stroke, Surface};
use crate::maze::Size;
use crate::support::text::{Decimal, printable};

/// libxml2 gives up once it holds 10 MB, and lets go of what it has read only between elements, and
/// only now and then. So a picture has many short paths.
const PIECES_PER_PATH: usize = 2000;
const FLUSH_AT: usize = 64 << 10;

/// The part of the plane that a picture shows.
#[derive(Clone, Copy)]
pub(super) struct View {
    /// At the top left.
    pub corner: Point,
    pub extent: [f64; 2],
    /// Pixels to a unit.
    pub zoom: f64,
}

pub(super) struct Svg<'a> {
    out: &'a mut dyn Write,
    /// What is not yet handed on.
    text: Vec<u8>,
    /// The first error. Nothing is written after it.
    result: io::Result<()>,
}

impl<'a> Svg<'a> {
    pub fn new(out: &'a mut dyn Write, frame: &Frame, title: Option<&str>) -> Self {
        let Size { width, height } = frame.pixels();
        let view = View { corner: (0.0, 0.0), extent: [width as f64, height as f64], zoom: 1.0 };
        Self::of_view(out, view, frame.background(), title)
    }

    pub fn of_view(
        out: &'a mut dyn Write,
        view: View,
        background: Rgb,
        title: Option<&str>,
    ) -> Self {
        let [left, top] = [view.corner.0, view.corner.1].map(Decimal);
        let [width, height] = view.extent.map(Decimal);
        let [across, down] = view.extent.map(|side| Decimal(side * view.zoom));
        let mut svg = Self { out, text: Vec::new(), result: Ok(()) };
        svg.write(format_args!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{across}\" height=\"{down}\" viewBox=\"{left} {top} {width} {height}\" \
             font-family=\"Hack, 'DejaVu Sans Mono', Menlo, Consolas, monospace\" text-anchor=\"middle\">\n"
        ));
        if let Some(title) = title {
            svg.write(format_args!("<title>{}</title>\n", escape(&printable(title))));
        }
        let corner = if view.corner == (0.0, 0.0) {
            String::new()
        } else {
            format!(" x=\"{left}\" y=\"{top}\"")
        };
        svg.write(format_args!(
            "<rect{corner} width=\"{width}\" height=\"{height}\" fill=\"{background}\"/>\n"
        ));
        svg
    }

    /// Gives what is painted an id, by which a style sheet or a script can find it.
    pub fn group(&mut self, id: Arguments<'_>, paint: impl FnOnce(&mut Self)) {
        self.write(format_args!("<g id=\"{id}\">\n"));
        paint(self);
        self.write(format_args!("</g>\n"));
    }

    /// Many in one path, so that no seam shows between them.
    pub fn fill_polygons<P: Iterator<Item = Point>>(
        &mut self,
        color: Rgb,
        polygons: &mut dyn Iterator<Item = P>,
    ) {
        self.paths(&format!("fill=\"{color}\""), polygons, |svg, corners| {
            for (nth, corner) in corners.enumerate() {
                svg.point(if nth == 0 { b'M' } else { b'L' }, corner);
            }
        });
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.write(format_args!("</svg>\n"));
        self.flush();
        self.result
    }

    fn write(&mut self, text: Arguments<'_>) {
        _ = self.text.write_fmt(text);
        if self.text.len() >= FLUSH_AT {
            self.flush();
        }
    }

    fn flush(&mut self) {
        if self.result.is_ok() {
            self.result = self.out.write_all(&self.text);
        }
        self.text.clear();
    }

    /// Nearly all of a large picture is these, so they go round the formatting machinery.
    #[inline]
    fn number(&mut self, command: u8, number: f64) {
        self.text.push(command);
        Decimal(number).push_to(&mut self.text);
    }

    #[inline]
    fn point(&mut self, command: u8, (x, y): Point) {
        self.number(command, x);
        self.number(b' ', y);
    }

    fn paths<T>(
        &mut self,
        attributes: &str,
        pieces: &mut dyn Iterator<Item = T>,
        mut piece: impl FnMut(&mut Self, T),
    ) {
        let mut pieces = pieces.peekable();
        while pieces.peek().is_some() && self.result.is_ok() {
            self.write(format_args!("<path {attributes} d=\""));
            pieces.by_ref().take(PIECES_PER_PATH).for_each(|next| piece(self, next));
            self.write(format_args!("\"/>\n"));
        }
    }
}

/// For the text of an element. No attribute holds any of the user's.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

impl Surface for Svg<'_> {
    fn fill(&mut self, color: Rgb, boxes: &mut dyn Iterator<Item = [Point; 2]>) {
        self.paths(
            &format!("fill=\"{color}\" shape-rendering=\"crispEdges\""),
            boxes,
            |svg, [from, to]| {
                svg.point(b'M', from);
                for (command, place) in [(b'H', to.0), (b'V', to.1), (b'H', from.0)] {
                    svg.number(command, place);
                }
                svg.text.push(b'z');
            },
        );
    }

    fn stroke(
        &mut self,
        Pen { color, width, is_round }: Pen,
        strokes: &mut dyn Iterator<Item = Stroke>,
    ) {
        let cap = if is_round { "round" } else { "square" };
        let attributes = format!(
            "fill=\"none\" stroke=\"{color}\" stroke-width=\"{}\" stroke-linecap=\"{cap}\"",
            Decimal(width)
        );
        self.paths(&attributes, strokes, |svg, stroke| match stroke {
            Stroke::Line(from, to) => {
                svg.point(b'M', from);
                svg.point(b'L', to);
            }
            Stroke::Arc([from, _, to], radius) => {
                svg.point(b'M', from);
                svg.write(format_args!("A{0} {0} 0 0 1", Decimal(radius)));
                svg.point(b' ', to);
            }
            Stroke::Curve(points) => [b'M', b'Q', b' ']
                .into_iter()
                .zip(points)
                .for_each(|(command, point)| svg.point(command, point)),
        });
    }

    fn stroke_faintly(&mut self, pen: Pen, title: &str, strokes: &mut dyn Iterator<Item = Stroke>) {
        self.write(format_args!("<g opacity=\"{FAINT}\"><title>{}</title>\n", escape(title)));
        self.stroke(pen, strokes);
        self.write(format_args!("</g>\n"));
    }

    fn polygon(&mut self, color: Rgb, corners: &[Point]) {
        self.fill_polygons(color, &mut std::iter::once(corners.iter().copied()));
    }

    fn disc(&mut self, color: Rgb, (x, y): Point, radius: f64) {
        self.write(format_args!(
            "<circle cx=\"{}\" cy=\"{}\" r=\"{}\" fill=\"{color}\"/>\n",
            Decimal(x),
            Decimal(y),
            Decimal(radius)
        ));
    }

    fn text(&mut self, color: Rgb, (x, y): Point, size: f64, text: &str) {
        let (x, y, size) = (Decimal(x), Decimal(y + BASELINE * size), Decimal(size));
        // Viewers would draw a run of spaces as one.
        let spaces = if text.contains("  ") {
            " xml:space=\"preserve\" style=\"white-space:pre\""
        } else {
            ""
        };
        self.write(format_args!(
            "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" fill=\"{color}\"{spaces}>{}</text>\n",
            escape(text)
        ));
    }
}
