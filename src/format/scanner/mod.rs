//! Cuts text into rows of numbers, however they are separated or bracketed.
//!
//! Outside brackets a row is a line. Inside them it is an innermost list, over any number of lines.

mod fast;

pub(super) use fast::parse_row;

use crate::format::error::{Position, Problem, ReadError, char_count, too_deep};
use crate::format::lines::{is_empty, is_in_token, is_separator, split_note, text_of, tokens_of};
use crate::format::source::Source;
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
    /// The unscanned end of a line: its text, the offset reached in it, and that offset's place.
    unfinished: Option<(String, usize, Position)>,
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

    pub fn next(&mut self, source: &mut Source<'_>) -> Result<Event, ReadError> {
        self.tokens.clear();
        (self.after_comma, self.hole) = (false, None);
        loop {
            let (text, offset, position) = match self.unfinished.take() {
                Some(unfinished) => unfinished,
                None => match self.start_line(source)? {
                    Ok(event) => return Ok(event),
                    Err(line) => line,
                },
            };
            if let Some(event) = self.scan(text, offset, position)? {
                return Ok(event);
            }
        }
    }

    /// An event if the next line is one as a whole, else the text to scan.
    fn start_line(
        &mut self,
        source: &mut Source<'_>,
    ) -> Result<Result<Event, (String, usize, Position)>, ReadError> {
        let Some(line) = source.piece()? else {
            return match std::mem::take(&mut self.open).last() {
                Some(&open) => {
                    Err(Problem::at(open, "this bracket is never closed; is the file cut short?")
                        .into())
                }
                None => Ok(Ok(Event::End)),
            };
        };
        let position = line.position;
        if !self.open.is_empty() || position.column > 1 {
            return Ok(Err((line.text().into_owned(), 0, position)));
        }
        if fast::parse_row(line.bytes, &mut self.small) {
            self.line = position.line;
            return Ok(Ok(Event::Row));
        }
        let text = line.text().into_owned();
        Ok(if is_empty(&text) {
            Ok(Event::Gap)
        } else if is_separator(&text) {
            Ok(Event::End)
        } else if split_note(&text).is_some() {
            source.unread();
            Ok(Event::End)
        } else {
            Err((text, 0, position))
        })
    }

    fn scan(
        &mut self,
        text: String,
        mut offset: usize,
        mut at: Position,
    ) -> Result<Option<Event>, ReadError> {
        while let Some(c) = text[offset..].chars().next() {
            let len = if is_in_token(c) { token_len(&text[offset..]) } else { c.len_utf8() };
            let (piece, position) = (&text[offset..offset + len], at);
            if matches!(c, '[' | '(') && !self.tokens.is_empty() {
                self.unfinished = Some((text, offset, at));
                return Ok(Some(Event::Row));
            }
            offset += len;
            at.column += char_count(piece.as_bytes());
            if let Some(event) = self.take(c, piece, position)? {
                let is_done =
                    text[offset..].chars().all(|c| !is_in_token(c) && !"[]()".contains(c));
                self.unfinished = (!is_done).then_some((text, offset, at));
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
                (self.after_comma, self.hole) = (false, None);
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
        let value: f64 = token.parse().ok().filter(|_| token.contains(['.', '+']))?;
        (value.fract() == 0.0 && value.abs() < 1e15).then_some(value as i64)
    })
}

pub(crate) fn numbers_of(line: &str) -> impl Iterator<Item = Option<i64>> {
    tokens_of(line).map(number)
}

pub(crate) fn width_of(line: &[u8]) -> usize {
    tokens_of(&text_of(line)).count()
}
