//! Reads the walls and labels of a drawing whose lattice is known.

use super::glyph::{Glyph, LEVEL, UPRIGHT};
use super::lattice::Lattice;
use super::marks::Marks;
use super::sheet::SheetLine;
use crate::input::{Problem, Problems, ReadError};
use crate::maze::{Cell, Direction, Links, Maze};

pub(super) struct Tracer<'a> {
    lines: &'a [SheetLine],
    lattice: Lattice,
    maze: Maze,
    marks: Marks,
}

impl<'a> Tracer<'a> {
    pub fn new(lines: &'a [SheetLine], lattice: Lattice) -> Result<Self, ReadError> {
        let maze = Maze::new(lattice.cells)?;
        let marks = Marks { labels: Vec::new(), dotted: Vec::new(), trail: maze.clone() };
        Ok(Self { lines, lattice, maze, marks })
    }

    pub fn trace(mut self, problems: &mut Problems) -> (Maze, Marks) {
        let Lattice { left, pitch, cells } = self.lattice;
        let aligned: Vec<_> = (0..=cells.width).map(|x| left + x * pitch.width).collect();
        for y in 0..=cells.height {
            self.trace_level_edges(y, &aligned, problems);
        }
        for y in 0..cells.height {
            let top = y * pitch.height;
            let bottom = (y + 1) * pitch.height;
            if pitch.height == 1 {
                for (x, &column) in aligned.iter().enumerate() {
                    let upper = self.lines[top].at(column);
                    let lower = self.lines[bottom].at(column);
                    if !(upper.has_arm(Direction::South) && lower.has_arm(Direction::North)) {
                        self.open_upright(x, y, Glyph::Blank);
                    }
                }
            }
            for inside in top + 1..bottom {
                let line = &self.lines[inside];
                let pushed = misplaced(line, &aligned).map(|column| {
                    pushed_boundaries(line, self.lattice)
                        .filter(|pushed| misplaced(line, pushed).is_none())
                        .ok_or(column)
                });
                match pushed.transpose() {
                    Ok(pushed) => self.trace_inside(line, y, pushed.as_ref().unwrap_or(&aligned), inside == top + pitch.height / 2),
                    Err(column) => problems.add(|| {
                        let cell = Cell::new((column.saturating_sub(left) / pitch.width).min(cells.width - 1), y);
                        let message = format!("this is out of line with the walls above, at cell {cell}; is a label too wide, or a space missing?");
                        Problem::at(line.position(column), message).in_cell(cell)
                    }),
                }
            }
        }
        self.marks.labels.sort_by_key(|(cell, _)| cell.reading_order());
        (self.maze, self.marks)
    }

    fn trace_level_edges(&mut self, y: usize, boundaries: &[usize], problems: &mut Problems) {
        let line = &self.lines[y * self.lattice.pitch.height];
        let height = self.lattice.cells.height;
        for (x, ends) in boundaries.windows(2).enumerate() {
            let (cell, way) = if y < height {
                (Cell::new(x, y), Direction::North)
            } else {
                (Cell::new(x, y - 1), Direction::South)
            };
            let column = usize::midpoint(ends[0], ends[1]);
            let middle = line.at(column);
            let is_wall = match ends[1] - ends[0] {
                1 => middle.has_arm(Direction::East) && line.at(ends[1]).has_arm(Direction::West),
                _ => middle.arms() & LEVEL != Links::NONE,
            };
            if middle == Glyph::Text
                && (line.at(column - usize::from(column > ends[0] + 1)).arms() == LEVEL
                    || y > 0 && y < height)
            {
                let message = format!("the {way} side of cell {cell} is neither wall nor gap");
                problems.add(|| Problem::at(line.position(column), message).in_cell(cell));
            } else if !is_wall {
                self.open(cell, way, middle);
            }
        }
    }

    fn trace_inside(&mut self, line: &SheetLine, y: usize, boundaries: &[usize], is_middle: bool) {
        for (x, &column) in boundaries.iter().enumerate() {
            if is_middle && line.at(column).arms() & UPRIGHT == Links::NONE {
                self.open_upright(x, y, line.at(column));
            }
        }
        if line.glyphs.iter().any(|glyph| matches!(glyph, Glyph::Text | Glyph::Trail)) {
            for (x, text) in line.texts_between(boundaries).iter().enumerate() {
                let label = text
                    .trim_matches(|c| matches!(Glyph::of(c, None), Glyph::Blank | Glyph::Trail));
                let label = Some(label.trim_matches('.'))
                    .filter(|end| ["S", "G", "E"].contains(end))
                    .unwrap_or(label);
                let label =
                    if label.len() > 1 && label.chars().all(|c| c == '.') { "" } else { label };
                if !label.is_empty() {
                    self.marks.labels.push((Cell::new(x, y), label.into()));
                } else if !text.trim().is_empty() {
                    self.marks.dotted.push(Cell::new(x, y));
                }
            }
        }
    }

    fn open_upright(&mut self, x: usize, y: usize, glyph: Glyph) {
        if x < self.lattice.cells.width {
            self.open(Cell::new(x, y), Direction::West, glyph);
        } else {
            self.open(Cell::new(x - 1, y), Direction::East, glyph);
        }
    }

    fn open(&mut self, cell: Cell, way: Direction, glyph: Glyph) {
        self.maze.link(cell, way);
        // Cells with no inside show only some steps of a path.
        if glyph == Glyph::Trail && self.lattice.pitch.width.min(self.lattice.pitch.height) > 1 {
            self.marks.trail.link(cell, way);
        }
    }
}

/// The first column that does not suit these boundaries: a wall off them, or text on an inner one.
fn misplaced(line: &SheetLine, boundaries: &[usize]) -> Option<usize> {
    let east = boundaries[boundaries.len() - 1];
    let is_in_a_label = |x: usize| {
        line.at(x.wrapping_sub(1)) == Glyph::Text
            && line.at(x + 1) == Glyph::Text
            && line.glyphs.len() <= east + 1
    };
    let stray_wall = line
        .columns(Glyph::is_structure)
        .find(|&x| boundaries.binary_search(&x).is_err() && !is_in_a_label(x));
    // In the border, a letter on its own marks an opening.
    let is_spilled =
        |x: usize| line.at(x) == Glyph::Text && (x < east || line.at(x - 1) == Glyph::Text);
    let spilled_text = boundaries[1..].iter().copied().find(|&x| is_spilled(x));
    stray_wall.into_iter().chain(spilled_text).min()
}

/// The book prints a cell as a space, its label and a space, so a label of two characters or more
/// pushes the rest of the line to the right.
fn pushed_boundaries(line: &SheetLine, lattice: Lattice) -> Option<Vec<usize>> {
    let mut boundaries = vec![lattice.left];
    let mut at = lattice.left;
    for _ in 0..lattice.cells.width {
        let label = (at + 2..line.glyphs.len()).take_while(|&x| line.at(x) == Glyph::Text).count();
        at += lattice.pitch.width.max(label + 3);
        boundaries.push(at);
    }
    (at > lattice.left + lattice.cells.width * lattice.pitch.width).then_some(boundaries)
}
