//! The fast path for a maze with a path and a few marks, such as a solved one.
//!
//! Where the path runs, a row is stamped a cell at a time, from tables that have its dots. Each other
//! mark is set by the plain code, between two runs of stamps.
//!
//! It draws a solved maze 10 times as fast.

use std::io::{self, Write};
use std::ops::Range;

use super::codes::{WORD, on};
use super::table::Table;
use super::{LineOf, Stamps, inside_text, junction_text};
use crate::draw::line::Line;
use crate::draw::marks::{Mark, Marks};
use crate::maze::{Cell, Direction, Links, Maze};

/// The path goes through the gap on the north or the west of a cell.
const IN_GAP: u8 = 16;
const IS_WALL: u8 = 1;
const IN_CELL: u8 = 2;

pub(super) struct Dotted {
    has_color: bool,
    /// A junction and the edge after it, by its mask and `IN_GAP`.
    junctions: Table,
    /// An upright edge and the cell after it.
    insides: Table,
    /// The edge alone, by `IS_WALL` and `IN_GAP`.
    edges: Table,
}

fn centred(mark: &Mark<'_>, width: usize, has_color: bool) -> String {
    let mut line = Line::new(has_color, false);
    line.centre(Some(mark), width, None);
    line.into_text()
}

impl Dotted {
    fn new(stamps: &Stamps, dot: &Mark<'_>, has_color: bool) -> Self {
        let (glyphs, width) = (&stamps.glyphs, stamps.cell.width);
        let has = |code: usize, flag: u8| code as u8 & flag != 0;
        let [narrow, wide] = [1, width].map(|width| centred(dot, width, has_color));
        let edge = |code| {
            if has(code, IN_GAP) {
                narrow.clone()
            } else {
                inside_text(glyphs, 0, has(code, IS_WALL))
            }
        };
        Self {
            has_color,
            junctions: Table::new(|code| {
                let (columns, dot) = if has(code, IN_GAP) { (0, &wide[..]) } else { (width, "") };
                junction_text(glyphs, columns, code as u8) + dot
            }),
            insides: Table::new(|code| {
                edge(code) + &if has(code, IN_CELL) { wide.clone() } else { " ".repeat(width) }
            }),
            edges: Table::new(edge),
        }
    }
}

/// A row of the path in whole words.
fn words_of(trail: &[u8]) -> impl Iterator<Item = u64> {
    let (words, rest) = trail.as_chunks();
    let last = rest.iter().rev().fold(0, |word, &ways| word << 8 | u64::from(ways));
    words.iter().copied().map(u64::from_le_bytes).chain([last])
}

#[inline]
fn dotted_codes(line: LineOf, masks: [u8; WORD], trail: u64) -> [u8; WORD] {
    let masks = u64::from_le_bytes(masks);
    let flags = |flag: u8, side, word| u64::from(flag) * on(side, word);
    let codes = match line {
        LineOf::Junctions => masks | flags(IN_GAP, Direction::North, trail),
        LineOf::Insides => {
            let in_cell = Direction::ALL.iter().fold(0, |any, &side| any | on(side, trail));
            flags(IS_WALL, Direction::South, masks)
                | flags(IN_GAP, Direction::West, trail)
                | (u64::from(IN_CELL) * in_cell)
        }
    };
    codes.to_le_bytes()
}

impl Stamps {
    /// Whether [`Self::write_marked`] draws as the plain code does. In colour, marks that touch would
    /// share their codes.
    pub(in crate::draw) fn fit(&self, marks: &Marks<'_>, has_color: bool) -> bool {
        marks.widest().max(1) + 2 * usize::from(has_color) <= self.cell.width
    }

    /// The marks are a path and single ones, with no heat and no computed labels.
    pub(in crate::draw) fn write_marked(
        &mut self,
        out: &mut impl Write,
        maze: &Maze,
        marks: &Marks<'_>,
        has_color: bool,
    ) -> io::Result<()> {
        let dotted =
            self.dotted.take().unwrap_or_else(|| Dotted::new(self, &marks.trail_mark(), has_color));
        self.begin();
        let written = maze
            .rows()
            .enumerate()
            .try_for_each(|(y, row)| self.marked_row(out, row, y, marks, &dotted));
        self.dotted = Some(dotted);
        written.and_then(|()| self.finish(out))
    }

    fn marked_row(
        &mut self,
        out: &mut impl Write,
        row: &[Links],
        y: usize,
        marks: &Marks<'_>,
        dotted: &Dotted,
    ) -> io::Result<()> {
        self.take_row(row);
        let trail = marks.trail_in_row(y);
        self.line_with(LineOf::Junctions, trail, &dotted.junctions);
        self.end_line(out, LineOf::Junctions, WORD)?;
        for inside in 0..self.cell.height {
            if inside != (self.cell.height - 1) / 2 {
                self.line_with(LineOf::Insides, &[], &dotted.insides);
            } else if marks.singles_in_row(y).next().is_none() {
                self.line_with(LineOf::Insides, trail, &dotted.insides);
            } else {
                self.line_with_singles(y, marks, dotted);
            }
            self.end_line(out, LineOf::Insides, WORD)?;
        }
        Ok(())
    }

    /// Only the words that the path visits are stamped from the table with its dots.
    fn line_with(&mut self, line: LineOf, trail: &[u8], with_dots: &Table) {
        let mut done = 0;
        for (word, trail) in words_of(trail).enumerate() {
            if trail != 0 {
                if done < word {
                    self.stamp_words(line, done..word);
                }
                with_dots.stamp(&dotted_codes(line, self.codes.masks[word], trail), &mut self.text);
                done = word + 1;
            }
        }
        self.stamp_words(line, done..self.codes.masks.len());
    }

    #[inline]
    fn stamp_words(&mut self, line: LineOf, words: Range<usize>) {
        let Self { codes, text, .. } = self;
        match line {
            LineOf::Junctions => self.junction_pairs.stamp(codes.pairs[words].as_flattened(), text),
            LineOf::Insides => self.inside_fours.stamp(codes.fours[words].as_flattened(), text),
        }
    }

    fn line_with_singles(&mut self, y: usize, marks: &Marks<'_>, dotted: &Dotted) {
        let Self { codes, text, cell, .. } = self;
        let trail = words_of(marks.trail_in_row(y)).chain(std::iter::repeat(0));
        let codes: Vec<_> = (codes.masks.iter().zip(trail))
            .flat_map(|(&masks, trail)| dotted_codes(LineOf::Insides, masks, trail))
            .collect();
        let mut done = 0;
        for (x, mark) in
            marks.singles_in_row(y).filter_map(|x| Some((x, marks.at(Cell::new(x, y))?)))
        {
            dotted.insides.stamp(&codes[done..x], text);
            dotted.edges.stamp(&codes[x..=x], text);
            text.push(centred(&mark, cell.width, dotted.has_color).as_bytes());
            done = x + 1;
        }
        dotted.insides.stamp(&codes[done..], text);
    }
}
