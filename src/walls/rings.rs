//! Arithmetic on rings of corners, and their way to and from `i_overlay`.

use i_overlay::i_float::int::point::IntPoint;

use super::{Corner, Rectangle};

pub(super) type Contour = Vec<IntPoint<i32>>;

impl Corner {
    pub(super) fn reading_order(self) -> (u32, u32) {
        (self.y, self.x)
    }
}

impl Rectangle {
    /// As a ring around a wall.
    pub(crate) fn corners(self) -> [Corner; 4] {
        let Self { min, max } = self;
        [min, Corner { x: max.x, ..min }, max, Corner { x: min.x, ..max }]
    }

    pub(super) fn around(corners: impl Iterator<Item = Corner>) -> Self {
        let none = Self { min: Corner { x: u32::MAX, y: u32::MAX }, max: Corner::default() };
        corners.fold(none, |Self { min, max }, Corner { x, y }| Self {
            min: Corner { x: min.x.min(x), y: min.y.min(y) },
            max: Corner { x: max.x.max(x), y: max.y.max(y) },
        })
    }
}

pub(crate) fn edges(ring: &[Corner]) -> impl Iterator<Item = [Corner; 2]> + Clone {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

pub(super) fn is_slanted([from, to]: [Corner; 2]) -> bool {
    from.x != to.x && from.y != to.y
}

/// Above 0 for an outer ring, and below for a hole.
pub(super) fn doubled_area(ring: &[Corner]) -> i128 {
    let product = |a: u32, b: u32| i128::from(a) * i128::from(b);
    edges(ring).map(|[from, to]| product(from.x, to.y) - product(to.x, from.y)).sum()
}

pub(super) fn contour_of(ring: &[Corner]) -> Contour {
    ring.iter().map(|&Corner { x, y }| IntPoint::new(x as i32, y as i32)).collect()
}

/// From the leftmost of its topmost corners.
pub(super) fn ring_of(contour: &[IntPoint<i32>]) -> Vec<Corner> {
    let mut ring: Vec<_> =
        contour.iter().map(|point| Corner { x: point.x as u32, y: point.y as u32 }).collect();
    let first = (0..ring.len()).min_by_key(|&nth| ring[nth].reading_order());
    ring.rotate_left(first.unwrap_or(0));
    ring
}

/// Two rings may begin at one corner, but never go on along one edge.
pub(super) fn ring_order(ring: &[Corner]) -> [(u32, u32); 2] {
    [ring[0], ring[1]].map(Corner::reading_order)
}
