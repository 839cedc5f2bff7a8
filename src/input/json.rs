//! Parses the JSON of any format.

use serde::de::DeserializeOwned;

use super::tokens::{Kind, tokens};
use super::{Position, ReadError, too_deep};

/// Where `serde_json` stops.
const MAX_DEPTH: usize = 128;

/// Parses a JSON file of any format. It may have comments.
pub(crate) fn parse<T: DeserializeOwned>(text: &[u8]) -> Result<T, ReadError> {
    serde_json::from_slice(text)
        .or_else(|_| serde_json::from_slice(&without_comments(text)))
        .map_err(|error| {
            // The error's column counts bytes.
            let lines =
                text.split_inclusive(|&byte| byte == b'\n').take(error.line().saturating_sub(1));
            let end = lines.map(<[u8]>::len).sum::<usize>() + error.column();
            match tokens(text).take_while(|token| token.span.start < end).last() {
                Some(token) if token.depth + 1 >= MAX_DEPTH => {
                    too_deep(Position::new(error.line(), error.column()))
                }
                _ => error.into(),
            }
        })
}

fn without_comments(text: &[u8]) -> Vec<u8> {
    let mut plain = text.to_vec();
    for comment in tokens(text).filter(|token| token.kind == Kind::Comment) {
        plain[comment.span].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
    }
    plain
}

/// The first of some keys that the outermost object has. The text need not be sound.
pub(crate) fn first_key<'k>(text: &[u8], keys: &[&'k str]) -> Option<&'k str> {
    let strings = tokens(text).filter(|token| token.depth == 1 && token.kind == Kind::Quoted);
    strings
        .filter(|token| text[token.span.end..].trim_ascii_start().starts_with(b":"))
        .find_map(|token| keys.iter().copied().find(|key| key.as_bytes() == token.text(text)))
}
