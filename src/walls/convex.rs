//! Cuts a polygon into few convex pieces.
//!
//! One with only level and upright edges becomes its fewest rectangles. Any other is cut into
//! Delaunay triangles, which have few slivers, and those are joined while they stay convex.

use i_triangle::advanced::convex::ConvexSplitStrategy;
use i_triangle::int::triangulatable::IntTriangulatable;

use super::rings::{contour_of, ring_of, ring_order};
use super::{Corner, boxes};

/// What a polygon of `Box2D` may have.
const MOST_CORNERS: usize = 8;

/// In reading order. The outer ring comes first.
pub(super) fn pieces(rings: &[&[Corner]]) -> Vec<Vec<Corner>> {
    let mut pieces: Vec<_> = if let Some(boxes) = boxes::exact(rings) {
        boxes.into_iter().map(|own| own.corners().into()).collect()
    } else {
        let shape: Vec<_> = rings.iter().map(|ring| contour_of(ring)).collect();
        let triangles = shape.triangulate().into_delaunay();
        let joined = triangles
            .to_convex_polygons_with_max_vertices(MOST_CORNERS, ConvexSplitStrategy::EarClipping);
        joined.iter().map(|contour| ring_of(contour)).collect()
    };
    pieces.sort_unstable_by_key(|ring| ring_order(ring));
    pieces
}
