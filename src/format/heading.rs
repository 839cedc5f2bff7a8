//! What stands above a grid in every text format: notes, a title, and `---` between maps.

use std::io::{self, Write};

use super::error::{Position, Problem, Problems, ReadError};
use super::source::{Source, text_of};
use crate::maze::notes::Note;
use crate::maze::{Notes, Size};

const KNOWN: [&str; 6] = ["title", "start", "goal", "path", "label", "layer"];

/// What a spreadsheet pads a short line with.
fn is_padding(c: char) -> bool {
    matches!(c, ',' | ';') || c.is_whitespace()
}

/// Whether the line is nothing but padding.
pub(super) fn is_empty(line: &str) -> bool {
    line.chars().all(|c| is_padding(c) || c == '"')
}

/// `---`, or a longer rule of `-` or `=`, or a code fence. In a tile map only `---` is one.
pub(super) fn is_separator(line: &str) -> bool {
    let rule = line.trim_matches(|c| is_padding(c) || c == '"');
    rule.len() >= 3 && ['-', '='].iter().any(|&dash| rule.chars().all(|c| c == dash))
        || is_fence(line)
}

/// What stands around text that was copied out of Markdown.
pub(super) fn is_fence(line: &str) -> bool {
    line.starts_with("```")
}

/// The line as it was before a spreadsheet quoted it.
fn unquoted(line: &str) -> &str {
    let cell = line.trim_end_matches(is_padding).trim_start();
    cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"')).unwrap_or(line.trim())
}

/// Splits `name: value`. The names that mazekit knows may be in any case.
pub(super) fn split_note(line: &str) -> Option<(&str, &str)> {
    let first = line.trim_start().trim_start_matches('"').bytes().next();
    if !first.is_some_and(|first| first.is_ascii_alphabetic()) {
        return None;
    }
    let (name, value) = unquoted(line).split_once(':')?;
    if let Some(known) = KNOWN.iter().find(|known| known.eq_ignore_ascii_case(name.trim_end())) {
        let is_text = matches!(*known, "title" | "label" | "layer") && !value.ends_with(",,");
        return Some((known, if is_text { value.trim() } else { value.trim_matches(is_padding) }));
    }
    let is_name = name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'));
    is_name.then(|| (name, value.trim()))
}

/// The notes above one map.
#[derive(Debug, Default)]
pub(super) struct Heading {
    pub notes: Notes,
    /// Where each note stands.
    positions: Vec<Position>,
    pub problems: Problems,
}

impl Heading {
    /// Reads up to the first line of a grid and leaves that unread. False if the input ends first.
    ///
    /// `is_title` judges a line that is no note, given the next line that is not blank.
    pub fn read(
        &mut self,
        source: &mut Source<'_>,
        is_title: impl Fn(&str, &str) -> bool,
    ) -> Result<bool, ReadError> {
        while let Some(line) = source.piece()? {
            let (position, text) = (line.position, line.text());
            if self.take_note(&text, position) || is_empty(&text) || is_separator(&text) {
                continue;
            }
            if text.contains(char::is_alphabetic) {
                let text = text.into_owned();
                if is_title(&text, &text_of(source.next_filled_line()?)) {
                    self.add_title(&text, position);
                    continue;
                }
            }
            source.unread();
            return Ok(true);
        }
        Ok(false)
    }

    /// Adds the line if it is a note.
    pub fn take_note(&mut self, line: &str, position: Position) -> bool {
        let Some((name, value)) = split_note(line) else { return false };
        match Note::parse(name, value) {
            Ok(note) => self.add(note, position),
            Err(error) => {
                self.problems.add(|| Problem::at(position, format!("bad '{name}:' note: {error}")));
            }
        }
        true
    }

    pub fn add(&mut self, note: Note, position: Position) {
        let is_single = matches!(note, Note::Start(_) | Note::Path(_));
        if is_single && self.notes.iter().any(|other| other.name() == note.name()) {
            let name = note.name();
            self.problems
                .add(|| Problem::at(position, format!("a second '{name}:' note; keep one")));
        } else {
            self.notes.push(note);
            self.positions.push(position);
        }
    }

    /// The first bare line is the title, and any more are comments.
    pub fn add_title(&mut self, line: &str, position: Position) {
        let text = unquoted(line).trim_start_matches('#').trim_matches(is_padding).to_owned();
        // Excel's hint about the separator is no title.
        if text.starts_with("sep=") {
            return;
        }
        let note = match self.notes.title() {
            None => Note::Title(text),
            Some(_) => Note::Other { name: "comment".into(), value: text },
        };
        self.add(note, position);
    }

    /// For a heading with no grid below it: an error, unless it is empty.
    pub fn expect_nothing(mut self) -> Result<(), ReadError> {
        if let Some(&position) = self.positions.first() {
            let message = "there is no grid below this line; notes and titles come before the grid";
            self.problems.add(|| Problem::at(position, message));
        }
        self.problems.into_result()
    }

    /// Adds an error for each note that points outside the grid.
    pub fn check_bounds(&mut self, size: Size) {
        for (note, &position) in self.notes.iter().zip(&self.positions) {
            if let Some(cell) = note.cell().filter(|&cell| !size.contains(cell)) {
                let name = note.name();
                let message =
                    format!("the {name} {cell} is outside the {size} grid; x and y count from 0");
                self.problems.add(|| Problem::at(position, message).in_cell(cell));
            }
        }
    }

    /// The notes, if nothing was wrong with them or with the grid.
    pub fn finish(mut self, size: Size) -> Result<Notes, ReadError> {
        self.check_bounds(size);
        self.problems.into_result().map(|()| self.notes)
    }
}

/// Whether a token is a word, and not a mistyped number or what a program prints for a missing one.
pub(super) fn is_word(token: &str) -> bool {
    const MISSING: [&str; 9] =
        ["none", "nan", "null", "nil", "undefined", "na", "n/a", "true", "false"];
    let letters = token.chars().filter(|c| c.is_alphabetic()).map(char::len_utf8).sum::<usize>();
    let is_spreadsheet_error = token.starts_with('#') && !token.contains(char::is_lowercase);
    letters >= 2
        && letters >= token.bytes().filter(u8::is_ascii_digit).count()
        && !token.starts_with(|c: char| c.is_ascii_digit())
        && !is_spreadsheet_error
        && !MISSING.iter().any(|missing| missing.eq_ignore_ascii_case(token))
}

pub(super) fn write_notes(out: &mut impl Write, notes: &Notes) -> io::Result<()> {
    notes.iter().try_for_each(|note| writeln!(out, "{note}"))
}
