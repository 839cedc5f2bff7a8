//! The fast path for a bare drawing exactly as programs print it: cells of 3x1, in ASCII or light
//! lines, with no label.
//!
//! A line is a row of pieces, each a junction or an upright with the three columns after it, and
//! each found in a table without a branch. At the first thing that is unusual the lines so far are
//! spelled out again for the plain reader, so nothing need be held but a byte for each piece.

use super::glyph::{UPRIGHT, box_arms};
use crate::format::slips::border::Openings;
use crate::input::{ReadError, Source};
use crate::maze::{Direction, Links, Maze, Size};
use crate::support::limits;

/// A smaller drawing is read as soon by the plain reader, which knows all that it may also be.
const LEAST_SIDE: usize = 8;
const LIGHT: &str = "╵╶└╷│┌├╴┘─┴┐┤┬┼";
/// A piece's code is its arms, with this for a `+`.
const POST: u8 = 16;
const EAST: u8 = 2;
const WALL: u8 = UPRIGHT.bits();

#[derive(Debug, Clone, Copy)]
struct Piece {
    bytes: u128,
    mask: u128,
    code: u8,
}

pub(super) struct Exact {
    /// Of each code.
    texts: Vec<(u8, String)>,
    /// By [`key_of`].
    pieces: Box<[Piece; 256]>,
    /// The codes of each line so far, one line after another.
    codes: Vec<u8>,
    /// In one line.
    count: usize,
    pub first_line: usize,
}

/// Tells the pieces of one style apart by their first bytes.
#[inline]
fn key_of(bytes: u128) -> usize {
    let [first, second, third, ..] = bytes.to_le_bytes();
    usize::from(first ^ second << 6 ^ third)
}

impl Exact {
    /// `None` unless the top line is one of such a drawing.
    pub fn new(top: &str) -> Option<Self> {
        let ascii = [(POST | EAST, "+---"), (POST, "+   "), (WALL, "|   ")]
            .map(|(code, text)| (code, text.into()));
        let light = LIGHT.chars().filter_map(|glyph| {
            let arms = box_arms(glyph)?.bits();
            Some((arms, format!("{glyph}{}", if arms & EAST == 0 { "   " } else { "───" })))
        });
        if top.len() <= 4 * LEAST_SIDE {
            return None;
        }
        let mut texts = match top.chars().next()? {
            '+' => ascii.to_vec(),
            '┌' | '╶' | '╷' => light.collect(),
            _ => return None,
        };
        texts.push((0, "    ".into()));
        // No bytes equal those of this piece.
        let mut pieces = Box::new([Piece { bytes: 1, mask: 0, code: 0 }; 256]);
        for (code, text) in &texts {
            let bytes = text.bytes().rev().fold(0, |all, byte| all << 8 | u128::from(byte));
            pieces[key_of(bytes)] = Piece { bytes, mask: (1 << (8 * text.len())) - 1, code: *code };
        }
        Some(Self { texts, pieces, codes: Vec::new(), count: 0, first_line: 0 })
    }

    /// Takes lines for as long as they are usual, and returns the maze if that is to its end.
    pub fn read(&mut self, source: &mut Source<'_>) -> Result<Option<Maze>, ReadError> {
        let mut padded = Vec::new();
        while let Some(line) = source.line()? {
            if self.codes.is_empty() {
                self.first_line = line.position.line;
            }
            limits::reserve(&mut self.codes, line.bytes.len() / 4 + 1)?;
            padded.clear();
            padded.extend_from_slice(line.bytes);
            padded.resize(line.bytes.len() + 16, b' ');
            let known = self.codes.len();
            if !self.add_line(&padded) {
                self.codes.truncate(known);
                source.unread();
                return Ok(if self.is_at_end(source)? { self.maze() } else { None });
            }
            limits::check_size(Size::new(1, self.codes.len()))?;
        }
        Ok(self.maze())
    }

    /// Whether nothing follows, or a blank line and another such drawing.
    fn is_at_end(&self, source: &mut Source<'_>) -> Result<bool, ReadError> {
        let is_ascii = self.codes.first().is_some_and(|code| code & POST != 0);
        let is_blank = source.is_at_blank_line()? && source.peek(1)?.first() != Some(&b' ');
        let top = if is_ascii { "+---+" } else { "┌───" };
        Ok(is_blank && source.next_filled_line()?.starts_with(top.as_bytes()))
    }

    fn add_line(&mut self, padded: &[u8]) -> bool {
        let known = self.codes.len();
        let end = padded.len() - 16;
        let mut at = 0;
        let mut wrong = 0;
        self.codes.resize(known + end / 4 + 1, 0);
        let mut count = 0;
        for code in &mut self.codes[known..] {
            let Some(&bytes) = padded[at..].first_chunk() else { break };
            if at >= end {
                break;
            }
            let bytes = u128::from_le_bytes(bytes);
            let piece = &self.pieces[key_of(bytes)];
            wrong |= bytes & piece.mask ^ piece.bytes;
            *code = piece.code;
            count += 1;
            // A length from the table would make each piece wait for the one before.
            let is_wide = |byte: u32| (bytes >> (8 * byte + 7) & 1) as usize;
            at += 4 + 2 * is_wide(0) + 6 * is_wide(3);
        }
        self.codes.truncate(known + count);
        if known == 0 {
            self.count = self.codes.len();
        }
        // The last piece has only padding after it.
        let line = &self.codes[known..];
        let is_inside = known / self.count.max(1) % 2 == 1;
        let is_upright = |&code: &u8| (code == WALL) | (code == 0);
        let is_sound = if is_inside {
            line.iter().fold(true, |all, code| all & is_upright(code)) && line.contains(&WALL)
        } else {
            !line.iter().all(is_upright)
        };
        wrong == 0 && at == end + 3 && line.len() == self.count && is_sound
    }

    fn line_count(&self) -> usize {
        self.codes.len().checked_div(self.count).unwrap_or(0)
    }

    /// The lines that were taken, as they were written.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        let text_of =
            |code: &u8| self.texts.iter().find(|(own, _)| own == code).map_or("", |(_, text)| text);
        self.codes.chunks(self.count.max(1)).map(move |line| {
            let mut text: String = line.iter().map(text_of).collect();
            text.truncate(text.len() - 3);
            text
        })
    }

    /// `None` if the junctions or the border leave any doubt.
    fn maze(&self) -> Option<Maze> {
        let size = Size::new(self.count.checked_sub(1)?, self.line_count() / 2);
        if size.width.min(size.height) < LEAST_SIDE || self.line_count().is_multiple_of(2) {
            return None;
        }
        let line = |nth: usize| &self.codes[nth * self.count..][..self.count];
        let mut cells = Vec::with_capacity(size.area());
        for y in 0..size.height {
            let levels = line(2 * y).iter().zip(line(2 * y + 2));
            let uprights = line(2 * y + 1);
            cells.extend(levels.zip(uprights.iter().zip(&uprights[1..])).map(
                |((north, south), (west, east))| {
                    Links::from_low_bits(
                        !((north & EAST) >> 1
                            | (east & 1) << 1
                            | (south & EAST) << 1
                            | (west & 1) << 3),
                    )
                },
            ));
        }
        let maze = Maze::from_cells(size, cells);
        (self.has_true_junctions() && self.has_plain_border(&maze)).then_some(maze)
    }

    /// Whether there is a post at every junction, or else the arms of just the walls that meet there,
    /// and walls so near the corner that no larger cell fits.
    fn has_true_junctions(&self) -> bool {
        let lines: Vec<_> = self.codes.chunks(self.count).collect();
        let nothing = vec![0; self.count];
        if self.codes[0] & POST != 0 {
            return lines
                .iter()
                .step_by(2)
                .all(|line| line.iter().fold(POST, |all, code| all & code) != 0);
        }
        let is_true = |y: usize| {
            let [above, below] =
                [y.wrapping_sub(1), y + 1].map(|y| lines.get(y).copied().unwrap_or(&nothing));
            let uprights = lines[y].iter().zip(above.iter().zip(below));
            let upright = uprights.fold(0, |wrong, (own, (above, below))| {
                wrong | (own ^ above) & 1 | (own ^ below) & 4
            });
            let level = lines[y]
                .iter()
                .zip(&lines[y][1..])
                .fold(lines[y][0] & 8, |wrong, (west, own)| wrong | (own ^ west << 2) & 8);
            upright | level == 0
        };
        (0..lines.len()).step_by(2).all(is_true)
            && lines.iter().skip(1).step_by(2).any(|line| line[1] == WALL)
    }

    /// At most a way in and a way out, which are not on one side or in one column, and leave no corner blank.
    fn has_plain_border(&self, maze: &Maze) -> bool {
        let openings: Vec<_> = maze.openings().take(3).collect();
        let is_drawn = |x: usize, y: usize| self.codes[2 * y * self.count + x] != 0;
        let has_corners = openings.iter().all(|(cell, _)| {
            [(0, 0), (0, 1), (1, 0), (1, 1)].iter().all(|(x, y)| is_drawn(cell.x + x, cell.y + y))
        });
        let is_torn = Direction::ALL.into_iter().any(|side| Openings::of(maze).on(side) > 1);
        has_corners
            && !is_torn
            && openings.len() <= 2
            && !matches!(openings[..], [(a, _), (b, _)] if a.x == b.x)
    }
}
