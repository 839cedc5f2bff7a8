//! `tiled`: the Tiled editor's maps, as TMX or JSON. Every tile that is not empty is solid.

mod data;
mod json;
mod tmx;

use self::data::Data;
use super::error::{Position, Problem, ReadError};
use crate::limits;
use crate::maze::{Notes, Size};
use crate::text::quoted;
use crate::tiles::{Layer, Layers, Tile, TileMap};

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
}

pub(super) fn read(text: &[u8]) -> Result<Layers, ReadError> {
    let layers = if text.trim_ascii_start().starts_with(b"{") {
        json::parse(text)?
    } else {
        tmx::parse(text)?
    };
    let chunks =
        || layers.iter().flat_map(|layer| &layer.chunks).filter(|chunk| chunk.size.area() > 0);
    chunks().try_for_each(|chunk| limits::check_size(chunk.size))?;
    let span = |edges: fn(&Chunk) -> (i32, usize)| {
        let start = chunks().map(|chunk| i64::from(edges(chunk).0)).min()?;
        let end = chunks().map(edges).map(|(start, len)| i64::from(start) + len as i64).max()?;
        Some((start, (end - start) as usize))
    };
    let spans =
        span(|chunk| (chunk.x, chunk.size.width)).zip(span(|chunk| (chunk.y, chunk.size.height)));
    let ((left, width), (top, height)) =
        spans.ok_or_else(|| Problem::new("the Tiled map has no tile layer with tiles in it"))?;
    let size = Size::new(width, height);
    limits::check_size(size)?;
    limits::check_size(Size::new(width, height * layers.len()))?;

    let mut notes = Notes::default();
    if (left, top) != (0, 0) {
        notes.add("origin", format_args!("{left},{top}"));
    }
    let layers = layers.into_iter().map(|TileLayer { name, chunks }| {
        let mut tiles = Vec::new();
        for chunk in chunks.iter().filter(|chunk| chunk.size.area() > 0) {
            let fault =
                |cause| Problem::at(chunk.position, format!("layer {}: {cause}", quoted(&name)));
            let decoded = chunk.data.decode(chunk.size).map_err(fault)?;
            if tiles.is_empty() {
                tiles = limits::grid_of(size, Tile::Open)?;
            }
            let corner =
                (i64::from(chunk.y) - top) as usize * width + (i64::from(chunk.x) - left) as usize;
            for (y, row) in decoded.chunks(chunk.size.width).enumerate() {
                tiles[corner + y * width..][..row.len()].copy_from_slice(row);
            }
        }
        let map =
            if tiles.is_empty() { TileMap::new(size)? } else { TileMap::from_tiles(size, tiles) };
        Ok(Layer { name, map })
    });
    Ok(Layers::new(layers.collect::<Result<_, ReadError>>()?, notes))
}

fn check_orientation(orientation: &str, position: Option<Position>) -> Result<(), ReadError> {
    if orientation.eq_ignore_ascii_case("orthogonal") {
        return Ok(());
    }
    let message =
        format!("the Tiled map is {}; only orthogonal maps can be read", quoted(orientation));
    Err(ReadError::Refused(Problem::at(position, message)))
}
