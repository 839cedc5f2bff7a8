//! Where a map's tiles lie among an editor's pixels.

use super::shape::{Point, Shape, bounds_of};
use crate::maze::notes::Note;
use crate::maze::{Notes, Size};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Grid {
    /// The editor's coordinates of the top left tile.
    pub corner: [i64; 2],
    /// In whole tiles.
    pub size: Size,
    /// The pixels of a whole tile.
    pub tile: Point,
    pub divide: usize,
}

impl Grid {
    /// The fewest whole tiles that hold some boxes of pixels. There is at least one tile.
    pub fn around(boxes: impl Iterator<Item = [Point; 2]>, tile: Point) -> Option<Self> {
        let corners = boxes.flatten().map(|[x, y]| [[snap(x / tile[0]), snap(y / tile[1])]; 2]);
        let [min, max] =
            corners.reduce(|[min, max], [corner, _]| bounds_of(&[min, max, corner]))?;
        let [width, height] =
            [0, 1].map(|axis| (max[axis].ceil() - min[axis].floor()).clamp(1.0, 1e12) as usize);
        Some(Self {
            corner: min.map(|place| place.floor() as i64),
            size: Size::new(width, height),
            tile,
            divide: 1,
        })
    }

    /// Its top left and its bottom right corner.
    pub fn pixels(&self) -> [Point; 2] {
        let corner = |tiles: [usize; 2]| {
            [0, 1].map(|axis| (self.corner[axis] as f64 + tiles[axis] as f64) * self.tile[axis])
        };
        [[0, 0], [self.size.width, self.size.height]].map(corner)
    }

    /// The map's own size.
    pub fn parts(&self) -> Size {
        let [width, height] =
            [self.size.width, self.size.height].map(|side| side.saturating_mul(self.divide));
        Size::new(width, height)
    }

    pub fn raised_by(self, rows: usize) -> Self {
        let corner = [self.corner[0], self.corner[1] - rows as i64];
        Self { corner, size: Size::new(self.size.width, self.size.height + rows), ..self }
    }

    /// Those that say where a map lies, and what it counts in.
    pub fn notes(&self) -> Notes {
        let mut notes = Notes::default();
        let [left, top] = self.corner;
        if self.corner != [0, 0] {
            notes.push(Note::Origin([left, top]));
        }
        if self.divide > 1 {
            notes.push(Note::Divide(self.divide));
        }
        notes
    }

    /// The top left corner of some pixels, in the editor's tiles.
    pub fn in_editor(&self, pixels: &Shape) -> Point {
        let corner = pixels.bounds()[0];
        [0, 1].map(|axis| corner[axis] / self.tile[axis])
    }

    /// A place on the map, in the editor's tiles.
    pub fn whole(&self, parts: Point) -> Point {
        [0, 1].map(|axis| parts[axis] / self.divide as f64 + self.corner[axis] as f64)
    }

    pub fn tile_pixels(&self) -> Option<Size> {
        let is_known =
            self.tile.iter().all(|side| (1.0..1e9).contains(side) && side.fract() == 0.0);
        is_known.then(|| Size::new(self.tile[0] as usize, self.tile[1] as usize))
    }

    /// A shape in the map's own tiles, counted from its top left corner.
    #[inline]
    pub fn place(&self, shape: &Shape) -> Shape {
        let along = |axis: usize, pixels: f64| {
            snap((pixels / self.tile[axis] - self.corner[axis] as f64) * self.divide as f64)
        };
        shape.mapped(|[x, y]| [along(0, x), along(1, y)])
    }
}

/// Edges run exactly through corners and centres of tiles, and rounding must not decide those ties.
#[inline]
fn snap(tiles: f64) -> f64 {
    const STEPS: f64 = 65_536.0;
    ((tiles * STEPS + 0.5_f64.copysign(tiles)) as i64) as f64 / STEPS
}
