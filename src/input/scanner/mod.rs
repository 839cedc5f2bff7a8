//! Cuts text into rows of numbers, however they are separated or bracketed.
//!
//! Outside brackets a row is a line. Inside them it is an innermost list, over any number of lines.

mod fast;

pub(crate) use fast::parse_row;

use super::lines::{is_empty, is_in_token, is_separator, split_note, text_of, tokens_of};
use super::{Position, Problem, ReadError, Source, char_count, too_deep};
use crate::maze::Links;
use crate::support::limits::{self, MAX_NESTING};
use crate::support::text::quoted;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Event {
    /// A row was read into the scanner.
    Row,
    /// A blank line outside brackets.
    Gap,
    /// The grid is over: `---`, a note, the bracket around the rows, or the end of the input.
    End,
}

#[derive(Debug, Clone)]
pub(crate) struct Token {
    pub position: Position,
    /// The text, if it is no whole number.
    pub value: Result<i64, Box<str>>,
}

impl Token {
    /// Says why the token is not a number.
    pub fn complaint(text: &str) -> String {
        match text {
            "" => "is empty; put a number between the separators".into(),
            "..." => "is '...', so NumPy left cells out; print array.tolist() instead".into(),
            _ if text.bytes().all(|byte| byte.is_ascii_digit()) => {
                format!("is {}, far too large", quoted(text))
            }
            _ => format!("is {}, which is not a whole number", quoted(text)),
        }
    }
}

/// What is left to scan of a line.
#[derive(Debug)]
struct Rest {
    text: String,
    offset: usize,
    /// The place of that offset.
    at: Position,
}

enum LineStart {
    /// The line is an event as a whole.
    Event(Event),
    Scan(Rest),
}

#[derive(Debug, Default)]
pub(crate) struct Scanner {
    /// The row, if it took the fast path; `tokens` is then empty.
    pub small: Vec<Links>,
    pub tokens: Vec<Token>,
    /// The line of a row that took the fast path.
    pub line: usize,
    /// Blocks that start before this line are known not to be one double-spaced maze.
    pub single_spaced_until: usize,
    /// Where each open bracket stands.
    open: Vec<Position>,
    /// How many brackets were open around the last row.
    row_depth: usize,
    /// The last event was the bracket that closes a list of rows.
    has_closed_rows: bool,
    unfinished: Option<Rest>,
    /// No number has come since the last comma or semicolon.
    after_comma: bool,
    /// Where two commas came together.
    hole: Option<Position>,
}

impl Scanner {
    /// Whether the next event starts on a new line, outside brackets.
    pub fn is_between_lines(&self) -> bool {
        self.open.is_empty() && self.unfinished.is_none()
    }

    pub fn has_closed_rows(&self) -> bool {
        self.has_closed_rows
    }

    pub fn next(&mut self, source: &mut Source<'_>) -> Result<Event, ReadError> {
        self.has_closed_rows = false;
        self.tokens.clear();
        self.after_comma = false;
        self.hole = None;
        loop {
            let rest = match self.unfinished.take() {
                Some(rest) => rest,
                None => match self.start_line(source)? {
                    LineStart::Event(event) => return Ok(event),
                    LineStart::Scan(rest) => rest,
                },
            };
            if let Some(event) = self.scan(rest)? {
                return Ok(event);
            }
        }
    }

    fn start_line(&mut self, source: &mut Source<'_>) -> Result<LineStart, ReadError> {
        let Some(line) = source.piece()? else {
            if let Some(&open) = std::mem::take(&mut self.open).last() {
                let message = "this bracket is never closed; is the file cut short?";
                return Err(Problem::at(open, message).into());
            }
            return Ok(LineStart::Event(Event::End));
        };
        let at = line.position;
        let is_whole_line = self.open.is_empty() && at.column == 1;
        if is_whole_line && parse_row(line.bytes, &mut self.small) {
            self.line = at.line;
            return Ok(LineStart::Event(Event::Row));
        }
        let text = line.text().into_owned();
        if is_whole_line {
            if is_empty(&text) {
                return Ok(LineStart::Event(Event::Gap));
            }
            if is_separator(&text) {
                return Ok(LineStart::Event(Event::End));
            }
            if split_note(&text).is_some() {
                source.unread();
                return Ok(LineStart::Event(Event::End));
            }
        }
        Ok(LineStart::Scan(Rest { text, offset: 0, at }))
    }

    fn scan(&mut self, rest: Rest) -> Result<Option<Event>, ReadError> {
        let Rest { text, mut offset, mut at } = rest;
        while let Some(c) = text[offset..].chars().next() {
            let len = if is_in_token(c) { token_len(&text[offset..]) } else { c.len_utf8() };
            let piece = &text[offset..offset + len];
            let position = at;
            if matches!(c, '[' | '(') && !self.tokens.is_empty() {
                self.unfinished = Some(Rest { text, offset, at });
                return Ok(Some(Event::Row));
            }
            offset += len;
            at.column += char_count(piece.as_bytes());
            if let Some(event) = self.take(c, piece, position)? {
                let is_done =
                    text[offset..].chars().all(|c| !is_in_token(c) && !"[]()".contains(c));
                self.unfinished = (!is_done).then_some(Rest { text, offset, at });
                return Ok(Some(event));
            }
        }
        Ok((self.open.is_empty() && !self.tokens.is_empty()).then_some(Event::Row))
    }

    fn take(
        &mut self,
        first: char,
        piece: &str,
        position: Position,
    ) -> Result<Option<Event>, ReadError> {
        match first {
            '[' | '(' if self.open.len() == MAX_NESTING => return Err(too_deep(position)),
            '[' | '(' => {
                self.open.push(position);
                self.after_comma = false;
                self.hole = None;
            }
            ']' | ')' if !self.open.is_empty() => {
                let depth = self.open.len();
                self.open.pop();
                if !self.tokens.is_empty() {
                    self.row_depth = depth;
                    return Ok(Some(Event::Row));
                }
                if depth == self.row_depth {
                    return Err(Problem::at(
                        position,
                        "an empty row; every row needs the same number of cells",
                    )
                    .into());
                }
                if depth + 1 == self.row_depth {
                    self.row_depth = 0;
                    self.has_closed_rows = true;
                    return Ok(Some(Event::End));
                }
            }
            ',' | ';' => {
                if self.after_comma && !self.tokens.is_empty() {
                    self.hole.get_or_insert(position);
                }
                self.after_comma = true;
            }
            _ if is_in_token(first) || matches!(first, ']' | ')') => {
                let hole =
                    self.hole.take().map(|position| Token { position, value: Err("".into()) });
                self.tokens.extend(hole);
                self.tokens
                    .push(Token { position, value: number(piece).ok_or_else(|| piece.into()) });
                self.after_comma = false;
                limits::check_row(self.tokens.len())?;
            }
            _ => {}
        }
        Ok(None)
    }
}

fn token_len(text: &str) -> usize {
    text.find(|c| !is_in_token(c)).unwrap_or(text.len())
}

/// Also `6.`, `6.0` and `6.000e+00`, as `NumPy` and spreadsheets print them.
fn number(token: &str) -> Option<i64> {
    token.parse().ok().or_else(|| {
        let value: f64 = token.parse().ok()?;
        let is_whole = value.fract() == 0.0 && value.abs() < 1e15;
        (is_whole && token.contains(['.', '+'])).then_some(value as i64)
    })
}

pub(crate) fn numbers_of(line: &str) -> impl Iterator<Item = Option<i64>> {
    tokens_of(line).map(number)
}

pub(crate) fn width_of(line: &[u8]) -> usize {
    tokens_of(&text_of(line)).count()
}
