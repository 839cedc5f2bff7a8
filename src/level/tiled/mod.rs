//! `tiled`: the Tiled editor's maps, as TMX or JSON.

mod data;
mod json;
mod node;
mod objects;
mod outline;
mod template;
mod things;
mod tileset;
mod tmx;
mod xml;

use self::data::Data;
use self::node::Node;
use super::{Judge, Painted, Point};
use crate::input::{Input, Position, Problem, ReadError};
use crate::maze::Size;
use crate::support::text::quoted;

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
    has_parallax: bool,
}

impl TileLayer {
    fn chunks(&self) -> impl Iterator<Item = &Chunk> {
        self.chunks.iter().filter(|chunk| chunk.size.area() > 0)
    }

    fn decode(&self, chunk: &Chunk) -> Result<Vec<u32>, Problem> {
        let blame =
            |cause| Problem::at(chunk.position, format!("layer {}: {cause}", quoted(&self.name)));
        chunk.data.decode(chunk.size).map_err(blame)
    }
}

struct ObjectLayer {
    /// As a tile layer's.
    name: String,
    /// In pixels, besides any that the node gives.
    offset: Point,
    has_parallax: bool,
    node: Node,
}

impl ObjectLayer {
    fn objects(&self) -> impl Iterator<Item = &Node> {
        self.node.all("object")
    }

    fn whole_offset(&self) -> Result<Point, Problem> {
        let [x, y] = ["offsetx", "offsety"].map(|name| self.node.pixels(name));
        Ok([self.offset[0] + x?.unwrap_or(0.0), self.offset[1] + y?.unwrap_or(0.0)])
    }
}

/// What is read of a file.
#[derive(Default)]
struct TiledMap {
    layers: Vec<TileLayer>,
    object_layers: Vec<ObjectLayer>,
    tilesets: Vec<Node>,
    /// In tiles, and in pixels a tile; 0 where the file does not say.
    size: [u32; 2],
    tile_size: Point,
    is_infinite: bool,
}

impl TiledMap {
    /// Its own box if it is finite, and those of its chunks, in pixels.
    fn boxes(&self, [width, height]: Point) -> impl Iterator<Item = [Point; 2]> {
        let chunks = self.layers.iter().flat_map(TileLayer::chunks).map(|chunk| {
            let x = f64::from(chunk.x);
            let y = f64::from(chunk.y);
            [[x, y], [x + chunk.size.width as f64, y + chunk.size.height as f64]]
        });
        let own = (!self.is_infinite && !self.size.contains(&0))
            .then(|| [[0.0; 2], self.size.map(f64::from)]);
        chunks.chain(own).map(move |corners| corners.map(|[x, y]| [x * width, y * height]))
    }
}

pub(crate) fn read(input: &mut Input<'_>) -> Result<Painted, ReadError> {
    let text = input.source.rest()?;
    let map = if is_json(text) { json::parse(text)? } else { tmx::parse(text)? };
    let judge = &mut Judge::new(&input.options, &mut input.notices, &mut input.usage);
    things::level_of(&map, judge)?.paint(judge)
}

/// Whether a layer scrolls at another speed than the level, as a backdrop does.
fn is_parallax(factors: [Option<f64>; 2]) -> bool {
    factors.into_iter().flatten().any(|factor| (factor - 1.0).abs() > f64::EPSILON)
}

fn is_json(text: &[u8]) -> bool {
    matches!(text.trim_ascii_start().first(), Some(b'{' | b'/'))
}

/// A file that a map refers to, which must be a `tileset` or a `template`.
fn parse_part(text: &[u8], what: &str) -> Result<Node, ReadError> {
    let root = if is_json(text) {
        Node::of_json(what, &crate::input::json::parse(text)?)
    } else {
        xml::parse_tree(text)?
    };
    // Old JSON does not say what it is.
    let is_json_tileset = || {
        ["tilewidth", "name"].iter().any(|key| root.text(key).is_some())
            || root.child("tile").is_some()
    };
    match root.text("type").unwrap_or(&root.tag) {
        found if found == what && (what != "tileset" || !is_json(text) || is_json_tileset()) => {
            Ok(root)
        }
        _ => Err(Problem::new(format!("it is no {what} of Tiled's")).into()),
    }
}

fn check_orientation(orientation: &str, position: Option<Position>) -> Result<(), ReadError> {
    if orientation.eq_ignore_ascii_case("orthogonal") {
        return Ok(());
    }
    let message =
        format!("the Tiled map is {}; only orthogonal maps can be read", quoted(orientation));
    Err(ReadError::Refused(Problem::at(position, message)))
}
