//! A layer of tiles, as runs of one kind.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::{Label, Piece, Point, Shape};
use crate::input::{Position, ReadError};
use crate::support::limits;
use crate::support::text::quoted;

/// Cells of one row that lie side by side and hold the same.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Run<K> {
    pub kind: K,
    /// In pixels.
    pub corner: Point,
    pub cells: u32,
}

pub(crate) struct Sheet {
    pub layer: String,
    pub label: Label,
    /// In pixels.
    pub cell: Point,
    /// An offset may have moved it out of its level.
    pub is_moved: bool,
    /// The shapes count from the top left corner of a cell.
    kinds: Vec<Vec<Piece>>,
    /// Only those that mean something.
    runs: Vec<Run<u32>>,
}

impl Sheet {
    pub fn new(layer: &str, position: Option<Position>, cell: Point, is_moved: bool) -> Self {
        let label = Label { name: format!("a tile of layer {}", quoted(layer)), position };
        Self { layer: layer.into(), label, cell, is_moved, kinds: Vec::new(), runs: Vec::new() }
    }

    /// `pieces` is given each kind once, as one run of all its cells from the corner of the first.
    pub fn filled<K: Copy + Eq + Hash>(
        mut self,
        runs: impl Iterator<Item = Run<K>>,
        pieces: impl FnMut(Run<K>) -> Result<Vec<Piece>, ReadError>,
    ) -> Result<Self, ReadError> {
        let mut numbers = FxHashMap::default();
        let mut totals: Vec<Run<K>> = Vec::new();
        for run in runs {
            let kind = *numbers.entry(run.kind).or_insert_with(|| {
                totals.push(Run { cells: 0, ..run });
                totals.len() as u32 - 1
            });
            totals[kind as usize].cells += run.cells;
            limits::reserve(&mut self.runs, 1)?;
            self.runs.push(Run { kind, corner: run.corner, cells: run.cells });
        }
        self.kinds = totals.into_iter().map(pieces).collect::<Result<_, _>>()?;
        self.runs.retain(|run| !self.kinds[run.kind as usize].is_empty());
        Ok(self)
    }

    /// In square pixels.
    pub fn area_of_terrain(&self) -> f64 {
        let is_terrain =
            |run: &&Run<u32>| self.kinds[run.kind as usize].iter().any(Piece::is_terrain);
        let cells: f64 = self.runs.iter().filter(is_terrain).map(|run| f64::from(run.cells)).sum();
        cells * self.cell[0] * self.cell[1]
    }

    /// The boxes of its runs, in pixels.
    pub(super) fn boxes(&self) -> impl Iterator<Item = [Point; 2]> {
        self.runs.iter().map(|&Run { corner: [left, top], cells, .. }| {
            [[left, top], [left + f64::from(cells) * self.cell[0], top + self.cell[1]]]
        })
    }

    /// Whether each of its shapes is just one tile of a grid that begins at 0.
    pub(super) fn is_on_grid(&self, tile: Point) -> bool {
        let whole = Shape::rectangle([0.0; 2], tile);
        let is_corner = |corner: Point| {
            (0..2).all(|axis| {
                let tiles = corner[axis] / tile[axis];
                tiles - (tiles as i64) as f64 == 0.0
            })
        };
        Shape::rectangle([0.0; 2], self.cell) == whole
            && self.kinds.iter().flatten().all(|piece| piece.shape == whole)
            && self.runs.iter().all(|run| is_corner(run.corner))
    }

    /// Each shape in pixels. Terrain as wide as its cell comes a run at a time.
    pub(super) fn for_each(&self, mut take: impl FnMut(&Piece, &Shape)) {
        let width = self.cell[0];
        for &Run { kind, corner: [left, top], cells } in &self.runs {
            for piece @ Piece { shape, .. } in &self.kinds[kind as usize] {
                if let Shape::Box([[from, upper], [to, lower]]) = *shape
                    && piece.is_terrain()
                    && from.abs() + (to - width).abs() == 0.0
                {
                    let right = left + f64::from(cells) * width;
                    take(piece, &Shape::Box([[left, top + upper], [right, top + lower]]));
                } else {
                    for before in 0..cells {
                        take(piece, &shape.moved([left + f64::from(before) * width, top]));
                    }
                }
            }
        }
    }
}
