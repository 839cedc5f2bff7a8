//! The tiles that a shape takes: those whose centres it covers.
//!
//! A centre on a shape's left or upper edge is covered, and one on its right or lower edge is not.
//! So shapes that touch share no tile and leave no gap, and a slope is the same facing either way.

use std::ops::Range;

use super::shape::{Point, Shape, bounds_of};
use crate::maze::Size;

/// In tiles of a box. Each crossing of an edge is held and sorted.
const WORK_OF_A_CROSSING: usize = 64;

/// The tiles whose centres lie between two places on an axis.
#[inline]
fn centres(from: f64, to: f64) -> Range<i64> {
    (from - 0.5).ceil() as i64..(to - 0.5).ceil() as i64
}

/// Where that is none, the tile that holds the middle.
#[inline]
fn taken(from: f64, to: f64) -> Range<i64> {
    let middle = f64::midpoint(from, to).floor() as i64;
    Some(centres(from, to))
        .filter(|tiles| !tiles.is_empty())
        .unwrap_or(middle..middle.saturating_add(1))
}

#[inline]
fn within(tiles: Range<i64>, count: usize) -> Range<usize> {
    let [start, end] = [tiles.start, tiles.end].map(|tile| tile.clamp(0, count as i64) as usize);
    start..end
}

/// Calls `take` with the columns and the rows of boxes of tiles, cut to the map. They may overlap.
#[inline]
pub(super) fn cover(shape: &Shape, size: Size, mut take: impl FnMut(Range<usize>, Range<usize>)) {
    let mut take = |columns, rows| take(within(columns, size.width), within(rows, size.height));
    let [[left, top], [right, bottom]] = shape.bounds();
    match shape {
        Shape::Polygon(_) if !centres(top, bottom).is_empty() => {
            cover_polygon(shape, size, &mut take);
        }
        Shape::Line(points) if points.len() > 1 => {
            shape.edges().for_each(|edge| cover_edge(edge, size, &mut take));
        }
        _ => take(taken(left, right), taken(top, bottom)),
    }
}

/// The most work that it takes to cover a shape: the tiles of its box, and those along its edges.
pub(super) fn work_for(shape: &Shape, size: Size) -> usize {
    let sides = |[min, max]: [Point; 2]| {
        [
            within(taken(min[0], max[0]), size.width).len(),
            within(taken(min[1], max[1]), size.height).len(),
        ]
    };
    let [columns, rows] = sides(shape.bounds());
    let along_edges: usize = shape.edges().flat_map(|edge| sides(bounds_of(&edge))).sum();
    let inside = if matches!(shape, Shape::Line(_)) { 0 } else { columns * rows };
    inside + WORK_OF_A_CROSSING * along_edges
}

/// As [`cover`], and also each tile that the shape only reaches into.
pub(super) fn cover_touched(
    shape: &Shape,
    size: Size,
    mut take: impl FnMut(Range<usize>, Range<usize>),
) {
    cover(shape, size, &mut take);
    let touched = |from: f64, to: f64, count| within(from.floor() as i64..to.ceil() as i64, count);
    if let Shape::Box([[left, top], [right, bottom]]) = *shape {
        take(touched(left, right, size.width), touched(top, bottom, size.height));
    }
    for edge in shape.edges() {
        let [[left, top], [right, bottom]] = bounds_of(&edge);
        for column in touched(left, right, size.width) {
            let y_at = |x: usize| along(edge, 0, (x as f64).clamp(left, right));
            let [one, other] =
                if right > left { [y_at(column), y_at(column + 1)] } else { [top, bottom] };
            take(column..column + 1, touched(one.min(other), one.max(other), size.height));
        }
    }
}

/// The shapes that the top of a platform of some width passes over, as its middle follows a line or
/// the outline of a polygon.
pub(super) fn swept(track: &Shape, width: f64) -> Vec<Shape> {
    let half = width.max(1.0) / 2.0;
    let top_at = |[x, y]: Point| Shape::Box([[x - half, y], [x + half, y + 1.0]]);
    let between = |[[ax, ay], [bx, by]]: [Point; 2]| {
        let band = vec![[ax - half, ay], [ax + half, ay], [bx + half, by], [bx - half, by]];
        let is_steep = (by - ay).abs() > (bx - ax).abs();
        // A band that is level, or nearly so, has too little height to cover a tile.
        let line = Shape::Line(vec![[ax, ay], [bx, by]]);
        let is_high = !centres(ay.min(by), ay.max(by)).is_empty();
        [is_high.then_some(Shape::Polygon(band)), (!is_steep || !is_high).then_some(line)]
    };
    let stops = track.points().iter().copied().map(top_at);
    stops.chain(track.edges().flat_map(between).flatten()).collect()
}

fn cover_polygon(polygon: &Shape, size: Size, take: &mut impl FnMut(Range<i64>, Range<i64>)) {
    let [[left, top], [right, bottom]] = polygon.bounds();
    let columns = within(taken(left, right), size.width);
    let is_thin = centres(left, right).is_empty();
    let mut crossings = Vec::new();
    for edge in polygon.edges() {
        let [[from, _], [to, _]] = bounds_of(&edge);
        let near = if is_thin { columns.clone() } else { within(centres(from, to), size.width) };
        for column in near {
            let x = if is_thin { f64::midpoint(left, right) } else { column as f64 + 0.5 };
            if from <= x && x < to {
                crossings.push((column as i64, along(edge, 0, x)));
            }
        }
    }
    crossings.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let mut has_taken = false;
    // A column is crossed an even number of times.
    for &[(column, upper), (_, lower)] in crossings.as_chunks().0 {
        has_taken |= !centres(upper, lower).is_empty();
        take(column..column + 1, centres(upper, lower));
    }
    // A sliver may pass between all the centres. It must not vanish.
    if !has_taken && bottom > top {
        polygon.edges().for_each(|edge| cover_edge(edge, size, take));
    }
}

/// The tiles just under a line. A steep one takes a tile in each row too, so that it has no gap.
fn cover_edge(edge: [Point; 2], size: Size, take: &mut impl FnMut(Range<i64>, Range<i64>)) {
    let [[left, top], [right, bottom]] = bounds_of(&edge);
    let under = |y: f64| centres(y, y + 1.0);
    if bottom - top > right - left {
        for row in within(taken(top, bottom), size.height) {
            let x = along(edge, 1, (row as f64 + 0.5).clamp(top, bottom));
            take(taken(x, x), row as i64..row as i64 + 1);
        }
    } else if right > left {
        for column in within(taken(left, right), size.width) {
            let y = along(edge, 0, (column as f64 + 0.5).clamp(left, right));
            take(column as i64..column as i64 + 1, under(y));
        }
    }
}

/// The other coordinate of the point of an edge that is at `place` on an axis.
fn along([from, to]: [Point; 2], axis: usize, place: f64) -> f64 {
    let other = 1 - axis;
    from[other] + (place - from[axis]) * (to[other] - from[other]) / (to[axis] - from[axis])
}
