//! The shapes of square cells in box characters. They are laid out on one square maze, which is
//! blank between levels and faces. In a weave, or with an inset, a short passage
//! lies between each two cells.

use std::io::Write;

use crate::draw::line::Line;
use crate::draw::lines::{Lines, Overlay};
use crate::draw::marks::{Mark, Marks};
use crate::draw::options::check_room;
use crate::draw::palette::{Rgb, Role};
use crate::draw::style::Glyphs;
use crate::draw::{DrawError, DrawOptions, USUAL_CELL, check_line};
use crate::maze::grid::{DOWN, UP};
use crate::maze::{Cell, Direction, Links, Maze, Shape, Size};
use crate::support::limits::{self, MAX_CELL_SIDE, TooLarge};

#[derive(Clone, Copy)]
enum Square {
    Blank,
    Cell(Cell),
    /// Out of a place, to the east or the south.
    Passage(Cell, Direction),
}

struct Sheet<'a> {
    maze: &'a Maze,
    marks: &'a Marks<'a>,
    size: Size,
    squares: Vec<Square>,
    /// Blank squares have no posts.
    is_bare: bool,
}

/// Returns how many columns a mark had.
pub(super) fn write(
    out: &mut impl Write,
    line: &mut Line,
    maze: &Maze,
    marks: &Marks<'_>,
    options: &DrawOptions,
) -> Result<usize, DrawError> {
    let (sheet, stairs) =
        (Sheet::new(maze, marks, options)?, usize::from(maze.shape() == Shape::Levels));
    let cell = options.cell_or(Size::new(
        USUAL_CELL.width.max(marks.widest() + stairs).min(MAX_CELL_SIDE),
        USUAL_CELL.height,
    ));
    check_line(sheet.size.width, cell)?;
    let room = if cell.height == 0 { 0 } else { cell.width.saturating_sub(stairs) };
    check_room(marks.widest(), room, stairs)?;
    let (walls, glyphs) = (&sheet.walls(), Glyphs::of(options.style));
    Lines { walls, marks: &sheet, glyphs, cell, wall_style: anstyle::Style::new() }
        .write(out, line)?;
    Ok(room)
}

impl<'a> Sheet<'a> {
    fn new(maze: &'a Maze, marks: &'a Marks<'a>, options: &DrawOptions) -> Result<Self, TooLarge> {
        let (tiling, shape) = (maze.grid().tiling(), maze.shape());
        let is_inset = options.inset_of(shape).is_some();
        let has_gaps = is_inset || shape == Shape::Weave;
        let pitch = 1 + usize::from(has_gaps);
        let [width, height] = tiling.extent().map(|cells| (cells as usize - 1) * pitch + 1);
        let size = Size::new(width, height);
        let mut squares = limits::grid_of(size, Square::Blank)?;
        let index_of = |place: Cell| {
            let [x, y] = tiling.centre(place).map(|own| own as usize * pitch);
            size.index(Cell::new(x, y))
        };
        maze.grid()
            .cells()
            .filter(|&cell| !marks.is_blank(cell))
            .for_each(|cell| squares[index_of(cell)] = Square::Cell(cell));
        for place in maze.places().filter(|_| has_gaps) {
            for way in [Direction::East, Direction::South] {
                let beside = |steps| index_of(place).wrapping_add_signed(steps * way.offset(width));
                // Across a seam the neighbour is somewhere else.
                if maze
                    .through(place, way.into())
                    .is_some_and(|(next, _)| index_of(next) == beside(2))
                {
                    squares[beside(1)] = Square::Passage(place, way);
                }
            }
        }
        Ok(Self { maze, marks, size, squares, is_bare: options.masked || is_inset })
    }

    fn square(&self, place: Cell) -> Square {
        if self.size.contains(place) { self.squares[self.size.index(place)] } else { Square::Blank }
    }

    /// There is a wall wherever either side has one.
    fn walls(&self) -> Maze {
        let own = |place: Cell| match self.square(place) {
            Square::Blank => Links::ALL,
            Square::Cell(cell) => self.maze.ways(cell).links(),
            Square::Passage(_, way) => Links::from(way) | way.opposite(),
        };
        let agreed = |place: Cell| {
            own(place)
                & Links::from_fn(|way| {
                    self.size.neighbour(place, way).is_none_or(|next| own(next).has(way.opposite()))
                })
        };
        Maze::from_cells(self.size, self.size.cells().map(agreed).collect())
    }
}

impl Overlay for Sheet<'_> {
    fn mark(&self, place: Cell) -> Option<Mark<'_>> {
        match self.square(place) {
            Square::Blank => None,
            Square::Passage(from, way) => self.marks.in_gap(from, way.into()).0,
            Square::Cell(cell) => {
                let stairs = match [UP, DOWN].map(|way| self.maze.ways(cell).has(way)) {
                    [true, true] => "B",
                    [true, false] => "U",
                    [false, true] => "D",
                    [false, false] => return self.marks.at(cell),
                };
                let Mark { text, role } =
                    self.marks.at(cell).unwrap_or(Mark { text: "".into(), role: Role::Ladder });
                Some(Mark { text: text + stairs, role })
            }
        }
    }

    fn heat(&self, place: Cell) -> Option<Rgb> {
        match self.square(place) {
            Square::Blank => None,
            Square::Cell(own) | Square::Passage(own, _) => self.marks.heat(own),
        }
    }

    fn is_blank(&self, place: Cell) -> bool {
        self.is_bare && matches!(self.square(place), Square::Blank)
    }

    /// A gap beside a blank square is drawn as the cell on its other side has it.
    fn gap(&self, place: Cell, way: Direction) -> (Option<Mark<'_>>, Option<Rgb>) {
        let other = self.size.neighbour(place, way).map_or(Square::Blank, |next| self.square(next));
        match (self.square(place), other) {
            (Square::Cell(cell), _) => self.marks.in_gap(cell, way.into()),
            (_, Square::Cell(cell)) => self.marks.in_gap(cell, way.opposite().into()),
            _ => (None, None),
        }
    }
}
