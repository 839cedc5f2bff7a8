//! Squares, in thin lines or thick blocks.

use std::ops::Range;

use super::{Layout, Sheet};
use crate::maze::{Shape, Size};
use crate::picture::drawn::lines::{LEAST_STEP, Lines, Span};

/// How much wider than high a cell may be, or the other way round, and still be square.
const SQUARE: f64 = 1.06;
const MOST_STRETCH: f64 = 4.0;

/// How the border lies on the grid's outer lines.
#[derive(Clone, Copy)]
enum Border {
    /// It is like any wall, and nothing sticks out.
    Plain,
    /// Ticks or arrows do.
    Ticked,
    /// It is cut thin by the edge of the picture, or merges with a margin of ink.
    Inward,
    /// It merges with a margin of ink, in which its openings end.
    Notched,
    /// It is thicker on both sides.
    Centred,
    /// The last line is just beyond the picture.
    LastCut,
    FirstCut,
}

impl Border {
    const ALL: [Self; 7] = [
        Self::Plain,
        Self::Ticked,
        Self::Inward,
        Self::Notched,
        Self::Centred,
        Self::LastCut,
        Self::FirstCut,
    ];

    /// `side` is that of the picture, and `notch` the width of an opening.
    fn span(self, lines: &Lines, thickness: usize, side: usize, notch: usize) -> Option<Span> {
        let rows = &lines.rows;
        let width = thickness as f64;
        let within = |edges: Range<usize>| Span::within(&edges, width);
        let inward = || Some(Span::within(&lines.inner(thickness)?, -width));
        let plain = within(rows.clone());
        match self {
            Self::Plain => Some(plain),
            Self::Ticked => lines.outer(thickness).map(within),
            Self::Inward => inward(),
            Self::Notched => Some(Span::within(&lines.inner_past_notches(notch)?, -width)),
            Self::Centred => inward().map(|inner| Span {
                start: plain.start.midpoint(inner.start),
                end: plain.end.midpoint(inner.end),
            }),
            Self::LastCut => (rows.end == side).then_some(Span { end: plain.end + width, ..plain }),
            Self::FirstCut => {
                (rows.start == 0).then_some(Span { start: plain.start - width, ..plain })
            }
        }
    }
}

pub(super) fn layouts(sheet: &Sheet, cell: Option<Size>) -> Vec<Layout> {
    let Sheet { across, down, .. } = sheet;
    let picture = sheet.ink.size();
    let mut thicknesses = vec![[across.thicknesses[0], down.thicknesses[0]]];
    // One axis may have nothing but labels to measure.
    thicknesses.extend(down.thicknesses.iter().chain(&across.thicknesses).map(|&own| [own, own]));
    let notch = across.first_gap().min(down.first_gap()).unwrap_or_default();
    let mut layouts = Vec::new();
    let mut seen = Vec::new();
    for (thickness @ [upright, level], border) in
        thicknesses.into_iter().flat_map(|own| Border::ALL.map(|border| (own, border)))
    {
        let Some(spans) = border.span(across, upright, picture.width, notch).zip(border.span(
            down,
            level,
            picture.height,
            notch,
        )) else {
            continue;
        };
        let spans = <[Span; 2]>::from(spans);
        if seen.contains(&(spans, thickness)) || spans.iter().any(|span| span.len() < LEAST_STEP) {
            continue;
        }
        seen.push((spans, thickness));
        let thickness = thickness.map(|own| own as f64);
        layouts.extend(sizes(sheet, spans, thickness, cell).into_iter().filter_map(|size| {
            let extent = [size.width as f64, size.height as f64];
            let layout = Layout::new(
                Shape::Square,
                size,
                thickness[0].max(thickness[1]),
                spans,
                [0.0; 2],
                extent,
            );
            let [wide, high] = layout.scale;
            let stretch = wide.max(high) / layout.unit();
            let is_whole_pixel = (wide - high).abs() * extent[0].max(extent[1]) <= 1.5;
            let is_stretched = stretch > SQUARE && !is_whole_pixel && cell.is_none();
            // Nothing but its length tells the cells of a corridor.
            let is_sound = (size.width > 1 && size.height > 1
                || is_whole_pixel
                || (wide - high).abs() * extent[0].max(extent[1]) < 0.1 * wide
                || cell.is_some())
                && (!is_stretched || stretch <= MOST_STRETCH);
            // If the lines up to the picture's edge are whole pixels apart, its last one is inside it.
            let are_whole_apart = |less: [f64; 2]| {
                (0..2).all(|axis| (spans[axis].len() - less[axis]) % extent[axis] == 0.0)
            };
            let is_cut = matches!(border, Border::LastCut | Border::FirstCut);
            if is_cut && are_whole_apart(thickness) && !are_whole_apart([0.0; 2]) {
                return None;
            }
            let has_plain_border = matches!(border, Border::Plain | Border::Ticked);
            // Paper that is taken for ink is wide, and runs into the margin.
            let is_paper = layout.is_heavy()
                && !matches!(border, Border::Plain | Border::Ticked | Border::Inward);
            (is_sound && !is_paper && wide > thickness[0] && high > thickness[1])
                .then_some(Layout { is_stretched, has_plain_border, ..layout })
        }));
    }
    layouts
}

fn sizes(
    sheet: &Sheet,
    [wide, high]: [Span; 2],
    [upright, level]: [f64; 2],
    cell: Option<Size>,
) -> Vec<Size> {
    let steps = |span: Span, step: f64| ((span.len() / step).round() as usize).max(1);
    if let Some(cell) = cell {
        return vec![Size::new(
            steps(wide, cell.width.max(2) as f64),
            steps(high, cell.height.max(2) as f64),
        )];
    }
    let columns = sheet.across.counts(wide, upright);
    let rows = sheet.down.counts(high, level);
    // Where cells are square, either axis gives the other's count.
    let is_whole = |span: Span, step: f64| {
        (span.len() / steps(span, step) as f64 / step).ln().abs() < SQUARE.ln()
            || (span.len() - steps(span, step) as f64 * step).abs() <= 1.5
    };
    let by_rows = Lines::or_few(&rows, high, level).filter_map(|rows| {
        let step = high.len() / rows as f64;
        is_whole(wide, step).then(|| Size::new(steps(wide, step), rows))
    });
    let by_columns = Lines::or_few(&columns, wide, upright).filter_map(|columns| {
        let step = wide.len() / columns as f64;
        is_whole(high, step).then(|| Size::new(columns, steps(high, step)))
    });
    let by_both = columns
        .iter()
        .take(4)
        .flat_map(|&columns| rows.iter().take(4).map(move |&rows| Size::new(columns, rows)));
    let mut sizes: Vec<_> = by_rows.chain(by_columns).chain(by_both).collect();
    sizes.sort_unstable();
    sizes.dedup();
    sizes
}
