//! A grid of whole tiles, with items on some.

mod blocks;
mod devices;
mod edges;
mod edit;
mod enlarged;
mod goals;
mod items;
mod joined;
mod landmarks;
mod layers;
pub(crate) mod legend;
mod polygons;
mod props;
mod units;

pub use blocks::NoTiles;
pub(crate) use blocks::cell_of;
#[cfg(feature = "cli")]
pub(crate) use blocks::tile_of;
pub(crate) use edges::{Edge, Edges};
pub(crate) use goals::{block_at, bottom_middle};
pub use items::Items;
pub(crate) use joined::take_joined;
pub(crate) use landmarks::{Landmark, Landmarks};
pub(crate) use layers::{Layer, check_names, is_picked};
pub use layers::{LayerError, Layers};
pub use legend::Legend;
pub(crate) use polygons::{Lattice, Polygons};
pub(crate) use props::Prop;
pub use units::Units;

use self::legend::Crop;
use self::props::Props;
pub use crate::maze::device::Device;
use crate::maze::{Blanks, Cell, Notes, Size};
use crate::support::bit_grid::BitGrid;
use crate::support::limits::{self, TooLarge};
use crate::support::names::named_enum;

named_enum! {
    /// What a tile is made of.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Tile {
        /// Nothing.
        #[default]
        Open = "open",
        /// Can be climbed.
        Ladder = "ladder",
        /// Holds up feet that come from above, and stops nothing else.
        OneWay = "one-way",
        /// Must not be entered.
        Hazard = "hazard",
        /// A wall or a floor.
        Solid = "solid",
    }
}

impl Tile {
    /// Whether nothing can be inside it.
    pub(crate) fn blocks(self) -> bool {
        matches!(self, Self::Solid | Self::Hazard)
    }

    /// What is left where two layers fill one tile. A ladder through a platform stays a ladder.
    #[inline]
    pub(crate) fn overlaid(self, other: Self) -> Self {
        let rank = |tile: &Self| match tile {
            Self::Open => 0,
            Self::OneWay => 1,
            Self::Ladder => 2,
            Self::Hazard => 3,
            Self::Solid => 4,
        };
        std::cmp::max_by_key(self, other, rank)
    }
}

/// A grid of tiles with its items and notes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TileMap {
    /// At least 1x1, and within the limits.
    size: Size,
    /// In reading order.
    tiles: Vec<Tile>,
    items: Items,
    notes: Notes,
    /// The goals that take several tiles. Each of their tiles is a `goal:` note too.
    wide_goals: Vec<Vec<Cell>>,
    /// Those besides the `start:` note.
    other_starts: Vec<Cell>,
    tile_pixels: Option<Size>,
    /// The player's width and height in thousandths of a pixel, if the level gives them.
    body: Option<[u32; 2]>,
    /// The parts of one-way platforms below their tops. They are open, but belong to the colliders.
    undersides: Option<BitGrid>,
    blanks: Blanks,
    props: Props,
    /// Only if it was read for its colliders, and no tile has changed since.
    polygons: Option<Box<Polygons>>,
    /// The tiles to its left, above it, to its right and below it that only stand for its edges.
    pub(crate) margins: [usize; 4],
    /// Those that wait for the map to be divided.
    pub(crate) crops: Vec<(Cell, Crop)>,
}

impl TileMap {
    /// A map of open tiles.
    ///
    /// # Errors
    /// If the size is over the limits.
    ///
    /// # Panics
    /// If either side is 0.
    pub fn new(size: Size) -> Result<Self, TooLarge> {
        assert!(size.area() > 0, "a map has at least one tile");
        Ok(Self::from_tiles(size, limits::grid_of(size, Tile::Open)?))
    }

    pub(crate) fn from_tiles(size: Size, tiles: Vec<Tile>) -> Self {
        debug_assert_eq!(size.area(), tiles.len());
        Self {
            size,
            tiles,
            items: Items::default(),
            notes: Notes::default(),
            wide_goals: Vec::new(),
            other_starts: Vec::new(),
            tile_pixels: None,
            body: None,
            undersides: None,
            blanks: Blanks::default(),
            props: Props::default(),
            polygons: None,
            margins: [0; 4],
            crops: Vec::new(),
        }
    }

    pub(crate) fn with_blanks(self, blanks: Option<BitGrid>) -> Self {
        Self { blanks: Blanks::new(blanks), ..self }
    }

    /// Its width and height in tiles.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tile at a place, in constant time.
    ///
    /// # Panics
    /// If the place is outside the map.
    #[inline]
    pub fn tile(&self, cell: Cell) -> Tile {
        self.tiles[self.size.index(cell)]
    }

    /// Changes a tile. A map that kept the true shapes of its terrain has only its tiles from then on.
    ///
    /// # Panics
    /// If the place is outside the map.
    pub fn set_tile(&mut self, cell: Cell, tile: Tile) {
        self.tiles[self.size.index(cell)] = tile;
        self.polygons = None;
    }

    /// Puts an item on a tile, or with `None` takes it away.
    ///
    /// # Panics
    /// If the place is outside the map.
    pub fn set_item(&mut self, cell: Cell, kind: Option<&str>) {
        assert!(self.size.contains(cell), "{cell} is outside a {} map", self.size);
        self.items.set(cell, kind);
    }

    /// Puts an item on a tile. It is touched there, and at any of the tiles that it covers.
    pub(crate) fn add_item(&mut self, cell: Cell, kind: &str, covered: Vec<Cell>) {
        self.set_item(cell, Some(kind));
        self.items.widen(cell, covered);
    }

    pub(crate) fn row_mut(&mut self, y: usize) -> &mut [Tile] {
        &mut self.tiles[y * self.size.width..][..self.size.width]
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[Tile]> {
        self.tiles.chunks(self.size.width)
    }

    /// Its items.
    pub fn items(&self) -> &Items {
        &self.items
    }

    /// Its title, start, goals, path and labels, counted in tiles.
    pub fn notes(&self) -> &Notes {
        &self.notes
    }

    /// Its notes, to change.
    pub fn notes_mut(&mut self) -> &mut Notes {
        &mut self.notes
    }

    /// The pixels of one whole tile of the game, if its editor or its game file gives them.
    pub(crate) fn tile_pixels(&self) -> Option<Size> {
        self.tile_pixels
    }

    /// Says how many pixels a whole tile has.
    pub(crate) fn set_tile_pixels(&mut self, pixels: Option<Size>) {
        self.tile_pixels = pixels;
    }

    /// The player's width and height in pixels, if the level gives them.
    pub(crate) fn body(&self) -> Option<[f64; 2]> {
        self.body.map(|sides| sides.map(|side| f64::from(side) / 1000.0))
    }

    pub(crate) fn set_body(&mut self, pixels: Option<[f64; 2]>) {
        self.body = pixels.map(|sides| sides.map(|side| (side * 1000.0).round().max(1.0) as u32));
    }

    pub(crate) fn polygons(&self) -> Option<&Polygons> {
        self.polygons.as_deref()
    }

    pub(crate) fn set_polygons(&mut self, polygons: Option<Polygons>) {
        self.polygons = polygons.map(Box::new);
    }

    pub(crate) fn add_underside(&mut self, Cell { x, y }: Cell) {
        self.undersides.get_or_insert_with(|| BitGrid::new(self.size)).set(x, y);
    }

    /// The tiles of one kind, as a collider has them.
    pub(crate) fn tiles_of(&self, kind: Tile) -> BitGrid {
        let mut tiles = BitGrid::pack(self.size, &self.tiles, |tile| tile == kind);
        if let Some(undersides) = &self.undersides
            && kind == Tile::OneWay
        {
            let parts = self
                .size
                .cells()
                .filter(|&cell| undersides.get(cell.x, cell.y) && self.tile(cell) == Tile::Open);
            parts.for_each(|Cell { x, y }| tiles.set(x, y));
        }
        tiles
    }

    pub(crate) fn as_slice(&self) -> &[Tile] {
        &self.tiles
    }

    /// Whether any tile is a ladder, a hazard or a one-way platform.
    pub(crate) fn has_special_tiles(&self) -> bool {
        self.rows().any(|row| {
            row.iter().fold(false, |any, tile| any | !matches!(tile, Tile::Open | Tile::Solid))
        })
    }

    /// Whether feet that come down on this tile are held up by it. A ladder's top holds them.
    pub(crate) fn holds_feet(&self, cell: Cell) -> bool {
        match self.tile(cell) {
            Tile::Solid | Tile::OneWay => true,
            Tile::Ladder => cell.y == 0 || self.tile(Cell::new(cell.x, cell.y - 1)) != Tile::Ladder,
            Tile::Open | Tile::Hazard => false,
        }
    }
}
