//! The connected components of a tile map's walls, their outlines and their rectangles.
//!
//! ```
//! use mazekit::format::read_tiles;
//! use mazekit::walls::{WallOptions, Walls};
//!
//! let map = read_tiles("###\n#.#\n###\n".as_bytes())?;
//! let walls = Walls::find(&map, &WallOptions::default());
//! let ring = walls.components().next().expect("one component");
//! let polygon = ring.polygons().next().expect("one polygon");
//! assert_eq!((ring.cells(), polygon.outer().len(), polygon.holes().count()), (8, 4, 1));
//! # Ok::<(), mazekit::format::ReadError>(())
//! ```

mod labels;
mod matching;
mod outlines;
mod rectangles;
mod runs;

use self::labels::Labels;
use self::outlines::Outlines;
use crate::bit_grid::BitGrid;
use crate::maze::{Cell, Size};
use crate::names::named_enum;
use crate::tiles::{Tile, TileMap};

named_enum! {
    /// Which tiles count as joined.
    #[derive(Default)]
    pub enum Connectivity {
        /// Those that share a side.
        #[default]
        Four = "4",
        /// Those that share a side or a corner.
        Eight = "8",
    }
}

/// What [`Walls::find`] looks for. The default is the solid tiles, 4-connected, with outlines.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct WallOptions {
    /// Which tiles count as joined.
    pub connectivity: Connectivity,
    /// Take the tiles that are not solid instead.
    pub open: bool,
    /// Trace the outlines.
    pub outlines: bool,
    /// Find the fewest rectangles.
    pub rectangles: bool,
}

impl Default for WallOptions {
    fn default() -> Self {
        Self { connectivity: Connectivity::Four, open: false, outlines: true, rectangles: false }
    }
}

/// A place where tiles meet. Tile (x,y) lies between corners (x,y) and (x+1,y+1).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Corner {
    /// From 0 to the map's width.
    pub x: u32,
    /// From 0 to the map's height.
    pub y: u32,
}

/// A box of whole tiles.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Rectangle {
    /// Its top left corner.
    pub min: Corner,
    /// Its bottom right corner.
    pub max: Corner,
}

/// The components of one map, numbered from 0 in reading order of their first tiles.
pub struct Walls {
    labels: Labels,
}

impl Walls {
    /// Takes time linear in the tiles, apart from the matching behind the rectangles.
    pub fn find(map: &TileMap, options: &WallOptions) -> Self {
        let wanted = !options.open;
        let tiles =
            BitGrid::pack(map.size(), map.as_slice(), |tile| (tile == Tile::Solid) == wanted);
        Self { labels: Labels::find(tiles, options) }
    }

    /// The size of the map.
    pub fn size(&self) -> Size {
        self.labels.size()
    }

    /// Every component, by id.
    pub fn components(&self) -> impl ExactSizeIterator<Item = Component<'_>> + Clone {
        (0..self.labels.extents.len()).map(|id| Component { labels: &self.labels, id })
    }

    /// The component that a tile belongs to, if it belongs to one.
    pub fn component_at(&self, tile: Cell) -> Option<Component<'_>> {
        self.labels.component_at(tile).map(|id| Component { labels: &self.labels, id })
    }
}

/// One connected component.
#[derive(Clone, Copy)]
pub struct Component<'a> {
    labels: &'a Labels,
    id: usize,
}

impl<'a> Component<'a> {
    /// Its number, from 0.
    pub fn id(self) -> usize {
        self.id
    }

    /// How many tiles it has.
    pub fn cells(self) -> usize {
        self.labels.extents[self.id].cells as usize
    }

    /// The smallest box around it.
    pub fn bounds(self) -> Rectangle {
        self.labels.extents[self.id].bounds
    }

    /// One polygon for each 4-connected piece; none if outlines were not asked for.
    pub fn polygons(self) -> impl Iterator<Item = Polygon<'a>> {
        let members = self.labels.joined.as_ref().map(|(_, members)| &members[self.id]);
        let count = members.map_or(1, <[u32]>::len);
        let pieces =
            (0..count).map(move |nth| members.map_or(self.id, |members| members[nth] as usize));
        pieces.filter_map(move |piece| {
            Some(Polygon { outlines: self.labels.outlines.as_ref()?, piece })
        })
    }

    /// The fewest boxes that tile it without overlap; none if they were not asked for.
    pub fn rectangles(self) -> &'a [Rectangle] {
        self.labels.rectangles.as_ref().map_or(&[], |rectangles| &rectangles[self.id])
    }
}

/// The outline of one 4-connected piece, valid by the OGC's rules.
///
/// A ring starts at its top-most, then left-most corner and does not repeat it. The wall is on
/// its right hand, so on screen the outer ring runs clockwise and holes run the other way.
#[derive(Clone, Copy)]
pub struct Polygon<'a> {
    outlines: &'a Outlines,
    piece: usize,
}

impl<'a> Polygon<'a> {
    /// The outer ring, then the holes in reading order.
    pub fn rings(self) -> impl Iterator<Item = &'a [Corner]> {
        self.outlines.rings(self.piece)
    }

    /// The ring around the outside.
    pub fn outer(self) -> &'a [Corner] {
        self.rings().next().unwrap_or_default()
    }

    /// The rings around its holes.
    pub fn holes(self) -> impl Iterator<Item = &'a [Corner]> {
        self.rings().skip(1)
    }
}
