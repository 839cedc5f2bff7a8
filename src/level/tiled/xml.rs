//! Turns the elements of an XML file into [`Node`]s, with the place of each.

use roxmltree::{Document, Error, ParsingOptions};

use super::node::Node;
use crate::input::lines::text_of;
use crate::input::{Position, Problem, ReadError, too_deep};
use crate::support::limits::{self, MAX_NESTING};

pub(super) type Element<'a> = roxmltree::Node<'a, 'a>;

/// About what the parser takes for each `<`: an element, an attribute and the text that follows.
const BYTES_A_TAG: usize = 256;

/// Takes elements in the order of the file, so that it need not count lines from the top each time.
pub(super) struct Xml {
    offset: usize,
    position: Position,
}

impl Xml {
    fn locate(&mut self, text: &str, offset: usize) -> Position {
        let step = Position::of_offset(&text.as_bytes()[self.offset..], offset - self.offset);
        self.offset = offset;
        self.position = after(self.position, step);
        self.position
    }

    /// An element without what is in it.
    pub fn head(&mut self, element: Element<'_>) -> Result<Node, ReadError> {
        let position = self.locate(element.document().input_text(), element.range().start);
        // The count before parsing is rough. This one is what bounds the recursion.
        if element.ancestors().count() > MAX_NESTING + 1 {
            return Err(too_deep(position));
        }
        let attributes = element.attributes().map(|own| (own.name().into(), own.value().into()));
        Ok(Node {
            tag: element.tag_name().name().to_ascii_lowercase(),
            attributes: attributes.collect(),
            children: Vec::new(),
            position: Some(position),
        })
    }

    /// An element with all that is in it.
    pub fn tree(&mut self, element: Element<'_>) -> Result<Node, ReadError> {
        let mut node = self.head(element)?;
        for child in element.children().filter(Element::is_element) {
            node.children.push(self.tree(child)?);
        }
        // A value of several lines is the text of its property.
        if node.tag == "property" && !text_in(element).trim().is_empty() {
            node = node.with("value", text_in(element));
        }
        Ok(node)
    }
}

/// The place that is `step` in a text which begins at `start`.
fn after(start: Position, step: Position) -> Position {
    match step.line {
        1 => Position::new(start.line, start.column + step.column - 1),
        _ => Position::new(start.line + step.line - 1, step.column),
    }
}

pub(super) fn is_named(element: Element<'_>, tag: &str) -> bool {
    element.tag_name().name().eq_ignore_ascii_case(tag)
}

pub(super) fn text_in(element: Element<'_>) -> String {
    element.children().filter(Element::is_text).filter_map(|piece| piece.text()).collect()
}

pub(super) fn parse_tree(bytes: &[u8]) -> Result<Node, ReadError> {
    parse(bytes, Xml::tree)
}

/// `read` is given the root element.
pub(super) fn parse<T>(
    bytes: &[u8],
    read: impl FnOnce(&mut Xml, Element<'_>) -> Result<T, ReadError>,
) -> Result<T, ReadError> {
    let whole = text_of(bytes);
    check_cost(whole.as_bytes())?;
    // The parser allows no space before the declaration.
    let text = whole.trim_start();
    let start = Position::of_offset(whole.as_bytes(), whole.len() - text.len());
    let mut xml = Xml { offset: 0, position: start };
    // Old versions of Tiled name a DTD. It is not fetched.
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    match Document::parse_with_options(text, options) {
        Ok(document) => read(&mut xml, document.root_element()),
        Err(
            error @ (Error::NoRootNode | Error::UnclosedRootNode | Error::UnexpectedEndOfStream),
        ) => {
            let message = format!("bad XML: {error}; is the file cut short?");
            Err(Problem::at(xml.locate(text, text.len()), message).into())
        }
        Err(error) => {
            let place = error.pos();
            let step = Position::new(place.row as usize, place.col as usize);
            let cause = error.to_string().replace(&format!(" at {place}"), "");
            Err(Problem::at(after(start, step), format!("bad XML: {cause}")).into())
        }
    }
}

/// Refuses what would be costly before the parser builds it, since that has no limits of its own on
/// depth, on memory or on how often a long entity is used.
fn check_cost(text: &[u8]) -> Result<(), ReadError> {
    let mut depth = 0usize;
    let mut tags = 0;
    for at in memchr::memchr2_iter(b'<', b'/', text) {
        tags += usize::from(text[at] == b'<');
        match &text[at..] {
            [b'<', b'/', ..] | [b'/', b'>', ..] => depth = depth.saturating_sub(1),
            [b'<', first, ..] if first.is_ascii_alphabetic() => depth += 1,
            rest if rest.starts_with(b"<!ENTITY") => {
                let message = "the XML declares an entity, which Tiled never does; write it out";
                return Err(ReadError::Refused(Problem::at(
                    Position::of_offset(text, at),
                    message,
                )));
            }
            _ => {}
        }
        if depth > MAX_NESTING {
            return Err(too_deep(Position::of_offset(text, at)));
        }
    }
    Ok(limits::reserve(&mut Vec::<[u8; BYTES_A_TAG]>::new(), tags)?)
}
