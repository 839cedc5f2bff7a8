//! The layers of a Tiled map in JSON.

use serde::Deserialize;

use super::data::Data;
use super::{Chunk, TileLayer, TiledMap, check_orientation};
use crate::format::error::{Problem, ReadError};
use crate::format::json;
use crate::maze::Size;

#[derive(Deserialize)]
struct Map {
    orientation: Option<String>,
    layers: Option<Vec<Node>>,
    #[serde(default)]
    tilewidth: f64,
    #[serde(default)]
    tileheight: f64,
    tiles: Option<serde::de::IgnoredAny>,
}

/// A layer, a group of layers or a chunk.
#[derive(Deserialize, Default)]
#[serde(default)]
struct Node {
    r#type: String,
    name: String,
    x: f64,
    y: f64,
    offsetx: f64,
    offsety: f64,
    width: usize,
    height: usize,
    encoding: Option<String>,
    compression: Option<String>,
    data: Option<Ids>,
    chunks: Vec<Node>,
    layers: Vec<Node>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a layer's data must be an array of tile ids or a base64 string")]
enum Ids {
    Listed(Vec<u32>),
    Packed(String),
}

pub(super) fn parse(text: &[u8]) -> Result<TiledMap, ReadError> {
    let map: Map = json::parse(text)?;
    let Some(nodes) = map.layers else {
        let advice = match map.tiles {
            Some(_) => "it looks like a tileset, or a legend for --legend",
            None => "a maze in JSON is an array of rows",
        };
        return Err(Problem::new(format!(
            "this JSON object has no \"layers\", so it is no Tiled map; {advice}"
        ))
        .into());
    };
    map.orientation.map_or(Ok(()), |orientation| check_orientation(&orientation, None))?;
    let mut layers = Vec::new();
    let mut pending: Vec<_> =
        nodes.into_iter().rev().map(|node| (String::new(), [0.0; 2], node)).collect();
    while let Some((group, [x, y], mut node)) = pending.pop() {
        let (name, offset) = (group + &node.name, [x + node.offsetx, y + node.offsety]);
        pending
            .extend(node.layers.drain(..).rev().map(|inner| (format!("{name}/"), offset, inner)));
        if node.r#type.eq_ignore_ascii_case("tilelayer") || node.data.is_some() {
            layers.push(TileLayer { name, chunks: chunks_of(node), offset });
        }
    }
    Ok(TiledMap { layers, tile_size: [map.tilewidth, map.tileheight] })
}

fn chunks_of(mut layer: Node) -> Vec<Chunk> {
    let compression = layer.compression.take().unwrap_or_default();
    let encoding = layer.encoding.take().unwrap_or_else(|| "base64".into());
    let mut parts = std::mem::take(&mut layer.chunks);
    parts.push(layer);
    let chunks = parts.into_iter().filter_map(|Node { x, y, width, height, data, .. }| {
        let data = match data? {
            Ids::Listed(ids) => Data::Ids(ids),
            Ids::Packed(text) => {
                Data::Text { encoding: encoding.clone(), compression: compression.clone(), text }
            }
        };
        Some(Chunk {
            x: x as i32,
            y: y as i32,
            size: Size::new(width, height),
            data,
            position: None,
        })
    });
    chunks.collect()
}
