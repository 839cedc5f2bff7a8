//! Makes one tile map of shapes that have a meaning.

use super::cover::cover;
use super::marks::Marks;
use super::{Grid, Label, Shape};
use crate::format::error::{Problem, ReadError};
use crate::limits::MAX_CELLS;
use crate::maze::Cell;
use crate::text::Decimal;
use crate::tiles::legend::Meaning;
use crate::tiles::{Tile, TileMap};

/// How far solid terrain may be from the grid without a warning, in whole tiles.
const TOLERANCE: f64 = 0.1;
/// With this many parts, every place is that near to the grid.
const ALWAYS_FITS: usize = 5;
/// Shapes may lie on top of each other, so the size of the map does not bound the work.
const MAX_WORK: usize = 4 * MAX_CELLS;

pub(in crate::format) struct Canvas {
    grid: Grid,
    map: TileMap,
    marks: Marks,
    /// The first solid shape that loses its form, and its top left corner in the map's own tiles.
    off_grid: Option<(Label, [f64; 2])>,
    /// For each `divide`, whether a solid shape would be off that grid too.
    misfits: [bool; ALWAYS_FITS],
    work: usize,
}

impl Canvas {
    pub fn new(grid: Grid) -> Result<Self, ReadError> {
        Ok(Self {
            grid,
            map: grid.blank_map()?,
            marks: Marks::default(),
            off_grid: None,
            misfits: [false; _],
            work: 0,
        })
    }

    /// Replaces whatever terrain is there.
    pub fn fill(&mut self, tile: Tile, shape: &Shape) {
        self.paint(&self.grid.place(shape), |_| tile);
    }

    #[inline]
    pub fn put(&mut self, meaning: &Meaning, shape: &Shape, label: &Label) {
        let shape = self.grid.place(shape);
        match *meaning {
            Meaning::Tile(Tile::Open) | Meaning::Trail => {}
            Meaning::Tile(tile) => {
                if tile == Tile::Solid {
                    self.compare_with_grid(&shape, label);
                }
                self.paint(&shape, |old| old.merged_in_a_game(tile));
            }
            Meaning::Start | Meaning::Goal | Meaning::Item(_) => {
                self.marks.add(meaning, shape, label);
            }
        }
    }

    /// Notes if a shape that is not put would be off the grid.
    pub fn compare(&mut self, meaning: &Meaning, shape: &Shape, label: &Label) {
        if *meaning == Meaning::Tile(Tile::Solid) {
            self.compare_with_grid(&self.grid.place(shape), label);
        }
    }

    #[inline]
    fn paint(&mut self, shape: &Shape, change: impl Fn(Tile) -> Tile) {
        let (map, work, size) = (&mut self.map, &mut self.work, self.grid.parts());
        if let Shape::Polygon(points) | Shape::Line(points) = shape {
            let [min, max] = shape.bounds();
            let longest =
                ((max[0] - min[0]).max(max[1] - min[1]) as usize).min(size.width.max(size.height));
            *work = work.saturating_add(points.len().saturating_mul(longest));
        }
        if *work > MAX_WORK {
            return;
        }
        cover(shape, size, |columns, rows| {
            *work += columns.len() * rows.len();
            for tile in rows.flat_map(|y| columns.clone().map(move |x| Cell::new(x, y))) {
                map.set_tile(tile, change(map.tile(tile)));
            }
        });
    }

    #[inline]
    fn compare_with_grid(&mut self, shape: &Shape, label: &Label) {
        let (size, own) = (self.grid.parts(), self.grid.divide as f64);
        let places = || {
            shape.points().iter().flat_map(|&[x, y]| {
                [x.clamp(0.0, size.width as f64), y.clamp(0.0, size.height as f64)]
            })
        };
        let is_slanted = || {
            shape.edges().any(|[from, to]| {
                (0..2).all(|axis| (from[axis] - to[axis]).abs() > TOLERANCE * own)
            })
        };
        if matches!(shape, Shape::Box(_))
            && places().all(|place| place - (place as i64) as f64 == 0.0)
        {
            return;
        }
        let misses = |divide: usize| {
            let parts = divide as f64;
            divide == 1 && is_slanted()
                || places()
                    .map(|place| place / own * parts)
                    .any(|place| (place - place.round()).abs() > TOLERANCE * parts + 1e-4)
        };
        if misses(self.grid.divide) {
            self.off_grid.get_or_insert_with(|| (label.clone(), shape.bounds()[0]));
        }
        (2..ALWAYS_FITS).for_each(|divide| self.misfits[divide] |= misses(divide));
    }

    pub fn finish(mut self, warnings: &mut Vec<Problem>) -> Result<TileMap, ReadError> {
        if self.work > MAX_WORK {
            let message = format!(
                "the level's shapes cover over {MAX_WORK} tiles in all, which is the limit"
            );
            return Err(ReadError::Refused(Problem::new(message)));
        }
        if let Some((Label { name, position }, corner)) = self.off_grid {
            let [x, y] = corner.map(|place| Decimal(place / self.grid.divide as f64));
            let enough = (self.grid.divide + 1..ALWAYS_FITS)
                .find(|&divide| !self.misfits[divide])
                .unwrap_or(ALWAYS_FITS);
            let message = format!(
                "{name} at ({x},{y}) is solid and off the grid, so it loses its form; in a game file, set divide = {enough} or more under [map]"
            );
            warnings.push(Problem::at(position, message));
        }
        let placed = self.marks.place(&self.grid, |tile| self.map.tile(tile).blocks(), warnings);
        if let Some(lost) = placed.lost_ends.first() {
            return Err(lost.clone().into());
        }
        placed.add_to(&mut self.map);
        Ok(self.map)
    }
}
