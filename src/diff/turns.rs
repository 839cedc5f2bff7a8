//! Whether one square maze is another, flipped or turned.

use crate::maze::{Cell, Direction, Links, Maze};
use crate::support::names::{self, named_enum};

/// Cells along a side of the squares that are compared in turn. Two of them fit the cache.
const PATCH: usize = 64;

named_enum! {
    /// A way to lay a maze down again.
    pub enum Turn {
        /// Left and right are swapped.
        Mirrored = "flipped left to right",
        /// The last row comes first.
        Flipped = "flipped upside down",
        /// Both.
        Half = "turned by half",
        /// Rows are columns.
        Transposed = "transposed",
        /// The top is at the right.
        Clockwise = "turned clockwise",
        /// The top is at the left.
        Anticlockwise = "turned anticlockwise",
        /// Rows are columns, from the opposite corner.
        Antitransposed = "flipped over its rising diagonal",
    }
}

impl Turn {
    pub(super) fn between(old: &Maze, new: &Maze) -> Option<Self> {
        names::all::<Self>().find(|turn| old.is_square() && new.is_square() && turn.gives(old, new))
    }

    /// Whether it swaps x and y, and then whether it reverses each.
    fn steps(self) -> [bool; 3] {
        match self {
            Self::Mirrored => [false, true, false],
            Self::Flipped => [false, false, true],
            Self::Half => [false, true, true],
            Self::Transposed => [true, false, false],
            Self::Clockwise => [true, true, false],
            Self::Anticlockwise => [true, false, true],
            Self::Antitransposed => [true, true, true],
        }
    }

    fn gives(self, old: &Maze, new: &Maze) -> bool {
        let [swaps, mirrors, flips] = self.steps();
        let size = new.size();
        if size != if swaps { old.size().transposed() } else { old.size() } {
            return false;
        }
        let turned = |way: Direction| {
            let way = if swaps { way.transposed() } else { way };
            let is_level = matches!(way, Direction::East | Direction::West);
            if is_level && mirrors || !is_level && flips { way.opposite() } else { way }
        };
        let table: [Links; 16] =
            std::array::from_fn(|bits| Links::from_low_bits(bits as u8).map(turned));
        let source = |x: usize, y: usize| {
            let x = if mirrors { size.width - 1 - x } else { x };
            let y = if flips { size.height - 1 - y } else { y };
            old.size().index(if swaps { Cell::new(y, x) } else { Cell::new(x, y) })
        };
        let [was, is] = [old.as_slice(), new.as_slice()];
        let patches =
            |len: usize| (0..len).step_by(PATCH).map(move |start| start..len.min(start + PATCH));
        patches(size.height).all(|rows| {
            patches(size.width).all(|columns| {
                rows.clone().all(|y| {
                    let row = &is[y * size.width..][columns.clone()];
                    row.iter()
                        .zip(columns.clone())
                        .all(|(&own, x)| own == table[was[source(x, y)].index()])
                })
            })
        })
    }
}
