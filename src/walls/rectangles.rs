//! The fewest rectangles that tile the walls.
//!
//! Every concave corner needs a cut. A chord, a cut between two concave corners, serves both, so
//! the fewest rectangles come from the most chords that do not touch. Level chords touch only
//! upright ones, which makes that a largest independent set in a bipartite graph.

use super::matching::largest_independent_set;
use super::outlines::{for_each_word, turns};
use super::{Corner, Rectangle};
use crate::support::bit_grid::{BitGrid, ones, shifted};
use crate::support::groups::Groups;

/// A corner with three wall tiles around it.
#[derive(Clone, Copy)]
struct Concave {
    x: usize,
    y: usize,
    /// The ways in which its two edges could be drawn on through the wall.
    cuts_east: bool,
    cuts_south: bool,
}

/// From `start` to `end` along the row or column `line`.
#[derive(Clone, Copy)]
struct Chord {
    line: usize,
    start: usize,
    end: usize,
}

struct Cutter<'a> {
    tiles: &'a BitGrid,
    /// Cuts along the top of each tile, and along its left side.
    level: BitGrid,
    upright: BitGrid,
}

/// In reading order of their top left corners.
pub(super) fn fewest(tiles: &BitGrid) -> Vec<Rectangle> {
    let mut corners = Vec::new();
    for_each_word(tiles, |first_x, y, around @ [a, b, c, d]| {
        corners.extend(ones(turns(around) & (a & d | b & c)).map(|bit| Concave {
            x: first_x + bit,
            y,
            cuts_east: (b & d) >> bit & 1 == 1,
            cuts_south: (c & d) >> bit & 1 == 1,
        }));
    });
    let size = tiles.size();
    let mut cutter = Cutter { tiles, level: BitGrid::new(size), upright: BitGrid::new(size) };
    cutter.cut_chords(&corners);
    for corner in corners {
        cutter.cut_from(corner);
    }
    cutter.rectangles()
}

impl Cutter<'_> {
    /// How many of the two tiles beside the level edge east of a place are wall.
    fn beside_level(&self, x: usize, y: usize) -> usize {
        usize::from(self.tiles.get(x, y - 1)) + usize::from(self.tiles.get(x, y))
    }

    fn cut_chords(&mut self, corners: &[Concave]) {
        let beside_upright =
            |x: usize, y| usize::from(self.tiles.get(x - 1, y)) + usize::from(self.tiles.get(x, y));
        let chord = |line, start, beside: &dyn Fn(usize) -> usize| {
            let mut end = start;
            while beside(end) == 2 {
                end += 1;
            }
            (beside(end) == 1).then_some(Chord { line, start, end })
        };
        let level = corners.iter().filter(|corner| corner.cuts_east);
        let level: Vec<_> = level
            .filter_map(|&Concave { x, y, .. }| chord(y, x, &|x| self.beside_level(x, y)))
            .collect();
        let upright = corners.iter().filter(|corner| corner.cuts_south);
        let upright: Vec<_> = upright
            .filter_map(|&Concave { x, y, .. }| chord(x, y, &|y| beside_upright(x, y)))
            .collect();

        let by_row = Groups::new(
            self.tiles.size().height,
            level.iter().zip(0u32..).map(|(chord, id)| (chord.line, id)),
        );
        let level_through = |x: usize, y: usize| {
            let first = by_row[y].partition_point(|&id| level[id as usize].end < x);
            by_row[y].get(first).copied().filter(|&id| level[id as usize].start <= x)
        };
        let touching: Vec<_> = (upright.iter().enumerate())
            .flat_map(|(id, chord)| {
                (chord.start..=chord.end)
                    .filter_map(move |y| Some((id, level_through(chord.line, y)?)))
            })
            .collect();
        let (uprights, levels) = largest_independent_set(
            &Groups::new(upright.len(), touching.iter().copied()),
            level.len(),
        );
        for (chord, _) in upright.iter().zip(uprights).filter(|&(_, is_chosen)| is_chosen) {
            (chord.start..chord.end).for_each(|y| self.upright.set(chord.line, y));
        }
        for (chord, _) in level.iter().zip(levels).filter(|&(_, is_chosen)| is_chosen) {
            (chord.start..chord.end).for_each(|x| self.level.set(x, chord.line));
        }
    }

    /// Cuts sideways from a corner that no chord serves, up to the first edge or upright cut.
    fn cut_from(&mut self, Concave { mut x, y, cuts_east, .. }: Concave) {
        while !self.upright.get(x, y) && !self.upright.get(x, y - 1) {
            let edge = if cuts_east { x } else { x.wrapping_sub(1) };
            if self.beside_level(edge, y) < 2 || self.level.get(edge, y) {
                return;
            }
            self.level.set(edge, y);
            x = if cuts_east { x + 1 } else { edge };
        }
    }

    fn rectangles(&self) -> Vec<Rectangle> {
        let mut rectangles = Vec::new();
        for y in 0..self.tiles.size().height {
            let row = self.tiles.row(y);
            for word in 0..row.len() {
                let above = if y > 0 { self.tiles.row(y - 1)[word] } else { 0 };
                let left_sides = !shifted(row, word) | self.upright.row(y)[word];
                let top_lefts = row[word] & left_sides & (!above | self.level.row(y)[word]);
                rectangles.extend(ones(top_lefts).map(|bit| self.rectangle_at(64 * word + bit, y)));
            }
        }
        rectangles
    }

    fn rectangle_at(&self, x: usize, y: usize) -> Rectangle {
        let width = 1
            + (x + 1..self.tiles.size().width)
                .take_while(|&x| self.tiles.get(x, y) && !self.upright.get(x, y))
                .count();
        let height = 1
            + (y + 1..self.tiles.size().height)
                .take_while(|&y| self.tiles.get(x, y) && !self.level.get(x, y))
                .count();
        let corner = |x: usize, y: usize| Corner { x: x as u32, y: y as u32 };
        Rectangle { min: corner(x, y), max: corner(x + width, y + height) }
    }
}
