//! Copies a text with pieces of it blanked or replaced, so that lines and columns stay put.

use std::ops::Range;

use super::groups::{Group, number};
use crate::input::tokens::{Kind, Token};

pub(super) struct Rewrite<'a> {
    text: &'a [u8],
    /// How much of the text has been copied, blanked or replaced.
    done: usize,
    plain: Vec<u8>,
}

impl<'a> Rewrite<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, done: 0, plain: Vec::with_capacity(text.len()) }
    }

    pub fn copy_to(&mut self, end: usize) {
        self.plain.extend_from_slice(&self.text[self.done.min(end)..end]);
        self.done = self.done.max(end);
    }

    /// A space for each character.
    pub fn blank_to(&mut self, end: usize) {
        let characters =
            self.text[self.done.min(end)..end].iter().filter(|&byte| byte & 0xC0 != 0x80);
        self.plain
            .extend(characters.map(|&byte| if byte.is_ascii_whitespace() { byte } else { b' ' }));
        self.done = self.done.max(end);
    }

    /// The new text, if the scanner would see any difference.
    pub fn into_changed(self) -> Option<Vec<u8>> {
        let is_alike = |(old, new): (&u8, &u8)| old == new || b",;".contains(old);
        let is_same =
            self.text.len() == self.plain.len() && self.text.iter().zip(&self.plain).all(is_alike);
        (!is_same).then_some(self.plain)
    }

    fn replace(&mut self, span: &Range<usize>, new: &[u8]) {
        self.plain.extend_from_slice(new);
        self.plain.resize(self.plain.len() + span.len().saturating_sub(new.len()), b' ');
        self.done = span.end;
    }

    pub fn bracket(&mut self, token: &Token) {
        self.blank_to(token.span.start);
        match token.text(self.text) {
            b"(" | b")" => self.copy_to(token.span.end),
            _ => self.replace(&token.span, if token.kind == Kind::Open { b"[" } else { b"]" }),
        }
    }

    /// A group of values. `breaks` are the indices of the tokens that begin a further row.
    pub fn row(&mut self, group: &Group, tokens: &[&Token], breaks: &[usize]) {
        self.bracket(&group.open);
        let inner: &[u8] = if breaks.is_empty() { b"" } else { b"[]" };
        self.plain.extend(inner.first());
        for (index, token) in tokens.iter().enumerate() {
            self.blank_to(token.span.start);
            if breaks.binary_search(&index).is_ok() {
                self.plain.extend_from_slice(b"][");
            }
            match number(token.text(self.text)) {
                Some(digits) if token.kind == Kind::Word => {
                    self.replace(&token.span, digits.as_bytes());
                }
                _ => self.copy_to(token.span.end),
            }
        }
        if let Some(close) = &group.close {
            self.blank_to(close.span.start);
            self.plain.extend(inner.last());
            self.bracket(close);
        }
    }

    /// Puts some lines in the place of a span, and of what is before it on its line.
    pub fn lines(&mut self, lines: &[Vec<u8>], span: Range<usize>) {
        self.blank_to(span.start);
        let kept = self.plain.iter().rposition(|&byte| byte != b' ').map_or(0, |last| last + 1);
        self.plain.truncate(kept);
        if self.plain.last().is_some_and(|last| !b"\r\n".contains(last)) {
            self.plain.push(b'\n');
        }
        self.plain.extend(lines.join(&b'\n'));
        let rest = self.text[span.end..].iter().take_while(|byte| b",; ".contains(byte));
        self.done = span.end + rest.count();
        if self.text.get(self.done).is_some_and(|next| !b"\r\n".contains(next)) {
            self.plain.push(b'\n');
        }
    }
}
