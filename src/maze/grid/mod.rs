//! A shape with a size: which cells there are, and how they are numbered.

mod cube;
mod hex;
pub(crate) mod inset;
mod levels;
mod polar;
mod rings;
mod shape;
mod sizes;
mod sphere;
mod square;
pub(crate) mod stencil;
pub(crate) mod tiling;
mod triangle;
mod weave;
mod wrapped;

use std::fmt;

pub(crate) use levels::{DOWN, UP};
pub use shape::Shape;
pub use sizes::GridError;
pub(crate) use weave::{UNDER, is_crossing, sides_in_use};

use self::cube::Cube;
use self::hex::Hex;
use self::levels::Levels;
use self::polar::Polar;
use self::sphere::Sphere;
use self::square::Square;
use self::tiling::Tiling;
use self::triangle::Triangle;
use self::weave::Weave;
use self::wrapped::Wrapped;
use super::{Cell, Mask, Size, Way, Ways};
use crate::support::text::listed;
use crate::support::union_find::UnionFind;

/// The cells of a maze: a shape with a size. A cell is its place in its row, and the number of its row.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Grid {
    shape: Shape,
    /// The longest row, and the rows.
    size: Size,
    /// The number of each row's first cell, and then the count of all. Empty if the rows are alike.
    starts: Vec<usize>,
    form: Form,
}

#[derive(Debug, Clone, PartialEq, Eq)]
enum Form {
    Square(Square),
    Hex(Hex),
    Triangle(Triangle),
    Polar(Polar),
    Sphere(Sphere),
    Weave(Weave),
    Levels(Levels),
    Wrapped(Wrapped),
    Cube(Cube),
}

/// A grid of squares. Its size is checked when a maze is made on it, since one that streams may be
/// higher than memory holds.
impl From<Size> for Grid {
    fn from(size: Size) -> Self {
        Self { shape: Shape::Square, size, starts: Vec::new(), form: Form::Square(Square(size)) }
    }
}

impl Grid {
    /// Its shape.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The cells of its longest row, and its rows.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The size as [`Self::new`] takes it.
    pub fn dimensions(&self) -> Vec<usize> {
        let Size { width, height } = self.size;
        match &self.form {
            Form::Polar(_) | Form::Sphere(_) => vec![height],
            Form::Cube(_) => vec![width],
            Form::Levels(levels) => vec![width, levels.size.height, levels.count],
            _ if self.shape == Shape::Mobius => vec![width / 2, height],
            _ => vec![width, height],
        }
    }

    /// How many cells it has.
    pub fn area(&self) -> usize {
        self.start_of(self.size.height)
    }

    /// How many cells a row has; 0 beyond the last.
    #[inline]
    pub fn row_len(&self, y: usize) -> usize {
        if y >= self.size.height {
            0
        } else if self.starts.is_empty() {
            self.size.width
        } else {
            self.starts[y + 1] - self.starts[y]
        }
    }

    /// Whether it has a cell.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        cell.x < self.row_len(cell.y)
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = Cell> {
        (0..self.size.height).flat_map(|y| (0..self.row_len(y)).map(move |x| Cell::new(x, y)))
    }

    /// The ways out of a cell, also those that lead off the grid. One outside it has none.
    #[inline]
    pub fn ways(&self, cell: Cell) -> Ways {
        match &self.form {
            _ if !self.contains(cell) => Ways::NONE,
            Form::Square(own) => own.ways(cell),
            _ => self.tiling().ways(cell),
        }
    }

    /// The cell that a way leads to, and the way back from it.
    pub fn step(&self, cell: Cell, way: Way) -> Option<(Cell, Way)> {
        if self.ways(cell).has(way) { self.beyond(cell, way) } else { None }
    }

    /// The same for a way that the cell is known to have.
    #[inline]
    pub(crate) fn beyond(&self, cell: Cell, way: Way) -> Option<(Cell, Way)> {
        match &self.form {
            Form::Square(own) => own.beyond(cell, way),
            _ => self.tiling().beyond(cell, way),
        }
    }

    /// How many pieces its cells make, or those that are on in a mask of its size.
    pub fn pieces(&self, mask: Option<&Mask>) -> usize {
        // One column of triangles falls into pairs.
        if mask.is_none() && !(self.shape == Shape::Triangle && self.size.width == 1) {
            return 1;
        }
        let is_on = |&cell: &Cell| mask.is_none_or(|mask| mask.is_on(cell));
        let mut sets = UnionFind::new(self.area());
        let mut pieces = self.cells().filter(is_on).count();
        for cell in self.cells().filter(is_on) {
            for next in
                self.ways(cell).iter().filter_map(|way| Some(self.step(cell, way)?.0)).filter(is_on)
            {
                pieces -= usize::from(sets.union(self.index(cell), self.index(next)));
            }
        }
        pieces
    }

    #[inline]
    fn start_of(&self, y: usize) -> usize {
        if self.starts.is_empty() { y * self.size.width } else { self.starts[y] }
    }

    #[inline]
    pub(crate) fn index(&self, cell: Cell) -> usize {
        self.start_of(cell.y) + cell.x
    }

    pub(crate) fn cell(&self, index: usize) -> Cell {
        match self.starts.partition_point(|&start| start <= index).checked_sub(1) {
            Some(y) => Cell::new(index - self.starts[y], y),
            None => self.size.cell(index),
        }
    }

    #[inline]
    pub(crate) fn tiling(&self) -> &dyn Tiling {
        match &self.form {
            Form::Square(own) => own,
            Form::Hex(own) => own,
            Form::Triangle(own) => own,
            Form::Polar(own) => own,
            Form::Sphere(own) => own,
            Form::Weave(own) => own,
            Form::Levels(own) => own,
            Form::Wrapped(own) => own,
            Form::Cube(own) => own,
        }
    }
}

/// Such as `4x3`, `4x3 hex` or `6-ring polar`.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = listed(self.dimensions(), "x", 3);
        match self.shape {
            Shape::Square => f.write_str(&size),
            Shape::Polar => write!(f, "{size}-ring polar"),
            Shape::Sphere => write!(f, "{size}-row sphere"),
            Shape::Cube => write!(f, "{size}x{size} cube"),
            shape => write!(f, "{size} {shape}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::tiling::distance;
    use super::*;

    fn grids() -> impl Iterator<Item = Grid> {
        let sizes = [[1, 1, 1], [2, 1, 2], [3, 3, 3], [4, 5, 2], [6, 4, 4], [14, 3, 1]];
        let grids = move |shape: Shape| {
            sizes.map(|size| Grid::new(shape, &size[..shape.dimensions().len()]))
        };
        crate::support::names::all().flat_map(grids).flatten()
    }

    fn sides(grid: &Grid) -> impl Iterator<Item = (Cell, Way)> {
        grid.cells().flat_map(|cell| grid.ways(cell).iter().map(move |way| (cell, way)))
    }

    #[test]
    fn each_step_s_way_back_returns() {
        for grid in grids() {
            for (cell, way) in sides(&grid) {
                assert_eq!(grid.cell(grid.index(cell)), cell);
                let back = grid.step(cell, way).map(|(next, back)| grid.step(next, back));
                assert!(
                    back.is_none_or(|back| back == Some((cell, way))),
                    "{grid}: {cell} {way:?}"
                );
            }
        }
    }

    /// The default names are the four directions, which repeat for a cell with more ways.
    #[test]
    fn no_two_ways_of_a_cell_have_one_name() {
        for grid in grids() {
            let mut names = std::collections::BTreeSet::new();
            for (cell, way) in sides(&grid) {
                let name = grid.tiling().way_name(cell, way);
                assert!(names.insert((grid.index(cell), name)), "{grid}: {cell} {way:?}");
            }
        }
    }

    /// In the picture, two sides coincide just where their cells are neighbours, but for the seams.
    #[test]
    fn neighbours_share_a_side() {
        for grid in grids() {
            let drawn: Vec<_> = sides(&grid)
                .filter_map(|(cell, way)| Some(((cell, way), grid.tiling().side(cell, way)?)))
                .collect();
            let mut seams = 0;
            for &(own @ (cell, way), side) in &drawn {
                let mut shared = drawn.iter().filter(|(other, theirs)| {
                    *other != own && distance(side.at(0.5), theirs.at(0.5)) < 1e-9
                });
                match shared.next() {
                    Some(&(other, theirs)) => {
                        assert_eq!(grid.step(cell, way), Some(other), "{grid}");
                        assert!((side.len() - theirs.len()).abs() < 1e-9, "{grid}");
                    }
                    None => seams += usize::from(grid.step(cell, way).is_some()),
                }
            }
            let Size { width, height } = grid.size();
            let expected = match grid.shape() {
                Shape::Cylinder => height,
                Shape::Torus => width + height,
                Shape::Mobius => 2 * height,
                Shape::Cube => 7 * width,
                Shape::Sphere => height - 2,
                _ => 0,
            };
            assert_eq!(seams, 2 * expected, "{grid}");
        }
    }

    /// A wrong twist at any edge would join the corners in another way.
    #[test]
    fn a_cube_has_eight_corners_at_which_three_cells_meet() {
        let grid = Grid::new(Shape::Cube, &[3]).unwrap();
        let turn = |(cell, way): (Cell, Way)| {
            grid.step(cell, way).map(|(next, back)| (next, Way((back.0 + 1) % 4))).unwrap()
        };
        let rounds = sides(&grid).map(|start| {
            (1..9)
                .scan(start, |at, _| {
                    *at = turn(*at);
                    Some(*at)
                })
                .position(|at| at == start)
        });
        let rounds: Vec<_> = rounds.collect();
        assert_eq!(
            [2, 3].map(|turns| rounds.iter().filter(|&&own| own == Some(turns)).count()),
            [8 * 3, 48 * 4]
        );
    }

    #[test]
    fn cells_of_one_kind_have_their_neighbours_equally_far() {
        for grid in grids() {
            let offsets = |cell| -> Vec<_> {
                let offset =
                    |(next, back)| (grid.index(next) as isize - grid.index(cell) as isize, back);
                (0..6).map(|way| grid.step(cell, Way(way)).map(offset)).collect()
            };
            for kind in 1..=3 {
                let all: Vec<_> = grid
                    .cells()
                    .filter(|&cell| grid.tiling().kind(cell) == kind)
                    .map(offsets)
                    .collect();
                assert!(all.iter().all(|own| *own == all[0]), "{grid}");
            }
        }
    }

    #[test]
    fn rings_have_the_book_s_counts() {
        let rows = |shape, size: usize| -> Vec<_> {
            (0..size).map(|y| Grid::new(shape, &[size]).unwrap().row_len(y)).collect()
        };
        assert_eq!(rows(Shape::Polar, 13), [1, 6, 12, 24, 24, 24, 48, 48, 48, 48, 48, 48, 96]);
        assert_eq!(rows(Shape::Sphere, 10), [1, 12, 12, 24, 24, 24, 24, 12, 12, 1]);
    }
}
