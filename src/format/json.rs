//! `json`: an array of rows of link masks, one maze a line. The `links` reader reads it.

use std::io::{self, Write};

use serde::Serializer;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::advice;
use super::error::{Position, Problem, ReadError, too_deep};
use super::literal::tokens::{Kind, tokens};
use crate::maze::Maze;

/// Where `serde_json` stops.
const MAX_DEPTH: usize = 128;

/// Parses a JSON file of any format. It may have comments.
pub(super) fn parse<T: DeserializeOwned>(text: &[u8]) -> Result<T, ReadError> {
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
pub(super) fn first_key<'k>(text: &[u8], keys: &[&'k str]) -> Option<&'k str> {
    let strings = tokens(text).filter(|token| token.depth == 1 && token.kind == Kind::Quoted);
    strings
        .filter(|token| text[token.span.end..].trim_ascii_start().starts_with(b":"))
        .find_map(|token| keys.iter().copied().find(|key| key.as_bytes() == token.text(text)))
}

/// Why a JSON text that has no grid in it cannot be read.
pub(super) fn complaint(text: &[u8]) -> ReadError {
    if let Err(error) = parse::<IgnoredAny>(text)
        && tokens(text).last().is_some_and(|last| last.depth > 0)
    {
        return error;
    }
    let has_tiles = first_key(text, &["tiles", "tilecount"]).is_some();
    let advice = if has_tiles {
        "it looks like a tileset, or a legend"
    } else {
        "a maze in JSON looks like [[6,12],[1,1]], each cell a sum of north 1, east 2, south 4, west 8"
    };
    Problem::new(format!("this JSON holds no array of rows of numbers; {advice}"))
        .advising_if(has_tiles, advice::GIVE_LEGEND)
        .into()
}

pub(super) fn write(out: &mut impl Write, maze: &Maze) -> io::Result<()> {
    for (y, row) in maze.rows().enumerate() {
        out.write_all(if y == 0 { b"[" } else { b"," })?;
        serde_json::Serializer::new(&mut *out).collect_seq(row.iter().map(|links| links.bits()))?;
    }
    out.write_all(b"]\n")
}
