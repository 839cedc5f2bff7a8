//! `json`: an array of rows of link masks, one maze a line. The `links` reader reads it.

use std::io::{self, Write};

use serde::Serializer;
use serde::de::IgnoredAny;

use crate::input::json::{first_key, parse};
use crate::input::tokens::tokens;
use crate::input::{Problem, ReadError, advice};
use crate::maze::Maze;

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
