//! The layers of a Tiled map in XML.

use super::data::Data;
use super::node::Node;
use super::xml::{Element, Tree, Visitor, walk};
use super::{Chunk, ObjectLayer, TileLayer, TiledMap, check_orientation, is_parallax};
use crate::input::{Position, Problem, ReadError};
use crate::level::Point;
use crate::maze::Size;
use crate::support::text::quoted;

struct Group {
    name: String,
    offset: [f64; 2],
    has_parallax: bool,
}

#[derive(Default)]
struct Parser {
    /// The elements that are open.
    open: Vec<(String, Option<Group>)>,
    map: TiledMap,
    /// A tileset or an object layer, while it is open.
    part: Tree,
    /// The `x`, the `y` and the size of the layer that is open, in tiles.
    layer_box: Option<(i32, i32, Size)>,
    /// The encoding and compression of the `<data>` that is open.
    encoding: Option<(String, String)>,
}

impl Visitor for Parser {
    fn start(&mut self, element: &Element<'_>) -> Result<(), ReadError> {
        let (tag, position) = (element.name(), element.position);
        let parent = self.open.last().map(|(parent, _)| parent.as_str());
        let is_part = matches!(
            (parent, tag.as_str()),
            (Some("map"), "tileset") | (Some("map" | "group"), "objectgroup")
        );
        if is_part || self.part.is_open() {
            return self.part.start(element);
        }
        let mut group = None;
        match (parent, tag.as_str()) {
            (None, "map") => {
                element
                    .text("orientation")?
                    .map_or(Ok(()), |found| check_orientation(&found, Some(position)))?;
                self.map.is_infinite = element.text("infinite")?.as_deref() == Some("1");
                self.map.size = ["width", "height"].map(|side| element.number(side).unwrap_or(0));
                self.map.tile_size = [element.number("tilewidth")?, element.number("tileheight")?];
            }
            (None, _) => {
                return Err(Problem::at(
                    position,
                    format!("this XML is a {}, not a Tiled map", quoted(&tag)),
                )
                .into());
            }
            (_, "group") => {
                let name = element.text("name")?.unwrap_or_default() + "/";
                group = Some(Group {
                    name,
                    offset: element.offset()?,
                    has_parallax: element.has_parallax(),
                });
            }
            (Some("map" | "group"), "layer") => {
                let (name, offset) =
                    self.in_groups(&element.text("name")?.unwrap_or_default(), element.offset()?);
                let has_parallax = element.has_parallax() || self.is_in_parallax();
                self.map.layers.push(TileLayer { name, chunks: Vec::new(), offset, has_parallax });
                self.layer_box =
                    Some((element.number("x")?, element.number("y")?, element.size()?));
            }
            (Some("layer"), "data") => {
                let compression = element.text("compression")?.unwrap_or_default();
                self.encoding = Some((element.text("encoding")?.unwrap_or_default(), compression));
                if let Some((x, y, size)) = self.layer_box.take().filter(|_| !self.map.is_infinite)
                {
                    self.add_chunk(x, y, size, position);
                }
            }
            (Some("data"), "chunk") => self.add_chunk(
                element.number("x")?,
                element.number("y")?,
                element.size()?,
                position,
            ),
            (Some("data" | "chunk"), "tile") => {
                if let Some(Data::Ids(ids)) = self.open_data() {
                    ids.push(element.number("gid")?);
                }
            }
            _ => {}
        }
        self.open.push((tag, group));
        Ok(())
    }

    fn text(&mut self, more: &str) {
        if self.part.is_open() {
            self.part.text(more);
        } else if let Some(Data::Text { text, .. }) = self.open_data() {
            text.push_str(more);
        }
    }

    fn end(&mut self) {
        if self.part.is_open() {
            self.part.end();
            if let Some(node) = self.part.root.take() {
                self.add_part(node);
            }
        } else if self.open.pop().is_some_and(|(tag, _)| tag == "data") {
            self.encoding = None;
        }
    }
}

impl Parser {
    /// A layer's name and offset, with those of the groups that are open.
    fn in_groups(&self, name: &str, offset: Point) -> (String, Point) {
        let groups = || self.open.iter().filter_map(|(_, group)| group.as_ref());
        let path: String = groups().map(|group| group.name.as_str()).collect();
        (
            path + name,
            groups().fold(offset, |[x, y], group| [x + group.offset[0], y + group.offset[1]]),
        )
    }

    fn is_in_parallax(&self) -> bool {
        self.open.iter().any(|(_, group)| group.as_ref().is_some_and(|own| own.has_parallax))
    }

    fn add_part(&mut self, node: Node) {
        if node.tag == "tileset" {
            return self.map.tilesets.push(node);
        }
        let (name, offset) = self.in_groups(node.text("name").unwrap_or_default(), [0.0; 2]);
        let factors = ["parallaxx", "parallaxy"].map(|name| node.text(name)?.parse().ok());
        let has_parallax = is_parallax(factors) || self.is_in_parallax();
        self.map.object_layers.push(ObjectLayer { name, offset, has_parallax, node });
    }

    fn add_chunk(&mut self, x: i32, y: i32, size: Size, position: Position) {
        let (Some(layer), Some((encoding, compression))) =
            (self.map.layers.last_mut(), self.encoding.clone())
        else {
            return;
        };
        let data = if encoding.is_empty() {
            Data::Ids(Vec::new())
        } else {
            Data::Text { encoding, compression, text: String::new() }
        };
        layer.chunks.push(Chunk { x, y, size, data, position: Some(position) });
    }

    fn open_data(&mut self) -> Option<&mut Data> {
        self.encoding.as_ref()?;
        Some(&mut self.map.layers.last_mut()?.chunks.last_mut()?.data)
    }
}

pub(super) fn parse(bytes: &[u8]) -> Result<TiledMap, ReadError> {
    let mut parser = Parser::default();
    walk(bytes, &mut parser)?;
    Ok(parser.map)
}
