//! A shape with a size: which cells there are, and how they are numbered.

use std::fmt;

use super::Shape;
use super::cube::Cube;
use super::hex::Hex;
use super::levels::Levels;
use super::polar::Polar;
use super::rings::{MOST_OUTWARD, Rings};
use super::sphere::Sphere;
use super::tiling::Tiling;
use super::triangle::Triangle;
use super::weave::Weave;
use super::wrapped::Wrapped;
use crate::limits::{self, MAX_CELLS, TooLarge};
use crate::maze::{Cell, Mask, Size, Way, Ways};
use crate::text::{counted, listed};
use crate::union_find::UnionFind;

/// With fewer, a cell would be its own neighbour, or meet another twice.
const LEAST_ROUND: usize = 3;

/// The cells of a shaped maze. A cell is its place in its row, and the number of its row.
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
    Hex(Hex),
    Triangle(Triangle),
    Polar(Polar),
    Sphere(Sphere),
    Weave(Weave),
    Levels(Levels),
    Wrapped(Wrapped),
    Cube(Cube),
}

/// Why there is no such grid.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// The size has too many or too few numbers.
    #[error("the size of a {0} maze is {form}", form = .0.dimensions().join("x"))]
    Dimensions(Shape),
    /// The shape does not allow the size.
    #[error("{cause}")]
    #[non_exhaustive]
    Misfit {
        /// The row that is at fault, if one is.
        row: Option<usize>,
        /// What the shape asks for.
        cause: String,
    },
    /// The grid is over a limit.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
}

fn misfit<T>(row: Option<usize>, cause: impl Into<String>) -> Result<T, GridError> {
    Err(GridError::Misfit { row, cause: cause.into() })
}

impl Grid {
    /// A grid whose size has the numbers that [`Shape::dimensions`] names.
    ///
    /// # Errors
    /// If the shape is square or does not allow the size, or the grid is over the limits.
    pub fn new(shape: Shape, size: &[usize]) -> Result<Self, GridError> {
        if size.len() != shape.dimensions().len() {
            return Err(GridError::Dimensions(shape));
        }
        if size.contains(&0) {
            return misfit(None, "a maze needs at least one cell");
        }
        match (shape, size) {
            (Shape::Cube, &[edge]) => {
                Self::of_size(shape, Size::new(edge, edge.saturating_mul(6)), 1)
            }
            (Shape::Sphere, &[rows]) if rows % 2 == 1 => {
                misfit(None, format!("a sphere has an even number of rows, not {rows}"))
            }
            (_, &[rows]) => {
                // Neither has fewer cells than this, and their rings are not yet known.
                if rows.saturating_mul(rows / 2) > MAX_CELLS {
                    return misfit(
                        None,
                        format!(
                            "a {shape} maze of size {rows} is over the limit of {MAX_CELLS} cells held in memory"
                        ),
                    );
                }
                Self::of_rings(
                    shape,
                    if shape == Shape::Polar {
                        Polar::new(rows).0
                    } else {
                        Sphere::new(rows / 2).0
                    },
                )
            }
            (Shape::Mobius, &[width, height]) => {
                Self::of_size(shape, Size::new(width.saturating_mul(2), height), 1)
            }
            (_, &[width, height, levels]) => {
                Self::of_size(shape, Size::new(width, height.saturating_mul(levels)), levels)
            }
            _ => Self::of_size(shape, Size::new(size[0], size[1]), 1),
        }
    }

    /// The grid whose rows have these lengths. There is at least one, and none is 0.
    pub(crate) fn of_rows(shape: Shape, rows: &[usize], levels: usize) -> Result<Self, GridError> {
        let half = match shape {
            Shape::Polar => rows,
            Shape::Sphere if rows.len() % 2 == 1 => {
                return misfit(
                    Some(rows.len() - 1),
                    format!("a sphere has an even number of rows, not {}", rows.len()),
                );
            }
            Shape::Sphere => &rows[..rows.len() / 2],
            _ => &[],
        };
        let expected = |y: usize| match shape {
            Shape::Sphere => rows[y.min(rows.len() - 1 - y)],
            Shape::Polar => rows[y],
            _ => rows[0],
        };
        for (y, &cells) in rows.iter().enumerate() {
            let has = || counted(cells, "cell");
            let cause = match (half.get(y), y.checked_sub(1).map(|inner| rows[inner])) {
                (Some(2..), None) => format!("ring 0 is one cell, and this has {cells}"),
                (Some(_), Some(inner)) if cells % inner != 0 || cells / inner > MOST_OUTWARD => {
                    format!(
                        "ring {y} has {}, which is not 1 to {MOST_OUTWARD} times the {inner} of the ring inside it",
                        has()
                    )
                }
                _ if cells != expected(y) => {
                    let other =
                        if shape == Shape::Sphere { "its like in the north" } else { "the first" };
                    format!("this row has {}, but {other} has {}", has(), expected(y))
                }
                _ => continue,
            };
            return misfit(Some(y), cause);
        }
        match half {
            [] => Self::of_size(shape, Size::new(rows[0], rows.len()), levels),
            _ => Self::of_rings(shape, Rings(half.to_vec())),
        }
    }

    /// For the shapes whose rows are alike.
    pub(crate) fn of_size(shape: Shape, size: Size, levels: usize) -> Result<Self, GridError> {
        limits::check_size(size)?;
        let Size { width, height } = size;
        let is_short = width < LEAST_ROUND || shape == Shape::Torus && height < LEAST_ROUND;
        let form = match shape {
            Shape::Hex => Form::Hex(Hex(size)),
            Shape::Triangle => Form::Triangle(Triangle(size)),
            Shape::Weave => Form::Weave(Weave(size)),
            Shape::Levels if height.is_multiple_of(levels) => {
                Form::Levels(Levels { size: Size::new(width, height / levels), count: levels })
            }
            Shape::Levels => {
                return misfit(
                    None,
                    format!("{} cannot be {levels} levels of one height", counted(height, "row")),
                );
            }
            Shape::Cube if height == 6 * width => Form::Cube(Cube(width)),
            Shape::Cube => {
                return misfit(
                    None,
                    format!("a cube of side {width} has {} rows, not {height}", 6 * width),
                );
            }
            Shape::Mobius if width % 2 == 1 => {
                return misfit(
                    None,
                    format!(
                        "the rows of a mobius maze hold both faces, so their length is even, not {width}"
                    ),
                );
            }
            _ if shape.wraps() && is_short => {
                return misfit(
                    None,
                    format!(
                        "a side that wraps is at least {LEAST_ROUND} cells, and this {shape} is {size}"
                    ),
                );
            }
            _ if shape.wraps() => Form::Wrapped(Wrapped { size, shape }),
            _ => return misfit(None, format!("a {shape} maze is not made of such rows")),
        };
        Ok(Self { shape, size, starts: Vec::new(), form })
    }

    fn of_rings(shape: Shape, rings: Rings) -> Result<Self, GridError> {
        let southern = rings.0.iter().rev().filter(|_| shape == Shape::Sphere);
        let mut starts = vec![0];
        for cells in rings.0.iter().chain(southern) {
            starts.push(starts[starts.len() - 1] + cells);
        }
        let size = Size::new(rings.0[rings.0.len() - 1], starts.len() - 1);
        limits::check_row(size.width)?;
        limits::check_size(Size::new(1, starts[size.height])).map_err(|_| TooLarge::Cells(size))?;
        let form = if shape == Shape::Polar {
            Form::Polar(Polar(rings))
        } else {
            Form::Sphere(Sphere(rings))
        };
        Ok(Self { shape, size, starts, form })
    }

    /// Its shape.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The cells of its longest row, and its rows.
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
    pub fn row_len(&self, y: usize) -> usize {
        if y < self.size.height { self.start_of(y + 1) - self.start_of(y) } else { 0 }
    }

    /// Whether it has a cell.
    pub fn contains(&self, cell: Cell) -> bool {
        cell.x < self.row_len(cell.y)
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = Cell> {
        (0..self.size.height).flat_map(|y| (0..self.row_len(y)).map(move |x| Cell::new(x, y)))
    }

    /// The ways out of a cell, also those that lead off the grid. One outside it has none.
    pub fn ways(&self, cell: Cell) -> Ways {
        if self.contains(cell) { self.tiling().ways(cell) } else { Ways::NONE }
    }

    /// The cell that a way leads to, and the way back from it.
    pub fn step(&self, cell: Cell, way: Way) -> Option<(Cell, Way)> {
        self.ways(cell).has(way).then(|| self.tiling().beyond(cell, way))?
    }

    /// How many pieces its cells make, or those that are on in a mask of its size.
    pub fn pieces(&self, mask: Option<&Mask>) -> usize {
        // One column of triangles falls into pairs.
        if mask.is_none() && !(self.shape == Shape::Triangle && self.size.width == 1) {
            return 1;
        }
        let is_on = |&cell: &Cell| mask.is_none_or(|mask| mask.is_on(cell));
        let (mut sets, mut pieces) =
            (UnionFind::new(self.area()), self.cells().filter(is_on).count());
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

/// Such as `4x3 hex` or `6-ring polar`.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = listed(self.dimensions(), "x", 3);
        match self.shape {
            Shape::Polar => write!(f, "{size}-ring polar"),
            Shape::Sphere => write!(f, "{size}-row sphere"),
            Shape::Cube => write!(f, "{size}x{size} cube"),
            shape => write!(f, "{size} {shape}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::tiling::distance;
    use super::*;

    fn grids() -> impl Iterator<Item = Grid> {
        let sizes = [[1, 1, 1], [2, 1, 2], [3, 3, 3], [4, 5, 2], [6, 4, 4], [14, 3, 1]];
        let grids = move |shape: Shape| {
            sizes.map(|size| Grid::new(shape, &size[..shape.dimensions().len()]))
        };
        crate::names::all().flat_map(grids).flatten()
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
