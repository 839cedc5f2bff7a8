//! Makes a maze of a traced grid, and refuses one that is more likely something else.

use super::blank;
use super::layout::{Layout, Strokes};
use super::lines::off_step;
use super::misfit::Fault;
use super::trace::Traced;
use crate::maze::notes::Note;
use crate::maze::{Cell, Direction, Links, Maze, Network, Size, Way, Ways};
use crate::shapes::{Grid, Shape, ShapedMaze};
use crate::text::counted;
use crate::union_find::UnionFind;

/// In pixels from one row to the next.
const SMALL_CELL: f64 = 9.5;

/// A maze that fits the ink.
pub(super) struct Reading {
    /// Squares are a weave.
    pub maze: ShapedMaze,
    pub layout: Layout,
    /// Pixels of ink that are no wall.
    pub marks: usize,
    /// See [`Traced::is_cramped`].
    pub is_cramped: bool,
    /// See [`Traced::is_crisp`].
    pub is_crisp: bool,
    pub census: Census,
    /// What was guessed.
    pub warnings: Vec<String>,
}

/// Of the cells that are drawn.
#[derive(Debug, Clone, Copy)]
pub(super) struct Census {
    pub cells: usize,
    pub pieces: usize,
    pub loops: usize,
    pub openings: usize,
}

impl Census {
    /// A crossing counts as a junction that makes no loop.
    fn of(maze: &ShapedMaze) -> Self {
        let (grid, tiling) = (maze.grid(), maze.grid().tiling());
        let (mut sets, mut census) =
            (UnionFind::new(grid.area()), Self { cells: 0, pieces: 0, loops: 0, openings: 0 });
        let numbers = grid.cells().zip(maze.rows().flatten()).enumerate();
        let mut passages = 0;
        for (index, (cell, &number)) in numbers.filter(|(_, (_, number))| **number != Ways::NONE) {
            census.cells += 1;
            let ways = if grid.shape() == Shape::Weave {
                crate::shapes::sides_in_use(number)
            } else {
                number
            };
            for way in ways.iter() {
                match tiling.beyond(cell, way).map(|(next, _)| grid.index(next)) {
                    Some(next) if next < index => {
                        passages += 1;
                        census.loops += usize::from(!sets.union(next, index));
                    }
                    Some(_) => {}
                    None => census.openings += 1,
                }
            }
        }
        let pieces = census.cells + census.loops - passages;
        Self { pieces, loops: census.loops.saturating_sub(maze.crossings()), ..census }
    }

    pub fn is_plain(self) -> bool {
        self.pieces <= 1 && self.loops == 0 && self.openings <= 2
    }
}

impl Reading {
    /// `shape` and `has_cell_size` are what the options give.
    pub fn of(
        traced: Traced,
        layout: &Layout,
        shape: Option<Shape>,
        has_cell_size: bool,
    ) -> Result<Self, Fault> {
        let Traced { maze, marks, is_cut_off, is_cramped, is_crisp, .. } = traced;
        let mut reading = Self {
            census: Census::of(&maze),
            maze,
            layout: layout.clone(),
            marks,
            is_cramped,
            is_crisp,
            warnings: Vec::new(),
        };
        // Such are the paper of a drawing in another ink, and a chessboard.
        if layout.is_heavy() && is_cut_off
            || layout.is_thick() && reading.census.cells == 0 && !has_cell_size
        {
            return Err(Fault::Cramped);
        }
        if is_cut_off {
            reading.warn(
                "some of the border is beyond the edge of the picture, and is taken as closed",
            );
        }
        if layout.is_transposed {
            reading.warn("the grid lies on its side, so x counts down the picture and y across it");
        }
        if reading.census.cells == 0 && reading.maze.grid().area() > 1 {
            reading.warn("every wall is drawn; if the pale lines are only a grid, draw the maze without them");
        }
        let Size { width, height } = layout.size;
        if layout.shape == Shape::Square && (width == 1) != (height == 1) && !has_cell_size {
            reading.warn("the maze is one corridor, whose cells are taken to be as long as it is wide; --cell gives their size");
        }
        if shape.is_some_and(Shape::wraps) {
            return Ok(reading);
        }
        if reading.is_sphere() {
            return Err(Fault::Sphere);
        }
        if !reading.census.is_plain() || layout.is_padded {
            reading.settle_outline(shape.is_some())?;
        }
        let is_odd = is_cramped || layout.is_stretched || is_cut_off || layout.is_heavy();
        if is_odd && !has_cell_size && !reading.is_plausible(shape.is_some()) {
            return Err(Fault::Cramped);
        }
        let Census { cells, loops, pieces, openings } = reading.census;
        // A slanted wall of a few pixels is easily missed, which leaves a loop or an opening. And
        // cells so small may fit nearly any outline.
        let is_masked = cells < reading.maze.grid().area();
        let is_flawed = loops + openings > 0 || pieces > 1 || !reading.maze.notes().is_empty();
        let is_delicate = layout.shape == Shape::Hex || is_masked && is_cramped;
        if is_delicate && is_flawed && layout.pitch() < SMALL_CELL && !has_cell_size {
            return Err(Fault::Cramped);
        }
        // Two labelled hexagons may be twelve triangles.
        if cells < 3 && marks > 0 && shape.is_none() && layout.shape != Shape::Square {
            return Err(Fault::FewWalls);
        }
        // A box may hold any number of cells.
        if layout.shape == Shape::Square && layout.size.area() == 1 && !has_cell_size {
            return Err(Fault::FewWalls);
        } else if has_cell_size || loops == 0 {
            return Ok(reading);
        }
        match reading.unused_lines() {
            Some(fault) => Err(fault),
            None if cells >= 9 && 5 * loops > 3 * cells => Err(Fault::FewWalls),
            None => Ok(reading),
        }
    }

    /// Whether it is so like a maze that chance cannot have made it.
    pub fn is_plausible(&self, has_shape: bool) -> bool {
        let (Census { cells, pieces, loops, .. }, size) = (self.census, self.maze.size());
        let least =
            if self.layout.shape != Shape::Square && self.census.is_plain() { 4 } else { 9 };
        let is_large = cells >= least && size.width.min(size.height) > 1;
        (is_large || has_shape)
            && pieces <= 1 + cells / 30
            && 5 * loops <= 2 * cells
            && 4 * cells > self.maze.grid().area()
    }

    fn warn(&mut self, message: impl Into<String>) {
        self.warnings.push(message.into());
    }

    /// The maze, if its cells are plain squares.
    pub fn squares(&self) -> Option<Maze> {
        let cells = || self.maze.rows().flatten().map(|number| number.links()).collect();
        (self.layout.shape == Shape::Square && self.maze.crossings() == 0).then(|| {
            Maze::from_cells(self.maze.size(), cells()).with_notes(self.maze.notes().clone())
        })
    }

    /// Closes the blank cells, and judges the gaps that are left in the outline.
    fn settle_outline(&mut self, has_shape: bool) -> Result<(), Fault> {
        let (grid, seams) = (self.maze.grid().clone(), self.seams());
        let may_have_space =
            self.layout.shape != Shape::Polar && self.layout.strokes == Strokes::Plain;
        let is_blank =
            if may_have_space { blank::cells(&self.maze) } else { vec![false; grid.area()] };
        let is_blank = |cell: Cell| is_blank[grid.index(cell)];
        let sides = grid
            .cells()
            .filter(|&cell| !is_blank(cell))
            .flat_map(|cell| self.maze.links(cell).iter().map(move |way| (cell, way)));
        let gaps: Vec<_> = sides
            .filter(|&(cell, way)| grid.step(cell, way).is_none_or(|(next, _)| is_blank(next)))
            .collect();
        let is_masked = grid.cells().any(is_blank);
        let Size { width, height } = grid.size();
        if is_masked && are_boxes_in_a_row(grid.size(), is_blank) || self.has_aisle() {
            return Err(Fault::SeveralGrids);
        }
        if let Some(shape) = seams.filter(|_| gaps.len() > 2 && !is_masked) {
            return if has_shape { Ok(()) } else { Err(Fault::Seams(shape)) };
        }
        if gaps.len() > if is_masked { 2 } else { 4.max((width + height) / 5) } {
            return Err(Fault::TooOpen(gaps.len()));
        }
        if !is_masked {
            return Ok(());
        }
        self.close(&is_blank, &gaps);
        // Boxes on a grid need be no maze: a bar chart is such a drawing.
        let Census { cells, pieces, .. } = self.census;
        if pieces > 1 + cells / 30 { Err(Fault::Pieces(pieces)) } else { Ok(()) }
    }

    /// A maze has no openings but in its border, so those of a masked outline become its ends.
    fn close(&mut self, is_blank: &impl Fn(Cell) -> bool, gaps: &[(Cell, Way)]) {
        let grid = self.maze.grid().clone();
        let is_inner = |&(cell, way): &(Cell, Way)| grid.step(cell, way).is_some();
        let number = |cell: Cell| {
            self.maze.links(cell).filter(|way| {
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
        self.maze = ShapedMaze::from_numbers(cropped, numbers);
        let is_trim = |cell: Cell| {
            self.layout.is_padded && cell.x == 0
                || grid.shape() == Shape::Hex
                    && [0, size.height - 1].contains(&cell.y)
                    && (cell.x % 2..size.width).step_by(2).all(|x| is_blank(Cell::new(x, cell.y)))
        };
        // These are no mask of the author's, but what makes a whole grid of the drawing.
        if size.cells().filter(|&cell| is_blank(cell)).all(is_trim) {
            self.maze = self.maze.clone().without(is_blank);
        }
        self.census = Census::of(&self.maze);
        let closed = gaps.iter().filter(|gap| is_inner(gap)).count();
        if closed > 0 {
            for (&(cell, _), note) in gaps.iter().zip([Note::Start, Note::Goal]) {
                self.maze.notes_mut().push(note(cell));
            }
            self.warn(format!("a masked outline cannot have openings, so {} read as closed, and the way in and out as the start and the goal", counted(closed, "gap") + if closed == 1 { " is" } else { " are" }));
        }
    }

    /// Whether a straight corridor runs in at one side and out at the other, and joins nothing.
    fn has_aisle(&self) -> bool {
        use Direction::{East, North, South, West};
        let Size { width, height } = self.maze.size();
        let has_only = |x, y, ways: [Direction; 2]| {
            self.maze.links(Cell::new(x, y)).links() == Links::from_fn(|way| ways.contains(&way))
        };
        self.layout.shape == Shape::Square
            && ((1..width - 1).any(|x| (0..height).all(|y| has_only(x, y, [North, South])))
                || (1..height - 1).any(|y| (0..width).all(|x| has_only(x, y, [East, West]))))
    }

    /// The shape that joins the gaps in the border, if each has one opposite.
    fn seams(&self) -> Option<Shape> {
        let size = self.maze.size();
        let has = |x, y, way: Direction| self.maze.links(Cell::new(x, y)).has(way.into());
        let across = || {
            (0..size.height)
                .map(|y| [has(0, y, Direction::West), has(size.width - 1, y, Direction::East)])
        };
        let down = || {
            (0..size.width)
                .map(|x| [has(x, 0, Direction::North), has(x, size.height - 1, Direction::South)])
        };
        if self.layout.shape != Shape::Square || across().any(|[west, east]| west && !east) {
            return None;
        }
        // The book's cylinder always has its west wall.
        let is_round = across().all(|[west, east]| west == east) || across().all(|[west, _]| !west);
        match down().flatten().filter(|&is_open| is_open).count() {
            _ if !is_round => None,
            gaps if gaps > 0 && down().all(|[north, south]| north == south) => Some(Shape::Torus),
            0..3 => Some(Shape::Cylinder),
            _ => None,
        }
    }

    /// Each pole of a sphere's map is one cell, as wide as the equator.
    fn is_sphere(&self) -> bool {
        let Size { width, height } = self.maze.size();
        let is_one_cell =
            |y| (1..width).all(|x| self.maze.links(Cell::new(x, y)).has(Direction::West.into()));
        self.layout.shape == Shape::Square
            && height > 2
            && is_one_cell(0)
            && is_one_cell(height - 1)
            && Grid::new(Shape::Sphere, &[height])
                .is_ok_and(|sphere| sphere.size().width % width == 0 && width > height)
    }

    /// The grid is too fine if every other line of it has no wall. If one has none where the others
    /// have many, shrinking may have dropped it.
    fn unused_lines(&self) -> Option<Fault> {
        const MANY: usize = 8;
        if self.layout.shape != Shape::Square {
            return None;
        }
        let walls = [Direction::West, Direction::North].map(|way| self.walls_by_line(way));
        let [across, down] = walls.each_ref().map(|walls| {
            let [even, odd] =
                [2, 1].map(|first| walls.iter().skip(first).step_by(2).sum::<usize>());
            (walls.len().is_multiple_of(2) && 16 * odd <= even).then_some(even)
        });
        let is_empty = walls.iter().all(|walls| walls[1..].iter().all(|&count| count == 0));
        if is_empty || across.and(down).is_some() || across.max(down) >= Some(MANY) {
            return Some(Fault::FewWalls);
        }
        let unused =
            walls.iter().flat_map(|walls| &walls[1..]).filter(|&&count| count == 0).count();
        let is_shrunk = self.layout.thickness < 2.0 && off_step(self.layout.pitch()) > 0.01;
        walls.into_iter().enumerate().filter(|_| is_shrunk).find_map(|(axis, mut walls)| {
            let mut place = [0.0; 2];
            place[axis] = (1..walls.len()).find(|&line| walls[line] == 0)? as f64;
            walls.sort_unstable();
            (walls[walls.len() / 2] > 2 || unused > 2)
                .then(|| Fault::LostLine(self.layout.place(place)))
        })
    }

    /// How many walls are west of each column, or north of each row.
    fn walls_by_line(&self, way: Direction) -> Vec<usize> {
        let size = self.maze.size();
        let line = |cell: Cell| if way == Direction::West { cell.x } else { cell.y };
        let mut walls = vec![0; line(Cell::new(size.width, size.height))];
        for cell in size.cells() {
            walls[line(cell)] += usize::from(!self.maze.links(cell).has(way.into()));
        }
        walls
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
