//! A text that is drawn in any order, and then written line by line.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::ops::Range;

use crate::draw::line::{Line, backdrop};
use crate::draw::marks::Mark;
use crate::draw::palette::Rgb;
use crate::maze::{Cell, Size};
use crate::support::limits::{self, TooLarge};

/// A place is a column and a line.
pub(super) struct Page<'a> {
    size: Size,
    characters: Vec<(char, Option<Rgb>)>,
    /// By reading order, with the columns that each takes.
    marks: BTreeMap<(usize, usize), (Mark<'a>, usize)>,
}

impl<'a> Page<'a> {
    pub fn new(size: Size) -> Result<Self, TooLarge> {
        Ok(Self { size, characters: limits::grid_of(size, (' ', None))?, marks: BTreeMap::new() })
    }

    pub fn character(&mut self, place: Cell) -> &mut char {
        &mut self.characters[self.size.index(place)].0
    }

    pub fn tint(&mut self, place: Cell, heat: Option<Rgb>) {
        self.characters[self.size.index(place)].1 = heat;
    }

    pub fn mark(&mut self, line: usize, columns: Range<usize>, mark: Mark<'a>) {
        if !columns.is_empty() {
            self.marks.insert((line, columns.start), (mark, columns.len()));
        }
    }

    pub fn write(&self, out: &mut impl Write, line: &mut Line) -> io::Result<()> {
        for (y, row) in self.characters.chunks(self.size.width).enumerate() {
            let mut x = 0;
            while let Some(&(character, heat)) = row.get(x) {
                if let Some((mark, width)) = self.marks.get(&(y, x)) {
                    line.centre(Some(mark), *width, heat);
                    x += width;
                } else {
                    line.repeat(character, 1, backdrop(heat));
                    x += 1;
                }
            }
            line.finish(out)?;
        }
        Ok(())
    }
}
