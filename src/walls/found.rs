//! What is known of the components of one kind of terrain, however they were found.

use super::outlines::Outlines;
use super::rings::doubled_area;
use super::{Corner, Rectangle, convex, union};
use crate::support::groups::Groups;
use crate::tiles::Lattice;

#[derive(Debug, Clone, Copy)]
pub(super) struct Extent {
    pub cells: u32,
    pub bounds: Rectangle,
}

#[derive(Default)]
pub(super) struct Found {
    /// The polygons of each component. Without it each polygon is a component.
    pub members: Option<Groups<u32>>,
    pub extents: Vec<Extent>,
    /// For each polygon.
    pub outlines: Option<Outlines>,
    pub rectangles: Option<Groups<Rectangle>>,
    /// Some rectangles only come near the outline.
    pub has_steps: bool,
    /// For each component.
    pub convex: Option<Outlines>,
}

impl Found {
    pub fn add_convex_pieces(&mut self) {
        let all = (0..self.extents.len()).map(|component| self.convex_pieces(component));
        self.convex = Some(Outlines::of(all));
    }

    /// In the map's tiles, from the outlines.
    pub fn area(&self, component: usize, lattice: Lattice) -> f64 {
        let doubled: i128 = self.all_rings_of(component).map(doubled_area).sum();
        doubled as f64 / 2.0 / f64::from(lattice.tile[0]) / f64::from(lattice.tile[1])
    }

    /// The first component whose outlines share some area with a box.
    pub fn first_in(&self, area @ Rectangle { min, max }: Rectangle) -> Option<usize> {
        (0..self.extents.len()).find(|&component| {
            let own = self.extents[component].bounds;
            let is_near =
                own.min.x < max.x && min.x < own.max.x && own.min.y < max.y && min.y < own.max.y;
            is_near && union::overlap(self.all_rings_of(component), area)
        })
    }

    pub fn all_rings_of(&self, component: usize) -> impl Iterator<Item = &[Corner]> {
        self.polygons_of(component).flat_map(|polygon| self.rings_of(polygon))
    }

    pub fn convex_pieces(&self, component: usize) -> Vec<Vec<Corner>> {
        let cut = |polygon| convex::pieces(&self.rings_of(polygon).collect::<Vec<_>>());
        self.polygons_of(component).flat_map(cut).collect()
    }

    pub fn rings_of(&self, polygon: usize) -> impl Iterator<Item = &[Corner]> {
        self.outlines.iter().flat_map(move |outlines| outlines.rings(polygon))
    }

    /// The numbers of a component's polygons.
    #[inline]
    pub fn polygons_of(&self, component: usize) -> impl Iterator<Item = usize> + Clone {
        let members = self.members.as_ref().map(|members| &members[component]);
        let count = members.map_or(1, <[u32]>::len);
        (0..count).map(move |nth| members.map_or(component, |members| members[nth] as usize))
    }
}
