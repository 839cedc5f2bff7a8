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

mod boxes;
mod convex;
mod found;
mod labels;
mod matching;
mod outlines;
mod rectangles;
pub(crate) mod rings;
mod runs;

use self::found::Found;
use self::labels::Labels;
use self::outlines::Outlines;
use crate::maze::{Cell, Size};
use crate::support::bit_grid::BitGrid;
use crate::support::names::{self, named_enum};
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
    /// The kinds of tile to take. A component is of one kind.
    pub kinds: Vec<Tile>,
    /// Take the tiles that are of none of those kinds instead.
    pub open: bool,
    /// Trace the outlines.
    pub outlines: bool,
    /// Find the fewest rectangles.
    pub rectangles: bool,
    /// Cut each component into convex pieces.
    pub convex: bool,
}

impl Default for WallOptions {
    fn default() -> Self {
        Self {
            connectivity: Connectivity::Four,
            kinds: vec![Tile::Solid],
            open: false,
            outlines: true,
            rectangles: false,
            convex: false,
        }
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
    size: Size,
    sets: Vec<Set>,
    /// For each id, its set and its number there. Empty where there is just one set.
    order: Vec<(u8, u32)>,
}

/// The components of one kind of tile.
struct Set {
    kind: Tile,
    labels: Labels,
    found: Found,
    /// The id of each. Empty where there is just one set.
    ids: Vec<u32>,
}

impl Walls {
    /// Takes time linear in the tiles, apart from the matching behind the rectangles.
    pub fn find(map: &TileMap, options: &WallOptions) -> Self {
        let size = map.size();
        let tiles = map.as_slice();
        let set = |kind, tiles| {
            let (labels, mut found) = Labels::find(tiles, options);
            found.finish(options);
            Set { kind, labels, found, ids: Vec::new() }
        };
        let mut sets: Vec<_> = match (options.open, &options.kinds[..]) {
            (true, &[kind]) => {
                vec![set(Tile::Open, BitGrid::pack(size, tiles, |tile| tile != kind))]
            }
            (true, kinds) => {
                vec![set(Tile::Open, BitGrid::pack(size, tiles, |tile| !kinds.contains(&tile)))]
            }
            (false, kinds) => names::all()
                .filter(|kind| kinds.contains(kind))
                .map(|kind| set(kind, map.tiles_of(kind)))
                .collect(),
        };
        let order = if sets.len() > 1 { number_together(&mut sets) } else { Vec::new() };
        Self { size, sets, order }
    }

    /// The size of the map.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Every component, by id.
    pub fn components(&self) -> impl ExactSizeIterator<Item = Component<'_>> + Clone {
        let count = self.sets.iter().map(|set| set.found.extents.len()).sum();
        (0..count).map(|id| {
            let (set, number) =
                self.order.get(id).map_or((0, id), |&(set, number)| (set.into(), number as usize));
            Component { set: &self.sets[set], number }
        })
    }

    /// The component that a tile belongs to, if it belongs to one.
    pub fn component_at(&self, tile: Cell) -> Option<Component<'_>> {
        self.sets
            .iter()
            .find_map(|set| Some(Component { set, number: set.labels.component_at(tile)? }))
    }
}

/// Gives the components of all the sets their ids, and returns whose each id is.
fn number_together(sets: &mut [Set]) -> Vec<(u8, u32)> {
    let mut firsts = Vec::new();
    for (set, index) in sets.iter().zip(0..) {
        let own = set.labels.first_tiles().into_iter().zip(0..);
        firsts.extend(own.map(|(tile, number)| (tile.reading_order(), (index, number))));
    }
    firsts.sort_unstable();
    for (&(_, (set, _)), id) in firsts.iter().zip(0..) {
        sets[usize::from(set)].ids.push(id);
    }
    firsts.into_iter().map(|(_, owner)| owner).collect()
}

/// One connected component.
#[derive(Clone, Copy)]
pub struct Component<'a> {
    set: &'a Set,
    /// Within its set.
    number: usize,
}

impl<'a> Component<'a> {
    /// Its number, from 0.
    pub fn id(self) -> usize {
        self.set.ids.get(self.number).map_or(self.number, |&id| id as usize)
    }

    /// What its tiles are. With [`WallOptions::open`] this is [`Tile::Open`].
    pub fn kind(self) -> Tile {
        self.set.kind
    }

    /// How many tiles it has.
    pub fn cells(self) -> usize {
        self.set.found.extents[self.number].cells as usize
    }

    /// The smallest box around it.
    pub fn bounds(self) -> Rectangle {
        self.set.found.extents[self.number].bounds
    }

    /// One polygon for each 4-connected piece; none if outlines were not asked for.
    pub fn polygons(self) -> impl Iterator<Item = Polygon<'a>> {
        self.set.found.polygons_of(self.number).filter_map(move |piece| {
            Some(Polygon { outlines: self.set.found.outlines.as_ref()?, piece })
        })
    }

    /// The fewest boxes that tile it without overlap; none if they were not asked for.
    pub fn rectangles(self) -> &'a [Rectangle] {
        self.set.found.rectangles.as_ref().map_or(&[], |rectangles| &rectangles[self.number])
    }

    /// Few convex rings of at most 8 corners, which cover it exactly and do not overlap. They run
    /// as outer rings do. None if they were not asked for.
    pub fn convex(self) -> impl Iterator<Item = &'a [Corner]> {
        self.set.found.convex.iter().flat_map(move |pieces| pieces.rings(self.number))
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
