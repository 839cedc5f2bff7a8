//! Turns the elements of an XML file into [`Node`]s, with the place of each.

use super::node::Node;
use crate::input::lines::text_of;
use crate::input::{Position, ReadError, too_deep, xml};
use crate::support::limits::MAX_NESTING;

pub(super) type Element<'a> = roxmltree::Node<'a, 'a>;

/// Takes elements in the order of the file, so that it need not count lines from the top each time.
pub(super) struct Xml {
    offset: usize,
    position: Position,
}

impl Xml {
    fn locate(&mut self, text: &str, offset: usize) -> Position {
        let step = Position::of_offset(&text.as_bytes()[self.offset..], offset - self.offset);
        self.offset = offset;
        self.position = self.position.moved_by(step);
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
    check_depth(whole.as_bytes())?;
    let document = xml::parse(&whole, "XML")?;
    let start = Position::of_offset(whole.as_bytes(), whole.len() - document.input_text().len());
    read(&mut Xml { offset: 0, position: start }, document.root_element())
}

/// Refuses deep nesting before a tree of it is built.
fn check_depth(text: &[u8]) -> Result<(), ReadError> {
    let mut depth = 0usize;
    for at in memchr::memchr2_iter(b'<', b'/', text) {
        match &text[at..] {
            [b'<', b'/', ..] | [b'/', b'>', ..] => depth = depth.saturating_sub(1),
            [b'<', first, ..] if first.is_ascii_alphabetic() => depth += 1,
            _ => {}
        }
        if depth > MAX_NESTING {
            return Err(too_deep(Position::of_offset(text, at)));
        }
    }
    Ok(())
}
