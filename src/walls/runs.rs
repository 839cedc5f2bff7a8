//! Labels components by runs of tiles, not by single tiles, working on 64 columns at a time.
//!
//! Runs are numbered in reading order and never stored: the number of the run under a tile is a
//! count of the run starts up to it.
//!
//! A maze takes 1.3 times as long without `attach`, or without taking a word of one piece whole.

use crate::support::bit_grid::{BitGrid, ones, shifted};
use crate::support::union_find::UnionFind;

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
        self.for_each_word(|above, row, word, [upper, lower]| {
            let contacts = above[word] & row[word] & !(shifted(above, word) & shifted(row, word));
            // The carry runs from the start of each run to its first contact.
            let firsts = (row[word] & !contacts).wrapping_add(lower.starts) & contacts;
            ones(firsts).for_each(|bit| sets.attach(lower.run_at(bit), upper.run_at(bit)));
            for bit in ones(contacts & !firsts) {
                sets.union(upper.run_at(bit), lower.run_at(bit));
            }
        });
        sets.into_labels()
    }

    /// The 8-connected component of each piece, and how many there are.
    pub fn join_diagonals(&self, pieces: &[u32], count: usize) -> (Vec<u32>, usize) {
        let mut sets = UnionFind::new(count);
        self.for_each_word(|above, row, word, ranks| {
            let north_west = shifted(above, word);
            let south_west = shifted(row, word);
            let contacts = (north_west & row[word] | south_west & above[word])
                & (north_west ^ above[word])
                & (south_west ^ row[word]);
            for bit in ones(contacts) {
                let [upper, lower] = ranks.map(|own| pieces[own.run_at(bit)] as usize);
                sets.union(upper, lower);
            }
        });
        sets.into_labels()
    }

    /// Calls `visit` with each two rows, each word of theirs, and its ranks in both.
    #[inline]
    fn for_each_word(&self, mut visit: impl FnMut(&[u64], &[u64], usize, [Ranks; 2])) {
        for y in 1..self.tiles.size().height {
            let above = self.tiles.row(y - 1);
            let row = self.tiles.row(y);
            for word in 0..row.len() {
                visit(above, row, word, [self.ranks(y - 1, word), self.ranks(y, word)]);
            }
        }
    }

    /// Calls `visit` with the tiles of each piece in reading order, up to 64 at a time. `pieces`
    /// gives the piece of each run.
    #[inline]
    pub fn for_each_part(&self, pieces: &[u32], mut visit: impl FnMut(usize, Part)) {
        for y in 0..self.tiles.size().height {
            let row = self.tiles.row(y);
            for (word, &tiles) in row.iter().enumerate().filter(|&(_, &tiles)| tiles != 0) {
                let part = |first: u32, end: u32, cells: u32| Part {
                    y: y as u32,
                    start: 64 * word as u32 + first,
                    end: 64 * word as u32 + end,
                    cells,
                };
                let ranks = self.ranks(y, word);
                let first = tiles.trailing_zeros();
                let own = &pieces[ranks.run_at(first as usize)..=ranks.run_at(63)];
                if own.iter().fold(0, |others, piece| others | piece ^ own[0]) == 0 {
                    let end = 64 - tiles.leading_zeros();
                    visit(own[0] as usize, part(first, end, tiles.count_ones()));
                    continue;
                }
                let starts = ones(tiles & !(tiles << 1));
                let lasts = ones(tiles & !(tiles >> 1));
                for (&piece, (start, last)) in own.iter().zip(starts.zip(lasts)) {
                    let start = start as u32;
                    let end = last as u32 + 1;
                    visit(piece as usize, part(start, end, end - start));
                }
            }
        }
    }
}

/// Some tiles of one row, of which the first is at `start` and the last before `end`.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub y: u32,
    pub start: u32,
    pub end: u32,
    pub cells: u32,
}
