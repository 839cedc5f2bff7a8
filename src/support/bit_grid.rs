//! One bit a tile, so that a row is searched 64 tiles at a time.

use std::ops::Range;

use crate::support::geometry::Size;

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

    /// No bit may be set after the last column.
    #[cfg(feature = "picture")]
    pub fn row_mut(&mut self, y: usize) -> &mut [u64] {
        &mut self.words[y * self.stride..][..self.stride]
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

    pub fn put(&mut self, x: usize, y: usize, bit: bool) {
        let word = &mut self.words[y * self.stride + x / 64];
        *word = *word & !(1 << (x % 64)) | u64::from(bit) << (x % 64);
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

    /// The row and the columns of each longest run of set bits, in reading order.
    #[inline]
    pub fn all_runs(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        // `edges` has the starts and ends that are left in the word before the one at `next`.
        let words = &self.words;
        let mut edges = 0_u64;
        let mut next = 0;
        let mut y = 0;
        std::iter::from_fn(move || {
            let mut ends = [0; 2];
            for end in &mut ends {
                while edges == 0 {
                    edges = words.get(next)? ^ shifted(words, next);
                    y += usize::from(next == (y + 1) * self.stride);
                    next += 1;
                }
                *end = 64 * (next - 1 - y * self.stride) + edges.trailing_zeros() as usize;
                edges &= edges - 1;
            }
            Some((y, ends[0]..ends[1]))
        })
    }

    /// It is turned in blocks of 64 by 64, each by swapping ever smaller quarters.
    pub fn transposed(&self) -> Self {
        let mut turned = Self::new(self.size.transposed());
        for block in Size::new(self.stride, turned.stride).cells() {
            let x = block.x;
            let y = block.y;
            let word =
                |row: usize| self.words.get((64 * y + row) * self.stride + x).copied().unwrap_or(0);
            let mut block: [u64; 64] = std::array::from_fn(word);
            for half in [32, 16, 8, 4, 2, 1] {
                let low = u64::MAX / ((1 << half) + 1);
                for row in (0..64).filter(|row| row & half == 0) {
                    let swapped = (block[row] >> half ^ block[row + half]) & low;
                    block[row] ^= swapped << half;
                    block[row + half] ^= swapped;
                }
            }
            for (row, word) in (64 * x..self.size.width).zip(block) {
                turned.words[row * turned.stride + y] = word;
            }
        }
        turned
    }
}

/// What the reader of pictures needs.
#[cfg(feature = "picture")]
impl BitGrid {
    pub fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Makes a row the same as the one above it.
    pub fn repeat_row(&mut self, y: usize) {
        self.words.copy_within((y - 1) * self.stride..y * self.stride, y * self.stride);
    }

    /// Clears a box, which may reach beyond the grid.
    #[inline]
    pub fn clear(&mut self, columns: &Range<usize>, rows: Range<usize>) {
        let mut x = columns.start;
        let end = columns.end.min(self.size.width);
        while x < end {
            let len = (64 - x % 64).min(end - x);
            let kept = !(u64::MAX >> (64 - len) << (x % 64));
            for y in rows.start..rows.end.min(self.size.height) {
                self.words[y * self.stride + x / 64] &= kept;
            }
            x += len;
        }
    }

    /// The same with nothing outside a box.
    pub fn within(&self, columns: &Range<usize>, rows: &Range<usize>) -> Self {
        let mut grid = self.clone();
        let Size { width, height } = self.size;
        grid.clear(&(0..width), 0..rows.start);
        grid.clear(&(0..width), rows.end..height);
        grid.clear(&(0..columns.start), rows.clone());
        grid.clear(&(columns.end..width), rows.clone());
        grid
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
        #![proptest_config(crate::support::testing::seeded(128))]

        #[test]
        fn packed_runs_equal_the_runs_of_plain_bools(row in prop::collection::vec(prop::bool::weighted(0.8), 1..200)) {
            let grid = BitGrid::pack(Size::new(row.len(), 1), &row, |set| set);
            prop_assert!((0..row.len()).all(|x| grid.get(x, 0) == row[x]));
            let lengths: Vec<_> = grid.runs(0..1, 0..row.len(), true).map(|run| run.len()).collect();
            let plain: Vec<_> = row.split(|set| !set).map(<[bool]>::len).filter(|&len| len > 0).collect();
            prop_assert_eq!(lengths, plain);
            let twice = BitGrid::pack(Size::new(row.len(), 2), &row.repeat(2), |set| set);
            let by_row = (0..2).flat_map(|y| twice.runs(y..y + 1, 0..row.len(), true).map(move |run| (y, run)));
            prop_assert!(twice.all_runs().eq(by_row));
        }

        #[cfg(feature = "picture")]
        #[test]
        fn a_box_is_kept_and_turned_bit_for_bit(
            bits in prop::collection::vec(any::<bool>(), 150 * 150),
            [width, height] in prop::array::uniform2(1..150_usize),
            [left, right, top, bottom] in prop::array::uniform4(0..170_usize),
        ) {
            let size = Size::new(width, height);
            let columns = left..right;
            let rows = top..bottom;
            let turned = BitGrid::pack(size, &bits[..size.area()], |set| set).within(&columns, &rows).transposed();
            let is_kept = |x, y| bits[y * width + x] && columns.contains(&x) && rows.contains(&y);
            prop_assert!(size.cells().all(|cell| turned.get(cell.y, cell.x) == is_kept(cell.x, cell.y)));
            prop_assert_eq!(turned.count(), size.cells().filter(|cell| is_kept(cell.x, cell.y)).count());
        }
    }
}
