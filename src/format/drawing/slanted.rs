//! Hexagons and triangles, drawn with `/`, `\` and `_`.
//!
//! Each size of cell is tried in turn. One is taken only if it explains every character, as part of
//! a whole wall or of a label.

use std::collections::BTreeMap;

use crate::analyze::blank::Space;
use crate::format::heading::Heading;
use crate::format::title::is_title;
use crate::input::lines::{is_separator, lines_of, split_note, text_of};
use crate::input::{Position, Problem, ReadError, Source};
use crate::maze::grid::stencil::Stencil;
use crate::maze::notes::Note;
use crate::maze::{Cell, Grid, Maze, Size};

const INK: [char; 3] = ['/', '\\', '_'];
const TRAIL: [&str; 3] = ["•", "*", "."];

/// Whether some lines have the walls of such a drawing, and none of a square one.
pub(super) fn are_in(lines: impl Iterator<Item = impl AsRef<str>>) -> bool {
    let mut ink = [0; 3];
    let mut others = 0;
    for line in lines {
        for character in line.as_ref().chars() {
            match INK.iter().position(|&own| own == character) {
                Some(kind) => ink[kind] += 1,
                None if matches!(character, '|' | '#' | '+' | '\u{2500}'..='\u{259f}') => {
                    return false;
                }
                None => {
                    others += usize::from(
                        !character.is_whitespace()
                            && !character.is_alphanumeric()
                            && !",•*".contains(character),
                    );
                }
            }
        }
    }
    !ink.contains(&0) && ink.iter().sum::<usize>() > 4 * others
}

pub(super) fn is_ahead(source: &mut Source<'_>) -> Result<bool, ReadError> {
    const ENOUGH: usize = 1 << 16;
    let head = source.peek(ENOUGH)?;
    let lines = lines_of(&head[..head.len().min(ENOUGH)]).map(text_of);
    let drawn = lines
        .filter(|line| split_note(line).is_none())
        .skip_while(|line| !line.contains(['_', '/', '\\', '|', '+']) && line.is_ascii());
    Ok(are_in(drawn.take_while(|line| !line.trim().is_empty()).take(8)))
}

struct Text {
    lines: Vec<Vec<char>>,
    /// Of its top left character.
    corner: Position,
}

/// The characters that a size of cell does not explain.
struct Misfit {
    first: Cell,
    count: usize,
}

const HOPELESS: Misfit = Misfit { first: Cell::new(0, 0), count: usize::MAX };

pub(super) fn read(source: &mut Source<'_>, is_masked: bool) -> Result<Maze, ReadError> {
    let mut heading = Heading::default();
    heading.read(source, |line, below| is_title(line, below, |token| token.starts_with(INK)))?;
    let text = Text::read(source)?;
    let width = text.usual_level_side();
    let hexes = (1..=4).map(|slant| Stencil::Hex { width, slant });
    let mut misfits = Vec::new();
    let stencils = hexes.chain((2..=12).map(|slant| Stencil::Triangle { slant }));
    // The first line is blank if its only wall is the entrance.
    let lowered = Text { lines: [&[Vec::new()], &text.lines[..]].concat(), ..text };
    let outlined = || stencils.clone().find_map(|stencil| text.outlined(stencil));
    let mut whole = || {
        let texts = [&text, &lowered].into_iter();
        texts.flat_map(|text| stencils.clone().map(move |stencil| (text, stencil))).find_map(
            |(text, stencil)| {
                let is_plain = text.lines.first().is_some_and(|line| !line.is_empty());
                text.whole(stencil)
                    .map_err(|misfit| misfits.extend(is_plain.then_some(misfit)))
                    .ok()
            },
        )
    };
    let found = if is_masked { outlined().or_else(whole) } else { whole().or_else(outlined) };
    if let Some(maze) = found {
        let notes = heading.finish(maze.grid().clone())?.over(maze.notes());
        return Ok(maze.with_notes(notes));
    }
    let first = misfits
        .into_iter()
        .min_by_key(|misfit| misfit.count)
        .map(|misfit| misfit.first)
        .unwrap_or_default();
    let position = Position::new(text.corner.line + first.y, text.corner.column + first.x);
    Err(Problem::at(position, "this looks like a drawing of a hex or a triangle maze, but here it stops fitting any such grid").into())
}

impl Text {
    fn read(source: &mut Source<'_>) -> Result<Self, ReadError> {
        let mut lines = Vec::<Vec<char>>::new();
        let mut first = None;
        while let Some(line) =
            source.line()?.filter(|line| !line.is_blank() && !is_separator(&line.text()))
        {
            first.get_or_insert(line.position.line);
            lines.push(line.text().trim_end().chars().collect());
        }
        let indent = lines
            .iter()
            .filter_map(|line| line.iter().position(|&own| own != ' '))
            .min()
            .unwrap_or(0);
        for line in &mut lines {
            line.drain(..indent.min(line.len()));
        }
        Ok(Self { lines, corner: Position::new(first.unwrap_or(1), 1 + indent) })
    }

    fn at(&self, Cell { x, y }: Cell) -> char {
        self.lines.get(y).and_then(|line| line.get(x)).copied().unwrap_or(' ')
    }

    /// The commonest length of a run of `_`.
    fn usual_level_side(&self) -> usize {
        let mut counts = BTreeMap::new();
        for run in
            self.lines.iter().flat_map(|line| line.chunk_by(char::eq)).filter(|run| run[0] == '_')
        {
            *counts.entry(run.len()).or_insert(0usize) += 1;
        }
        counts.into_iter().max_by_key(|&(_, count)| count).map_or(1, |(len, _)| len)
    }

    /// An outline with blank space round it may begin in an odd column, or half a row down.
    fn outlined(&self, stencil: Stencil) -> Option<Maze> {
        let (column, half_row) = match stencil {
            Stencil::Hex { width, slant } => (width + slant, slant),
            Stencil::Triangle { slant } => (slant, 0),
        };
        // A top that is a point leaves the first line blank.
        let margins =
            [0, half_row].into_iter().flat_map(|top| [0, 1, half_row].map(|more| (top, more)));
        margins.flat_map(|margin| [0, column].map(|left| (margin, left))).find_map(
            |((top, more), left)| {
                let (above, below) = if half_row == 0 { (more, 0) } else { (top, more) };
                let moved = self.lines.iter().map(|line| [&vec![' '; left], &line[..]].concat());
                let blank = |count| std::iter::repeat_n(Vec::new(), count);
                let lines = blank(above).chain(moved).chain(blank(below)).collect();
                let (mut maze, _) = Self { lines, ..*self }.traced(stencil, true).ok()?;
                let space = Space::apart_from(&maze)?;
                let grid = maze.grid().clone();
                maze.close_cells(|cell| space.is_blank[grid.index(cell)]);
                (maze.gaps().count() <= 2).then_some(maze)
            },
        )
    }

    /// With, for each cell, whether the text ends within it. The sides beyond are walls, unless they
    /// `are_open`.
    fn traced(&self, stencil: Stencil, are_open: bool) -> Result<(Maze, Vec<bool>), Misfit> {
        let area = Size::new(self.lines.iter().map(Vec::len).max().unwrap_or(0), self.lines.len());
        let size = Some(stencil.grid_size(area)).filter(|size| size.area() > 0).ok_or(HOPELESS)?;
        let grid = Grid::of_size(stencil.shape(), size, 1).map_err(|_| HOPELESS)?;
        let mut maze = Maze::new(grid.clone()).map_err(|_| HOPELESS)?;
        let mut unexplained = self.lines.clone();
        let mut explain = |Cell { x, y }| {
            unexplained.get_mut(y).and_then(|line| line.get_mut(x)).map(|own| *own = ' ')
        };
        let mut is_cut_off = vec![false; size.area()];
        for cell in grid.cells() {
            for way in grid.ways(cell).iter() {
                let wall = stencil.wall(cell, way);
                if !are_open && wall.places().any(|place| place.y >= area.height) {
                    is_cut_off[size.index(cell)] = true;
                } else if wall.places().all(|place| self.at(place) == wall.character) {
                    let trimmings = stencil.trimmings(wall).filter(|&place| self.at(place) == '_');
                    wall.places().chain(trimmings).for_each(|place| _ = explain(place));
                } else {
                    maze.link(cell, way);
                }
            }
            let (y, columns) = stencil.label(cell);
            let label: String = columns.clone().map(|x| self.at(Cell::new(x, y))).collect();
            if !label.contains(INK) {
                columns.for_each(|x| _ = explain(Cell::new(x, y)));
                if !TRAIL.contains(&label.trim())
                    && let Some(note) = Note::of_label(cell, label.trim())
                {
                    maze.notes_mut().push(note);
                }
            }
        }
        let mut strays = unexplained.iter().enumerate().flat_map(|(y, line)| {
            (0..line.len()).filter(|&x| line[x] != ' ').map(move |x| Cell::new(x, y))
        });
        if let Some(first) = strays.next() {
            return Err(Misfit { first, count: 1 + strays.count() });
        }
        Ok((maze, is_cut_off))
    }

    /// A grid all of which is drawn.
    fn whole(&self, stencil: Stencil) -> Result<Maze, Misfit> {
        let (mut maze, is_cut_off) = self.traced(stencil, false)?;
        let grid = maze.grid().clone();
        let size = maze.size();
        // The lower cells of the last row may be left undrawn. They are then no part of the maze.
        let gaps: Vec<_> = maze.gaps().map(|(cell, _)| cell).collect();
        let is_absent = |cell: Cell| is_cut_off[size.index(cell)];
        let is_sound =
            |cell: Cell| maze.ways(cell).iter().all(|way| grid.step(cell, way).is_none());
        if let Some(cell) = grid.cells().find(|&cell| is_absent(cell) && !is_sound(cell)).or(gaps
            .iter()
            .copied()
            .filter(|&cell| !is_absent(cell))
            .nth(2 + size.width / 2))
        {
            let (y, columns) = stencil.label(cell);
            return Err(Misfit { first: Cell::new(columns.start, y), count: 1 });
        }
        maze.close_cells(is_absent);
        Ok(if is_cut_off.contains(&true) { maze.with_mask(|cell| !is_absent(cell)) } else { maze })
    }
}
