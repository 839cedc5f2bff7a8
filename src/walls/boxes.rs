//! The fewest rectangles that tile some rings.
//!
//! Lines through their corners cut the plane into a grid of uneven tiles, which [`rectangles`] then
//! takes as it takes any other.

use super::rings::{edges, is_slanted};
use super::{Corner, Rectangle, rectangles};
use crate::maze::Size;
use crate::support::bit_grid::BitGrid;
use crate::support::limits::MAX_CELLS;
use crate::tiles::Lattice;

/// Where the upright and the level lines are, in order.
struct Lines([Vec<u32>; 2]);

/// `None` if an edge is slanted, or the corners lie on too many lines.
pub(super) fn exact(rings: &[&[Corner]]) -> Option<Vec<Rectangle>> {
    if all_edges(rings).any(is_slanted) {
        return None;
    }
    let lines = Lines::through(all_edges(rings).map(|[corner, _]| corner));
    lines.fit().then(|| lines.cut(rings))
}

/// Level and upright edges are kept, and slanted ones become steps. There is at least one.
pub(super) fn stepped(rings: &[&[Corner]], lattice: Lattice) -> Vec<Rectangle> {
    let bounds = Rectangle::around(rings.iter().copied().flatten().copied());
    let straight = all_edges(rings).filter(|&edge| !is_slanted(edge)).flatten();
    let mut lines = Lines::through(straight.chain([bounds.min, bounds.max]));
    for edge in all_edges(rings).filter(|&edge| is_slanted(edge)) {
        let Rectangle { min, max } = Rectangle::around(edge.into_iter());
        for (axis, [from, to]) in [[min.x, max.x], [min.y, max.y]].into_iter().enumerate() {
            let step = (lattice.tile[axis] / lattice.divide).max(1);
            let first = from + (lattice.corner[axis] % step + step - from % step) % step;
            lines.0[axis].extend((first..=to).step_by(step as usize));
        }
    }
    lines.sort();
    while !lines.fit() {
        lines.thin_out();
    }
    let steps = lines.cut(rings);
    if steps.is_empty() { vec![bounds] } else { steps }
}

fn all_edges<'a>(rings: &'a [&[Corner]]) -> impl Iterator<Item = [Corner; 2]> + Clone + 'a {
    rings.iter().flat_map(|ring| edges(ring))
}

impl Lines {
    fn through(corners: impl Iterator<Item = Corner>) -> Self {
        let (xs, ys) = corners.map(|Corner { x, y }| (x, y)).unzip();
        let mut lines = Self([xs, ys]);
        lines.sort();
        lines
    }

    fn sort(&mut self) {
        for places in &mut self.0 {
            places.sort_unstable();
            places.dedup();
        }
    }

    /// Drops every second line but the last.
    fn thin_out(&mut self) {
        for places in &mut self.0 {
            let last = places.pop();
            *places = places.iter().copied().step_by(2).chain(last).collect();
        }
    }

    fn size(&self) -> Size {
        Size::new(self.0[0].len() - 1, self.0[1].len() - 1)
    }

    fn fit(&self) -> bool {
        self.size().area() <= MAX_CELLS
    }

    /// A tile between the lines is taken if its middle is inside the rings.
    fn cut(&self, rings: &[&[Corner]]) -> Vec<Rectangle> {
        let [xs, ys] = &self.0;
        let middles = |places: &[u32]| -> Vec<f64> {
            places.windows(2).map(|pair| f64::midpoint(pair[0].into(), pair[1].into())).collect()
        };
        let [columns, rows] = [middles(xs), middles(ys)];
        let before = |middles: &[f64], place: f64| middles.partition_point(|&own| own < place);
        let mut crossings = Vec::new();
        for edge in all_edges(rings) {
            let [[ax, ay], [bx, by]] = edge.map(|Corner { x, y }| [x, y].map(f64::from));
            let crossed = before(&rows, ay.min(by))..before(&rows, ay.max(by));
            crossings.extend(
                crossed.map(|row| {
                    (row, before(&columns, ax + (rows[row] - ay) * (bx - ax) / (by - ay)))
                }),
            );
        }
        crossings.sort_unstable();
        let mut tiles = BitGrid::new(self.size());
        // A row is crossed an even number of times.
        for &[(row, start), (_, end)] in crossings.as_chunks().0 {
            (start..end).for_each(|column| tiles.set(column, row));
        }
        let placed = |Corner { x, y }| Corner { x: xs[x as usize], y: ys[y as usize] };
        let all = rectangles::fewest(&tiles).into_iter();
        all.map(|Rectangle { min, max }| Rectangle { min: placed(min), max: placed(max) }).collect()
    }
}
