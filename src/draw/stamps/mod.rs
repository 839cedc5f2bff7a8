//! The fast path for a drawing with nothing but walls, a row at a time.
//!
//! A whole line's junction masks are computed first, in vector code. The text for each run of
//! cells is then copied from a table. A property test holds this equal to `lines`.

mod marked;
mod table;

use std::io::{self, Write};

use self::marked::Dotted;
use self::table::{Table, Text};
use super::style::Glyphs;
use crate::maze::{Direction, Links, Size};

/// Draws mazes whose rows arrive one at a time.
pub(crate) struct Stamps {
    glyphs: Glyphs,
    cell: Size,
    trims: bool,
    /// Made when a maze first has marks.
    dotted: Option<Dotted>,
    /// For what is left at the end of a line, by mask: with the edge or the cell after it, and last.
    junctions: [[String; 2]; 16],
    uprights: [[String; 2]; 2],
    /// For two junctions and the edges after them, by their two masks.
    junction_pairs: Table,
    /// For four upright edges and the cells after them, by one bit each.
    inside_fours: Table,
    /// Empty before a maze's first row.
    above: Vec<Links>,
    masks: Vec<u8>,
    codes: Vec<u8>,
    text: Text,
}

/// Text is handed on once there is this much.
const FLUSH_AT: usize = 128 << 10;

impl Stamps {
    pub(super) fn new(glyphs: Glyphs, cell: Size, trims: bool) -> Self {
        Self {
            glyphs,
            cell,
            trims,
            dotted: None,
            junctions: std::array::from_fn(|mask| {
                [cell.width, 0].map(|columns| junction_text(&glyphs, columns, mask as u8))
            }),
            uprights: [false, true].map(|is_wall| {
                [cell.width, 0].map(|columns| inside_text(&glyphs, columns, is_wall))
            }),
            junction_pairs: Table::new(|code| {
                [code & 15, code >> 4]
                    .map(|mask| junction_text(&glyphs, cell.width, mask as u8))
                    .concat()
            }),
            inside_fours: Table::new(|code| {
                [0, 1, 2, 3]
                    .map(|bit| inside_text(&glyphs, cell.width, code >> bit & 1 == 1))
                    .concat()
            }),
            above: Vec::new(),
            masks: Vec::new(),
            codes: Vec::new(),
            text: Text::default(),
        }
    }

    /// Forgets a maze that was not finished.
    pub fn begin(&mut self) {
        self.above.clear();
        self.text.len = 0;
    }

    pub fn row(&mut self, out: &mut impl Write, row: &[Links]) -> io::Result<()> {
        self.junction_line(row);
        self.end_line(out)?;
        for _ in 0..self.cell.height {
            self.inside_line(row);
            self.end_line(out)?;
        }
        self.remember(row);
        Ok(())
    }

    fn remember(&mut self, row: &[Links]) {
        self.above.clear();
        self.above.extend_from_slice(row);
    }

    pub fn finish(&mut self, out: &mut impl Write) -> io::Result<()> {
        self.junction_line(&[]);
        self.end_line(out)?;
        out.write_all(&self.text.bytes[..std::mem::take(&mut self.text.len)])
    }

    /// Of the junctions between `above` and `below`, either of which is empty at the border.
    #[inline]
    fn find_masks(&mut self, below: &[Links]) {
        const NORTH: u8 = 1;
        const EAST: u8 = 2;
        const SOUTH: u8 = 4;
        const WEST: u8 = 8;
        let Self { above, masks, .. } = self;
        let width = above.len().max(below.len());
        masks.clear();
        masks.resize(width + 1, 0);
        // Each cell gives arms to the junction at its left and to the one at its right.
        let mut add = |first: usize, row: &[Links], arms: fn(u8) -> u8| {
            masks[first..]
                .iter_mut()
                .zip(row)
                .for_each(|(mask, links)| *mask |= arms(!links.bits()));
        };
        add(0, above, |walls| walls >> 3 & NORTH | walls >> 1 & EAST);
        add(1, above, |walls| walls >> 1 & NORTH | walls << 1 & WEST);
        add(0, below, |walls| walls >> 1 & SOUTH | walls << 1 & EAST);
        add(1, below, |walls| walls << 1 & SOUTH | walls << 3 & WEST);
    }

    fn junction_line(&mut self, below: &[Links]) {
        self.find_masks(below);
        let Self { masks, codes, text, .. } = self;
        let width = masks.len() - 1;
        let (pairs, rest) = masks[..width].as_chunks();
        codes.clear();
        codes.extend(
            pairs.iter().map(|&pair| u16::from_le_bytes(pair)).map(|pair| (pair | pair >> 4) as u8),
        );
        self.junction_pairs.stamp(codes, text);
        for &mask in rest {
            text.push(self.junctions[usize::from(mask)][0].as_bytes());
        }
        text.push(self.junctions[usize::from(masks[width])][1].as_bytes());
    }

    fn inside_line(&mut self, row: &[Links]) {
        let Self { codes, text, uprights, .. } = self;
        let (fours, rest) = row.as_chunks::<4>();
        codes.clear();
        codes.extend(fours.iter().map(|four| {
            let west_walls = !u32::from_le_bytes(four.map(Links::bits)) >> 3 & 0x0101_0101;
            (west_walls | west_walls >> 7 | west_walls >> 14 | west_walls >> 21) as u8
        }));
        self.inside_fours.stamp(codes, text);
        for links in rest {
            text.push(uprights[usize::from(!links.has(Direction::West))][0].as_bytes());
        }
        text.push(uprights[usize::from(!row[row.len() - 1].has(Direction::East))][1].as_bytes());
    }

    fn end_line(&mut self, out: &mut impl Write) -> io::Result<()> {
        let text = &mut self.text;
        if self.trims {
            text.len -=
                text.bytes[..text.len].iter().rev().take_while(|&&byte| byte == b' ').count();
        }
        text.push(b"\n");
        if text.len >= FLUSH_AT {
            out.write_all(&text.bytes[..std::mem::take(&mut text.len)])?;
        }
        Ok(())
    }
}

fn junction_text(glyphs: &Glyphs, columns: usize, mask: u8) -> String {
    let arms = Links::from_low_bits(mask);
    let edge = if arms.has(Direction::East) { glyphs.level } else { ' ' };
    std::iter::once(glyphs.junction(arms)).chain(std::iter::repeat_n(edge, columns)).collect()
}

fn inside_text(glyphs: &Glyphs, columns: usize, is_wall: bool) -> String {
    std::iter::once(if is_wall { glyphs.upright } else { ' ' })
        .chain(std::iter::repeat_n(' ', columns))
        .collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::line::Line;
    use super::super::lines::Lines;
    use super::super::marks::Marks;
    use super::super::{DrawOptions, Style};
    use super::*;
    use crate::analyze::flood::Flood;
    use crate::generate::{Algorithm, Generator};
    use crate::maze::{Cell, Maze, Way};

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        #[test]
        fn stamps_equal_the_plain_drawing(
            style in prop::sample::select(crate::names::all::<Style>().collect::<Vec<_>>()),
            (width, height) in prop_oneof![9 => (1..12usize, 1..5usize), 1 => (2000..2200usize, 1..3usize)],
            (columns, lines, trims) in (0..14usize, 0..3usize, any::<bool>()),
            links in prop::collection::vec(0..16u8, 37),
        ) {
            let mut maze = Maze::new(Size::new(width, height)).unwrap();
            for (cell, &bits) in maze.size().cells().zip(links.iter().cycle()).step_by(2) {
                Links::from_low_bits(bits).directions().for_each(|way| maze.link(cell, way));
            }
            let (glyphs, cell) = (Glyphs::of(style), Size::new(columns, lines));
            let (mut fast, mut plain) = (Vec::new(), Vec::new());
            let mut stamps = Stamps::new(glyphs, cell, trims);
            maze.rows().for_each(|row| stamps.row(&mut fast, row).unwrap());
            stamps.finish(&mut fast).unwrap();
            let marks = &Marks::of_maze(&maze, &DrawOptions::default());
            Lines { walls: &maze, marks, glyphs, cell, wall_style: anstyle::Style::new() }
                .write(&mut plain, &mut Line::new(false, trims))
                .unwrap();
            prop_assert_eq!(String::from_utf8(fast), String::from_utf8(plain));
        }

        #[test]
        fn so_do_stamps_with_a_path_and_labels(
            style in prop::sample::select(crate::names::all::<Style>().collect::<Vec<_>>()),
            (width, height, seed) in (1..12usize, 1..6usize, any::<u64>()),
            (columns, lines, trims, has_color) in (1..14usize, 0..4usize, any::<bool>(), any::<bool>()),
            labels in prop::collection::vec((0..12usize, 0..6usize, "[a7字]{1,2}"), 0..4),
        ) {
            let size = Size::new(width, height);
            let mut maze = Generator::new(Algorithm::Kruskal, size).generate(seed).unwrap();
            let (start, goal) = (Cell::new(0, 0), Cell::new(width - 1, height - 1));
            let mut flood = Flood::new(&maze);
            flood.fill(start);
            let path = flood.ways_to(goal).into_iter().map(Way::direction).collect();
            maze.notes_mut().set_route(start, &[goal], Some(path));
            for (x, y, text) in labels {
                maze.notes_mut().add_label(Cell::new(x, y), text);
            }
            let (glyphs, cell) = (Glyphs::of(style), Size::new(columns, lines));
            let marks = &Marks::of_maze(&maze, &DrawOptions { style, ..DrawOptions::default() });
            let (mut stamps, mut fast, mut plain) = (Stamps::new(glyphs, cell, trims), Vec::new(), Vec::new());
            if stamps.fit(marks, has_color) {
                stamps.write_marked(&mut fast, &maze, marks, has_color).unwrap();
                Lines { walls: &maze, marks, glyphs, cell, wall_style: anstyle::Style::new() }
                    .write(&mut plain, &mut Line::new(has_color, trims))
                    .unwrap();
                prop_assert_eq!(String::from_utf8(fast), String::from_utf8(plain));
            }
        }
    }
}
