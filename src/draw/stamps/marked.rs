//! The fast path for a maze with a path and a few marks, such as a solved one.
//!
//! A row that the path visits is stamped a cell at a time, from tables that have its dots. Each other
//! mark is set by the plain code, between two runs of stamps.

use std::io::{self, Write};

use super::table::Table;
use super::{Stamps, inside_text, junction_text};
use crate::draw::line::Line;
use crate::draw::marks::{Mark, Marks};
use crate::maze::{Cell, Direction, Links, Maze, Ways};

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

fn in_gap(trail: Ways, side: Direction) -> u8 {
    IN_GAP * u8::from(trail.has(side.into()))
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
        let trail = marks.trail_in_row(y);
        if trail.iter().fold(Ways::NONE, |all, &own| all | own) == Ways::NONE
            && marks.singles_in_row(y).next().is_none()
        {
            return self.row(out, row);
        }
        self.find_masks(row);
        for (mask, &own) in self.masks.iter_mut().zip(trail) {
            *mask |= in_gap(own, Direction::North);
        }
        dotted.junctions.stamp(&self.masks[..row.len()], &mut self.text);
        self.text.push(self.junctions[usize::from(self.masks[row.len()])][1].as_bytes());
        self.end_line(out)?;
        for inside in 0..self.cell.height {
            if inside == (self.cell.height - 1) / 2 {
                self.marked_line(row, y, marks, dotted);
            } else {
                self.inside_line(row);
            }
            self.end_line(out)?;
        }
        self.remember(row);
        Ok(())
    }

    fn marked_line(&mut self, row: &[Links], y: usize, marks: &Marks<'_>, dotted: &Dotted) {
        let Self { codes, text, uprights, cell, .. } = self;
        codes.clear();
        codes.extend(row.iter().map(|links| IS_WALL * u8::from(!links.has(Direction::West))));
        for (code, &own) in codes.iter_mut().zip(marks.trail_in_row(y)) {
            *code |= in_gap(own, Direction::West) | (IN_CELL * u8::from(own != Ways::NONE));
        }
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
        text.push(uprights[usize::from(!row[row.len() - 1].has(Direction::East))][1].as_bytes());
    }
}
