//! What the outline of a traced grid shows: blank space, openings, seams, or another shape.

use super::{Census, Reading};
use crate::analyze::blank;
use crate::maze::notes::Note;
use crate::maze::{Cell, Direction, Grid, Links, Maze, Shape, Size, Way};
use crate::picture::drawn::layout::Strokes;
use crate::picture::drawn::misfit::Fault;
use crate::support::text::counted;

/// A whole outline may have a gap in each side, or one in so many cells of its width and height.
const MOST_GAPS: usize = 4;
const CELLS_A_GAP: usize = 5;

impl Reading {
    /// Closes the blank cells, and judges the gaps that are left in the outline.
    pub(super) fn settle_outline(&mut self, has_shape: bool) -> Result<(), Fault> {
        let grid = self.maze.grid().clone();
        let seams = self.seams();
        let may_have_space =
            self.layout.shape != Shape::Polar && self.layout.strokes == Strokes::Plain;
        let is_blank = if may_have_space {
            blank::find(&self.maze).is_blank
        } else {
            vec![false; grid.area()]
        };
        let is_blank = |cell: Cell| is_blank[grid.index(cell)];
        let sides = grid
            .cells()
            .filter(|&cell| !is_blank(cell))
            .flat_map(|cell| self.maze.ways(cell).iter().map(move |way| (cell, way)));
        let gaps: Vec<_> = sides
            .filter(|&(cell, way)| grid.step(cell, way).is_none_or(|(next, _)| is_blank(next)))
            .collect();
        let is_masked = grid.cells().any(is_blank);
        let Size { width, height } = grid.size();
        if is_masked && are_boxes_in_a_row(grid.size(), is_blank) || self.has_aisle() {
            return Err(Fault::SeveralGrids);
        }
        if let Some(shape) = seams
            && gaps.len() > 2
            && !is_masked
        {
            return if has_shape { Ok(()) } else { Err(Fault::Seams(shape)) };
        }
        if gaps.len() > if is_masked { 2 } else { MOST_GAPS.max((width + height) / CELLS_A_GAP) } {
            return Err(Fault::TooOpen(gaps.len()));
        }
        if !is_masked {
            return Ok(());
        }
        self.close(&is_blank, &gaps);
        // Boxes on a grid need be no maze: a bar chart is such a drawing.
        if self.census.is_in_shards() { Err(Fault::Pieces(self.census.pieces)) } else { Ok(()) }
    }

    /// A maze has no openings but in its border, so those of a masked outline become its ends.
    fn close(&mut self, is_blank: &impl Fn(Cell) -> bool, gaps: &[(Cell, Way)]) {
        let grid = self.maze.grid().clone();
        let is_inner = |&(cell, way): &(Cell, Way)| grid.step(cell, way).is_some();
        let number = |cell: Cell| {
            self.maze.ways(cell).filter(|way| {
                !(is_blank(cell) || is_inner(&(cell, way)) && gaps.contains(&(cell, way)))
            })
        };
        let mut numbers: Vec<_> = grid.cells().map(number).collect();
        let mut size = grid.size();
        // Hexagons may be proposed with a row to spare.
        if size.height > 1 && (0..size.width).all(|x| is_blank(Cell::new(x, size.height - 1))) {
            size.height -= 1;
            numbers.truncate(size.area());
        }
        let cropped =
            Grid::of_size(grid.shape(), size, 1).expect("a smaller grid of the same shape");
        self.maze = Maze::from_numbers(cropped, numbers);
        let is_trim = |cell: Cell| {
            self.layout.is_padded && cell.x == 0
                || grid.shape() == Shape::Hex
                    && [0, size.height - 1].contains(&cell.y)
                    && (cell.x % 2..size.width).step_by(2).all(|x| is_blank(Cell::new(x, cell.y)))
        };
        // These are no mask of the author's, but what makes a whole grid of the drawing.
        if size.cells().filter(|&cell| is_blank(cell)).all(is_trim) {
            self.maze = self.maze.clone().with_mask(|cell| !is_blank(cell));
        }
        self.census = Census::of(&self.maze);
        let closed = gaps.iter().filter(|gap| is_inner(gap)).count();
        if closed > 0 {
            for (&(cell, _), note) in gaps.iter().zip([Note::Start, Note::Goal]) {
                self.maze.notes_mut().push(note(cell));
            }
            self.remark(format!("a masked outline cannot have openings, so {} read as closed, and the way in and out as the start and the goal", counted(closed, "gap") + if closed == 1 { " is" } else { " are" }));
        }
    }

    /// The cells along the border of a square grid, each with its way on round it, clockwise.
    fn rim(&self) -> impl Iterator<Item = (Links, Direction)> {
        let Size { width, height } = self.maze.size();
        let links = |x, y| self.maze.ways(Cell::new(x, y)).links();
        let level = (1..width).flat_map(move |x| {
            [(links(x - 1, 0), Direction::East), (links(x, height - 1), Direction::West)]
        });
        level.chain((1..height).flat_map(move |y| {
            [(links(width - 1, y - 1), Direction::South), (links(0, y), Direction::North)]
        }))
    }

    /// Whether a passage runs right round, as a border does if it is taken for paper. Each of two
    /// openings would break it.
    pub(super) fn has_moat(&self) -> bool {
        self.layout.shape == Shape::Square
            && self.rim().filter(|&(links, onward)| !links.has(onward)).count() <= 2
    }

    /// Whether the outer cells are solid but for two openings, as a margin of ink is.
    pub(super) fn has_solid_rim(&self) -> bool {
        self.layout.shape == Shape::Square
            && self.maze.size().width.min(self.maze.size().height) > 3
            && self.rim().filter(|&(links, _)| links != Links::NONE).count() <= 2
    }

    /// Whether a straight corridor runs in at one side and out at the other, and joins nothing.
    fn has_aisle(&self) -> bool {
        use Direction::{East, North, South, West};
        let Size { width, height } = self.maze.size();
        let has_only = |x, y, ways: [Direction; 2]| {
            self.maze.ways(Cell::new(x, y)).links() == Links::from_fn(|way| ways.contains(&way))
        };
        self.layout.shape == Shape::Square
            && ((1..width - 1).any(|x| (0..height).all(|y| has_only(x, y, [North, South])))
                || (1..height - 1).any(|y| (0..width).all(|x| has_only(x, y, [East, West]))))
    }

    /// Each pole of a sphere's map is one cell, as wide as the equator.
    pub(super) fn is_sphere(&self) -> bool {
        let Size { width, height } = self.maze.size();
        let is_one_cell =
            |y| (1..width).all(|x| self.maze.ways(Cell::new(x, y)).has(Direction::West.into()));
        self.layout.shape == Shape::Square
            && height > 2
            && is_one_cell(0)
            && is_one_cell(height - 1)
            && Grid::new(Shape::Sphere, &[height])
                .is_ok_and(|sphere| sphere.size().width % width == 0 && width > height)
    }
}

/// Whether the blank cells are nothing but whole columns or rows, as between the levels of a stack.
fn are_boxes_in_a_row(size: Size, is_blank: impl Fn(Cell) -> bool) -> bool {
    let columns: Vec<_> =
        (0..size.width).map(|x| (0..size.height).all(|y| is_blank(Cell::new(x, y)))).collect();
    let rows: Vec<_> =
        (0..size.height).map(|y| (0..size.width).all(|x| is_blank(Cell::new(x, y)))).collect();
    let parts =
        |lines: &[bool]| lines.split(|&is_blank| is_blank).filter(|part| !part.is_empty()).count();
    parts(&columns) * parts(&rows) > 1
        && size.cells().all(|cell| !is_blank(cell) || columns[cell.x] || rows[cell.y])
}
