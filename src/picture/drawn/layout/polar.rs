//! Rings, in arcs or in the book's chords.

use std::f64::consts::TAU;

use super::{Layout, Sheet, Strokes};
use crate::maze::grid::tiling::{Edge, on_circle};
use crate::maze::{Shape, Size};
use crate::picture::drawn::lines::Span;

const LEAST_RING: f64 = 3.5;
/// Places on the rim that are looked at.
const PLACES: u8 = 48;

pub(super) fn layouts(sheet: &Sheet, is_transposed: bool) -> Vec<Layout> {
    let mut layouts = Vec::new();
    let [columns, rows] =
        [&sheet.across, &sheet.down].map(|lines| [lines.rows.start, lines.rows.end - 1]);
    // A circle does not reach the corners of its box.
    if columns.iter().all(|&x| rows.iter().all(|&y| sheet.ink.get(x, y))) {
        return layouts;
    }
    for thickness in sheet.down.thicknesses.iter().map(|&own| own as f64) {
        let spans = [&sheet.across, &sheet.down].map(|lines| Span::within(&lines.rows, thickness));
        let Some(mut spans) = circles(spans)
            .max_by_key(|&spans| on_rim(sheet, spans))
            .filter(|&spans| 5 * on_rim(sheet, spans) > 2 * usize::from(PLACES))
        else {
            continue;
        };
        if is_transposed {
            spans.reverse();
        }
        for rings in 1..=(spans[0].len() / 2.0 / LEAST_RING.max(thickness + 1.0)) as usize {
            let layout = Layout::new(
                Shape::Polar,
                Size::new(3 * rings, rings),
                thickness,
                spans,
                [0.0; 2],
                [2.0 * rings as f64; 2],
            );
            let styles = [Strokes::Plain, Strokes::Chords, Strokes::Polygon];
            layouts.extend(styles.map(|strokes| Layout {
                strokes,
                is_transposed,
                ..layout.clone()
            }));
        }
    }
    layouts
}

/// The box of the ink, and the squares that it would be if an opening had not flattened a side.
fn circles(spans: [Span; 2]) -> impl Iterator<Item = [Span; 2]> {
    let diameter = spans[0].len().max(spans[1].len());
    let grown = move |share: f64| {
        spans.map(|span| {
            let start = span.start - share * (diameter - span.len());
            Span { start, end: start + diameter }
        })
    };
    let is_round = spans[0].len().min(spans[1].len()) > 0.8 * diameter;
    [grown(0.0), grown(1.0), grown(0.5), spans].into_iter().filter(move |_| is_round)
}

/// At how many places there is ink on the rim, or just inside it.
fn on_rim(sheet: &Sheet, spans: [Span; 2]) -> usize {
    let depth = 1.0 / spans[0].len() + 0.005;
    let has_ink = |&place: &u8| {
        let [inner, outer] = [0.5 - depth, 0.5].map(|radius| {
            let point = on_circle([0.5; 2], radius, TAU * f64::from(place) / f64::from(PLACES));
            [0, 1].map(|axis| spans[axis].start + point[axis] * spans[axis].len())
        });
        Edge::Line(inner, outer).points(0.5).any(|[x, y]| sheet.ink.get(x as usize, y as usize))
    };
    (0..PLACES).filter(has_ink).count()
}
