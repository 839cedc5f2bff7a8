//! Cuts an input that is still being written into pieces of whole maps.
//!
//! A [`Reader`](crate::format::Reader) looks far ahead, so it would wait for maps that a slow program has not
//! yet printed. Given a piece at a time, it has each map as soon as its end is marked.

use std::io::{self, Cursor, Read};

use super::LOOKAHEAD;
use super::lines::{is_empty, is_separator, is_words, split_note, text_of};

const CHUNK: usize = 64 << 10;

pub(crate) struct Piece {
    pub input: Box<dyn Read>,
    /// The number of its first line.
    pub line: usize,
}

pub(crate) struct Pieces {
    /// `None` after the last piece.
    input: Option<Box<dyn Read>>,
    /// What has not been handed out, and the number of its first line.
    bytes: Vec<u8>,
    line: usize,
    /// So much of it has been looked at.
    scanned: usize,
    /// Whether lines of a grid have come since the last end of a map, and how many since a blank one.
    has_rows: bool,
    run: usize,
    /// The end of the last blank line below a grid. It ends a map only if the input pauses there, or
    /// goes on later. A small file comes at once, and is left whole for the reader to judge.
    gap: Option<usize>,
    /// Where `---` parts the maps, a blank line may be inside one.
    has_rules: bool,
}

impl Pieces {
    pub fn new(input: Box<dyn Read>) -> Self {
        Self {
            input: Some(input),
            bytes: Vec::new(),
            line: 1,
            scanned: 0,
            has_rows: false,
            run: 0,
            gap: None,
            has_rules: false,
        }
    }

    fn read(&mut self) -> io::Result<Option<Piece>> {
        let Some(mut input) = self.input.take() else { return Ok(None) };
        let mut chunk = vec![0; CHUNK];
        loop {
            let count = match input.read(&mut chunk) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                count => count?,
            };
            self.bytes.extend(&chunk[..count]);
            if count == 0 {
                // Programs end with a remark.
                let is_remark = |line: &str| is_empty(line) || is_separator(line) || is_words(line);
                let is_over = self.line > 1 && text_of(&self.bytes).lines().all(is_remark);
                return Ok((!is_over).then(|| self.cut(self.bytes.len())));
            }
            // Binary data, XML and JSON objects are whole files.
            let is_whole = chunk[..count].contains(&0)
                || matches!(self.bytes.trim_ascii_start(), [b'<' | b'{', ..]);
            if !is_whole && let Some(end) = self.last_end() {
                self.input = Some(input);
                return Ok(Some(self.cut(end)));
            }
            if is_whole || self.bytes.len() > LOOKAHEAD {
                let head = self.cut(self.bytes.len());
                return Ok(Some(Piece { input: Box::new(head.input.chain(input)), ..head }));
            }
        }
    }

    /// Looks at the lines that have just come, for the last end of a map.
    fn last_end(&mut self) -> Option<usize> {
        let mut end = None;
        let earlier_gap = self.gap.take();
        while let Some(len) = memchr::memchr(b'\n', &self.bytes[self.scanned..]) {
            let line = text_of(&self.bytes[self.scanned..][..len]);
            self.scanned += len + 1;
            let is_end = match line.trim() {
                "---" => {
                    self.has_rules = true;
                    self.has_rows
                }
                "" => {
                    // One row alone may be the first of a double-spaced maze.
                    if std::mem::take(&mut self.run) > 1 {
                        self.gap = Some(self.scanned);
                    }
                    false
                }
                line => {
                    let is_row = split_note(line).is_none() && !is_words(line);
                    self.has_rows |= is_row;
                    self.run += usize::from(is_row);
                    line.ends_with("]]")
                }
            };
            if is_end {
                end = Some(self.scanned);
                self.gap = None;
                self.has_rows = false;
                self.run = 0;
            }
        }
        let pause = self.gap.filter(|&gap| self.bytes[gap..].trim_ascii().is_empty());
        if self.has_rules { end } else { end.or(pause).or(earlier_gap) }
    }

    fn cut(&mut self, end: usize) -> Piece {
        let bytes: Vec<_> = self.bytes.drain(..end).collect();
        let line = self.line;
        self.line += memchr::memchr_iter(b'\n', &bytes).count();
        self.gap = self.gap.filter(|&gap| gap > end).map(|gap| gap - end);
        self.scanned = self.scanned.saturating_sub(end);
        self.has_rows &= !self.bytes[..self.scanned].trim_ascii().is_empty();
        Piece { input: Box::new(Cursor::new(bytes)), line }
    }
}

impl Iterator for Pieces {
    type Item = io::Result<Piece>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each piece of a text that comes a line at a time, after the number of its first line.
    fn pieces(text: &'static str) -> Vec<String> {
        let nothing: Box<dyn Read> = Box::new(io::empty());
        let lines = text
            .split_inclusive('\n')
            .fold(nothing, |all, line| Box::new(all.chain(line.as_bytes())));
        let shown =
            |Piece { input, line }| format!("{line}:{}", io::read_to_string(input).unwrap());
        Pieces::new(lines).map(|piece| shown(piece.unwrap())).collect()
    }

    #[test]
    fn a_map_ends_at_a_rule_a_blank_line_or_its_last_bracket() {
        assert_eq!(pieces("---\n2 8\n---\n0 0\n"), ["1:---\n2 8\n---\n", "4:0 0\n"]);
        assert_eq!(pieces("4\r\n1\r\n\r\n0\n0\n\n\n---\n"), ["1:4\r\n1\r\n\r\n", "4:0\n0\n\n"]);
        assert_eq!(pieces("[[2,8]]\n[[0,0]]\nDone in 2 steps"), ["1:[[2,8]]\n", "2:[[0,0]]\n"]);
    }

    #[test]
    fn a_blank_line_amid_what_comes_at_once_ends_a_map_only_if_more_comes() {
        let count = |input: Box<dyn Read>| Pieces::new(input).count();
        let first = &b"D\n7\n\n0,0\n"[..];
        assert_eq!(count(Box::new(first)), 1);
        assert_eq!(count(Box::new(first.chain(first))), 2);
    }

    #[test]
    fn a_blank_line_that_may_be_inside_a_map_ends_nothing() {
        for text in
            ["Step one\nseed: 1\n\n4\n1\n", "4\n\n1\n", "---\n#.\n.#\n\n##\n", "{\n1\n2\n\n}\n", ""]
        {
            assert_eq!(pieces(text), [format!("1:{text}")]);
        }
    }
}
