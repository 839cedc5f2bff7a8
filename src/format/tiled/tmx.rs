//! The layers of a Tiled map in XML.

use std::str::FromStr;

use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

use super::data::Data;
use super::{Chunk, TileLayer, TiledMap, check_orientation};
use crate::format::error::{Position, Problem, ReadError, too_deep};
use crate::format::lines::text_of;
use crate::limits::MAX_NESTING;
use crate::maze::Size;
use crate::text::quoted;

/// Turns offsets, which only grow, into places without counting from the top each time.
struct Locator<'a> {
    text: &'a [u8],
    offset: usize,
    position: Position,
}

impl Locator<'_> {
    fn locate(&mut self, offset: u64) -> Position {
        let passed = &self.text[self.offset..(offset as usize).clamp(self.offset, self.text.len())];
        let step = Position::of_offset(passed, passed.len());
        self.offset += passed.len();
        self.position = match step.line {
            1 => Position::new(self.position.line, self.position.column + step.column - 1),
            _ => Position::new(self.position.line + step.line - 1, step.column),
        };
        self.position
    }
}

struct Element<'a> {
    tag: BytesStart<'a>,
    position: Position,
}

impl Element<'_> {
    fn text(&self, name: &str) -> Result<Option<String>, Problem> {
        let bad =
            |error: &dyn std::fmt::Display| Problem::at(self.position, format!("bad XML: {error}"));
        let Some(attribute) = self.tag.try_get_attribute(name).map_err(|error| bad(&error))? else {
            return Ok(None);
        };
        Ok(Some(
            attribute
                .normalized_value(XmlVersion::Implicit1_0)
                .map_err(|error| bad(&error))?
                .into(),
        ))
    }

    /// 0 if the attribute is missing.
    fn number<T: FromStr + Default>(&self, name: &str) -> Result<T, Problem> {
        self.text(name)?.map_or(Ok(T::default()), |text| {
            text.trim().parse().map_err(|_| {
                Problem::at(
                    self.position,
                    format!("{name}={} is not a valid number", quoted(&text)),
                )
            })
        })
    }

    fn offset(&self) -> Result<[f64; 2], Problem> {
        Ok([self.number("offsetx")?, self.number("offsety")?])
    }

    fn size(&self) -> Result<Size, Problem> {
        Ok(Size::new(self.number("width")?, self.number("height")?))
    }
}

struct Group {
    name: String,
    offset: [f64; 2],
}

#[derive(Default)]
struct Parser {
    /// The elements that are open.
    open: Vec<(String, Option<Group>)>,
    tile_size: [f64; 2],
    layers: Vec<TileLayer>,
    is_infinite: bool,
    /// The `x`, the `y` and the size of the layer that is open, in tiles.
    layer_box: Option<(i32, i32, Size)>,
    /// The encoding and compression of the `<data>` that is open.
    encoding: Option<(String, String)>,
}

impl Parser {
    fn start(&mut self, element: &Element<'_>) -> Result<(), ReadError> {
        let (tag, position) =
            (element.tag.local_name().as_ref().to_ascii_lowercase(), element.position);
        if self.open.len() == MAX_NESTING {
            return Err(too_deep(position));
        }
        let mut group = None;
        match (self.open.last().map(|(parent, _)| parent.as_str()), tag.as_str()) {
            (None, "map") => {
                element
                    .text("orientation")?
                    .map_or(Ok(()), |found| check_orientation(&found, Some(position)))?;
                self.is_infinite = element.text("infinite")?.as_deref() == Some("1");
                self.tile_size = [element.number("tilewidth")?, element.number("tileheight")?];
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
                group = Some(Group { name, offset: element.offset()? });
            }
            (Some("map" | "group"), "layer") => {
                let groups = || self.open.iter().filter_map(|(_, group)| group.as_ref());
                let path: String = groups().map(|group| group.name.as_str()).collect();
                let offset = groups().fold(element.offset()?, |[x, y], group| {
                    [x + group.offset[0], y + group.offset[1]]
                });
                let name = path + &element.text("name")?.unwrap_or_default();
                self.layers.push(TileLayer { name, chunks: Vec::new(), offset });
                self.layer_box =
                    Some((element.number("x")?, element.number("y")?, element.size()?));
            }
            (Some("layer"), "data") => {
                let compression = element.text("compression")?.unwrap_or_default();
                self.encoding = Some((element.text("encoding")?.unwrap_or_default(), compression));
                if let Some((x, y, size)) = self.layer_box.take().filter(|_| !self.is_infinite) {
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

    fn end(&mut self) {
        if self.open.pop().is_some_and(|(tag, _)| tag == "data") {
            self.encoding = None;
        }
    }

    fn add_chunk(&mut self, x: i32, y: i32, size: Size, position: Position) {
        let (Some(layer), Some((encoding, compression))) =
            (self.layers.last_mut(), self.encoding.clone())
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
        Some(&mut self.layers.last_mut()?.chunks.last_mut()?.data)
    }

    fn add_text(&mut self, more: &str) {
        if let Some(Data::Text { text, .. }) = self.open_data() {
            text.push_str(more);
        }
    }
}

pub(super) fn parse(bytes: &[u8]) -> Result<TiledMap, ReadError> {
    let text = text_of(bytes);
    let mut reader = quick_xml::Reader::from_str(&text);
    reader.config_mut().expand_empty_elements = true;
    let mut locator = Locator { text: text.as_bytes(), offset: 0, position: Position::new(1, 1) };
    let mut parser = Parser::default();
    loop {
        let position = locator.locate(reader.buffer_position());
        match reader.read_event() {
            Ok(Event::Start(tag)) => parser.start(&Element { tag, position })?,
            Ok(Event::End(_)) => parser.end(),
            Ok(Event::Text(text)) => parser.add_text(&text.into_inner()),
            Ok(Event::CData(text)) => parser.add_text(&text.into_inner()),
            Ok(Event::Eof) => {
                return match parser.open.last() {
                    Some((tag, _)) => Err(Problem::at(
                        position,
                        format!("the file is cut short inside {}", quoted(tag)),
                    )
                    .into()),
                    None => Ok(TiledMap { layers: parser.layers, tile_size: parser.tile_size }),
                };
            }
            Ok(_) => {}
            Err(error) => {
                let cause = match error {
                    quick_xml::Error::Syntax(cause) => format!("{cause}; is the file cut short?"),
                    quick_xml::Error::IllFormed(cause) => cause.to_string(),
                    error => error.to_string(),
                };
                return Err(Problem::at(
                    locator.locate(reader.error_position()),
                    format!("bad XML: {cause}"),
                )
                .into());
            }
        }
    }
}
