//! Cuts JSON and source code into the few kinds of token that an array is made of.

use std::ops::Range;

use memchr::{memchr2, memmem};

use super::lines::{lines_of, split_note, text_of};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Open,
    Close,
    Comma,
    Semicolon,
    /// `:` or `=`, after a name.
    Assign,
    Newline,
    /// A string or a character, with its quotes.
    Quoted,
    Comment,
    /// A number, a name, or anything else.
    Word,
}

#[derive(Debug, Clone)]
pub(crate) struct Token {
    pub kind: Kind,
    pub span: Range<usize>,
    /// How many brackets are open around it. A bracket is not around itself.
    pub depth: usize,
}

impl Token {
    /// Its text, without quotes.
    pub fn text<'a>(&self, whole: &'a [u8]) -> &'a [u8] {
        let quote = usize::from(self.kind == Kind::Quoted);
        &whole[self.span.start + quote..self.span.end - quote]
    }
}

/// Notes are passed over, since their text may hold anything.
pub(crate) fn tokens(text: &[u8]) -> impl Iterator<Item = Token> {
    let mut at = 0;
    let mut depth = 0usize;
    std::iter::from_fn(move || {
        if depth == 0 && (at == 0 || matches!(text[at - 1], b'\r' | b'\n')) {
            let line = &text[at..][..line_len(&text[at..])];
            if is_note(line, &text[at + line.len()..]) {
                at += line.len();
            }
        }
        at += text[at..].iter().position(|byte| !matches!(byte, b' ' | b'\t'))?;
        let (kind, len) = first_token(&text[at..]);
        depth = depth.saturating_sub(usize::from(kind == Kind::Close));
        let token = Token { kind, span: at..at + len, depth };
        depth += usize::from(kind == Kind::Open);
        at += len;
        Some(token)
    })
}

/// `std::vector` and `maze: list = [` only look like notes.
fn is_note(line: &[u8], below: &[u8]) -> bool {
    line.first().is_some_and(u8::is_ascii_alphabetic)
        && split_note(&text_of(line)).is_some_and(|(name, value)| {
            let is_code = line[name.len()..].starts_with(b"::") || value.contains("= [");
            matches!(name, "title" | "label" | "comment") || !is_code || is_above_links(below)
        })
}

/// Whether the first line that is no note is numbers between spaces, which no such code goes on with.
fn is_above_links(below: &[u8]) -> bool {
    const MOST_NOTES: usize = 100;
    let mut lines = lines_of(below).take(MOST_NOTES).filter(|line| !line.is_empty());
    let row = lines.find(|line| split_note(&text_of(line)).is_none());
    row.is_some_and(|row| {
        row[0].is_ascii_digit() && row.iter().all(|&byte| byte.is_ascii_digit() || byte == b' ')
    })
}

fn first_token(text: &[u8]) -> (Kind, usize) {
    match text {
        [b'[', b'|', ..] => (Kind::Open, 2),
        [b'|', b']', ..] => (Kind::Close, 2),
        [b'[' | b'(' | b'{', ..] => (Kind::Open, 1),
        [b']' | b')' | b'}', ..] => (Kind::Close, 1),
        [b'/', b'/', ..] | [b'#' | b'%', b' ', ..] | [b';', b';', b' ' | b';', ..] => {
            (Kind::Comment, line_len(text))
        }
        [b'/', b'*', ..] => (Kind::Comment, memmem::find(text, b"*/").map_or(2, |end| end + 2)),
        [b',', ..] => (Kind::Comma, 1),
        [b';', ..] => (Kind::Semicolon, 1),
        [b':' | b'=', ..] => (Kind::Assign, 1),
        [b'\r', b'\n', ..] => (Kind::Newline, 2),
        [b'\r' | b'\n', ..] => (Kind::Newline, 1),
        // Lisp quotes a list with one apostrophe.
        [b'\'', b'(', ..] => (Kind::Word, 1),
        [b'"' | b'\'', ..] => quoted_len(text).map_or((Kind::Word, 1), |len| (Kind::Quoted, len)),
        _ => {
            let ends_a_word = |byte: &u8| b" \t\r\n[](){},;:=\"'|/".contains(byte);
            (Kind::Word, 1 + text[1..].iter().position(ends_a_word).unwrap_or(text.len() - 1))
        }
    }
}

fn line_len(text: &[u8]) -> usize {
    memchr2(b'\r', b'\n', text).unwrap_or(text.len())
}

/// `None` if the quote is not closed on its line.
fn quoted_len(text: &[u8]) -> Option<usize> {
    let mut bytes = text.iter().enumerate().skip(1);
    while let Some((at, &byte)) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'\r' | b'\n' => break,
            _ if byte == text[0] => return Some(at + 1),
            _ => {}
        }
    }
    None
}
