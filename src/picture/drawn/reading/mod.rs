//! Makes a maze of a traced grid, and refuses one that is more likely something else.

mod census;
mod likelihood;
mod merit;
mod outline;
mod seams;
mod unused;

use super::layout::Layout;
use super::misfit::Fault;
use super::trace::Traced;
use crate::input::{Input, Notices, Problem};
use crate::maze::{Maze, Shape, Size};
pub(super) use census::Census;

/// What the options say of the grid.
#[derive(Debug, Default, Clone, Copy)]
pub(super) struct Given {
    pub shape: Option<Shape>,
    /// In pixels.
    pub cell: Option<Size>,
}

/// A maze that fits the ink.
pub(super) struct Reading {
    /// Squares are a weave.
    pub maze: Maze,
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
    pub fn of(traced: Traced, layout: &Layout, given: Given) -> Result<Self, Fault> {
        let shape = given.shape;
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
        if layout.is_heavy() && is_cut_off
            || layout.is_thick() && given.cell.is_none() && is_solid()
        {
            return Err(Fault::Cramped);
        }
        reading.remark_on_layout(is_cut_off, given);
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
        reading.check_likelihood(is_cut_off, given)?;
        Ok(reading)
    }

    fn remark_on_layout(&mut self, is_cut_off: bool, given: Given) {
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
        if self.layout.shape == Shape::Square
            && (width == 1) != (height == 1)
            && given.cell.is_none()
        {
            let message =
                "the maze is one corridor, whose cells are taken to be as long as it is wide";
            self.notices.remark(Problem::new(message).advising("--cell gives their size"));
        }
        let columns = width - usize::from(self.layout.is_padded);
        if self.layout.shape == Shape::Hex && columns == 1 && given.shape.is_none() {
            let message =
                "the maze is one corridor of hexagons, each of which may be six triangles";
            self.notices.doubt(Problem::new(message).advising("--shape says which"));
        }
    }

    fn remark(&mut self, message: impl Into<String>) {
        self.notices.remark(Problem::new(message));
    }

    /// Plain squares make a square maze, unless a weave is asked for.
    pub fn into_maze(self, input: &mut Input<'_>) -> Maze {
        input.notices.append(self.notices);
        let is_weave = self.maze.crossings() > 0 || input.options.shape == Some(Shape::Weave);
        if self.layout.shape != Shape::Square || is_weave {
            return self.maze;
        }
        let squares = self.maze.size().into();
        self.maze.on(squares)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::drawn::probe::{Fit, Probe};
    use crate::picture::drawn::sketch::{MAZE, Sketch};
    use crate::picture::drawn::trace::trace;

    fn read(tiles: &str, size: Size, shape: Option<Shape>) -> Result<Reading, Fault> {
        let sketch = Sketch::thin(tiles);
        let layout = sketch.layout(size.width, size.height);
        let probe = Probe::new(&layout, &sketch.sheet.ink, Fit::Exact).unwrap();
        let traced = trace(sketch.scan(), probe, &layout.grid().unwrap()).unwrap();
        Reading::of(traced, &layout, Given { shape, cell: None })
    }

    #[test]
    fn a_grid_that_is_twice_too_fine_has_too_few_walls() {
        assert!(read(MAZE, Size::new(4, 3), None).unwrap().census.is_plain());
        assert_eq!(read(MAZE, Size::new(8, 6), None).err(), Some(Fault::FewWalls));
    }

    #[test]
    fn a_seam_at_one_edge_needs_its_shape_and_is_then_copied_to_the_other() {
        let tiles = "#########\n    #    \n# ### # #\n    #   #\n### ### #\n      # #\n#########";
        assert_eq!(read(tiles, Size::new(4, 3), None).err(), Some(Fault::Seams(Shape::Cylinder)));
        assert_eq!(read(tiles, Size::new(4, 3), Some(Shape::Cylinder)).unwrap().census.openings, 2);
    }
}
