//! The fast path of Kruskal's algorithm, for a maze that does not fit in the processor's cache.
//!
//! Taken in random order, nearly every wall would wait for memory. But the fate of most is settled by
//! the walls near them. If a set of cells lies wholly inside a band of rows, the first of its walls in
//! the order is carved whatever happens elsewhere. So each band takes its own walls in their order,
//! and leaves just those between two sets that reach its edges. The maze is the same.

use super::carver::{Carver, Spot};
use crate::support::union_find::UnionFind;

/// The sets of so many spots fit in the cache.
pub(super) const BAND_SPOTS: usize = 1 << 18;
/// In a lower band too many sets reach an edge.
const LEAST_ROWS: usize = 32;
/// The walls are sorted into bands in so many passes, so that only this share is held twice.
const PASSES: usize = 2;

/// Carves or drops each wall that its band settles, and keeps the others in their order. Neighbours
/// are at most `stride` spots apart, and no two are joined yet.
pub(super) fn settle<C: Carver>(
    canvas: &mut C,
    sets: &mut UnionFind,
    walls: &mut Vec<u32>,
    stride: usize,
    band_spots: usize,
) {
    let spots = band_spots.max(LEAST_ROWS * stride).next_power_of_two();
    let (shift, count) = ((C::OWN_WALLS * spots).ilog2(), canvas.len().div_ceil(spots));
    let mut is_left = vec![0_u64; (C::OWN_WALLS * canvas.len()).div_ceil(64)];
    let mut bands = vec![Vec::new(); count.div_ceil(PASSES)];
    for first in (0..count).step_by(bands.len()) {
        for &wall in walls.iter() {
            if let Some(band) = bands.get_mut(((wall >> shift) as usize).wrapping_sub(first)) {
                band.push(wall);
            }
        }
        for (band, start) in bands.iter_mut().zip((first * spots..).step_by(spots)) {
            // By root, from the start of the band. A root is the first spot of its set.
            let mut is_at_edge: Vec<_> =
                (0..spots).map(|nth| nth < stride || nth + stride >= spots).collect();
            for wall in band.drain(..).map(|wall| wall as usize) {
                let spot = Spot::at(wall / C::OWN_WALLS);
                let Some(way) = canvas.own_wall(spot, wall % C::OWN_WALLS) else { continue };
                let [a, b] = [sets.find(spot.index()), sets.find(canvas.beside(spot, way).index())];
                if a == b {
                    continue;
                }
                match [is_at_edge[a - start], is_at_edge.get(b - start).copied().unwrap_or(true)] {
                    [true, true] => is_left[wall / 64] |= 1 << (wall % 64),
                    [either, other] => {
                        is_at_edge[a.min(b) - start] = either | other;
                        sets.union(a, b);
                        canvas.carve(spot, way);
                    }
                }
            }
        }
    }
    walls.retain(|&wall| is_left[wall as usize / 64] >> (wall % 64) & 1 == 1);
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::canvas::Canvas;
    use super::super::dice::Dice;
    use super::super::kruskal::carve_in_bands;
    use super::super::observer::Absent;
    use super::*;
    use crate::maze::{Mask, Size};

    proptest! {
        #![proptest_config(crate::support::testing::seeded(40))]

        #[test]
        fn bands_give_the_maze_of_the_plain_order(width in 1..20usize, height in 1..400usize, holes in 2..40usize, seed: u64) {
            let size = Size::new(width, height);
            let mask = Mask::from_fn(size, |cell| (7 * cell.x + cell.y * cell.y) % holes > 0);
            let maze = |band_spots| {
                let mut observer = Absent;
                let mut canvas = Canvas::new(size, Some(&mask), &mut observer).unwrap();
                let sets = UnionFind::new(canvas.len());
                carve_in_bands(&mut canvas, sets, &mut Dice::new(seed), band_spots);
                canvas.into_maze()
            };
            prop_assert_eq!(maze(1), maze(BAND_SPOTS));
        }
    }
}
