//! The components of a union of true shapes.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use super::found::{Extent, Found};
use super::outlines::Outlines;
use super::rings::{Contour, doubled_area, is_slanted, ring_of, ring_order};
use super::{Connectivity, Corner, Rectangle, WallOptions, boxes, union};
use crate::support::groups::Groups;
use crate::support::union_find::UnionFind;
use crate::tiles::Lattice;

type Rings = Vec<Vec<Corner>>;

pub(super) fn components(
    union: Vec<Vec<Contour>>,
    lattice: Lattice,
    options: &WallOptions,
) -> Found {
    let mut traced = Traced::of(union, lattice.rounding);
    if traced.has_moved {
        // An edge that has moved may now cross another.
        traced = Traced::of(union::of_rings(traced.polygons.iter().flatten()), 0);
    }
    let Traced { polygons, touching, .. } = traced;
    let members = (options.connectivity == Connectivity::Eight).then(|| {
        let (components, count) = touching.into_labels();
        Groups::new(count, components.iter().map(|&id| id as usize).zip(0..))
    });
    let count = members.as_ref().map_or(polygons.len(), Groups::len);
    let outlines = Some(Outlines::of(polygons.into_iter()));
    let mut found = Found { members, outlines, ..Found::default() };
    found.extents = (0..count).map(|component| measure(&found, component, lattice)).collect();
    if options.rectangles {
        add_rectangles(&mut found, lattice);
    }
    found
}

/// Polygons in reading order, with no needless corner.
struct Traced {
    polygons: Vec<Rings>,
    touching: UnionFind,
    /// A corner was dropped that was only near to straight.
    has_moved: bool,
}

impl Traced {
    fn of(union: Vec<Vec<Contour>>, leeway: u32) -> Self {
        let rings_of =
            |shape: Vec<Contour>| shape.iter().map(|own| ring_of(own)).collect::<Rings>();
        let mut polygons: Vec<_> = union.into_iter().map(rings_of).collect();
        polygons.sort_unstable_by_key(|rings| ring_order(&rings[0]));
        let (touching, junctions) = contacts(&polygons);
        let mut has_moved = false;
        for rings in &mut polygons {
            for ring in rings.iter_mut() {
                has_moved |= straighten(ring, &junctions, leeway.into());
            }
            rings[1..].sort_unstable_by_key(|hole| ring_order(hole));
        }
        Self { polygons, touching, has_moved }
    }
}

/// The polygons that touch, and the corners at which two rings do.
fn contacts(polygons: &[Rings]) -> (UnionFind, FxHashSet<Corner>) {
    let mut touching = UnionFind::new(polygons.len());
    let mut owners = FxHashMap::default();
    let mut junctions = FxHashSet::default();
    for (polygon, rings) in polygons.iter().enumerate() {
        for &corner in rings.iter().flatten() {
            match owners.entry(corner) {
                Entry::Vacant(entry) => _ = entry.insert(polygon as u32),
                Entry::Occupied(entry) => {
                    touching.union(polygon, *entry.get() as usize);
                    junctions.insert(corner);
                }
            }
        }
    }
    (touching, junctions)
}

/// Drops the corners at which a ring goes straight on, to within some steps, and says whether that
/// has moved an edge. A junction stays on a slanted edge, which in floating point would miss it.
fn straighten(ring: &mut Vec<Corner>, junctions: &FxHashSet<Corner>, leeway: f64) -> bool {
    let mut kept = vec![ring[0]];
    let mut has_moved = false;
    for nth in 1..ring.len() {
        let corners @ [before, own, after] =
            [kept[kept.len() - 1], ring[nth], ring[(nth + 1) % ring.len()]];
        let [a, b, c] = corners.map(|Corner { x, y }| [x, y].map(f64::from));
        let goes_on = (b[0] - a[0]) * (c[0] - b[0]) + (b[1] - a[1]) * (c[1] - b[1]) > 0.0;
        let bend = doubled_area(&corners).abs();
        let is_needless = if junctions.contains(&own) {
            bend == 0 && !is_slanted([before, after])
        } else {
            bend as f64 <= leeway * libm::hypot(c[0] - a[0], c[1] - a[1])
        };
        if goes_on && is_needless {
            has_moved |= bend > 0;
        } else {
            kept.push(own);
        }
    }
    let is_left = kept.len() > 2;
    if is_left {
        *ring = kept;
    }
    has_moved && is_left
}

fn measure(found: &Found, component: usize, lattice: Lattice) -> Extent {
    let corners = found.all_rings_of(component).flatten().copied();
    Extent {
        cells: found.area(component, lattice).round() as u32,
        bounds: Rectangle::around(corners),
    }
}

fn add_rectangles(found: &mut Found, lattice: Lattice) {
    let mut all = Vec::new();
    let mut has_steps = false;
    for component in 0..found.extents.len() {
        let rings: Vec<_> = found.all_rings_of(component).collect();
        let exact = boxes::exact(&rings);
        has_steps |= exact.is_none();
        let own = exact.unwrap_or_else(|| boxes::stepped(&rings, lattice));
        all.extend(own.into_iter().map(|rectangle| (component, rectangle)));
    }
    found.rectangles = Some(Groups::new(found.extents.len(), all.iter().copied()));
    found.has_steps = has_steps;
}
