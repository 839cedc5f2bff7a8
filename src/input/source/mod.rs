//! The one line reader: any line ending, clean text, and a look ahead for detection.

mod clean;
mod tabs;

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

use self::clean::Cleaner;
use super::lines::{END_OF_BLOCK, lines_of, rest_of_crlf, text_of};
use super::{LOOKAHEAD, Position, Problem, ReadError, char_count};
use crate::support::limits::{self, MAX_FILE, MAX_LINE};

const FIRST_CHUNK: usize = 1 << 10;
const CHUNK: usize = 64 << 10;
const BOM: &[u8] = "\u{feff}".as_bytes();

/// A line without its ending.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Line<'a> {
    pub bytes: &'a [u8],
    /// The place of its first character.
    pub position: Position,
}

impl<'a> Line<'a> {
    pub fn text(&self) -> Cow<'a, str> {
        text_of(self.bytes)
    }

    pub fn is_blank(&self) -> bool {
        self.bytes.trim_ascii().is_empty()
    }
}

/// Where the next line begins.
#[derive(Debug, Clone, Copy)]
struct Cursor {
    offset: usize,
    position: Position,
    /// The last line ended in CR, so an LF here belongs to it. Looking for that LF at once would
    /// hold up a co-process.
    after_cr: bool,
}

pub(crate) struct Source<'a> {
    input: Box<dyn Read + 'a>,
    /// Bytes from `previous.offset` to `end` are live.
    buffer: Vec<u8>,
    end: usize,
    /// Bytes from `end` to here are read, and wait for the rest of their line to be cleaned with it.
    filled: usize,
    /// Only once the bytes are known to be text.
    cleaner: Option<Cleaner>,
    is_drained: bool,
    next: Cursor,
    /// Where `unread` goes back to.
    previous: Cursor,
    /// The length of the line that starts at `previous`.
    line_len: usize,
    /// The last line that was read closes a block of Markdown.
    is_after_block: bool,
}

impl<'a> Source<'a> {
    pub fn new(input: impl Read + 'a) -> Self {
        let start = Cursor { offset: 0, position: Position::new(1, 1), after_cr: false };
        let input = Box::new(input);
        Self {
            input,
            buffer: Vec::new(),
            end: 0,
            filled: 0,
            cleaner: None,
            is_drained: false,
            next: start,
            previous: start,
            line_len: 0,
            is_after_block: false,
        }
    }

    /// For an input that goes on from an earlier one. Nothing has been read yet.
    pub fn starting_at_line(mut self, line: usize) -> Self {
        self.next.position.line = line;
        self
    }

    pub fn next_line_number(&self) -> usize {
        self.next.position.line
    }

    /// From here on the bytes are clean UTF-8. It waits for no more than the first line.
    pub fn into_text(self) -> Result<Self, ReadError> {
        self.decoded().cleaned_by(Cleaner::default())
    }

    /// All that is left as one text, with a line feed for every kind of line ending.
    #[cfg(any(feature = "game-file", feature = "club"))]
    pub fn into_string(self) -> Result<String, ReadError> {
        let mut source = self.into_text()?;
        Ok(super::lines::text_of(source.rest()?).replace("\r\n", "\n").replace('\r', "\n"))
    }

    /// Like [`Self::into_text`], but it looks ahead to see how the text uses tabs and fences, and
    /// says if that stays in doubt.
    pub fn into_fitted_text(self) -> Result<(Self, Option<Problem>), ReadError> {
        let mut source = self.decoded();
        let head = source.peek(LOOKAHEAD)?;
        let (cleaner, doubt) = Cleaner::fitted_to(&head[..head.len().min(LOOKAHEAD)]);
        Ok((source.cleaned_by(cleaner)?, doubt))
    }

    fn cleaned_by(mut self, cleaner: Cleaner) -> Result<Self, ReadError> {
        self.cleaner = Some(cleaner);
        self.end = self.next.offset;
        self.release(self.end)?;
        Ok(self)
    }

    fn decoded(mut self) -> Self {
        self.buffer.truncate(self.end);
        let text = decoder(io::Cursor::new(self.buffer).chain(self.input));
        Self::new(text).starting_at_line(self.next.position.line)
    }

    /// At least `len` of the bytes to come, or all that there are.
    pub fn peek(&mut self, len: usize) -> Result<&[u8], ReadError> {
        while self.end - self.next.offset < len && self.fill()? {}
        Ok(&self.buffer[self.next.offset..self.end])
    }

    /// All the bytes to come, without moving.
    pub fn rest(&mut self) -> Result<&[u8], ReadError> {
        limits::check_file(self.peek(MAX_FILE + 1)?.len() as u64)?;
        let rest = &self.buffer[self.next.offset..self.end];
        let in_block = rest.trim_ascii_end().strip_suffix(END_OF_BLOCK.as_bytes());
        Ok(if self.cleaner.is_some() { in_block.unwrap_or(rest) } else { rest })
    }

    /// The next line that is not blank, without moving. It is cut short if very long.
    pub fn next_filled_line(&mut self) -> Result<&[u8], ReadError> {
        Ok(lines_of(self.peek(CHUNK)?)
            .find(|line| !line.trim_ascii().is_empty())
            .unwrap_or_default())
    }

    /// Whether the next line is blank, without moving.
    pub fn is_at_blank_line(&mut self) -> Result<bool, ReadError> {
        let after_cr = self.next.after_cr;
        let ahead = self.peek(CHUNK)?;
        let ahead = &ahead[if after_cr { rest_of_crlf(ahead) } else { 0 }..];
        Ok(ahead
            .iter()
            .find(|byte| !matches!(byte, b' ' | b'\t'))
            .is_some_and(|byte| matches!(byte, b'\r' | b'\n')))
    }

    /// Whether the next line can be had without waiting for input.
    #[cfg(feature = "cli")]
    pub fn has_line_ready(&self) -> bool {
        let ahead = &self.buffer[self.next.offset..self.end];
        let ahead = ahead.strip_prefix(b"\n").unwrap_or(ahead);
        memchr::memchr2(b'\r', b'\n', ahead).is_some()
    }

    /// Passes over bytes that were peeked at. What follows them counts as the start of the line.
    pub fn skip(&mut self, bytes: usize) {
        self.next.offset += bytes;
        self.previous = self.next;
        self.line_len = 0;
        self.is_after_block = false;
    }

    pub fn line(&mut self) -> Result<Option<Line<'_>>, ReadError> {
        self.advance(false)
    }

    /// Like [`Self::line`], but a very long line is handed out in pieces that end in `]`, so that
    /// one line of JSON need not fit in memory.
    pub fn piece(&mut self) -> Result<Option<Line<'_>>, ReadError> {
        self.advance(true)
    }

    /// The line that was read last.
    pub fn current(&self) -> Line<'_> {
        let Cursor { offset, position, .. } = self.previous;
        Line { bytes: &self.buffer[offset..][..self.line_len], position }
    }

    pub fn is_after_block(&self) -> bool {
        self.is_after_block
    }

    /// Makes the line that was read last come again.
    pub fn unread(&mut self) {
        self.next = self.previous;
    }

    fn advance(&mut self, may_split: bool) -> Result<Option<Line<'_>>, ReadError> {
        self.previous = self.next;
        if std::mem::take(&mut self.next.after_cr) {
            // CR CR LF is what CRLF becomes when Windows translates it once more.
            let wanted = if self.peek(1)?.starts_with(b"\r") { 2 } else { 1 };
            self.next.offset += rest_of_crlf(self.peek(wanted)?);
        }
        let mut searched = 0;
        let (mut len, ending) = loop {
            let ahead = &self.buffer[self.next.offset..self.end];
            if let Some(found) = memchr::memchr2(b'\r', b'\n', &ahead[searched..]) {
                break (searched + found, Some(ahead[searched + found]));
            }
            if may_split
                && ahead.len() > CHUNK
                && let Some(bracket) = memchr::memrchr(b']', &ahead[searched..])
            {
                break (searched + bracket + 1, None);
            }
            searched = ahead.len();
            if searched > MAX_LINE {
                let message = format!("the line is over the limit of {MAX_LINE} bytes");
                return Err(ReadError::Refused(Problem::at(self.next.position, message)));
            }
            if !self.fill()? {
                if self.next.offset == self.end {
                    return Ok(None);
                }
                break (searched, None);
            }
        };
        // Files that were joined with `cat` have a byte order mark at the start of each.
        while self.buffer[self.next.offset..][..len].starts_with(BOM) {
            self.next.offset += BOM.len();
            len -= BOM.len();
        }
        self.previous = self.next;
        self.line_len = len;
        self.is_after_block = self.current().bytes == END_OF_BLOCK.as_bytes();
        let Position { line, column } = self.next.position;
        self.next = Cursor {
            offset: self.next.offset + len + usize::from(ending.is_some()),
            position: match ending {
                Some(_) => Position::new(line + 1, 1),
                None => Position::new(line, column + char_count(self.current().bytes)),
            },
            after_cr: ending == Some(b'\r'),
        };
        Ok(Some(self.current()))
    }

    /// Makes more bytes live. False at the end of the input.
    fn fill(&mut self) -> Result<bool, ReadError> {
        while !self.is_drained {
            let count = self.read()?;
            if self.release(self.filled - count)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Cleans the whole lines that wait, and says if any bytes became live. No line ends before
    /// `unsearched`.
    fn release(&mut self, unsearched: usize) -> Result<bool, ReadError> {
        let start = self.end;
        let fresh = &self.buffer[unsearched..self.filled];
        let waiting = self.filled - start;
        let Some(cleaner) = &mut self.cleaner else {
            self.end = self.filled;
            return Ok(waiting > 0);
        };
        // One line of JSON need not fit in memory.
        let bracket = || if waiting > CHUNK { memchr::memrchr(b']', fresh) } else { None };
        self.end = match memchr::memrchr2(b'\r', b'\n', fresh).or_else(bracket) {
            _ if self.is_drained || waiting > MAX_LINE => self.filled,
            Some(last) => unsearched + last + 1,
            None => start,
        };
        // A lone Ctrl-Z is how DOS ends a file.
        if self.is_drained
            && matches!(self.buffer[start..self.end], [0x1A] | [.., b'\r' | b'\n', 0x1A])
        {
            self.end -= 1;
            self.filled = self.end;
        }
        let valid = start + Encoding::utf8_valid_up_to(&self.buffer[start..self.end]);
        if valid < self.end && waiting <= MAX_LINE {
            return Err(self.not_utf8(valid));
        }
        if let Some(clean) = cleaner.clean(&self.buffer[start..self.end]) {
            let dirty = start..self.end;
            let rest = self.filled - self.end;
            self.end = start + clean.len();
            self.filled = self.end + rest;
            self.buffer.splice(dirty, clean);
        }
        Ok(self.end > start)
    }

    fn not_utf8(&self, offset: usize) -> ReadError {
        let ahead = &self.buffer[self.next.offset..=offset];
        let ahead = &ahead[if self.next.after_cr { rest_of_crlf(ahead) } else { 0 }..];
        let (lines_above, line) = lines_of(ahead).enumerate().last().unwrap_or_default();
        let column = 1 + char_count(&line[..line.len() - 1]);
        let position = Position::new(self.next.position.line + lines_above, column);
        let message =
            format!("the byte {:#04x} is not UTF-8; save the file as UTF-8", self.buffer[offset]);
        ReadError::Refused(Problem::at(position, message))
    }

    /// Reads once, and says how many bytes came.
    fn read(&mut self) -> Result<usize, ReadError> {
        // Most inputs are small, and clearing a large buffer would cost more than reading them.
        let least = self.buffer.len().clamp(FIRST_CHUNK, CHUNK);
        if self.buffer.len() - self.filled < least {
            self.make_room(2 * least)?;
        }
        let room = self.filled..self.buffer.len().min(self.filled + 2 * CHUNK);
        let count = loop {
            match self.input.read(&mut self.buffer[room.clone()]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.filled += count;
        self.is_drained = count == 0;
        Ok(count)
    }

    fn make_room(&mut self, room: usize) -> Result<(), ReadError> {
        let dead = self.previous.offset;
        // Moving only what is outweighed by the room won keeps reading linear.
        if dead >= self.filled - dead {
            self.buffer.copy_within(dead..self.filled, 0);
            self.filled -= dead;
            self.end -= dead;
            self.next.offset -= dead;
            self.previous.offset = 0;
        }
        let missing = (self.filled + room).saturating_sub(self.buffer.len());
        limits::reserve(&mut self.buffer, missing)?;
        self.buffer.resize(self.buffer.len() + missing, 0);
        Ok(())
    }
}

/// A byte order mark names the encoding, and any other text is UTF-8.
pub(crate) fn decoder(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Hands out one byte a call, so that every ending is split between two reads.
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            (&mut self.0).take(1).read(buffer)
        }
    }

    #[test]
    fn every_line_ending_gives_the_same_lines() {
        for ending in ["\n", "\r\n", "\r", "\r\r\n"] {
            let text = ["\u{feff}a", "", "b"].join(ending);
            let mut source = Source::new(Trickle(text.as_bytes())).into_text().unwrap();
            let lines = std::iter::from_fn(|| {
                source.line().unwrap().map(|line| (line.position.line, line.text().into_owned()))
            });
            let expected = [(1, "a".into()), (2, String::new()), (3, "b".into())];
            assert_eq!(lines.collect::<Vec<_>>(), expected, "{ending:?}");
            assert_eq!(lines_of(text.as_bytes()).count(), 3, "{ending:?}");
        }
    }
}
