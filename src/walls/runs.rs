//! Labels components by runs of tiles, not by single tiles, working on 64 columns at a time.
//!
//! Runs are numbered in reading order and never stored: the number of the run under a tile is a
//! count of the run starts up to it.

use crate::bit_grid::{BitGrid, ones, shifted};
use crate::union_find::UnionFind;

pub(super) struct Runs {
    pub tiles: BitGrid,
    /// For each word of `tiles`, how many runs start before it.
    before: Vec<u32>,
    count: usize,
}

/// One word of run starts, and the number of runs before it.
#[derive(Clone, Copy)]
struct Ranks {
    starts: u64,
    before: usize,
}

impl Ranks {
    /// The last run that starts at or before a bit.
    #[inline]
    fn run_at(self, bit: usize) -> usize {
        self.before + (self.starts << (63 - bit)).count_ones() as usize - 1
    }
}

#[inline]
fn starts(row: &[u64], word: usize) -> u64 {
    row[word] & !shifted(row, word)
}

impl Runs {
    pub fn new(tiles: BitGrid) -> Self {
        let mut before = Vec::with_capacity(tiles.stride() * tiles.size().height);
        let mut count = 0;
        for row in (0..tiles.size().height).map(|y| tiles.row(y)) {
            for word in 0..row.len() {
                before.push(count);
                count += starts(row, word).count_ones();
            }
        }
        Self { tiles, before, count: count as usize }
    }

    #[inline]
    fn ranks(&self, y: usize, word: usize) -> Ranks {
        Ranks {
            starts: starts(self.tiles.row(y), word),
            before: self.before[y * self.tiles.stride() + word] as usize,
        }
    }

    /// The run that a set tile belongs to.
    #[inline]
    pub fn at(&self, x: usize, y: usize) -> usize {
        self.ranks(y, x / 64).run_at(x % 64)
    }

    /// The 4-connected piece of each run, numbered in reading order, and how many there are.
    pub fn label_pieces(&self) -> (Vec<u32>, usize) {
        let mut sets = UnionFind::new(self.count);
        self.for_each_contact(
            |above, row, word| {
                above[word] & row[word] & !(shifted(above, word) & shifted(row, word))
            },
            |upper, lower| sets.union(upper, lower),
        );
        sets.into_labels()
    }

    /// The 8-connected component of each piece, and how many there are.
    pub fn join_diagonals(&self, pieces: &[u32], count: usize) -> (Vec<u32>, usize) {
        let mut sets = UnionFind::new(count);
        self.for_each_contact(
            |above, row, word| {
                let (north_west, south_west) = (shifted(above, word), shifted(row, word));
                (north_west & row[word] | south_west & above[word])
                    & (north_west ^ above[word])
                    & (south_west ^ row[word])
            },
            |upper, lower| sets.union(pieces[upper] as usize, pieces[lower] as usize),
        );
        sets.into_labels()
    }

    /// Calls `join` with the runs above and below each bit that `contacts` finds between two rows.
    #[inline]
    fn for_each_contact(
        &self,
        contacts: impl Fn(&[u64], &[u64], usize) -> u64,
        mut join: impl FnMut(usize, usize) -> bool,
    ) {
        for y in 1..self.tiles.size().height {
            let (above, row) = (self.tiles.row(y - 1), self.tiles.row(y));
            for word in 0..row.len() {
                let (upper, lower) = (self.ranks(y - 1, word), self.ranks(y, word));
                for bit in ones(contacts(above, row, word)) {
                    join(upper.run_at(bit), lower.run_at(bit));
                }
            }
        }
    }

    /// Calls `visit` with the number, the row, the first column and the end of each run, in order.
    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(usize, u32, u32, u32)) {
        let (mut run, mut edges) = (0, Vec::new());
        for y in 0..self.tiles.size().height {
            let row = self.tiles.row(y);
            edges.clear();
            for word in 0..row.len() {
                edges.extend(
                    ones(row[word] ^ shifted(row, word)).map(|bit| (64 * word + bit) as u32),
                );
            }
            for &[start, end] in edges.as_chunks().0 {
                visit(run, y as u32, start, end);
                run += 1;
            }
        }
    }
}
