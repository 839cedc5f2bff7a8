//! Inset squares and weaves. Each row of cells has two lines, a corridor's width apart.

use super::{Layout, Sheet, Strokes};
use crate::maze::grid::inset::Inset;
use crate::maze::{Shape, Size};
use crate::picture::drawn::lines::{Lines, Span, agree, heaviest, most_steps, off_step};

/// Of the first lines, this many are tried as the far wall of the first corridor.
const WIDTHS: usize = 3;
const MOST_COUNTS: usize = 8;

/// A single row or column is a box, which any inset fits, so it takes `is_given`.
pub(super) fn layouts(sheet: &Sheet, is_given: bool) -> Vec<Layout> {
    let mut layouts = Vec::new();
    for &thickness in &sheet.down.thicknesses {
        let width = thickness as f64;
        let span = |lines: &Lines| {
            Span::within(&lines.outer(thickness).unwrap_or(lines.rows.clone()), width)
        };
        let spans = [span(&sheet.across), span(&sheet.down)];
        let strokes = [sheet.across.strokes(spans[0], width), sheet.down.strokes(spans[1], width)];
        let mut corridors: Vec<_> =
            (0..2).flat_map(|axis| first_lines(&strokes[axis], spans[axis])).collect();
        corridors.extend(is_given.then(|| spans[0].len().min(spans[1].len())));
        corridors.sort_by(f64::total_cmp);
        corridors.dedup();
        // The longer side tells the pitch best.
        let axis = usize::from(spans[1].len() > spans[0].len());
        let strokes = heaviest(strokes[axis].clone());
        for corridor in corridors.into_iter().filter(|&corridor| corridor > width) {
            let pitches = (2..=most_steps(spans[axis], width))
                .map(|count| (spans[axis].len() - corridor) / (count - 1) as f64);
            let pitches = pitches
                .take_while(|&pitch| pitch > corridor + width)
                .filter(|&pitch| pitch < 4.0 * corridor);
            let fits = |&pitch: &f64| {
                let off = |y: f64| {
                    off_step((y - spans[axis].start) / pitch)
                        .min(off_step((y - spans[axis].start + pitch - corridor) / pitch))
                };
                spans[axis].len() < 4.0 * pitch || agree(&strokes, |y| 2.0 * off(y))
            };
            let found = pitches
                .filter(fits)
                .take(MOST_COUNTS)
                .filter_map(|pitch| layout(spans, width, corridor, pitch));
            layouts.extend(
                found.filter(|layout| is_given || layout.size.width.min(layout.size.height) > 1),
            );
        }
    }
    layouts
}

/// How far the first weighty strokes are from the start.
fn first_lines(strokes: &[(f64, f64)], span: Span) -> impl Iterator<Item = f64> {
    let heaviest = strokes.iter().map(|&(_, weight)| weight).fold(0.0, f64::max);
    let weighty = strokes.iter().filter(move |&&(_, weight)| 20.0 * weight > heaviest);
    weighty.take(WIDTHS).map(move |&(y, _)| y - span.start)
}

fn layout(spans: [Span; 2], thickness: f64, corridor: f64, pitch: f64) -> Option<Layout> {
    let inset = Inset { half: corridor / pitch / 2.0 };
    let steps = spans.map(|span| (span.len() - corridor) / pitch);
    let [width, height] = steps.map(|steps| steps.round() as usize + 1);
    let extent = [width, height].map(|cells| (cells - 1) as f64 + 2.0 * inset.half);
    let layout = Layout::new(
        Shape::Square,
        Size::new(width, height),
        thickness,
        spans,
        [0.5 - inset.half; 2],
        extent,
    );
    let is_whole =
        (0..2).all(|axis| (spans[axis].len() - extent[axis] * pitch).abs() < 1.5 + pitch / 20.0);
    is_whole.then_some(Layout { strokes: Strokes::Inset(inset), ..layout })
}
