//! Parses XML, for Tiled's files and for SVG.

use std::collections::BTreeSet;

use memchr::memmem;
use roxmltree::{Document, Error, ParsingOptions};

use super::{Position, Problem, ReadError};
use crate::support::limits::{self, MAX_ENTITY, MAX_NAMESPACES};

/// About what the parser takes for each `<`: an element, an attribute and the text that follows.
const BYTES_A_TAG: usize = 256;

/// `kind` is what an error calls the file.
pub(crate) fn parse<'a>(whole: &'a str, kind: &str) -> Result<Document<'a>, ReadError> {
    check_cost(whole.as_bytes())?;
    // The parser allows no space before the declaration.
    let text = whole.trim_start();
    let start = Position::of_offset(whole.as_bytes(), whole.len() - text.len());
    // Old files name a DTD. It is not fetched.
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(text, options).map_err(|error| {
        if matches!(
            error,
            Error::NoRootNode | Error::UnclosedRootNode | Error::UnexpectedEndOfStream
        ) {
            let end = Position::of_offset(whole.as_bytes(), whole.len());
            return Problem::at(end, format!("bad {kind}: {error}; is the file cut short?")).into();
        }
        let place = error.pos();
        let step = Position::new(place.row as usize, place.col as usize);
        let cause = error.to_string().replace(&format!(" at {place}"), "");
        Problem::at(start.moved_by(step), format!("bad {kind}: {cause}")).into()
    })
}

/// The parser has no limits of its own on memory. It copies an entity at each use, and the list of
/// namespaces at each element that adds one.
fn check_cost(text: &[u8]) -> Result<(), ReadError> {
    let refuse = |at, message: String| {
        Err(ReadError::Refused(Problem::at(Position::of_offset(text, at), message)))
    };
    for at in memmem::find_iter(text, "<!ENTITY") {
        if !is_short_and_plain(&text[at..]) {
            let limit = format!("plain text of up to {MAX_ENTITY} bytes");
            return refuse(at, format!("this XML entity is not {limit}; write it out"));
        }
    }
    let mut prefixes = BTreeSet::new();
    for at in memmem::find_iter(text, "xmlns:") {
        prefixes.insert(text[at + "xmlns:".len()..].split(|byte| b"=:".contains(byte)).next());
        if prefixes.len() > MAX_NAMESPACES {
            return refuse(at, format!("the XML is over the limit of {MAX_NAMESPACES} namespaces"));
        }
    }
    let tags = memchr::memchr_iter(b'<', text).count();
    Ok(limits::reserve(&mut Vec::<[u8; BYTES_A_TAG]>::new(), tags)?)
}

/// Whether the entity that `text` begins with holds no element and no other entity.
fn is_short_and_plain(text: &[u8]) -> bool {
    let head = &text[..text.len().min(MAX_ENTITY)];
    let Some(open) = memchr::memchr2(b'"', b'\'', head) else { return false };
    let value = &head[open + 1..];
    memchr::memchr3(head[open], b'<', b'&', value).is_some_and(|end| value[end] == head[open])
}
