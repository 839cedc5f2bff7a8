//! What is known of the components of one kind of terrain, however they were found.

use super::Rectangle;
use super::outlines::Outlines;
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
}

impl Found {
    /// The numbers of a component's polygons.
    #[inline]
    pub fn polygons_of(&self, component: usize) -> impl Iterator<Item = usize> + Clone {
        let members = self.members.as_ref().map(|members| &members[component]);
        let count = members.map_or(1, <[u32]>::len);
        (0..count).map(move |nth| members.map_or(component, |members| members[nth] as usize))
    }
}
