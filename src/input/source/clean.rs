//! Takes out what terminals, browsers and Markdown add to a text, before any format sees it.
//!
//! Every line keeps its number. The text of a title or a label is left as its author wrote it.

use anstream::adapter::strip_str;
use memchr::{memchr, memchr2, memchr2_iter};

use super::tabs::{Tabs, is_wall};
use crate::input::Problem;
use crate::input::lines::{END_OF_BLOCK, lines_of, split_note, text_of};

const ESCAPE: char = '\x1b';
/// Lines that are enough to see how a text uses tabs.
const SURVEYED_LINES: usize = 400;
/// Bytes within which a picture shows a wall.
const SURVEYED_BYTES: usize = 16 << 10;

#[derive(Debug, Default, Clone)]
pub(super) struct Cleaner {
    /// Only if the text is a picture.
    tabs: Option<Tabs>,
    /// Elsewhere `~~~` may be water.
    has_tilde_fences: bool,
    /// Elsewhere a row of quotes may be grass.
    has_string_fences: bool,
    is_in_block: bool,
}

impl Cleaner {
    /// A cleaner for the text that begins with `head`, with a doubt if it has to guess.
    pub fn fitted_to(head: &[u8]) -> (Self, Option<Problem>) {
        let mut filled = lines_of(head).map(<[u8]>::trim_ascii).filter(|line| !line.is_empty());
        let first = filled.next();
        let second = filled.next();
        let has_string_fences = first.is_some_and(|line| {
            line.contains(&b'=') && (line.ends_with(b"\"\"\"") || line.ends_with(b"'''"))
        });
        let has_tilde_fences = matches!((first, second),
            (Some(first), Some(second)) if first.starts_with(b"~~~") && first.len() < second.len());
        let lines = lines_of(head).take(SURVEYED_LINES).map(|line| shown(&text_of(line)));
        let start = String::from_utf8_lossy(&head[..head.len().min(SURVEYED_BYTES)]);
        let (tabs, doubt) = match (start.contains(is_wall), memchr(b'\t', head)) {
            (false, _) => (None, None),
            (true, None) => (Some(Tabs::USUAL), None),
            (true, Some(_)) => Tabs::fitted_to(lines),
        };
        (Self { tabs, has_tilde_fences, has_string_fences, is_in_block: false }, doubt)
    }

    /// The clean form of some whole lines, unless they are clean already.
    pub fn clean(&mut self, text: &[u8]) -> Option<Vec<u8>> {
        if !self.may_change(text) {
            return None;
        }
        let mut clean = Vec::with_capacity(text.len());
        let mut start = 0;
        for end in memchr2_iter(b'\r', b'\n', text).chain([text.len()]) {
            let line = &text[start..end];
            let cleaned =
                if self.may_change(line) { self.clean_line(&text_of(line)) } else { None };
            match cleaned {
                Some(line) => clean.extend_from_slice(line.as_bytes()),
                None => clean.extend_from_slice(line),
            }
            clean.extend(text.get(end));
            start = end + 1;
        }
        Some(clean)
    }

    /// All that clean text pays: a few searches in vector code.
    fn may_change(&self, text: &[u8]) -> bool {
        // Each odd space has one of these in it.
        let has_odd_space =
            || memchr(0xA0, text).is_some() || memchr::memmem::find(text, b"\xE2\x80").is_some();
        let has_quotes =
            || [b"\"\"\"", b"'''"].iter().any(|own| memchr::memmem::find(text, *own).is_some());
        memchr2(ESCAPE as u8, b'`', text).is_some()
            || self.has_string_fences && has_quotes()
            || self.tabs.is_some() && memchr(b'\t', text).is_some()
            || self.has_tilde_fences && memchr(b'~', text).is_some()
            || !text.is_ascii() && has_odd_space()
    }

    fn clean_line(&mut self, line: &str) -> Option<String> {
        let note = split_note(line).map(|(name, _)| name);
        if note.is_some_and(|name| !matches!(name, "start" | "goal" | "path")) {
            return None;
        }
        let line = shown(line);
        if self.is_fence(&line) {
            self.is_in_block = !self.is_in_block;
            return Some(if self.is_in_block { "" } else { END_OF_BLOCK }.into());
        }
        Some(match self.tabs {
            Some(tabs) if line.contains('\t') => tabs.expand(&line),
            _ => line,
        })
    }

    fn is_fence(&self, line: &str) -> bool {
        let line = line.trim_start();
        // A string of many lines, as Python and Java write it.
        let quotes = line.trim_end().trim_end_matches(';');
        let is_string = ["\"\"\"", "'''"]
            .iter()
            .filter_map(|own| quotes.strip_suffix(own))
            .any(|before| before.is_empty() || before.trim_end().ends_with('='));
        line.starts_with("```")
            || self.has_string_fences && is_string
            || self.has_tilde_fences && line.starts_with("~~~")
    }
}

/// The line as a terminal shows it: without escape sequences, and with plain spaces.
fn shown(line: &str) -> String {
    let mut shown = String::with_capacity(line.len());
    let mut is_quoted = false;
    for character in without_escapes(line) {
        is_quoted ^= character == '"';
        match character {
            // In quotes it is part of a name, such as a layer's.
            '\u{a0}' | '\u{2002}'..='\u{200a}' | '\u{202f}' if !is_quoted => shown.push(' '),
            '\u{200b}' if !is_quoted => {}
            _ => shown.push(character),
        }
    }
    shown
}

/// `strip_str` drops every control character. Those of no sequence stay, for a reader to point at.
fn without_escapes(line: &str) -> impl Iterator<Item = char> {
    // A bell ends a command such as a link or a window's title.
    let has_command = line.contains("\x1b]");
    let is_stray = move |character: char| match character {
        ESCAPE => false,
        '\x07' => !has_command,
        _ => character.is_ascii_control() && !character.is_ascii_whitespace(),
    };
    line.split_inclusive(is_stray)
        .flat_map(move |piece| strip_str(piece).chain(piece.matches(is_stray)))
        .flat_map(str::chars)
}
