//! Makes a maze of a traced grid, and refuses one that is more likely something else.

mod census;
mod merit;
mod outline;
mod seams;
mod unused;

pub(super) use self::census::Census;
use super::layout::Layout;
use super::misfit::Fault;
use super::trace::Traced;
use crate::format::advice::{Advice, PictureAdvice};
use crate::format::error::Notices;
use crate::format::{Context, Found, Problem};
use crate::maze::{Maze, Network, Size};
use crate::shapes::{Shape, ShapedMaze};

/// In pixels from one row to the next.
const SMALL_CELL: f64 = 9.5;

/// A maze that fits the ink.
pub(super) struct Reading {
    /// Squares are a weave.
    pub maze: ShapedMaze,
    pub layout: Layout,
    /// Pixels of ink that are no wall.
    pub marks: usize,
    /// See [`Traced::is_bare`].
    pub is_bare: bool,
    /// See [`Traced::is_cramped`].
    pub is_cramped: bool,
    /// See [`Traced::is_crisp`].
    pub is_crisp: bool,
    pub census: Census,
    /// What was guessed.
    pub notices: Notices,
}

impl Reading {
    /// `shape` and `has_cell_size` are what the options give.
    pub fn of(
        traced: Traced,
        layout: &Layout,
        shape: Option<Shape>,
        has_cell_size: bool,
    ) -> Result<Self, Fault> {
        let Traced { maze, marks, is_bare, is_cut_off, is_cramped, is_crisp, .. } = traced;
        let mut reading = Self {
            census: Census::of(&maze),
            maze,
            layout: layout.clone(),
            marks,
            is_bare,
            is_cramped,
            is_crisp,
            notices: Notices::default(),
        };
        // Such are the paper of a drawing in another ink, a chessboard, and a margin of ink.
        let is_solid = || reading.census.cells == 0 || reading.has_solid_rim();
        if layout.is_heavy() && is_cut_off || layout.is_thick() && !has_cell_size && is_solid() {
            return Err(Fault::Cramped);
        }
        reading.remark_on_layout(is_cut_off, shape.is_some(), has_cell_size);
        if let Some(shape) = shape.filter(|shape| shape.wraps()) {
            reading.complete_seams(shape)?;
            // Two openings are one passage, which may join two pieces.
            let Census { pieces, openings, .. } = reading.census;
            reading.census.pieces = pieces.saturating_sub(openings / 2).max(1);
        } else if shape.is_none() && reading.is_sphere() {
            return Err(Fault::Sphere);
        } else if !reading.census.is_plain() || layout.is_padded {
            reading.settle_outline(shape.is_some())?;
        }
        reading.check_likelihood(is_cut_off, shape.is_some(), has_cell_size)?;
        Ok(reading)
    }

    fn remark_on_layout(&mut self, is_cut_off: bool, has_shape: bool, has_cell_size: bool) {
        if is_cut_off {
            self.remark(
                "some of the border is beyond the edge of the picture, and is taken as closed",
            );
        }
        if self.layout.is_transposed {
            self.remark("the grid lies on its side, so x counts down the picture and y across it");
        }
        if self.census.cells == 0 && self.maze.grid().area() > 1 {
            self.remark("every wall is drawn; if the pale lines are only a grid, draw the maze without them");
        }
        let Size { width, height } = self.layout.size;
        if self.layout.shape == Shape::Square && (width == 1) != (height == 1) && !has_cell_size {
            let message =
                "the maze is one corridor, whose cells are taken to be as long as it is wide";
            self.notices.remark(
                Problem::new(message).advising(Advice::OfPicture(PictureAdvice::GiveCorridorCell)),
            );
        }
        let columns = width - usize::from(self.layout.is_padded);
        if self.layout.shape == Shape::Hex && columns == 1 && !has_shape {
            let message =
                "the maze is one corridor of hexagons, each of which may be six triangles";
            self.notices.doubt(
                Problem::new(message)
                    .advising(Advice::OfPicture(PictureAdvice::HexagonsOrTriangles)),
            );
        }
    }

    /// Refuses what may fit the grid by chance.
    fn check_likelihood(
        &self,
        is_cut_off: bool,
        has_shape: bool,
        has_cell_size: bool,
    ) -> Result<(), Fault> {
        let Self { ref layout, is_cramped, marks, .. } = *self;
        let is_odd = is_cramped || layout.is_stretched || is_cut_off || layout.is_heavy();
        if is_odd && !has_cell_size && !self.is_plausible(has_shape) {
            return Err(Fault::Cramped);
        }
        let Census { cells, loops, pieces, openings } = self.census;
        // A slanted wall of a few pixels is easily missed, which leaves a loop or an opening. And
        // cells so small may fit nearly any outline.
        let is_masked = cells < self.maze.grid().area();
        let is_flawed = loops + openings > 0 || pieces > 1 || !self.maze.notes().is_empty();
        let is_delicate = layout.shape == Shape::Hex || is_masked && is_cramped;
        // Thick walls may also close a passage between them.
        let is_choked = (pieces > 1 || is_masked && layout.is_thick())
            && layout.pitch() - layout.thickness < SMALL_CELL - 1.0;
        if is_delicate && (is_flawed && layout.pitch() < SMALL_CELL || is_choked) && !has_cell_size
        {
            return Err(Fault::Cramped);
        }
        // Two labelled hexagons may be twelve triangles.
        if cells < 3 && marks > 0 && !has_shape && layout.shape != Shape::Square {
            return Err(Fault::FewWalls);
        }
        if layout.shape == Shape::Triangle && !has_shape && loops > 0 && self.is_of_hexagons() {
            return Err(Fault::FewWalls);
        }
        // A box may hold any number of cells, and a thick one may be a margin.
        let is_corridor = layout.size.width.min(layout.size.height) == 1;
        let is_box = layout.size.area() == 1 || is_corridor && layout.is_thick();
        if layout.shape == Shape::Square && is_box && !has_cell_size {
            return Err(Fault::FewWalls);
        } else if has_cell_size || loops == 0 {
            return Ok(());
        }
        match self.unused_lines() {
            Some(fault) => Err(fault),
            None if cells >= 9 && 5 * loops > 3 * cells => Err(Fault::FewWalls),
            None => Ok(()),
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

    fn remark(&mut self, message: impl Into<String>) {
        self.notices.remark(Problem::new(message));
    }

    /// Plain squares make a square maze, unless a weave is asked for.
    pub fn into_found(self, context: &mut Context<'_>) -> Found {
        context.notices.append(self.notices);
        let is_weave = self.maze.crossings() > 0 || context.options.shape == Some(Shape::Weave);
        if self.layout.shape != Shape::Square || is_weave {
            return Found::Shaped(self.maze);
        }
        let cells = self.maze.rows().flatten().map(|number| number.links()).collect();
        Found::Maze(Maze::from_cells(self.maze.size(), cells).with_notes(self.maze.notes().clone()))
    }
}
