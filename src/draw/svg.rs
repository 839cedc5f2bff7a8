//! A [`Surface`] that writes SVG.

use std::fmt::Arguments;
use std::io::{self, Write};

use quick_xml::escape::escape;

use super::palette::Rgb;
use super::surface::{BASELINE, Pen, Point, Stroke, Surface};
use crate::maze::Size;
use crate::text::{Decimal, printable};

/// XML parsers refuse an attribute of many megabytes, so a long path is cut into several.
const PIECES_PER_PATH: usize = 20_000;

pub(super) struct Svg<'a> {
    out: &'a mut dyn Write,
    /// The first error. Nothing is written after it.
    result: io::Result<()>,
}

impl<'a> Svg<'a> {
    pub fn new(
        out: &'a mut dyn Write,
        Size { width, height }: Size,
        background: Rgb,
        title: Option<&str>,
    ) -> Self {
        let mut svg = Self { out, result: Ok(()) };
        svg.write(format_args!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             font-family=\"Hack, 'DejaVu Sans Mono', Menlo, Consolas, monospace\" text-anchor=\"middle\">\n"
        ));
        if let Some(title) = title {
            svg.write(format_args!("<title>{}</title>\n", escape(printable(title))));
        }
        svg.write(format_args!(
            "<rect width=\"{width}\" height=\"{height}\" fill=\"{background}\"/>\n"
        ));
        svg
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.write(format_args!("</svg>\n"));
        self.result
    }

    pub fn write(&mut self, text: Arguments<'_>) {
        if self.result.is_ok() {
            self.result = self.out.write_fmt(text);
        }
    }

    fn point(&mut self, command: &str, (x, y): Point) {
        self.write(format_args!("{command}{} {}", Decimal(x), Decimal(y)));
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

impl Surface for Svg<'_> {
    fn fill(&mut self, color: Rgb, boxes: &mut dyn Iterator<Item = [Point; 2]>) {
        self.paths(
            &format!("fill=\"{color}\" shape-rendering=\"crispEdges\""),
            boxes,
            |svg, [from, to]| {
                svg.point("M", from);
                svg.write(format_args!(
                    "H{}V{}H{}z",
                    Decimal(to.0),
                    Decimal(to.1),
                    Decimal(from.0)
                ));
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
            Stroke::Line(from, to) => [("M", from), ("L", to)]
                .into_iter()
                .for_each(|(command, point)| svg.point(command, point)),
            Stroke::Curve(points) => ["M", "Q", " "]
                .into_iter()
                .zip(points)
                .for_each(|(command, point)| svg.point(command, point)),
        });
    }

    fn polygon(&mut self, color: Rgb, corners: &[Point]) {
        self.paths(
            &format!("fill=\"{color}\""),
            &mut corners.iter().enumerate(),
            |svg, (index, &corner)| {
                svg.point(if index == 0 { "M" } else { "L" }, corner);
            },
        );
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
        self.write(format_args!(
            "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" fill=\"{color}\">{}</text>\n",
            escape(text)
        ));
    }
}
