//! Tells formats apart by the first bytes of the input.
//!
//! Whatever is valid as `links` is `links`. Every other format needs signs of its own, so that a
//! broken `links` file stays a `links` error.

use std::borrow::Cow;

use super::error::{Problem, ReadError};
use super::heading::{is_empty, is_fence, is_separator, is_word, split_note};
use super::links::scanner::{numbers_of, tokens_of};
use super::source::{lines_of, text_of, utf16_encoding};
use super::{Format, ReadOptions, Reader, drawing, grid, hex, maz, movingai, num, png};
use crate::maze::Cell;

/// Bytes that are enough to judge a text by, and how many of them may come from one line.
const SAMPLE_BYTES: usize = 8192;
const SAMPLE_WIDTH: usize = 400;

/// The binary format of the input, or `None` for text.
pub(super) fn binary(head: &[u8]) -> Result<Option<Format>, ReadError> {
    const FOREIGN: [(&[u8], &str); 6] = [
        (b"\x1f\x8b", "compressed with gzip; unpack it first"),
        (b"\x28\xb5\x2f\xfd", "compressed with zstd; unpack it first"),
        (b"PK\x03\x04", "a zip archive or a workbook; unpack it, or save the sheet as CSV"),
        (b"\xff\xd8\xff", "a JPEG image; save it as PNG"),
        (b"GIF8", "a GIF image; save it as PNG"),
        (b"\xff\xfe\0\0", "UTF-32; save it as UTF-8"),
    ];
    if head.starts_with(png::SIGNATURE) {
        return Ok(Some(Format::Png));
    }
    if let Some((_, what)) = FOREIGN.iter().find(|(signature, _)| head.starts_with(signature)) {
        return Err(Problem::new(format!("the input is {what}")).into());
    }
    let start = &head[..head.len().min(4096)];
    let is_control = |byte: &u8| matches!(byte, 0..=8 | 0x0E..=0x19 | 0x1C..=0x1F);
    // A stray control character in a text is for its reader to point at.
    let is_binary = start.contains(&0)
        || head.len() == maz::SIZE.area() && str::from_utf8(head).is_err()
        || 8 * start.iter().filter(|byte| is_control(byte)).count() > start.len();
    let control = start.iter().position(is_control).filter(|_| is_binary);
    let is_text = control.is_none() && str::from_utf8(start).is_ok();
    if !is_text && maz::read(head).is_ok() {
        return Ok(Some(Format::Maz));
    }
    let is_wall_bits = start.iter().all(|&byte| byte < 16) && start.iter().any(|&byte| byte > 0);
    match control {
        Some(_) if is_wall_bits => Ok(Some(Format::Maz)),
        Some(_) if utf16_encoding(head).is_some() => Ok(None),
        Some(_) if head.len() == maz::SIZE.area() => Ok(Some(Format::Maz)),
        Some(offset) => {
            let message = format!(
                "byte {offset} is {:#04x}, so the input is not text, and it is no PNG or micromouse maz",
                start[offset]
            );
            Err(Problem::new(message).into())
        }
        None => Ok(None),
    }
}

/// Whether the text so far could be either `links` or a 0/1 matrix that begins with empty rows.
pub(super) fn is_undecided(head: &[u8]) -> bool {
    head.iter().all(|byte| b"0 ,;\t\r\n[]".contains(byte))
}

/// `is_whole` is false if the input goes on after `head`.
pub(super) fn text(head: &[u8], is_whole: bool, options: &ReadOptions) -> Format {
    let last_line = memchr::memrchr2(b'\n', b'\r', head).filter(|_| !is_whole);
    let head = &head[..last_line.unwrap_or(head.len())];
    let sample = sample(head);
    let Some(first) = sample.first().map(|line| line.trim_start()) else { return Format::Links };
    if is_markup(first) {
        return Format::Tiled;
    }
    if movingai::is_first_line(first) {
        return Format::Movingai;
    }
    let body = &sample[sample.iter().position(|line| !is_words(line)).unwrap_or(0)..];
    if !is_numbers(body) {
        let lacks_legend = !options.has_legend();
        return if lacks_legend && is_drawing(body, options) {
            Format::Drawing
        } else if lacks_legend && is_hex(&sample) {
            Format::Hex
        } else {
            Format::Tiles
        };
    }
    let is_unspaced = || body.iter().all(|line| tokens_of(line).nth(1).is_none());
    let reads_as = |format| reads_as(format, head, is_whole, options);
    let other = if options.has_legend() && is_unspaced() {
        Some(Format::Tiles)
    } else if is_num(body) && (!is_grid(head) || reads_as(Format::Num)) {
        Some(Format::Num)
    } else if is_hex(&sample) {
        Some(Format::Hex)
    } else {
        is_grid(head).then_some(Format::Grid)
    };
    other.filter(|_| !reads_as(Format::Links)).unwrap_or(Format::Links)
}

fn sample(head: &[u8]) -> Vec<Cow<'_, str>> {
    let mut bytes = 0;
    let is_needed = |line: &Cow<'_, str>| {
        bytes += line.len();
        bytes <= SAMPLE_BYTES
    };
    content_lines(head, SAMPLE_WIDTH).take_while(is_needed).collect()
}

/// Whether a line opens XML or a JSON object.
fn is_markup(line: &str) -> bool {
    let line = line.trim_end().to_ascii_lowercase();
    let is_xml =
        ["<?xml", "<map", "<!", "<tileset", "<svg"].iter().any(|tag| line.starts_with(tag));
    is_xml || line == "{" || line.starts_with('{') && line.contains('"')
}

/// Whether lines of numbers outweigh lines of a picture. Titles, rules and brackets are neither.
fn is_numbers(lines: &[Cow<'_, str>]) -> bool {
    let (numeric, others): (Vec<_>, Vec<_>) = lines.iter().partition(|line| is_numeric(line));
    let is_neutral =
        |line: &str| is_words(line) || is_separator(line) || tokens_of(line).next().is_none();
    match others.iter().filter(|line| !is_neutral(line)).count() {
        0 => !numeric.is_empty() || lines[0].trim_start().starts_with('['),
        pictorial => numeric.len() >= pictorial,
    }
}

fn is_drawing(lines: &[Cow<'_, str>], options: &ReadOptions) -> bool {
    lines.iter().take(3).any(|line| drawing::is_top(line)) && is_drawn(lines)
        || drawing::is_in_blocks(lines, SAMPLE_WIDTH / 4, options.cell.is_some())
}

/// The lines that are not blank, `---` or notes, each cut to `width` bytes.
fn content_lines(head: &[u8], width: usize) -> impl Iterator<Item = Cow<'_, str>> {
    let cut = move |line: &'_ [u8]| {
        (width..line.len()).find(|&end| line[end] & 0xC0 != 0x80).unwrap_or(line.len())
    };
    let lines = lines_of(head).map(move |line| text_of(&line[..cut(line)]));
    lines.filter(|line| {
        !is_empty(line) && line.trim() != "---" && !is_fence(line) && split_note(line).is_none()
    })
}

fn reads_as(format: Format, head: &[u8], is_whole: bool, options: &ReadOptions) -> bool {
    let options = ReadOptions { format: Some(format), view: None, ..options.clone() };
    // A head ends too soon for its brackets or its declared size, which is no fault of any cell.
    let is_only_cut_short = |error: &ReadError| {
        !is_whole
            && matches!(error, ReadError::Malformed(problems) if problems.iter().all(|problem| problem.cell().is_none()))
    };
    Reader::new(head, options)
        .is_ok_and(|reader| reader.filter_map(Result::err).all(|error| is_only_cut_short(&error)))
}

/// A line that may be a title.
fn is_words(line: &str) -> bool {
    let letters = line.chars().filter(|c| c.is_alphabetic()).count();
    tokens_of(line).any(is_word)
        && 3 * letters >= line.chars().filter(|c| !c.is_whitespace()).count()
        && !line.contains('|')
}

fn is_numeric(line: &str) -> bool {
    let (digits, all) = tokens_of(line)
        .flat_map(str::chars)
        .fold((0, 0), |(digits, all), c| (digits + usize::from(c.is_ascii_digit()), all + 1));
    let numbers = numbers_of(line).flatten().count();
    digits > 0
        && (2 * digits >= all || 2 * numbers >= tokens_of(line).count())
        && !line.contains(['|', '│', '┃', '║'])
}

/// Whether upright walls go with the top line, which a row of `o-o` in a level does not have.
fn is_drawn(lines: &[Cow<'_, str>]) -> bool {
    lines.iter().take(6).any(|line| line.contains(|c| matches!(c, '|' | '\u{2500}'..='\u{257f}')))
        || lines.iter().take(6).step_by(2).all(|line| line.trim().starts_with('+'))
}

fn is_num(lines: &[Cow<'_, str>]) -> bool {
    let mut cells: Vec<Cell> =
        lines.iter().filter_map(|line| num::parse_line(line)).map(|(cell, _)| cell).collect();
    let listed = cells.len();
    cells.sort_by_key(|cell| cell.reading_order());
    cells.dedup();
    let has_origin = cells.first().is_some_and(|cell| cell.x == 0 || cell.y == 0);
    has_origin && 4 * listed >= 3 * lines.len() && (cells.len() >= 4 || cells.len() == listed)
}

/// A maze with a closed bottom left corner has a letter in it, which a grid of numbers has not.
fn is_hex(lines: &[Cow<'_, str>]) -> bool {
    let start = lines.iter().take(3).position(|line| hex::is_row(line)).unwrap_or(0);
    let rows: Vec<_> = lines[start..]
        .iter()
        .map(|line| line.trim())
        .take_while(|line| hex::is_row(line))
        .collect();
    let Some(first) = rows.first().filter(|_| lines[..start].iter().all(|line| is_words(line)))
    else {
        return false;
    };
    let after = lines.get(start + rows.len());
    let has_trailer = after.is_some_and(|line| {
        line.split('#').next().is_some_and(|place| place.parse::<Cell>().is_ok())
            && line.contains(',')
    });
    let has_letters = rows
        .iter()
        .any(|row| row.bytes().any(|byte| byte.is_ascii_hexdigit() && byte.is_ascii_alphabetic()));
    let is_wide =
        first.len() >= 3 && rows.len() >= 2 && !rows.iter().all(|row| grid::is_packed(row));
    let is_plain_column = first.len() == 1 && rows.iter().any(|row| row.len() > 1);
    let is_all_rows =
        after.is_none_or(|line| is_words(line) || !is_numeric(line) && rows.len() > 1);
    let is_plainly_hex = has_letters && is_wide;
    (is_plainly_hex || (has_letters || is_wide) && (has_trailer || is_all_rows)) && !is_plain_column
}

/// Only 0 and 1, or `LDtk`'s commas, or Tiled's -1.
fn is_grid(head: &[u8]) -> bool {
    let rows = || {
        content_lines(head, usize::MAX)
            .filter(|line| !is_separator(line))
            .skip_while(|line| is_words(line))
    };
    let is_binary = || {
        rows().all(|row| {
            grid::is_packed(&row) && row.trim().len() > 2
                || numbers_of(&row).all(|number| matches!(number, Some(0 | 1)))
        })
    };
    let has_ldtk_commas = || {
        let mut ends = rows().map(|row| !row.contains('[') && row.trim_end().ends_with(','));
        ends.next() == Some(true) && ends.any(|comma| !comma) && ends.next().is_none()
    };
    let has_tiled_gaps = || {
        memchr::memmem::find(head, b"-1").is_some()
            && rows().any(|row| {
                (row.contains([',', ';', '\t']) || !row.trim().contains(' '))
                    && numbers_of(&row).any(|number| number == Some(-1))
            })
    };
    is_binary() || has_ldtk_commas() || has_tiled_gaps()
}
