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
mod seams;
mod shapes;
mod union;

use self::found::Found;
use self::labels::Labels;
use self::outlines::Outlines;
use crate::maze::{Cell, Size};
use crate::support::bit_grid::BitGrid;
use crate::support::names::{self, named_enum};
use crate::tiles::{Lattice, Polygons, Tile, TileMap, Units};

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
    /// Those in which the corners will be written, with four decimals. True shapes are rounded to
    /// that first, so that what is written is still valid and convex.
    pub written_in: Option<Units>,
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
            written_in: None,
        }
    }
}

/// A place where tiles meet. Tile (x,y) lies between corners (x,y) and (x+1,y+1).
///
/// The corners of true shapes count far finer steps. [`Walls::units`] turns either kind into
/// coordinates.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Corner {
    /// From the left.
    pub x: u32,
    /// From the top.
    pub y: u32,
}

/// A box between two corners.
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
    lattice: Lattice,
    sets: Vec<Set>,
    /// For each id, its set and its number there. Empty where there is just one set.
    order: Vec<(u8, u32)>,
}

/// The components of one kind of tile.
struct Set {
    kind: Tile,
    /// True shapes have none.
    labels: Option<Labels>,
    found: Found,
    lattice: Lattice,
    /// Its outlines were asked for, and not only found on the way to something else.
    shows_outlines: bool,
    /// The id of each. Empty where there is just one set.
    ids: Vec<u32>,
}

impl Walls {
    /// Takes time linear in the tiles, apart from the matching behind the rectangles.
    ///
    /// If the map was read [for its colliders](crate::format::ReadOptions::for_colliders), and has
    /// terrain off its grid, the walls are the union of that terrain's true shapes.
    pub fn find(map: &TileMap, options: &WallOptions) -> Self {
        let is_wanted = |kind: &Tile| {
            if options.open { *kind == Tile::Open } else { options.kinds.contains(kind) }
        };
        let polygons = map.polygons().map(seams::closed).map(|own| match options.written_in {
            Some(units) => own.rounded_for(map.size(), units),
            None => own,
        });
        let polygons = polygons.as_ref();
        let mut sets: Vec<_> = names::all()
            .filter(is_wanted)
            .map(|kind| Set::find(map, polygons, kind, options))
            .collect();
        let order = if sets.len() > 1 { number_together(&mut sets) } else { Vec::new() };
        let lattice = polygons.map_or(Lattice::TILES, |polygons| polygons.lattice);
        Self { size: map.size(), lattice, sets, order }
    }

    /// Turns units of the map into those for the corners of its walls.
    pub fn units(&self, of_map: Units) -> Units {
        self.lattice.units(of_map)
    }

    /// Whether its rectangles follow some slope in steps, and so only come near the outlines.
    pub fn has_steps(&self) -> bool {
        self.sets.iter().any(|set| set.found.has_steps)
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

    /// The component that a tile belongs to. Of true shapes, the first that takes some of it.
    pub fn component_at(&self, tile: Cell) -> Option<Component<'_>> {
        let corner = [tile.x as f64, tile.y as f64];
        self.component_in([corner, corner.map(|place| place + 1.0)])
    }

    /// The same for the corners of a box within one tile.
    pub(crate) fn component_in(&self, corners: [[f64; 2]; 2]) -> Option<Component<'_>> {
        let tile = Cell::new(corners[0][0] as usize, corners[0][1] as usize);
        let [min, max] = corners.map(|own| self.lattice.place(own)).map(|[x, y]| Corner { x, y });
        self.sets.iter().find_map(|set| {
            let number = match &set.labels {
                Some(labels) => labels.component_at(tile),
                None => set.found.first_in(Rectangle { min, max }),
            };
            Some(Component { set, number: number? })
        })
    }
}

impl Set {
    fn find(map: &TileMap, polygons: Option<&Polygons>, kind: Tile, options: &WallOptions) -> Self {
        let lattice = polygons.map_or(Lattice::TILES, |polygons| polygons.lattice);
        let (labels, mut found) = if let Some(polygons) = polygons {
            let union = if options.open {
                union::of_rest(polygons, &options.kinds, map.size())
            } else {
                union::of_kind(polygons, kind)
            };
            (None, shapes::components(union, lattice, options))
        } else {
            let tiles = match (options.open, &options.kinds[..]) {
                (true, &[only]) => BitGrid::pack(map.size(), map.as_slice(), |tile| tile != only),
                (true, kinds) => {
                    BitGrid::pack(map.size(), map.as_slice(), |tile| !kinds.contains(&tile))
                }
                (false, _) => map.tiles_of(kind),
            };
            let (labels, found) = Labels::find(tiles, options);
            (Some(labels), found)
        };
        if options.convex {
            found.add_convex_pieces();
        }
        Self { kind, labels, found, lattice, shows_outlines: options.outlines, ids: Vec::new() }
    }

    /// The row and the column at which each component begins.
    fn firsts(&self) -> Vec<(usize, usize)> {
        if let Some(labels) = &self.labels {
            return labels.first_tiles().into_iter().map(Cell::reading_order).collect();
        }
        let first = |component| self.found.all_rings_of(component).next()?.first();
        let corners = (0..self.found.extents.len()).filter_map(first);
        corners.map(|corner| (corner.y as usize, corner.x as usize)).collect()
    }
}

/// Gives the components of all the sets their ids, and returns whose each id is.
fn number_together(sets: &mut [Set]) -> Vec<(u8, u32)> {
    let mut firsts = Vec::new();
    for (set, index) in sets.iter().zip(0..) {
        firsts.extend(
            set.firsts().into_iter().zip(0..).map(|(first, number)| (first, (index, number))),
        );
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

    /// Its area in the map's tiles. For true shapes, [`Self::cells`] is this rounded.
    pub fn area(self) -> f64 {
        if self.set.labels.is_some() {
            return self.cells() as f64;
        }
        self.set.found.area(self.number, self.set.lattice)
    }

    /// As [`Walls::units`].
    pub(crate) fn units(self, of_map: Units) -> Units {
        self.set.lattice.units(of_map)
    }

    /// Convex pieces to paint it with, if it has outlines that do not follow tiles.
    pub(crate) fn patches(self) -> Option<Vec<Vec<Corner>>> {
        let Set { labels, found, shows_outlines, .. } = self.set;
        (labels.is_none() && *shows_outlines).then(|| found.convex_pieces(self.number))
    }

    /// The smallest box around it.
    pub fn bounds(self) -> Rectangle {
        self.set.found.extents[self.number].bounds
    }

    /// One polygon for each 4-connected piece; none if outlines were not asked for.
    pub fn polygons(self) -> impl Iterator<Item = Polygon<'a>> {
        let outlines = self.set.found.outlines.as_ref().filter(|_| self.set.shows_outlines);
        let pieces = self.set.found.polygons_of(self.number);
        pieces.filter_map(move |piece| Some(Polygon { outlines: outlines?, piece }))
    }

    /// The fewest boxes that tile it without overlap; none if they were not asked for. They follow
    /// a slope in steps.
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
