//! Hexagons and triangles. Their level walls give the rows, and their proportions the columns.

use super::{Layout, Sheet};
use crate::maze::grid::tiling::Point;
use crate::maze::{Grid, Shape, Size};
use crate::picture::drawn::lines::{Lines, Span};

/// Programs that round a cell's measures to whole pixels stretch it by up to this share.
const STRETCH: f64 = 0.12;
const MOST_COUNTS: usize = 14;
const FEW_COLUMNS: u8 = 7;
/// Smaller slanted walls are a few pixels that any ink would fit.
const LEAST_UNIT: f64 = 3.5;

/// The units that a grid takes.
fn extent(shape: Shape, width: usize) -> Point {
    Grid::of_size(shape, Size::new(width, 1), 1).map_or([0.0; 2], |grid| grid.tiling().extent())
}

pub(super) fn triangle_row() -> f64 {
    extent(Shape::Triangle, 1)[1]
}

pub(super) fn layouts(
    sheet: &Sheet,
    shape: Shape,
    is_transposed: bool,
    cell: Option<Size>,
) -> Vec<Layout> {
    let [across, down] = sheet.axes(is_transposed);
    let is_hex = shape == Shape::Hex;
    // Hexagons have a level wall every half row.
    let lines_a_row = 1 + usize::from(is_hex);
    let [first, row] = extent(shape, 1);
    let column = extent(shape, 2)[0] - first;
    let step = row / lines_a_row as f64;
    let mut layouts = Vec::new();
    for thickness in down.thicknesses.iter().map(|&own| own as f64) {
        let spans @ [wide, high] = [across, down].map(|lines| Span::within(&lines.rows, thickness));
        if wide.len().min(high.len()) < 2.0 {
            continue;
        }
        let given = cell.map(|cell| {
            let pixels = if is_transposed { cell.width } else { cell.height };
            (high.len() * lines_a_row as f64 / pixels.max(2) as f64).round() as usize
        });
        let counts = down.counts(high, thickness);
        let mut counts: Vec<_> =
            Lines::or_few(&counts, high, thickness).take(MOST_COUNTS).chain(given).collect();
        // A narrow grid may have no level wall inside it, and then its width gives the rows.
        for columns in 0..FEW_COLUMNS {
            let estimate = high.len() / step * (first + f64::from(columns) * column) / wide.len();
            counts.extend([estimate as usize, estimate as usize + 1]);
        }
        counts.sort_unstable();
        counts.dedup();
        for count in counts {
            let unit = high.len() / (count as f64 * step);
            if count < lines_a_row || unit < LEAST_UNIT.max(thickness + 1.0) {
                continue;
            }
            for columns in around((wide.len() / unit - first) / column + 1.0, first / column - 1.0)
            {
                // A masked outline may begin in an odd column, or half a row down.
                for (left, top) in
                    [(0, 0), (1, 0), (0, 1), (1, 1)].into_iter().take(2 * lines_a_row)
                {
                    let size = Size::new(left + columns, (top + count) / lines_a_row);
                    let corner = [left as f64 * column, top as f64 * step];
                    let extent = [first + (columns - 1) as f64 * column, count as f64 * step];
                    let layout = Layout::new(shape, size, thickness, spans, corner, extent);
                    layouts.push(Layout { is_transposed, is_padded: left == 1, ..layout });
                }
            }
        }
    }
    layouts
}

/// The counts near an estimate. The ends of a row add `overhang` columns to its width.
fn around(estimate: f64, overhang: f64) -> impl Iterator<Item = usize> {
    let room = (STRETCH * (estimate + overhang)).clamp(0.2, 8.0);
    ((estimate - room).ceil() as usize).max(1)..=(estimate + room) as usize
}
