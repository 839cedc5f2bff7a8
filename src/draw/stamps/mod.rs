//! The fast path for a drawing with nothing but walls, a row at a time.
//!
//! A row's codes are worked out first. The text for each run of cells is then copied from a table.
//! A property test holds this equal to `lines`.
//!
//! It draws a large maze 16 times as fast.

mod codes;
mod marked;
mod table;

use std::io::{self, Write};

use self::codes::Codes;
use self::marked::Dotted;
use self::table::{Table, Text};
use super::style::Glyphs;
use crate::maze::{Direction, Links, Size};

/// Draws mazes whose rows arrive one at a time.
pub(super) struct Stamps {
    glyphs: Glyphs,
    cell: Size,
    trims: bool,
    /// Made when a maze first has marks.
    dotted: Option<Dotted>,
    /// For two junctions and the edges after them, by their two masks.
    junction_pairs: Table,
    /// For four upright edges and the cells after them, by one bit each.
    inside_fours: Table,
    /// The cells in a row of the maze that is being drawn.
    width: usize,
    codes: Codes,
    text: Text,
}

#[derive(Clone, Copy)]
enum LineOf {
    Junctions,
    Insides,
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
            width: 0,
            codes: Codes::default(),
            text: Text::default(),
        }
    }

    /// Forgets a maze that was not finished.
    pub fn begin(&mut self) {
        self.codes.begin();
        self.text.len = 0;
    }

    pub fn row(&mut self, out: &mut impl Write, row: &[Links]) -> io::Result<()> {
        self.take_row(row);
        self.plain_line(out, LineOf::Junctions)?;
        (0..self.cell.height).try_for_each(|_| self.plain_line(out, LineOf::Insides))
    }

    pub fn finish(&mut self, out: &mut impl Write) -> io::Result<()> {
        self.codes.take_bottom();
        self.plain_line(out, LineOf::Junctions)?;
        self.text.flush(out)
    }

    #[inline]
    fn take_row(&mut self, row: &[Links]) {
        self.width = row.len();
        self.codes.take_row(row);
    }

    #[inline]
    fn plain_line(&mut self, out: &mut impl Write, line: LineOf) -> io::Result<()> {
        let Self { codes, text, width, .. } = self;
        let (table, codes, cells) = match line {
            LineOf::Junctions => (&self.junction_pairs, codes.pairs.as_flattened(), 2),
            LineOf::Insides => (&self.inside_fours, codes.fours.as_flattened(), 4),
        };
        table.stamp(&codes[..=*width / cells], text);
        self.end_line(out, line, cells)
    }

    /// Takes back what lies beyond the east border in a line that was stamped so many `cells` at a
    /// time, and ends it.
    #[inline]
    fn end_line(&mut self, out: &mut impl Write, line: LineOf, cells: usize) -> io::Result<()> {
        let corner = match line {
            LineOf::Junctions => self.glyphs.junction(Links::NONE).len_utf8(),
            LineOf::Insides => 1,
        };
        let beyond = !self.width & (cells - 1);
        self.text.len -= self.cell.width + beyond * (corner + self.cell.width);
        self.text.end_line(self.trims);
        if self.text.len >= FLUSH_AT { self.text.flush(out) } else { Ok(()) }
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
    use crate::maze::{Cell, Maze};

    proptest! {
        #![proptest_config(crate::support::testing::seeded(200))]

        #[test]
        fn stamps_equal_the_plain_drawing(
            style in prop::sample::select(crate::support::names::all::<Style>().collect::<Vec<_>>()),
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
            style in prop::sample::select(crate::support::names::all::<Style>().collect::<Vec<_>>()),
            (width, height, seed) in (1..12usize, 1..6usize, any::<u64>()),
            (columns, lines, trims, has_color) in (1..14usize, 0..4usize, any::<bool>(), any::<bool>()),
            labels in prop::collection::vec((0..12usize, 0..6usize, "[a7字]{1,2}"), 0..4),
        ) {
            let size = Size::new(width, height);
            let mut maze = Generator::new(Algorithm::Kruskal, size).generate(seed).unwrap();
            let (start, goal) = (Cell::new(0, 0), Cell::new(width - 1, height - 1));
            let mut flood = Flood::new(&maze);
            flood.fill(start);
            let path = flood.ways_to(goal);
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
