//! Tells formats apart by the start of the input: finds its container, and looks that up in the
//! [catalog](super::catalog).
//!
//! Whatever is valid as `links` is `links`, unless it is 0s and 1s, which make no passage. Every other format needs signs of its own, so that a
//! broken `links` file stays a `links` error.

mod binary;

use std::io;

pub(super) use binary::is_binary;

use super::container::{self, Container, Layout, Text, heading_len};
use super::title::prompt_len;
use super::{catalog, grid, json, links};
use crate::input::literal::Around;
use crate::input::{Format, LOOKAHEAD, Problem, ReadError, ReadOptions, Source, advice, literal};
use crate::picture::raster::Raster;
use crate::support::limits::{self, MAX_LINE};

/// The format of an input, with the source made ready for its reader.
pub(super) fn open<'a>(
    mut source: Source<'a>,
    options: &ReadOptions,
    around: &mut Around,
) -> Result<(Format, Source<'a>), ReadError> {
    if let Some(format) = options.format.filter(|format| format.is_binary()) {
        return Ok((format, source));
    }
    let head = source.peek(LOOKAHEAD)?;
    if is_binary(head)? {
        let found = look_up(&Container::Binary(head))?;
        return match options.format {
            Some(Format::Picture) if Raster::of(head).is_some() => Ok((Format::Picture, source)),
            Some(given) => Err(Problem::new(format!("the input is {found}, not {given}"))
                .advising(advice::DETECT_FORMAT)
                .into()),
            None => Ok((found, source)),
        };
    }
    let (mut source, doubt) = source.into_fitted_text()?;
    around.notices.slip(doubt);
    let prompt = prompt_len(source.peek(LOOKAHEAD)?);
    source.skip(prompt);
    if let Some(format) = options.format.filter(|format| !format.holds_numbers()) {
        return Ok((format, source));
    }
    let text = head_of(&mut source, options)?;
    if let Some(root) = container::xml_root(&text)
        && options.format.is_none()
    {
        return Ok((look_up(&Container::Xml(root))?, source));
    }
    if text.is_from_godot() && options.format.is_none() {
        return Ok((Format::Godot, source));
    }
    // A title may look like an object.
    let is_json =
        container::opens_an_object(text.head) && !(text.is_whole && text.is_read_by(links::read));
    if !is_json && !literal::is_in(text.head) {
        return Ok((format_of(text)?, source));
    }
    let length = options.length.unwrap_or(0);
    limits::check_file(length)?;
    if !is_json {
        literal::check_length(length)?;
    }
    let whole = source.rest()?;
    if is_json && options.format.is_none() {
        let format = look_up(&Container::Json(whole))?;
        if format != Format::Links {
            return Ok((format, source));
        }
    }
    match literal::unwrap(whole, around)? {
        Some(plain) => {
            source =
                Source::new(io::Cursor::new(plain)).starting_at_line(source.next_line_number());
        }
        None if is_json => return Err(json::complaint(whole)),
        None => {}
    }
    Ok((format_of(head_of(&mut source, options)?)?, source))
}

/// The format that is given, else the one that a text has the signs of.
fn format_of(text: Text<'_>) -> Result<Format, Problem> {
    text.options.format.map_or_else(|| look_up(&Container::Text(text)), Ok)
}

fn head_of<'a>(
    source: &'a mut Source<'_>,
    options: &'a ReadOptions,
) -> Result<Text<'a>, ReadError> {
    // Notes may be of any length, as a path is, and the look ahead counts from their end.
    let mut notes = 0;
    let mut step = LOOKAHEAD;
    loop {
        let ahead = &source.peek(notes + step)?[notes..];
        let more = heading_len(ahead);
        notes += more;
        if more < ahead.len() || ahead.len() < step || notes > MAX_LINE {
            break;
        }
        step *= 2;
    }
    let rows = &source.peek(notes + LOOKAHEAD)?[notes..];
    let len = notes
        + if is_undecided(&rows[..rows.len().min(LOOKAHEAD)]) { 4 * LOOKAHEAD } else { LOOKAHEAD };
    let head = source.peek(len)?;
    // Reads come in any size, and what is detected must not depend on that.
    Ok(Text::new(&head[..head.len().min(len)], head.len() < len, options))
}

fn look_up(container: &Container<'_>) -> Result<Format, Problem> {
    if let Some(refusal) = container.refusal() {
        return Err(refusal);
    }
    if matches!(container, Container::Text(text) if text.is_shaped()) {
        return Ok(Format::Links);
    }
    let numbers = container.text(&[Layout::Numbers, Layout::Digits]);
    let numbers = numbers.filter(|text| !grid::has_only_bits(text));
    Ok(match catalog::claimant(container) {
        Some(format) if !numbers.is_some_and(|text| text.is_read_by(links::read)) => format,
        _ => Format::Links,
    })
}

/// Whether the text so far could be either `links` or a 0/1 matrix that begins with empty rows.
fn is_undecided(head: &[u8]) -> bool {
    head.iter().all(|byte| b"0 ,;\t\r\n[]".contains(byte))
}
