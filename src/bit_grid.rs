//! One bit a tile, so that a row is searched 64 tiles at a time.

use std::ops::Range;

use crate::geometry::Size;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct BitGrid {
    size: Size,
    /// Words in a row. There is always a clear bit after the last column, where runs end.
    stride: usize,
    /// Column `x` is bit `x % 64` of word `x / 64`.
    words: Vec<u64>,
}

impl BitGrid {
    pub fn new(size: Size) -> Self {
        let stride = size.width / 64 + 1;
        Self { size, stride, words: vec![0; stride * size.height] }
    }

    /// Sets the bit of each of `cells`, in reading order, that passes the test.
    pub fn pack<T: Copy>(size: Size, cells: &[T], test: impl Fn(T) -> bool) -> Self {
        let mut grid = Self::new(size);
        cells
            .chunks(size.width.max(1))
            .zip(0..size.height)
            .for_each(|(row, y)| grid.pack_row(y, row, &test));
        grid
    }

    /// The same for one row.
    #[inline]
    pub fn pack_row<T: Copy>(&mut self, y: usize, row: &[T], test: impl Fn(T) -> bool) {
        /// Multiplying by this gathers the low bits of eight bytes in the top byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        for (word, chunk) in self.words[y * self.stride..].iter_mut().zip(row.chunks(64)) {
            let mut flags = [0; 64];
            flags.iter_mut().zip(chunk).for_each(|(flag, &cell)| *flag = u8::from(test(cell)));
            *word = flags.as_chunks().0.iter().rev().fold(0, |word, &eight| {
                word << 8 | u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56
            });
        }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn stride(&self) -> usize {
        self.stride
    }

    #[inline]
    pub fn row(&self, y: usize) -> &[u64] {
        &self.words[y * self.stride..][..self.stride]
    }

    /// Everything outside the grid is clear, including a coordinate that wrapped below zero.
    #[inline]
    pub fn get(&self, x: usize, y: usize) -> bool {
        x < self.size.width
            && y < self.size.height
            && self.words[y * self.stride + x / 64] >> (x % 64) & 1 == 1
    }

    #[inline]
    pub fn set(&mut self, x: usize, y: usize) {
        self.words[y * self.stride + x / 64] |= 1 << (x % 64);
    }

    /// The first of `columns` whose bit, merged over `rows`, equals `wanted`; else `columns.end`.
    #[inline]
    pub fn seek(&self, rows: &Range<usize>, columns: Range<usize>, wanted: bool) -> usize {
        let invert = if wanted { 0 } else { u64::MAX };
        let mut x = columns.start;
        while x < columns.end {
            let merged =
                rows.clone().fold(0, |word, y| word | self.words[y * self.stride + x / 64]);
            let ahead = (merged ^ invert) >> (x % 64);
            if ahead != 0 {
                return columns.end.min(x + ahead.trailing_zeros() as usize);
            }
            x = (x | 63) + 1;
        }
        columns.end
    }

    /// The longest runs within `columns` whose bits, merged over `rows`, equal `wanted`.
    #[inline]
    pub fn runs(
        &self,
        rows: Range<usize>,
        mut columns: Range<usize>,
        wanted: bool,
    ) -> impl Iterator<Item = Range<usize>> {
        std::iter::from_fn(move || {
            let start = self.seek(&rows, columns.clone(), wanted);
            columns.start = self.seek(&rows, start..columns.end, !wanted);
            (start < columns.end).then_some(start..columns.start)
        })
    }
}

/// The places of the set bits of a word, lowest first.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = word.trailing_zeros() as usize;
        (word != 0).then(|| {
            word &= word - 1;
            place
        })
    })
}

/// Word `index` of a row that has been moved one column to the right.
#[inline]
pub(crate) fn shifted(row: &[u64], index: usize) -> u64 {
    row[index] << 1 | if index == 0 { 0 } else { row[index - 1] >> 63 }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(128))]

        #[test]
        fn packed_runs_equal_the_runs_of_plain_bools(row in prop::collection::vec(prop::bool::weighted(0.8), 1..200)) {
            let grid = BitGrid::pack(Size::new(row.len(), 1), &row, |set| set);
            prop_assert!((0..row.len()).all(|x| grid.get(x, 0) == row[x]));
            let lengths: Vec<_> = grid.runs(0..1, 0..row.len(), true).map(|run| run.len()).collect();
            let plain: Vec<_> = row.split(|set| !set).map(<[bool]>::len).filter(|&len| len > 0).collect();
            prop_assert_eq!(lengths, plain);
        }
    }
}
