//! Pictures for the tests of each stage, painted from mazes in `blocks`.

use super::area::Area;
use super::ink::Ink;
use super::layout::{Layout, Sheet, Strokes};
use super::palette;
use super::trace::Scan;
use crate::maze::Size;
use crate::picture::pixels::{Color, Pixels};

pub const BLACK: Color = [0, 0, 0, 255];
pub const WHITE: Color = [255; 4];

/// A perfect maze of 4x3.
pub const MAZE: &str = "\
#########
#     # #
# ### # #
#   #   #
### ### #
#     # #
#########";

/// A picture with no margin, and what the first stages make of it.
pub struct Sketch {
    pub pixels: Pixels,
    pub ink: Ink,
    pub sheet: Sheet,
}

impl Sketch {
    /// Black walls of 2 pixels, 20 apart.
    pub fn thin(tiles: &str) -> Self {
        Self::of(paint(tiles, 2, 18), BLACK, WHITE)
    }

    /// Walls and passages of 8 pixels.
    pub fn blocks(tiles: &str) -> Self {
        Self::of(paint(tiles, 8, 8), BLACK, WHITE)
    }

    /// [`MAZE`] in thin walls, with half of the one north of cell (1,1) rubbed out.
    pub fn broken() -> Self {
        let mut pixels = paint(MAZE, 2, 18);
        for y in 20..22 {
            pixels.bytes[y * pixels.size.width..][22..31].fill(255);
        }
        Self::of(pixels, BLACK, WHITE)
    }

    pub fn inverted(mut self) -> Self {
        self.pixels.bytes.iter_mut().for_each(|grey| *grey = !*grey);
        Self::of(self.pixels, self.ink.paper, self.ink.color)
    }

    fn of(pixels: Pixels, color: Color, paper: Color) -> Self {
        let ink = Ink::new(color, paper, &palette::sample(&pixels));
        let mask = ink.mask(&pixels);
        Self { sheet: Sheet::new(&mask, &Area::all(&mask)[0]), pixels, ink }
    }

    pub fn scan(&self) -> Scan<'_> {
        Scan { pixels: &self.pixels, ink: &self.ink, sheet: &self.sheet }
    }

    /// The first that is proposed of plain squares, so many across and down.
    pub fn layout(&self, width: usize, height: usize) -> Layout {
        let layouts = Layout::all(&self.sheet, Some(crate::maze::Shape::Square), None);
        let is_meant =
            |own: &Layout| own.size == Size::new(width, height) && own.strokes == Strokes::Plain;
        layouts.into_iter().find(is_meant).expect("it is proposed")
    }
}

fn paint(tiles: &str, wall: usize, passage: usize) -> Pixels {
    let rows: Vec<_> = tiles.lines().map(str::as_bytes).collect();
    let pitch = wall + passage;
    let pixels = |tiles: usize| tiles / 2 * pitch + tiles % 2 * wall;
    let tile = |pixel: usize| 2 * (pixel / pitch) + usize::from(pixel % pitch >= wall);
    let size = Size::new(pixels(rows[0].len()), pixels(rows.len()));
    let is_wall = size.cells().map(|at| rows[tile(at.y)].get(tile(at.x)) == Some(&b'#'));
    Pixels {
        size,
        channels: 1,
        bytes: is_wall.map(|is_wall| if is_wall { 0 } else { 255 }).collect(),
    }
}
