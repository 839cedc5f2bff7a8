//! The start and the goals that an object or some code names beside its grid.

use super::groups::{Group, Item};
use crate::input::lines::text_of;
use crate::input::note_names::end_named;
use crate::input::tokens::Kind;
use crate::input::{Position, Subject};
use crate::maze::Cell;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Place {
    /// Its numbers are named.
    Exact(Cell),
    /// Its numbers may be x and y, or a row and a column.
    Pair(Cell),
    Unreadable,
}

#[derive(Debug, Clone)]
pub(crate) struct NamedEnd {
    pub subject: Subject,
    pub key: String,
    pub place: Place,
    pub position: Position,
}

/// The ends that a key gives its value, if it is the name of one. The key is in lower case.
pub(super) fn named_by(key: &str, value: &Item, text: &[u8]) -> Vec<NamedEnd> {
    let Some(end) = end_named(key) else { return Vec::new() };
    let places = match value {
        Item::Group(group) => places_in(group, text),
        // A flag, a name, or the letter that marks it in the grid.
        Item::Token(token) if !token.text(text).first().is_some_and(u8::is_ascii_digit) => {
            Vec::new()
        }
        Item::Token(token) => {
            vec![text_of(token.text(text)).parse().map_or(Place::Unreadable, Place::Pair)]
        }
    };
    let subject = if end == "start" { Subject::Start } else { Subject::Goal };
    let named = |place| NamedEnd {
        subject,
        key: key.into(),
        place,
        position: Position::of_offset(text, value.start()),
    };
    places.into_iter().map(named).collect()
}

/// The ends that a line of code such as `start = (0, 0)` gives.
pub(super) fn assigned_in(statement: &[Item], text: &[u8]) -> Vec<NamedEnd> {
    let Some(sign) = statement.iter().position(|item| item.token(Kind::Assign).is_some()) else {
        return Vec::new();
    };
    let before = &statement[..sign];
    let after = &statement[sign + 1..];
    let is_comma = |item: &Item| item.token(Kind::Comma).is_some();
    let ends_of = |(names, value): (&[Item], &[Item])| {
        let name = names.iter().rev().find_map(|item| item.token(Kind::Word))?;
        // A constructor may stand before the numbers, as in `Point(0, 0)`.
        let value = value.iter().rfind(|item| item.group().is_some()).or(value.first())?;
        Some(named_by(&text_of(name.text(text)).to_lowercase(), value, text))
    };
    before.split(is_comma).zip(after.split(is_comma)).filter_map(ends_of).flatten().collect()
}

fn places_in(group: &Group, text: &[u8]) -> Vec<Place> {
    let inner: Vec<_> = group.items.iter().filter_map(Item::group).collect();
    if inner.is_empty() && !group.items.is_empty() {
        return vec![place_of(group, text).unwrap_or(Place::Unreadable)];
    }
    inner.into_iter().map(|own| place_of(own, text).unwrap_or(Place::Unreadable)).collect()
}

fn place_of(group: &Group, text: &[u8]) -> Option<Place> {
    let tokens =
        group.items.iter().filter_map(|own| own.token(Kind::Word).or(own.token(Kind::Quoted)));
    let words: Vec<_> = tokens.map(|token| text_of(token.text(text)).to_lowercase()).collect();
    let whole = |text: &str| text.strip_suffix(".0").unwrap_or(text).parse().ok();
    let cell = |x: &str, y: &str| Some(Cell::new(whole(x)?, whole(y)?));
    let named = |names: &[&str]| {
        let at = words.iter().position(|word| names.contains(&word.as_str()))?;
        words.get(at + 1)
    };
    match &words[..] {
        [first, second] => cell(first, second).map(Place::Pair),
        _ => {
            cell(named(&["x", "col", "column", "c"])?, named(&["y", "row", "r"])?).map(Place::Exact)
        }
    }
}
