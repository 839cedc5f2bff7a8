//! The union of a level's true shapes, by `i_overlay`.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{IntOverlayOptions, Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::core::solver::Solver;
use i_overlay::i_float::int::point::IntPoint;

use super::rings::{Contour, contour_of};
use super::{Corner, Rectangle};
use crate::maze::Size;
use crate::tiles::{Polygons, Tile};

/// Each is an outer ring and its holes. A ring keeps a corner wherever another touches it.
type Shapes = Vec<Vec<Contour>>;

/// The terrain of one kind, where none lies that comes before it on a tile.
pub(super) fn of_kind(polygons: &Polygons, kind: Tile) -> Shapes {
    let mut overlay = overlay();
    for (own, corners) in polygons.iter().filter(|&(own, _)| kind.overlaid(own) == own) {
        add(&mut overlay, corners, if own == kind { ShapeType::Subject } else { ShapeType::Clip });
    }
    overlay.overlay(OverlayRule::Difference, FillRule::NonZero)
}

/// What some kinds of terrain leave of a map.
pub(super) fn of_rest(polygons: &Polygons, kinds: &[Tile], size: Size) -> Shapes {
    let [min, max] = [[0.0; 2], [size.width as f64, size.height as f64]]
        .map(|tiles| polygons.lattice.place(tiles))
        .map(|[x, y]| Corner { x, y });
    let mut overlay = overlay();
    overlay.add_contour(&contour_of(&Rectangle { min, max }.corners()), ShapeType::Subject);
    for &kind in kinds {
        overlay.add_source(&of_kind(polygons, kind), ShapeType::Clip);
    }
    overlay.overlay(OverlayRule::Difference, FillRule::NonZero)
}

/// Rings that run as those of walls do.
pub(super) fn of_rings<'a>(rings: impl Iterator<Item = &'a Vec<Corner>>) -> Shapes {
    let mut overlay = overlay();
    rings.for_each(|ring| overlay.add_contour(&contour_of(ring), ShapeType::Subject));
    overlay.overlay(OverlayRule::Subject, FillRule::NonZero)
}

/// Whether the rings of a polygon share some area with a box.
pub(super) fn overlap<'a>(rings: impl Iterator<Item = &'a [Corner]>, area: Rectangle) -> bool {
    let mut overlay = overlay();
    rings.for_each(|ring| overlay.add_contour(&contour_of(ring), ShapeType::Subject));
    overlay.add_contour(&contour_of(&area.corners()), ShapeType::Clip);
    !overlay.overlay(OverlayRule::Intersect, FillRule::NonZero).is_empty()
}

fn overlay() -> Overlay<i32> {
    let options = IntOverlayOptions { preserve_output_collinear: true, ..IntOverlayOptions::ogc() };
    Overlay::new_custom(0, options, Solver::default())
}

/// All must wind one way, or two would cancel where they overlap.
fn add(overlay: &mut Overlay<i32>, corners: &[[u32; 2]], role: ShapeType) {
    let points = || corners.iter().map(|&[x, y]| IntPoint::new(x as i32, y as i32));
    let turn = |nth: usize| {
        let [a, b, c] = [0, 1, 2].map(|step| corners[(nth + step) % corners.len()].map(i64::from));
        ((b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0])).signum()
    };
    // With five corners, a ring that always turns one way may be a star.
    let is_convex = corners.len() < 5 && (1..corners.len()).all(|nth| turn(nth) == turn(0));
    if !is_convex {
        let mut own = Overlay::from_subj(&points().collect::<Contour>());
        overlay.add_source(&own.overlay(OverlayRule::Subject, FillRule::EvenOdd), role);
    } else if turn(0) > 0 {
        overlay.add_path_iter(points(), role);
    } else {
        overlay.add_path_iter(points().rev(), role);
    }
}
