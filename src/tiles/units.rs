//! What a report counts in: the game's whole tiles, or the editor's pixels.

use super::TileMap;
use crate::maze::Cell;

/// Turns places and lengths on a map, which count its own tiles from its top left corner, into
/// other units.
///
/// ```
/// use mazekit::format::read_tiles;
/// use mazekit::tiles::Units;
///
/// let map = read_tiles("..\n##\n##\n".as_bytes())?;
/// let units = Units::tiles(&map).scaled(16.0, 8.0).y_up();
/// assert_eq!(units.point([1.0, 1.0]), [16.0, 16.0]);
/// # Ok::<(), mazekit::format::ReadError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Units {
    /// Where the map's top left corner is.
    origin: [f64; 2],
    /// The sides of one of the map's own tiles. The second is negative where y points up.
    step: [f64; 2],
    rows: f64,
}

impl Units {
    /// Whole tiles from the map's top left corner, also where the map is divided.
    pub fn tiles(map: &TileMap) -> Self {
        let part = 1.0 / map.notes().divide() as f64;
        Self { origin: [0.0; 2], step: [part; 2], rows: map.size().height as f64 }
    }

    /// Whole tiles, counted from the editor's origin.
    pub fn editor_tiles(map: &TileMap) -> Self {
        let origin = map.notes().origin().unwrap_or_default();
        Self { origin: origin.map(|tiles| tiles as f64), ..Self::tiles(map) }
    }

    /// The editor's pixels, counted from its origin; `None` if the size of a tile is not known.
    pub fn pixels(map: &TileMap) -> Option<Self> {
        let tile = map.tile_pixels()?;
        Some(Self::editor_tiles(map).scaled(tile.width as f64, tile.height as f64))
    }

    /// The same with every x and every y multiplied.
    #[must_use]
    pub fn scaled(self, x: f64, y: f64) -> Self {
        let scaled = |[own_x, own_y]: [f64; 2]| [own_x * x, own_y * y];
        Self { origin: scaled(self.origin), step: scaled(self.step), ..self }
    }

    /// The same, counted from a point.
    pub(crate) fn counted_from(self, [x, y]: [f64; 2]) -> Self {
        Self { origin: [self.origin[0] - x, self.origin[1] - y], ..self }
    }

    /// The same for places that count `steps` to a tile, and have the map's corner at `corner`.
    pub(crate) fn refined(self, corner: [f64; 2], steps: [f64; 2]) -> Self {
        Self {
            origin: self.point([0, 1].map(|axis| -corner[axis] / steps[axis])),
            step: [0, 1].map(|axis| self.step[axis] / steps[axis]),
            rows: corner[1] + self.rows * steps[1],
        }
    }

    /// The same with y pointing up from the map's bottom edge.
    #[must_use]
    pub fn y_up(self) -> Self {
        let [x, _] = self.origin;
        let step = self.step[1].abs();
        Self { origin: [x, self.rows * step], step: [self.step[0], -step], ..self }
    }

    /// The x of a place.
    #[inline]
    pub fn x(self, x: f64) -> f64 {
        self.origin[0] + x * self.step[0]
    }

    /// The y of a place.
    #[inline]
    pub fn y(self, y: f64) -> f64 {
        self.origin[1] + y * self.step[1]
    }

    /// Both.
    #[inline]
    pub fn point(self, [x, y]: [f64; 2]) -> [f64; 2] {
        [self.x(x), self.y(y)]
    }

    /// The place on the map that a point in these units is.
    pub fn place(self, point: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| (point[axis] - self.origin[axis]) / self.step[axis])
    }

    /// The corner of a tile that has the least x and y.
    pub fn tile(self, Cell { x, y }: Cell) -> [f64; 2] {
        let x = x as f64;
        let y = y as f64;
        [self.x(x), self.y(y).min(self.y(y + 1.0))]
    }

    /// A level length.
    pub fn width(self, tiles: f64) -> f64 {
        tiles * self.step[0]
    }

    /// An upright length.
    pub fn height(self, tiles: f64) -> f64 {
        tiles * self.step[1].abs()
    }

    /// The greatest distance from 0 of any coordinate of a map of so many columns.
    pub(crate) fn reach(self, columns: usize) -> f64 {
        let corners = [self.origin, self.point([columns as f64, self.rows])];
        corners.into_iter().flatten().map(f64::abs).fold(0.0, f64::max)
    }

    /// The origin and the step along each axis, if every corner falls on whole numbers.
    #[cfg(feature = "cli")]
    pub(crate) fn whole(self) -> Option<[[i64; 2]; 2]> {
        let is_whole = self.origin.iter().chain(&self.step).all(|number| number.fract() == 0.0);
        is_whole.then(|| [self.origin, self.step].map(|pair| pair.map(|number| number as i64)))
    }
}
