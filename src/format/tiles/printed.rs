//! What printing does to a maze in blocks: batches, blank lines, indents and doubled tiles.

use super::page::Page;
use super::shape::{is_border, is_maze};
use crate::format::slips::near_maze::WrittenRow;

/// How a page has the shape of a maze.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Printing {
    indent: usize,
    /// Characters a tile.
    step: usize,
}

impl Printing {
    pub fn is_doubled(self) -> bool {
        self.step == 2
    }
}

/// A doubled tile is the character that is not a space.
fn tiles(row: &[u8], Printing { indent, step }: Printing) -> impl Iterator<Item = u8> {
    row[indent..]
        .chunks(step)
        .map(|codes| codes.iter().copied().find(|&code| code != b' ').unwrap_or(b' '))
}

impl Page {
    fn filled_rows(&self) -> impl Iterator<Item = (&[u8], WrittenRow)> {
        let rows = self.row_codes().zip(self.rows.iter().map(|&(_, written)| written));
        rows.filter(|(row, _)| !row.is_empty())
    }

    /// The characters of the top left tile, which in a maze is a wall.
    pub fn corner(&self) -> Vec<char> {
        let first = self.filled_rows().next().map_or(&[][..], |(row, _)| row.trim_ascii_start());
        first.iter().take(2).map(|&code| self.character(code)).filter(|&c| c != ' ').collect()
    }

    /// How the page is a maze, if it is one. No level has that shape by chance, even after its
    /// blank lines and its indent are taken out, and if `may_halve` every other character.
    pub(super) fn printing(
        &self,
        is_wall: &dyn Fn(char) -> bool,
        may_halve: bool,
    ) -> Option<Printing> {
        let indents = self.filled_rows().map(|(row, _)| row.len() - row.trim_ascii_start().len());
        let indent = indents.min()?;
        let doubled = if may_halve { self.doubled(indent, is_wall) } else { None };
        doubled.or_else(|| {
            Some(Printing { indent, step: 1 }).filter(|&plain| self.fits(plain, is_wall))
        })
    }

    fn doubled(&self, indent: usize, is_wall: &dyn Fn(char) -> bool) -> Option<Printing> {
        let printing = Printing { indent, step: 2 };
        let pairs = || {
            let pairs = self.filled_rows().flat_map(|(row, _)| row[indent..].as_chunks().0);
            pairs.map(|pair| pair.map(|code| is_wall(self.character(code))))
        };
        // A wall is `##` throughout, or `# ` throughout.
        let is_doubled = self.filled_rows().nth(4).is_some()
            && self.fits(printing, is_wall)
            && (pairs().all(|[a, b]| a == b) || pairs().all(|[_, b]| !b));
        is_doubled.then_some(printing)
    }

    fn fits(&self, printing: Printing, is_wall: &dyn Fn(char) -> bool) -> bool {
        let walls =
            |(row, _)| tiles(row, printing).map(|code| is_wall(self.character(code))).collect();
        is_maze(
            self.filled_rows().map(walls),
            (self.width - printing.indent).div_ceil(printing.step),
        )
    }

    /// Whether the page is a whole maze, in whatever its corner is made of.
    pub fn is_whole_maze(&self, may_halve: bool) -> bool {
        let corner = self.corner();
        let before_last = self.rows.len().checked_sub(2).map_or(0, |before| self.rows[before].0);
        let last: String =
            self.codes[before_last as usize..].iter().map(|&code| self.character(code)).collect();
        self.is_border(&last)
            && [1, 2].iter().any(|&len| {
                self.printing(&|c| corner.iter().take(len).any(|&wall| wall == c), may_halve)
                    .is_some()
            })
    }

    /// Whether a line could be the top or the bottom of the maze that this page may be.
    pub fn is_border(&self, line: &str) -> bool {
        let corner = self.corner();
        let is_wall = |c: char| corner.contains(&c) && c != '.';
        [1, 2].iter().any(|&step| {
            is_border(&line.trim().chars().step_by(step).map(is_wall).collect::<Vec<_>>())
        })
    }

    /// Whether the top row and the bottom row are borders, and nearly every row starts as they do.
    pub fn is_framed(&self) -> bool {
        let rows = || self.filled_rows().map(|(row, _)| row.trim_ascii_start());
        let Some((top, bottom)) = rows().next().zip(rows().last()) else { return false };
        let is_border = |row: &[u8]| {
            self.is_border(&row.iter().map(|&code| self.character(code)).collect::<String>())
        };
        is_border(top) && is_border(bottom) && rows().filter(|row| row[0] != top[0]).count() <= 2
    }

    /// The character that stands between each two tiles of a full rectangle, and nowhere else.
    pub(super) fn filler(&self) -> Option<u8> {
        let filler = self.codes.get(1).copied().filter(|own| b" ,;".contains(own))?;
        let is_spaced = |row: &[u8]| {
            row.len() == self.width
                && row.iter().enumerate().all(|(x, &code)| (code == filler) == (x % 2 == 1))
        };
        (self.height() > 1 && self.row_codes().all(is_spaced)).then_some(filler)
    }

    pub(super) fn keep_every_other(&mut self) {
        let rows: Vec<Vec<u8>> =
            self.row_codes().map(|row| row.iter().copied().step_by(2).collect()).collect();
        self.width = self.width.div_ceil(2);
        for ((end, written), count) in self.rows.iter_mut().zip(1..) {
            *end = (count * self.width) as u32;
            written.len = self.width;
        }
        self.codes = rows.concat();
        self.recount_used();
    }

    /// Undoes the printing of a maze of two rows of cells or more.
    pub fn tidy_printed_maze(&mut self, is_wall: &dyn Fn(char) -> bool, may_halve: bool) {
        let filled = self.filled_rows().count();
        let is_plain = filled == self.height() && self.codes.first() != Some(&b' ');
        if filled < 5 {
            return;
        }
        let printing = if is_plain {
            if may_halve { self.doubled(0, is_wall) } else { None }
        } else {
            self.printing(is_wall, may_halve)
        };
        let Some(printing @ Printing { indent, step }) = printing else { return };
        let mut codes = Vec::new();
        let rows = self.filled_rows().map(|(row, written)| {
            codes.extend(tiles(row, printing));
            (
                codes.len() as u32,
                WrittenRow { len: (written.len - indent).div_ceil(step), ..written },
            )
        });
        self.rows = rows.collect();
        self.width = (self.width - indent).div_ceil(step);
        self.codes = codes;
    }
}
