//! Walks through XML, with the place of each element.

use std::str::FromStr;

use quick_xml::XmlVersion;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::is_parallax;
use super::node::Node;
use crate::input::lines::text_of;
use crate::input::{Position, Problem, ReadError, too_deep};
use crate::maze::Size;
use crate::support::limits::MAX_NESTING;
use crate::support::text::quoted;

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

pub(super) struct Element<'a> {
    tag: BytesStart<'a>,
    pub position: Position,
}

impl Element<'_> {
    /// In lower case.
    pub fn name(&self) -> String {
        self.tag.local_name().as_ref().to_ascii_lowercase()
    }

    pub fn text(&self, name: &str) -> Result<Option<String>, Problem> {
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
    pub fn number<T: FromStr + Default>(&self, name: &str) -> Result<T, Problem> {
        self.text(name)?.map_or(Ok(T::default()), |text| {
            text.trim().parse().map_err(|_| {
                Problem::at(
                    self.position,
                    format!("{name}={} is not a valid number", quoted(&text)),
                )
            })
        })
    }

    pub fn offset(&self) -> Result<[f64; 2], Problem> {
        Ok([self.number("offsetx")?, self.number("offsety")?])
    }

    pub fn has_parallax(&self) -> bool {
        is_parallax(["parallaxx", "parallaxy"].map(|name| self.text(name).ok()??.parse().ok()))
    }

    pub fn size(&self) -> Result<Size, Problem> {
        Ok(Size::new(self.number("width")?, self.number("height")?))
    }
}

pub(super) trait Visitor {
    fn start(&mut self, element: &Element<'_>) -> Result<(), ReadError>;
    fn text(&mut self, text: &str);
    fn end(&mut self);
}

/// Keeps one element with all that is in it.
#[derive(Default)]
pub(super) struct Tree {
    open: Vec<Node>,
    is_in_text: bool,
    pub root: Option<Node>,
}

impl Tree {
    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }
}

impl Visitor for Tree {
    fn start(&mut self, element: &Element<'_>) -> Result<(), ReadError> {
        let mut node = Node { position: Some(element.position), ..Node::new(&element.name()) };
        for attribute in element.tag.attributes().with_checks(false).map_while(Result::ok) {
            let value = attribute
                .normalized_value(XmlVersion::Implicit1_0)
                .unwrap_or(attribute.value.clone());
            node.attributes.push((attribute.key.as_ref().into(), value.into()));
        }
        self.open.push(node);
        self.is_in_text = false;
        Ok(())
    }

    /// A value of several lines is the text of its property. It comes in pieces, around each entity.
    fn text(&mut self, text: &str) {
        let Some(node) = self.open.last_mut().filter(|node| node.tag == "property") else { return };
        if self.is_in_text
            && let Some((_, value)) = node.attributes.last_mut()
        {
            value.push_str(text);
        } else if !text.trim().is_empty() {
            node.attributes.push(("value".into(), text.into()));
            self.is_in_text = true;
        }
    }

    fn end(&mut self) {
        self.is_in_text = false;
        let node = self.open.pop();
        match self.open.last_mut() {
            Some(parent) => parent.children.extend(node),
            None => self.root = node,
        }
    }
}

pub(super) fn parse_tree(bytes: &[u8]) -> Result<Node, ReadError> {
    let mut tree = Tree::default();
    walk(bytes, &mut tree)?;
    Ok(tree.root.unwrap_or_default())
}

pub(super) fn walk(bytes: &[u8], visitor: &mut impl Visitor) -> Result<(), ReadError> {
    let text = text_of(bytes);
    let mut reader = quick_xml::Reader::from_str(&text);
    reader.config_mut().expand_empty_elements = true;
    let mut locator = Locator { text: text.as_bytes(), offset: 0, position: Position::new(1, 1) };
    let mut open = Vec::new();
    loop {
        let position = locator.locate(reader.buffer_position());
        match reader.read_event() {
            Ok(Event::Start(_)) if open.len() == MAX_NESTING => return Err(too_deep(position)),
            Ok(Event::Start(tag)) => {
                let element = Element { tag, position };
                visitor.start(&element)?;
                open.push(element.name());
            }
            Ok(Event::End(_)) => {
                open.pop();
                visitor.end();
            }
            Ok(Event::Text(text)) => visitor.text(&text.into_inner()),
            Ok(Event::CData(text)) => visitor.text(&text.into_inner()),
            Ok(Event::GeneralRef(name)) => {
                let entity = format!("&{};", &*name);
                visitor.text(&unescape(&entity).unwrap_or(entity.as_str().into()));
            }
            Ok(Event::Eof) => {
                let Some(tag) = open.last() else { return Ok(()) };
                return Err(Problem::at(
                    position,
                    format!("the file is cut short inside {}", quoted(tag)),
                )
                .into());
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
