//! The components of one set of tiles.

use super::found::{Extent, Found};
use super::outlines::Outlines;
use super::runs::{Part, Runs};
use super::{Connectivity, Corner, Rectangle, WallOptions, rectangles};
use crate::maze::Cell;
use crate::support::bit_grid::BitGrid;
use crate::support::groups::Groups;

/// The component of each tile. They are numbered from 0 in reading order of their first tiles.
pub(super) struct Labels {
    runs: Runs,
    /// The 4-connected piece of each run.
    pieces: Vec<u32>,
    /// The component of each piece. Without it each piece is a component.
    components: Option<Vec<u32>>,
}

impl Labels {
    pub fn find(tiles: BitGrid, options: &WallOptions) -> (Self, Found) {
        let runs = Runs::new(tiles);
        let (pieces, piece_count) = runs.label_pieces();
        let joined = (options.connectivity == Connectivity::Eight)
            .then(|| runs.join_diagonals(&pieces, piece_count));
        let members = joined.as_ref().map(|(components, count)| {
            Groups::new(*count, components.iter().map(|&id| id as usize).zip(0..))
        });
        let outlines = (options.outlines || options.convex)
            .then(|| Outlines::trace(&runs, &pieces, piece_count));
        let count = members.as_ref().map_or(piece_count, Groups::len);
        let labels = Self { runs, pieces, components: joined.map(|(components, _)| components) };
        let extents = labels.measure(count);
        let rectangles = options.rectangles.then(|| labels.rectangles(count));
        (labels, Found { members, extents, outlines, rectangles, ..Found::default() })
    }

    fn rectangles(&self, count: usize) -> Groups<Rectangle> {
        let owner = |Corner { x, y }| self.component_of(self.runs.at(x as usize, y as usize));
        let all = rectangles::fewest(&self.runs.tiles);
        Groups::new(count, all.iter().map(|&found| (owner(found.min), found)))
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
        self.components.as_ref().map_or(piece, |components| components[piece] as usize)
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
