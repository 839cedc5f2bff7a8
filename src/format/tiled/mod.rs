//! `tiled`: the Tiled editor's maps, as TMX or JSON. Every tile that is not empty is solid,
//! unless the options name its id.

mod data;
mod json;
mod layout;
mod tmx;

use self::data::Data;
use super::detect::Container;
use super::error::{Position, Problem, ReadError};
use super::heading::Heading;
use super::json::has_key;
use super::{Context, Found, FoundTiles};
use crate::maze::Size;
use crate::text::quoted;

/// A rectangle of a layer: all of it, unless the map is infinite.
struct Chunk {
    x: i32,
    y: i32,
    size: Size,
    data: Data,
    position: Option<Position>,
}

struct TileLayer {
    /// With the names of the groups around it, as `group/layer`.
    name: String,
    chunks: Vec<Chunk>,
    /// In pixels, with those of the groups around it.
    offset: [f64; 2],
}

/// What is read of a file.
struct TiledMap {
    layers: Vec<TileLayer>,
    /// In pixels; 0 where the file does not say.
    tile_size: [f64; 2],
}

pub(super) fn has_signs(container: &Container<'_>) -> bool {
    match container {
        Container::Xml(root) => root == "map",
        Container::Json(text) => has_key(text, &["layers"]),
        _ => false,
    }
}

pub(super) fn read(context: &mut Context<'_>) -> Result<Option<Found>, ReadError> {
    let text = context.source.rest()?;
    let is_json = matches!(text.trim_ascii_start().first(), Some(b'{' | b'/'));
    let map = if is_json { json::parse(text)? } else { tmx::parse(text)? };
    let (layers, [left, top]) = layout::lay_out(&map, context)?;
    let mut heading = Heading::default();
    if [left, top] != [0, 0] {
        heading.notes.add("origin", format_args!("{left},{top}"));
    }
    Ok(Some(Found::Tiles(FoundTiles { layers, heading, rows: Vec::new() })))
}

fn check_orientation(orientation: &str, position: Option<Position>) -> Result<(), ReadError> {
    if orientation.eq_ignore_ascii_case("orthogonal") {
        return Ok(());
    }
    let message =
        format!("the Tiled map is {}; only orthogonal maps can be read", quoted(orientation));
    Err(ReadError::Refused(Problem::at(position, message)))
}
