//! Tells a grid of tiles from `links` that is broken.

use crate::format::container::{Container, Layout, Text};
use crate::input::lines::{is_separator, is_words, lines_of, split_note, text_of, tokens_of};
use crate::input::scanner::numbers_of;
use crate::maze::Cell;
use crate::maze::notes::Note;

/// Whether the line is several 0s and 1s with nothing between them.
pub(in crate::format) fn is_packed(line: &str) -> bool {
    line.trim().len() > 1 && line.trim().bytes().all(|byte| matches!(byte, b'0' | b'1'))
}

pub(in crate::format) fn has_signs(container: &Container<'_>) -> bool {
    container.text(&[Layout::Numbers]).is_some_and(|text| {
        is_in(text)
            || is_nearly_binary(text)
            || (text.options.overrides.has_numbers() || text.options.game.is_some())
                && !text.sample.is_empty()
    })
}

/// Whether the numbers are all 0 and 1, with some 1. As links they would be openings and no more.
pub(in crate::format) fn has_only_bits(text: &Text<'_>) -> bool {
    let numbers = || text.lines().flat_map(|line| numbers_of(&line).flatten().collect::<Vec<_>>());
    let is_vouched =
        || lines_of(text.head).any(|line| split_note(&text_of(line)) == Some(("border", "open")));
    text.body().iter().flat_map(|line| numbers_of(line)).flatten().all(|own| own == 0 || own == 1)
        && is_in(text)
        && numbers().any(|number| number == 1)
        && !is_vouched()
}

/// Only 0 and 1, or `LDtk`'s commas, or Tiled's -1.
pub(in crate::format) fn is_in(text: &Text<'_>) -> bool {
    let rows = || text.lines().filter(|line| !is_separator(line)).skip_while(|line| is_words(line));
    let is_binary = || {
        rows().all(|row| {
            is_packed(&row) && row.trim().len() > 2
                || numbers_of(&row).all(|number| matches!(number, Some(0 | 1)))
        })
    };
    let has_ldtk_commas = || {
        let mut ends = rows().map(|row| !row.contains('[') && row.trim_end().ends_with(','));
        ends.next() == Some(true) && ends.any(|comma| !comma) && ends.next().is_none()
    };
    let has_tiled_gaps = || {
        memchr::memmem::find(text.head, b"-1").is_some()
            && rows().any(|row| {
                (row.contains([',', ';', '\t']) || !row.trim().contains(' '))
                    && numbers_of(&row).any(|number| number == Some(-1))
            })
    };
    !text.sample.is_empty() && (is_binary() || has_ldtk_commas() || has_tiled_gaps())
}

/// 0 and 1 but for a size, lines of words and a few slips. In `links` a 1 is rare.
fn is_nearly_binary(text: &Text<'_>) -> bool {
    let rows: Vec<_> =
        text.body().iter().filter(|row| !is_words(row) && !is_separator(row)).collect();
    let [first, second, ..] = rows[..] else { return false };
    let values = |row: &str| -> Vec<Option<i64>> {
        let value = |token: &str| numbers_of(token).next().flatten().or(mark_of(token).map(|_| 0));
        match tokens_of(row).count() {
            1 if row.trim().len() > 2 => {
                row.trim().chars().map(|digit| value(digit.encode_utf8(&mut [0; 4]))).collect()
            }
            _ => tokens_of(row).map(value).collect(),
        }
    };
    // A size above the rows and places below them are pairs.
    let width = values(first).len().max(values(second).len());
    let is_row = |row: &Vec<_>| row.len() > 2 || width <= 2;
    let cells: Vec<_> = rows.iter().map(|row| values(row)).filter(is_row).flatten().collect();
    let count = |value| cells.iter().filter(|&&cell| cell == Some(value)).count();
    let ones = count(1);
    let others = cells.len() - count(0) - count(1);
    rows.len() > 2
        && ones > 0
        && (others == 0 || 4 * others <= ones + others && 4 * ones >= cells.len())
}

/// The start or the goal that a letter among the numbers marks.
pub(super) fn mark_of(token: &str) -> Option<fn(Cell) -> Note> {
    match token {
        "S" | "s" => Some(Note::Start),
        "G" | "g" | "E" | "e" => Some(Note::Goal),
        _ => None,
    }
}
