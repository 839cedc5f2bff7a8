//! The layers of a Tiled map in JSON.

use serde::Deserialize;
use serde_json::Value;

use super::data::Data;
use super::node::Node;
use super::{Chunk, ObjectLayer, TileLayer, TiledMap, check_orientation, is_parallax};
use crate::input::{Problem, ReadError, advice, json};
use crate::maze::Size;

#[derive(Deserialize)]
struct Map {
    orientation: Option<String>,
    layers: Option<Vec<Layer>>,
    #[serde(default)]
    tilewidth: f64,
    #[serde(default)]
    tileheight: f64,
    #[serde(default)]
    width: Value,
    #[serde(default)]
    height: Value,
    #[serde(default)]
    infinite: Value,
    #[serde(default)]
    tilesets: Value,
    tiles: Option<serde::de::IgnoredAny>,
}

/// A layer, a group of layers or a chunk.
#[derive(Deserialize, Default)]
#[serde(default)]
struct Layer {
    r#type: String,
    name: String,
    x: f64,
    y: f64,
    offsetx: f64,
    offsety: f64,
    parallaxx: Option<f64>,
    parallaxy: Option<f64>,
    width: usize,
    height: usize,
    encoding: Option<String>,
    compression: Option<String>,
    data: Option<Ids>,
    objects: Value,
    chunks: Vec<Layer>,
    layers: Vec<Layer>,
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
            Some(_) => "it looks like a tileset, or a legend",
            None => "a maze in JSON is an array of rows",
        };
        return Err(Problem::new(format!(
            "this JSON object has no \"layers\", so it is no Tiled map; {advice}"
        ))
        .advising_if(map.tiles.is_some(), advice::GIVE_LEGEND)
        .into());
    };
    map.orientation.map_or(Ok(()), |orientation| check_orientation(&orientation, None))?;
    let mut layers = Vec::new();
    let mut object_layers = Vec::new();
    let mut pending: Vec<_> =
        nodes.into_iter().rev().map(|node| (String::new(), [0.0; 2], node)).collect();
    while let Some((group, [x, y], mut node)) = pending.pop() {
        let name = group + &node.name;
        let offset = [x + node.offsetx, y + node.offsety];
        let has_parallax = is_parallax([node.parallaxx, node.parallaxy]);
        for mut inner in node.layers.drain(..).rev() {
            if has_parallax {
                inner.parallaxx = node.parallaxx;
                inner.parallaxy = node.parallaxy;
            }
            pending.push((format!("{name}/"), offset, inner));
        }
        if node.r#type.eq_ignore_ascii_case("tilelayer") || node.data.is_some() {
            layers.push(TileLayer { name, chunks: chunks_of(node), offset, has_parallax });
        } else if let Value::Array(objects) = &node.objects {
            let children = objects.iter().map(|object| Node::of_json("object", object)).collect();
            object_layers.push(ObjectLayer {
                name,
                offset,
                has_parallax,
                node: Node { children, ..Node::new("objectgroup") },
            });
        }
    }
    let tilesets = map.tilesets.as_array().into_iter().flatten();
    Ok(TiledMap {
        layers,
        object_layers,
        tilesets: tilesets.map(|tileset| Node::of_json("tileset", tileset)).collect(),
        size: [map.width, map.height]
            .map(|side| side.as_u64().and_then(|side| side.try_into().ok()).unwrap_or(0)),
        tile_size: [map.tilewidth, map.tileheight],
        is_infinite: map.infinite == true,
    })
}

fn chunks_of(mut layer: Layer) -> Vec<Chunk> {
    let compression = layer.compression.take().unwrap_or_default();
    let encoding = layer.encoding.take().unwrap_or_else(|| "base64".into());
    let mut parts = std::mem::take(&mut layer.chunks);
    parts.push(layer);
    let chunks = parts.into_iter().filter_map(|Layer { x, y, width, height, data, .. }| {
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
