//! Cuts a polygon into few convex pieces.
//!
//! One with only level and upright edges becomes its fewest rectangles. Any other is cut into
//! Delaunay triangles, which have few slivers, and those are joined while they stay convex.

use i_triangle::advanced::convex::ConvexSplitStrategy;
use i_triangle::advanced::delaunay::{DelaunayRefine, IntDelaunay};
use i_triangle::geom::point::IndexPoint;
use i_triangle::geom::triangle::IntTriangle;
use i_triangle::int::triangulatable::IntTriangulatable;
use i_triangle::int::triangulation::RawIntTriangulation;

use super::rings::{Contour, contour_of, ring_of, ring_order};
use super::{Corner, Rectangle, boxes};

/// What a polygon of `Box2D` may have.
const MOST_CORNERS: usize = 8;
/// To flip edges until none is left to flip takes quadratic time beside a long straight wall.
const MOST_ROUNDS: usize = 16;

/// In reading order. The outer ring comes first.
pub(super) fn pieces(rings: &[&[Corner]]) -> Vec<Vec<Corner>> {
    let mut pieces: Vec<_> = if let Some(boxes) = boxes::exact(rings) {
        boxes.into_iter().map(|own| own.corners().into()).collect()
    } else {
        // The triangles come from a sweep along x, whose memory grows with the square of the
        // corners that lie one above another. So a tall polygon is laid on its side.
        let Rectangle { min, max } = Rectangle::around(rings[0].iter().copied());
        let is_tall = max.y - min.y > max.x - min.x;
        let turned = |mut contour: Contour, sign: i32| {
            if is_tall {
                for own in &mut contour {
                    (own.x, own.y) = (sign * own.y, -sign * own.x);
                }
            }
            contour
        };
        let shape: Vec<_> = rings.iter().map(|ring| turned(contour_of(ring), 1)).collect();
        let triangles = evened(&shape.triangulate());
        let joined = triangles
            .to_convex_polygons_with_max_vertices(MOST_CORNERS, ConvexSplitStrategy::EarClipping);
        joined.into_iter().map(|contour| ring_of(&turned(contour, -1))).collect()
    };
    pieces.sort_unstable_by_key(|ring| ring_order(ring));
    pieces
}

/// As near to Delaunay's as some rounds of flips make them.
fn evened(raw: &RawIntTriangulation<i32>) -> IntDelaunay<i32> {
    let points = raw.points().clone();
    let corners = raw.triangle_indices::<usize>();
    let triangle = |(corners, neighbors): (&[usize; 3], _)| IntTriangle {
        vertices: corners.map(|index| IndexPoint::new(index, points[index])),
        neighbors,
    };
    let mut triangles: Vec<_> =
        corners.as_chunks().0.iter().zip(raw.triangle_neighbors()).map(triangle).collect();
    for _ in 0..MOST_ROUNDS {
        let mut has_flipped = false;
        for own in 0..triangles.len() {
            for side in 0..3 {
                let other = triangles[own].neighbors[side];
                has_flipped |= other < triangles.len() && triangles.swap_triangles(own, other);
            }
        }
        if !has_flipped {
            break;
        }
    }
    IntDelaunay { triangles, points }
}
