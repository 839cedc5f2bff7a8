//! Pixels to a map: a pixel a tile, or the maze that a picture shows.

#[cfg(feature = "picture")]
mod decode;
#[cfg(feature = "picture")]
pub(crate) mod drawn;
#[cfg(feature = "picture")]
mod pixels;
pub(crate) mod png;
pub(crate) mod raster;
