//! Closes the hairline gaps that rounding opens between shapes.
//!
//! Where a corner of one shape lies on a slanted edge of another, the lattice seldom has a place
//! that is on both. So the edge is led through that corner.

use crate::support::groups::Groups;
use crate::tiles::Polygons;

/// All the corners, in bands a tile high, each from the left.
struct Index {
    band: u32,
    corners: Groups<[u32; 2]>,
}

pub(super) fn closed(polygons: &Polygons) -> Polygons {
    let index = Index::of(polygons);
    let reach = polygons.lattice.rounding;
    let mut closed = Polygons::new(polygons.lattice);
    let mut ring = Vec::new();
    for (kind, corners) in polygons.iter() {
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            ring.push(from);
            if from[0] != to[0] && from[1] != to[1] {
                index.add_corners_on([from, to], reach, &mut ring);
            }
        }
        closed.push(kind, ring.drain(..));
    }
    closed
}

impl Index {
    fn of(polygons: &Polygons) -> Self {
        let band = polygons.lattice.tile[1];
        let mut all: Vec<_> = polygons.iter().flat_map(|(_, corners)| corners).copied().collect();
        all.sort_unstable();
        all.dedup();
        let count = all.iter().map(|[_, y]| y / band + 1).max().unwrap_or(0) as usize;
        let entries = all.iter().map(|&corner| ((corner[1] / band) as usize, corner));
        Self { band, corners: Groups::new(count, entries) }
    }

    /// Those within `reach` of a slanted edge, between its ends, in its order.
    fn add_corners_on(&self, edge: [[u32; 2]; 2], reach: u32, ring: &mut Vec<[u32; 2]>) {
        let [[ax, ay], [bx, by]] = edge.map(|corner| corner.map(f64::from));
        let length = libm::hypot(bx - ax, by - ay);
        let along =
            |[x, y]: [u32; 2]| (f64::from(x) - ax) * (bx - ax) + (f64::from(y) - ay) * (by - ay);
        let across =
            |[x, y]: [u32; 2]| (f64::from(x) - ax) * (by - ay) - (f64::from(y) - ay) * (bx - ax);
        let x_at = |y: f64| ax + (y.clamp(ay.min(by), ay.max(by)) - ay) * (bx - ax) / (by - ay);
        let [reach, band] = [reach, self.band].map(f64::from);
        let first = ((ay.min(by) - reach) / band) as usize;
        let last = (((ay.max(by) + reach) / band) as usize).min(self.corners.len() - 1);
        let start = ring.len();
        for row in first..=last {
            let [one, other] =
                [row as f64 * band - reach, (row + 1) as f64 * band + reach].map(x_at);
            let corners = &self.corners[row];
            let from = corners.partition_point(|&[x, _]| f64::from(x) < one.min(other) - reach);
            let near = corners[from..]
                .iter()
                .take_while(|&&[x, _]| f64::from(x) <= one.max(other) + reach);
            ring.extend(near.filter(|&&own| {
                !edge.contains(&own)
                    && across(own).abs() <= reach * length
                    && (0.0..length * length).contains(&along(own))
            }));
        }
        ring[start..].sort_by(|&one, &other| along(one).total_cmp(&along(other)));
    }
}
