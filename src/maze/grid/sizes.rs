//! Which sizes each shape allows, and the grid that a size makes.

use super::cube::Cube;
use super::hex::Hex;
use super::levels::Levels;
use super::polar::Polar;
use super::rings::{MOST_OUTWARD, Rings};
use super::sphere::Sphere;
use super::triangle::Triangle;
use super::weave::Weave;
use super::wrapped::Wrapped;
use super::{Form, Grid};
use crate::maze::{Shape, Size};
use crate::support::limits::{self, MAX_CELLS, TooLarge};
use crate::support::text::counted;

/// With fewer, a cell would be its own neighbour, or meet another twice.
const LEAST_ROUND: usize = 3;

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
    /// If the shape does not allow the size, or the grid is over the limits.
    pub fn new(shape: Shape, size: &[usize]) -> Result<Self, GridError> {
        if size.len() != shape.dimensions().len() {
            return Err(GridError::Dimensions(shape));
        }
        if size.contains(&0) {
            return misfit(None, "a maze needs at least one cell");
        }
        match shape {
            Shape::Square => Ok(Size::new(size[0], size[1]).into()),
            Shape::Hex | Shape::Triangle | Shape::Weave | Shape::Cylinder | Shape::Torus => {
                Self::of_size(shape, Size::new(size[0], size[1]), 1)
            }
            Shape::Mobius => Self::of_size(shape, Size::new(size[0].saturating_mul(2), size[1]), 1),
            Shape::Cube => Self::of_size(shape, Size::new(size[0], size[0].saturating_mul(6)), 1),
            Shape::Levels => {
                Self::of_size(shape, Size::new(size[0], size[1].saturating_mul(size[2])), size[2])
            }
            Shape::Polar | Shape::Sphere => Self::round(shape, size[0]),
        }
    }

    /// A polar grid or a sphere, whose rings are as long as fits.
    fn round(shape: Shape, rows: usize) -> Result<Self, GridError> {
        if shape == Shape::Sphere && rows % 2 == 1 {
            return misfit(None, format!("a sphere has an even number of rows, not {rows}"));
        }
        // Neither has fewer cells than this, and their rings are not yet known.
        if rows.saturating_mul(rows / 2) > MAX_CELLS {
            return misfit(
                None,
                format!(
                    "a {shape} maze of size {rows} is over the limit of {MAX_CELLS} cells held in memory"
                ),
            );
        }
        let rings =
            if shape == Shape::Polar { Polar::new(rows).0 } else { Sphere::new(rows / 2).0 };
        Self::of_rings(shape, rings)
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
            Shape::Square => return Ok(size.into()),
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
            Shape::Cylinder | Shape::Torus | Shape::Mobius if is_short => {
                return misfit(
                    None,
                    format!(
                        "a side that wraps is at least {LEAST_ROUND} cells, and this {shape} is {size}"
                    ),
                );
            }
            Shape::Cylinder | Shape::Torus | Shape::Mobius => {
                Form::Wrapped(Wrapped { size, shape })
            }
            Shape::Polar | Shape::Sphere => {
                return misfit(None, format!("a {shape} maze is not made of such rows"));
            }
        };
        Ok(Self { shape, size, starts: Vec::new(), form })
    }

    fn of_rings(shape: Shape, rings: Rings) -> Result<Self, GridError> {
        let southern = if shape == Shape::Sphere { &rings.0[..] } else { &[] };
        let mut starts = vec![0];
        for cells in rings.0.iter().chain(southern.iter().rev()) {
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
}
