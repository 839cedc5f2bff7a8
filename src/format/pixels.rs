//! `png` and `picture` as formats.

use super::container::Container;
use super::found::{Found, Next};
use crate::input::Input;
use crate::map::Map;
use crate::picture;
use crate::picture::raster::Raster;

pub(super) fn is_png(container: &Container<'_>) -> bool {
    matches!(container, Container::Binary(head) if Raster::of(head) == Some(Raster::Png))
}

pub(super) fn is_picture(container: &Container<'_>) -> bool {
    match container {
        Container::Binary(head) => Raster::of(head).is_some(),
        Container::Xml(root) => root == "svg",
        _ => false,
    }
}

/// A drawn maze, or else a pixel a tile.
pub(super) fn read(input: &mut Input<'_>) -> Next {
    #[cfg(feature = "picture")]
    let map = picture::drawn::read(input)?;
    #[cfg(not(feature = "picture"))]
    let map = Map::Tiles(picture::png::read(input)?);
    Ok(Some(match map {
        Map::Tiles(map) => Found::Tiles(map.into()),
        map => map.into_maze().into(),
    }))
}
