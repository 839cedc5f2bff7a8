//! The kinds of grid: the square, and the others of *Mazes for Programmers*.

use crate::support::names::named_enum;

named_enum! {
    /// A kind of grid. `maze(5)` gives the bits of each.
    #[non_exhaustive]
    pub enum Shape {
        /// Rows of squares.
        Square = "square" | "rectangle" | "orthogonal",
        /// Flat-topped hexagons. Odd columns are half a cell lower.
        Hex = "hex" | "hexagon" | "hexagonal" | "sigma",
        /// A cell points up if x+y is even.
        Triangle = "triangle" | "triangular" | "delta",
        /// A ring a row, from the centre.
        Polar = "polar" | "circle" | "circular" | "theta",
        /// Two polar halves, from the north pole to the south pole.
        Sphere = "sphere",
        /// Squares, with passages under some.
        Weave = "weave",
        /// Levels of squares, the lowest first.
        Levels = "3d",
        /// Squares whose columns wrap.
        Cylinder = "cylinder",
        /// Squares whose columns and rows wrap.
        Torus = "torus",
        /// A cylinder of twice the width, whose second half is drawn under the first.
        Mobius = "mobius" | "möbius" | "moebius",
        /// Six faces of squares.
        Cube = "cube",
    }
}

impl Shape {
    /// What each number of its size counts.
    pub fn dimensions(self) -> &'static [&'static str] {
        match self {
            Self::Polar => &["RINGS"],
            Self::Sphere => &["ROWS"],
            Self::Cube => &["SIDE"],
            Self::Levels => &["W", "H", "L"],
            Self::Square
            | Self::Hex
            | Self::Triangle
            | Self::Weave
            | Self::Cylinder
            | Self::Torus
            | Self::Mobius => &["W", "H"],
        }
    }

    /// Whether its bits 1, 2, 4 and 8 are north, east, south and west.
    pub(crate) fn has_directions(self) -> bool {
        self.has_squares() || self == Self::Triangle
    }

    /// Whether its cells are squares.
    pub(crate) fn has_squares(self) -> bool {
        match self {
            Self::Square
            | Self::Weave
            | Self::Levels
            | Self::Cylinder
            | Self::Torus
            | Self::Mobius
            | Self::Cube => true,
            Self::Hex | Self::Triangle | Self::Polar | Self::Sphere => false,
        }
    }

    pub(crate) fn wraps(self) -> bool {
        matches!(self, Self::Cylinder | Self::Torus | Self::Mobius)
    }
}
