//! Where the characters `/`, `\` and `_` stand in a text drawing of hexagons or triangles. Both
//! drawing and reading go by it.

use std::ops::Range;

use super::triangle::points_up;
use crate::maze::{Cell, Direction, Shape, Size, Way};

#[derive(Debug, Clone, Copy)]
pub(crate) enum Stencil {
    /// The columns of a level side, and the lines of a slanted one.
    Hex { width: usize, slant: usize },
    /// The lines of a slanted side.
    Triangle { slant: usize },
}

/// Characters of one kind, each a step from the last.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Stroke {
    pub character: char,
    /// The column and the line of the first.
    first: Cell,
    len: usize,
}

impl Stroke {
    /// The column and the line of each.
    pub fn places(self) -> impl Iterator<Item = Cell> + Clone {
        let Cell { x, y } = self.first;
        (0..self.len).map(move |nth| match self.character {
            '/' => Cell::new(x - nth, y + nth),
            '\\' => Cell::new(x + nth, y + nth),
            _ => Cell::new(x + nth, y),
        })
    }
}

impl Stencil {
    pub fn shape(self) -> Shape {
        match self {
            Self::Hex { .. } => Shape::Hex,
            Self::Triangle { .. } => Shape::Triangle,
        }
    }

    /// The columns and lines that a grid takes.
    pub fn text_size(self, cells: Size) -> Size {
        match self {
            Self::Hex { width, slant } => Size::new(
                cells.width * (width + slant) + slant,
                1 + slant * (2 * cells.height + usize::from(cells.width > 1)),
            ),
            Self::Triangle { slant } => {
                Size::new((cells.width + 1) * slant, 1 + cells.height * slant)
            }
        }
    }

    /// The grid that a text holds. The last row of hexagons may lack its lower cells.
    pub fn grid_size(self, text: Size) -> Size {
        let lines = text.height.saturating_sub(1);
        match self {
            Self::Hex { width, slant } => Size::new(
                text.width.saturating_sub(slant).div_ceil(width + slant),
                lines / (2 * slant),
            ),
            Self::Triangle { slant } => {
                Size::new(text.width.div_ceil(slant).saturating_sub(1), lines / slant)
            }
        }
    }

    /// The leftmost column of a cell, and the line of its north side.
    fn corner(self, Cell { x, y }: Cell) -> (usize, usize) {
        match self {
            Self::Hex { width, slant } => (x * (width + slant), slant * (2 * y + x % 2)),
            Self::Triangle { slant } => (x * slant, y * slant),
        }
    }

    pub fn wall(self, cell: Cell, way: Way) -> Stroke {
        let (character, x, y, len) = match self {
            Self::Hex { width, slant } => [
                ('_', slant, 0, width),
                ('\\', slant + width, 1, slant),
                ('/', 2 * slant + width - 1, slant + 1, slant),
                ('_', slant, 2 * slant, width),
                ('\\', 0, slant + 1, slant),
                ('/', slant - 1, 1, slant),
            ][way.index()],
            Self::Triangle { slant } => match (way.direction(), points_up(cell)) {
                (Direction::North, _) => ('_', 1, 0, 2 * slant - 2),
                (Direction::South, _) => ('_', 1, slant, 2 * slant - 2),
                (Direction::West, true) => ('/', slant - 1, 1, slant),
                (Direction::East, true) => ('\\', slant, 1, slant),
                (Direction::West, false) => ('\\', 0, 1, slant),
                (Direction::East, false) => ('/', 2 * slant - 1, 1, slant),
            },
        };
        let (left, top) = self.corner(cell);
        Stroke { character, first: Cell::new(left + x, top + y), len }
    }

    /// The places at the ends of a triangle's base. They are `_` too, unless a slanted wall is there.
    pub fn trimmings(self, wall: Stroke) -> impl Iterator<Item = Cell> {
        let Cell { x, y } = wall.first;
        let has_them = self.shape() == Shape::Triangle && wall.character == '_';
        has_them.then(|| [Cell::new(x - 1, y), Cell::new(x + wall.len, y)]).into_iter().flatten()
    }

    /// Each line that runs through a cell, with the columns between its slanted sides.
    pub fn inside(self, cell: Cell) -> impl Iterator<Item = (usize, Range<usize>)> {
        let (left, top) = self.corner(cell);
        let (lines, whole) = match self {
            Self::Hex { width, slant } => (2 * slant, width + 2 * slant),
            Self::Triangle { slant } => (slant, 2 * slant),
        };
        (1..=lines).map(move |line| {
            let inset = match self {
                Self::Hex { slant, .. } if line > slant => line - slant,
                Self::Triangle { .. } if !points_up(cell) => line,
                Self::Hex { slant, .. } | Self::Triangle { slant } => slant + 1 - line,
            };
            (top + line, left + inset..left + whole - inset)
        })
    }

    /// The widest of those that no level wall crosses.
    pub fn label(self, cell: Cell) -> (usize, Range<usize>) {
        let nth = match self {
            Self::Hex { slant, .. } => slant - 1,
            Self::Triangle { slant } if points_up(cell) => slant - 2,
            Self::Triangle { .. } => 0,
        };
        self.inside(cell).nth(nth).unwrap_or_default()
    }
}
