//! `png` and `picture` as formats.

use super::container::Container;
use super::found::{Found, Next};
use crate::input::Input;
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
#[cfg(feature = "picture")]
pub(super) fn read(input: &mut Input<'_>) -> Next {
    Ok(Some(match picture::drawn::read(input)? {
        super::Map::Tiles(map) => Found::Tiles(map.into()),
        map => map.into_maze().into(),
    }))
}

#[cfg(not(feature = "picture"))]
pub(super) use read_tiles as read;

pub(super) fn read_tiles(input: &mut Input<'_>) -> Next {
    Ok(Some(Found::Tiles(picture::read_tiles(input)?.into())))
}
