//! The layers of a Tiled map in XML.

use std::str::FromStr;

use super::data::Data;
use super::node::Node;
use super::xml::{self, Element, Xml, is_named, text_in};
use super::{Chunk, ObjectLayer, TileLayer, TiledMap, check_orientation, is_parallax};
use crate::input::{Problem, ReadError};
use crate::level::Point;
use crate::maze::Size;
use crate::support::text::quoted;

/// What the groups around a layer add to it.
#[derive(Default)]
struct Group {
    /// Their names, each with a slash after it.
    path: String,
    offset: Point,
    has_parallax: bool,
}

impl Group {
    fn name_of(&self, layer: &Node) -> String {
        self.path.clone() + layer.text("name").unwrap_or_default()
    }

    fn offset_of(&self, layer: &Node) -> Result<Point, Problem> {
        let [x, y] = pair::<f64>(layer, ["offsetx", "offsety"])?;
        Ok([self.offset[0] + x, self.offset[1] + y])
    }

    fn is_parallax(&self, layer: &Node) -> bool {
        let factors = ["parallaxx", "parallaxy"].map(|name| layer.text(name)?.parse().ok());
        self.has_parallax || is_parallax(factors)
    }
}

pub(super) fn parse(bytes: &[u8]) -> Result<TiledMap, ReadError> {
    xml::parse(bytes, |xml, root| {
        let node = xml.head(root)?;
        if node.tag != "map" {
            let message = format!("this XML is a {}, not a Tiled map", quoted(&node.tag));
            return Err(Problem::at(node.position, message).into());
        }
        node.text("orientation").map_or(Ok(()), |found| check_orientation(found, node.position))?;
        let mut map = TiledMap {
            size: ["width", "height"].map(|side| node.number(side).ok().flatten().unwrap_or(0)),
            tile_size: pair(&node, ["tilewidth", "tileheight"])?,
            is_infinite: node.text("infinite") == Some("1"),
            ..TiledMap::default()
        };
        add_layers(&mut map, xml, root, &Group::default())?;
        Ok(map)
    })
}

/// `parent` is the map or a group.
fn add_layers(
    map: &mut TiledMap,
    xml: &mut Xml,
    parent: Element<'_>,
    group: &Group,
) -> Result<(), ReadError> {
    for element in parent.children().filter(Element::is_element) {
        let node = xml.head(element)?;
        let name = group.name_of(&node);
        let has_parallax = group.is_parallax(&node);
        match node.tag.as_str() {
            "tileset" => map.tilesets.push(xml.tree(element)?),
            "objectgroup" => {
                let node = xml.tree(element)?;
                map.object_layers.push(ObjectLayer {
                    name,
                    offset: group.offset,
                    has_parallax,
                    node,
                });
            }
            "layer" => {
                let offset = group.offset_of(&node)?;
                let chunks = chunks_of(xml, element, &node, map.is_infinite)?;
                map.layers.push(TileLayer { name, chunks, offset, has_parallax });
            }
            "group" => {
                let inner =
                    Group { path: name + "/", offset: group.offset_of(&node)?, has_parallax };
                add_layers(map, xml, element, &inner)?;
            }
            _ => {}
        }
    }
    Ok(())
}

fn chunks_of(
    xml: &mut Xml,
    element: Element<'_>,
    layer: &Node,
    is_infinite: bool,
) -> Result<Vec<Chunk>, ReadError> {
    let mut chunks = Vec::new();
    for data in element.children().filter(|&child| is_named(child, "data")) {
        let coding = xml.head(data)?;
        if !is_infinite {
            chunks
                .push(Chunk { position: coding.position, ..chunk_of(xml, data, layer, &coding)? });
        }
        for part in data.children().filter(|&child| is_named(child, "chunk")) {
            let frame = xml.head(part)?;
            chunks.push(chunk_of(xml, part, &frame, &coding)?);
        }
    }
    Ok(chunks)
}

/// The tiles in an element. `frame` says where they lie, and `coding` how they are written.
fn chunk_of(
    xml: &mut Xml,
    element: Element<'_>,
    frame: &Node,
    coding: &Node,
) -> Result<Chunk, ReadError> {
    let [x, y] = pair(frame, ["x", "y"])?;
    let [width, height] = pair(frame, ["width", "height"])?;
    let [encoding, compression] =
        ["encoding", "compression"].map(|name| coding.text(name).unwrap_or_default().to_owned());
    let data = if encoding.is_empty() {
        let tiles = element.children().filter(|&child| is_named(child, "tile"));
        // They may be millions, so only a bad one is made a node.
        let ids = tiles.map(|tile| match tile.attribute("gid").unwrap_or("0").trim().parse() {
            Ok(id) => Ok(id),
            Err(_) => Err(xml.head(tile)?.bad_number("gid").into()),
        });
        Data::Ids(ids.collect::<Result<_, ReadError>>()?)
    } else {
        Data::Text { encoding, compression, text: text_in(element) }
    };
    Ok(Chunk { x, y, size: Size::new(width, height), data, position: frame.position })
}

/// Two attributes, each 0 if it is missing.
fn pair<T: FromStr + Default>(node: &Node, [x, y]: [&str; 2]) -> Result<[T; 2], Problem> {
    Ok([node.number(x)?.unwrap_or_default(), node.number(y)?.unwrap_or_default()])
}
