//! What is known of the components of one kind of terrain, however they were found.

use super::outlines::Outlines;
use super::{Corner, Rectangle, WallOptions, convex};
use crate::support::groups::Groups;

#[derive(Debug, Clone, Copy)]
pub(super) struct Extent {
    pub cells: u32,
    pub bounds: Rectangle,
}

pub(super) struct Found {
    /// The polygons of each component. Without it each polygon is a component.
    pub members: Option<Groups<u32>>,
    pub extents: Vec<Extent>,
    /// For each polygon.
    pub outlines: Option<Outlines>,
    pub rectangles: Option<Groups<Rectangle>>,
    /// For each component.
    pub convex: Option<Outlines>,
}

impl Found {
    /// Adds what the options want that is made from the outlines.
    pub fn finish(&mut self, options: &WallOptions) {
        if options.convex {
            let all = (0..self.extents.len()).map(|component| self.convex_pieces(component));
            self.convex = Some(Outlines::of(all));
        }
        if !options.outlines {
            self.outlines = None;
        }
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
