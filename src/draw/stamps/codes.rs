//! Works out what to stamp for a row, eight cells at a time, with a byte of a `u64` for each.
//!
//! The east border counts as the west wall of one more cell, and the last word is filled up with
//! cells that have no walls. So no loop has a remainder, which matters most in small mazes.

use crate::maze::{Direction, Links};

/// The cells in a word.
pub(super) const WORD: usize = 8;
const LOW_BITS: u64 = u64::from_le_bytes([1; WORD]);

#[derive(Default)]
pub(super) struct Codes {
    /// The walls of the row that was taken last. Empty before a maze's first row.
    walls: Vec<u64>,
    /// The arms of the junction at the top left of each cell.
    pub masks: Vec<[u8; WORD]>,
    /// The same, two to a byte.
    pub pairs: Vec<[u8; WORD / 2]>,
    /// The west walls, four to a byte.
    pub fours: Vec<[u8; WORD / 4]>,
}

/// A 1 in each byte whose mask has this side.
#[inline]
pub(super) fn on(side: Direction, masks: u64) -> u64 {
    masks >> side as u8 & LOW_BITS
}

impl Codes {
    pub fn begin(&mut self) {
        self.walls.clear();
    }

    #[inline]
    pub fn take_row(&mut self, row: &[Links]) {
        let (words, rest) = row.as_chunks::<WORD>();
        if self.walls.is_empty() {
            let count = words.len() + 1;
            self.walls.resize(count, 0);
            self.masks.resize(count, Default::default());
            self.pairs.resize(count, Default::default());
            self.fours.resize(count, Default::default());
        }
        let border = Links::when(!row[row.len() - 1].has(Direction::East), Direction::West);
        let last = (rest.iter().rev())
            .fold(border.bits().into(), |word, &links| word << 8 | u64::from((!links).bits()));
        self.advance(|index, _| {
            words.get(index).map_or(last, |word| !u64::from_le_bytes(word.map(Links::bits)))
        });
    }

    /// The south border counts as the north walls of one more row.
    pub fn take_bottom(&mut self) {
        self.advance(|_, above| on(Direction::South, above));
    }

    /// `walls_at` is given the index of a word, and the walls above it.
    #[inline]
    fn advance(&mut self, walls_at: impl Fn(usize, u64) -> u64) {
        let outputs = self.masks.iter_mut().zip(&mut self.pairs).zip(&mut self.fours);
        let mut carried = 0;
        for (index, (walls, ((masks, pairs), fours))) in
            self.walls.iter_mut().zip(outputs).enumerate()
        {
            let above = std::mem::replace(walls, walls_at(index, *walls));
            let (north, east, south) = (
                on(Direction::West, above),
                on(Direction::North, *walls),
                on(Direction::West, *walls),
            );
            let west = east << 8 | carried;
            carried = east >> 56;
            let arms = north | east << 1 | south << 2 | west << 3;
            *masks = arms.to_le_bytes();
            *pairs = even_bytes(arms | arms >> 4);
            // The product has the low bit of each byte in its top byte.
            let uprights = (south.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
            *fours = [uprights & 15, uprights >> 4];
        }
    }
}

fn even_bytes(word: u64) -> [u8; WORD / 2] {
    let word = word & 0x00FF_00FF_00FF_00FF;
    let word = (word | word >> 8) & 0x0000_FFFF_0000_FFFF;
    ((word | word >> 16) as u32).to_le_bytes()
}
