//! The components of a union of true shapes.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use super::found::{Extent, Found};
use super::outlines::Outlines;
use super::rings::{Contour, doubled_area, ring_of, ring_order};
use super::{Connectivity, Corner, Rectangle, WallOptions, boxes};
use crate::support::groups::Groups;
use crate::support::union_find::UnionFind;
use crate::tiles::Lattice;

/// A corner this many steps from a straight line is only an editor's rounding, as of a third.
const ROUNDING: f64 = 10.0;

type Rings = Vec<Vec<Corner>>;

pub(super) fn components(
    union: Vec<Vec<Contour>>,
    lattice: Lattice,
    options: &WallOptions,
) -> Found {
    let rings_of = |shape: Vec<Contour>| shape.iter().map(|own| ring_of(own)).collect::<Rings>();
    let mut polygons: Vec<_> = union.into_iter().map(rings_of).collect();
    polygons.sort_unstable_by_key(|rings| ring_order(&rings[0]));
    let (touching, junctions) = contacts(&polygons);
    for rings in &mut polygons {
        for ring in rings.iter_mut() {
            straighten(ring, &junctions);
        }
        rings[1..].sort_unstable_by_key(|hole| ring_order(hole));
    }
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

/// Drops the corners at which a ring goes straight on. Its first is always a true one. A junction
/// must stay on its edge, or the rings would cross.
fn straighten(ring: &mut Vec<Corner>, junctions: &FxHashSet<Corner>) {
    let mut kept = vec![ring[0]];
    for nth in 1..ring.len() {
        let corners = [kept[kept.len() - 1], ring[nth], ring[(nth + 1) % ring.len()]];
        let [a, b, c] = corners.map(|Corner { x, y }| [x, y].map(f64::from));
        let leeway = if junctions.contains(&ring[nth]) { 0.0 } else { ROUNDING };
        let goes_on = (b[0] - a[0]) * (c[0] - b[0]) + (b[1] - a[1]) * (c[1] - b[1]) > 0.0;
        let length = libm::hypot(c[0] - a[0], c[1] - a[1]);
        if !goes_on || doubled_area(&corners).abs() as f64 > leeway * length {
            kept.push(ring[nth]);
        }
    }
    if kept.len() > 2 {
        *ring = kept;
    }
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
