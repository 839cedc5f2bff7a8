//! The components of one set of tiles.

use super::outlines::Outlines;
use super::runs::{Part, Runs};
use super::{Connectivity, Corner, Rectangle, WallOptions, rectangles};
use crate::maze::Cell;
use crate::support::bit_grid::BitGrid;
use crate::support::groups::Groups;

#[derive(Debug, Clone, Copy)]
pub(super) struct Extent {
    pub cells: u32,
    pub bounds: Rectangle,
}

/// Components, numbered from 0 in reading order of their first tiles.
pub(super) struct Labels {
    runs: Runs,
    /// The 4-connected piece of each run.
    pieces: Vec<u32>,
    /// The component of each piece, and the reverse. Without it each piece is a component.
    pub joined: Option<(Vec<u32>, Groups<u32>)>,
    pub extents: Vec<Extent>,
    pub outlines: Option<Outlines>,
    pub rectangles: Option<Groups<Rectangle>>,
}

impl Labels {
    pub fn find(tiles: BitGrid, options: &WallOptions) -> Self {
        let runs = Runs::new(tiles);
        let (pieces, piece_count) = runs.label_pieces();
        let joined = (options.connectivity == Connectivity::Eight).then(|| {
            let (components, count) = runs.join_diagonals(&pieces, piece_count);
            let members = Groups::new(count, components.iter().map(|&id| id as usize).zip(0..));
            (components, members)
        });
        let outlines = options.outlines.then(|| Outlines::trace(&runs, &pieces, piece_count));
        let count = joined.as_ref().map_or(piece_count, |(_, members)| members.len());
        let mut labels =
            Self { runs, pieces, joined, extents: Vec::new(), outlines, rectangles: None };
        labels.extents = labels.measure(count);
        labels.rectangles = options.rectangles.then(|| {
            let owner = |corner: Corner| {
                labels.component_of(labels.runs.at(corner.x as usize, corner.y as usize))
            };
            Groups::new(
                count,
                rectangles::fewest(&labels.runs.tiles)
                    .iter()
                    .map(|&found| (owner(found.min), found)),
            )
        });
        labels
    }

    pub fn component_at(&self, Cell { x, y }: Cell) -> Option<usize> {
        self.runs.tiles.get(x, y).then(|| self.component_of(self.runs.at(x, y)))
    }

    /// The first tile of each component.
    pub fn first_tiles(&self) -> Vec<Cell> {
        let mut firsts = Vec::new();
        self.runs.for_each_part(&self.pieces, |piece, Part { y, start, .. }| {
            if self.component_of_piece(piece) == firsts.len() {
                firsts.push(Cell::new(start as usize, y as usize));
            }
        });
        firsts
    }

    #[inline]
    fn component_of(&self, run: usize) -> usize {
        self.component_of_piece(self.pieces[run] as usize)
    }

    #[inline]
    fn component_of_piece(&self, piece: usize) -> usize {
        self.joined.as_ref().map_or(piece, |(components, _)| components[piece] as usize)
    }

    fn measure(&self, count: usize) -> Vec<Extent> {
        let bounds = Rectangle { min: Corner { x: u32::MAX, y: u32::MAX }, max: Corner::default() };
        let mut extents = vec![Extent { cells: 0, bounds }; count];
        self.runs.for_each_part(&self.pieces, |piece, Part { y, start, end, cells: more }| {
            let Extent { cells, bounds: Rectangle { min, max } } =
                &mut extents[self.component_of_piece(piece)];
            *cells += more;
            *min = Corner { x: min.x.min(start), y: min.y.min(y) };
            *max = Corner { x: max.x.max(end), y: y + 1 };
        });
        extents
    }
}
