//! Guesses what a blank line or a line of words below a row means: a stray line, or the start of
//! another maze.

use super::LinksReader;
use super::first_lines::links_of;
use super::shaped::ShapeLine;
use crate::format::title::{is_number, is_title};
use crate::input::lines::{
    is_empty, is_separator, is_word, lines_of, split_note, text_of, tokens_of,
};
use crate::input::scanner::width_of;
use crate::input::{Input, LOOKAHEAD, Numbering, Problem, ReadError};
use crate::maze::{Direction, Links};

impl LinksReader {
    /// Whether the line just scanned is words below a row that is closed at the bottom, but for
    /// an exit. If so it is put back.
    pub(super) fn is_at_next_title(&mut self, input: &mut Input<'_>) -> Result<bool, ReadError> {
        let has_words = input.scanner.tokens.iter().any(|token| token.value.is_err());
        if has_words
            && input.scanner.is_between_lines()
            && ShapeLine::is_in(&input.source.current().text())
        {
            input.source.unread();
            return Ok(true);
        }
        if !has_words
            || !input.scanner.is_between_lines()
            || self.row.links.iter().filter(|links| links.has(Direction::South)).count() > 1
        {
            return Ok(false);
        }
        let line = input.source.current().text().into_owned();
        let below = text_of(input.source.next_filled_line()?);
        // With passages running into it from both sides, the line is a row gone wrong.
        let is_last = below.is_empty();
        let is_next = !(is_last && tokens_of(&line).filter(|own| is_word(own)).count() < 2)
            && crossing(&self.row.links, &below, self.numbering) == Crossing::None
            && !line.contains([']', ')'])
            && is_title(&line, &below, is_number);
        if is_next {
            input.source.unread();
        }
        Ok(is_next)
    }

    pub(super) fn continues_after_gap(&mut self, input: &mut Input<'_>) -> Result<bool, ReadError> {
        let (below, position) = loop {
            let Some(line) = input.source.piece()? else { return Ok(false) };
            if !is_empty(&line.text()) {
                break (line.text().into_owned(), line.position);
            }
        };
        input.source.unread();
        if is_separator(&below) || split_note(&below).is_some() {
            return Ok(false);
        }
        if self.grid.height == 1 && position.line >= input.scanner.single_spaced_until {
            let ahead = input.source.peek(LOOKAHEAD)?;
            match break_in_double_spacing(ahead, ahead.len() < LOOKAHEAD, self.grid.width) {
                None => self.grid.is_double_spaced = true,
                Some(lines) => input.scanner.single_spaced_until = position.line + lines,
            }
        }
        let crossing = crossing(&self.row.links, &below, self.numbering);
        let is_short = self.grid.declared.is_some_and(|(size, _)| self.grid.height < size.height);
        if crossing == Crossing::Whole || self.grid.is_double_spaced || is_short {
            return Ok(true);
        }
        if crossing == Crossing::Partial {
            let message = "links run into the blank line above from both sides and only partly agree, \
                so it may or may not part two mazes; write --- between mazes, or remove the line";
            input.notices.slip(Problem::at(position, message));
        }
        // Blocks of several rows rule out double spacing for the blocks after them too.
        if self.grid.height > 1 {
            input.scanner.single_spaced_until =
                input.scanner.single_spaced_until.max(position.line + 3);
        }
        Ok(false)
    }
}

/// How the links on the two sides of a blank line meet.
#[derive(Debug, PartialEq, Eq)]
enum Crossing {
    /// At least one side has no link towards the other.
    None,
    Partial,
    Whole,
}

fn crossing(above: &[Links], below: &str, numbering: Numbering) -> Crossing {
    let below = links_of(below, numbering);
    let south = || above.iter().map(|links| links.has(Direction::South));
    let north = || below.iter().map(|links| links.has(Direction::North));
    if !south().any(|link| link) || !north().any(|link| link) {
        Crossing::None
    } else if south().eq(north()) {
        Crossing::Whole
    } else {
        Crossing::Partial
    }
}

/// How many lines come before the first that is no row of `width` cells standing alone. `None` if
/// there is none up to the next `---` or note.
fn break_in_double_spacing(ahead: &[u8], is_whole: bool, width: usize) -> Option<usize> {
    let mut lines = lines_of(ahead).enumerate().peekable();
    let mut after_row = false;
    while let Some((count, line)) = lines.next() {
        let text = text_of(line);
        let is_cut_short = !is_whole && lines.peek().is_none();
        if is_cut_short || is_separator(&text) || split_note(&text).is_some() {
            break;
        }
        let is_row = !is_empty(&text);
        if is_row && (after_row || width_of(line) != width) {
            return Some(count);
        }
        after_row = is_row;
    }
    None
}
