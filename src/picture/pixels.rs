//! A decoded picture, and how far apart two colours are.

use crate::input::Tone;
use crate::maze::Size;
use crate::picture::png;
use crate::tiles::{Tile, TileMap};

/// Red, green and blue, each multiplied by the opacity, and the opacity. Smoothing mixes these evenly.
pub(super) type Color = [u8; 4];

/// The largest difference in any channel.
#[inline]
pub(super) fn contrast(a: Color, b: Color) -> u8 {
    (0..4).map(|channel| a[channel].abs_diff(b[channel])).fold(0, u8::max)
}

/// As it looks on white.
pub(super) fn lightness([red, green, blue, alpha]: Color) -> u32 {
    u32::from(red) + u32::from(green) + u32::from(blue) + 3 * u32::from(255 - alpha)
}

pub(super) struct Pixels {
    pub size: Size,
    /// Grey, grey and opacity, three colours, or those and opacity.
    pub channels: usize,
    /// A byte a channel, not multiplied by the opacity.
    pub bytes: Vec<u8>,
}

impl Pixels {
    pub fn row(&self, y: usize) -> Option<&[u8]> {
        self.bytes.chunks(self.size.width * self.channels).nth(y)
    }

    /// Beyond the picture it is that of the nearest pixel.
    #[inline]
    pub fn color(&self, x: usize, y: usize) -> Color {
        let Size { width, height } = self.size;
        let at = (y.min(height - 1) * width + x.min(width - 1)) * self.channels;
        let [red, green, blue, alpha] = match self.bytes[at..at + self.channels] {
            [grey] => return [grey, grey, grey, 255],
            [grey, alpha] => [grey, grey, grey, alpha],
            [red, green, blue] => return [red, green, blue, 255],
            [red, green, blue, alpha] => [red, green, blue, alpha],
            _ => unreachable!("a pixel has one to four channels"),
        };
        let faded = |channel: u8| (u32::from(channel) * u32::from(alpha) / 255) as u8;
        [faded(red), faded(green), faded(blue), alpha]
    }

    /// Whether, at a pixel a tile, it is a maze in blocks.
    pub fn has_maze_shape(&self, walls: Tone) -> bool {
        let is_solid = |x: usize, y: usize| {
            png::tile(
                &self.bytes[(y * self.size.width + x) * self.channels..][..self.channels],
                walls,
            ) == Tile::Solid
        };
        (0..self.size.width.min(self.size.height)).all(|nth| is_solid(nth, nth) == (nth % 2 == 0))
            && self.tiles(walls).has_maze_shape()
    }

    /// A pixel a tile.
    pub fn tiles(&self, walls: Tone) -> TileMap {
        let tiles = self.bytes.chunks(self.channels).map(|pixel| png::tile(pixel, walls));
        TileMap::from_tiles(self.size, tiles.collect())
    }
}
