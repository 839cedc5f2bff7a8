//! Pixels to a map: a pixel a tile, or the maze that a picture shows.

#[cfg(feature = "picture")]
mod decode;
#[cfg(feature = "picture")]
pub(crate) mod drawn;
#[cfg(feature = "picture")]
mod pixels;
pub(crate) mod png;
pub(crate) mod raster;

use crate::input::{Input, ReadError};
use crate::tiles::TileMap;

/// Any picture but an SVG, at a pixel a tile.
pub(crate) fn read_tiles(input: &mut Input<'_>) -> Result<TileMap, ReadError> {
    #[cfg(feature = "picture")]
    {
        let walls = input.options.ink.unwrap_or(crate::input::Tone::Dark);
        let bytes = input.source.rest()?;
        // The reader of `png` holds a byte a tile, and no pixels.
        if let Some(kind) = raster::Raster::of(bytes)
            && (kind != raster::Raster::Png || !png::Header::of(bytes)?.is_as_stored())
        {
            return Ok(decode::raster(kind, bytes)?.tiles(walls));
        }
    }
    png::read(input)
}
