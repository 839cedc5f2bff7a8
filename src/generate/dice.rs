//! How random choices are drawn. A seed's maze depends on every detail here, so none may change.
//!
//! The words come from xoshiro256++, seeded through `SplitMix64`. Ranges and shuffles are derived
//! here because rand does not promise to keep its own stable. Each word is spent from its low
//! end, a few bits a choice; bits that are too few for the next choice are dropped.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::maze::{Direction, Links, Way, Ways};

#[derive(Clone)]
pub(crate) struct Dice {
    words: Xoshiro256PlusPlus,
    word: u64,
    /// Bits of `word` that are not yet spent.
    left: u32,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self { words: Xoshiro256PlusPlus::seed_from_u64(seed), word: 0, left: 0 }
    }

    /// Up to 32 random bits.
    #[inline]
    pub fn bits(&mut self, count: u32) -> u64 {
        if self.left < count {
            (self.word, self.left) = (self.words.next_u64(), 64);
        }
        let bits = self.word & ((1 << count) - 1);
        self.word >>= count;
        self.left -= count;
        bits
    }

    #[inline]
    pub fn coin(&mut self) -> bool {
        self.bits(1) == 1
    }

    #[inline]
    pub fn direction(&mut self) -> Direction {
        Direction::ALL[self.bits(2) as usize]
    }

    /// A number below `bound`, each equally likely: Lemire's multiply and shift, with rejection.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        if bound <= 4096 { self.below_using(16, bound) } else { self.below_using(32, bound) }
    }

    #[inline]
    fn below_using(&mut self, bits: u32, bound: usize) -> usize {
        let (bound, span) = (bound as u64, 1 << bits);
        loop {
            let product = self.bits(bits) * bound;
            let remainder = product % span;
            if remainder >= bound || remainder >= span % bound {
                return (product >> bits) as usize;
            }
        }
    }

    /// One of a set of directions, which is not empty.
    #[inline]
    pub fn one_of(&mut self, ways: Links) -> Direction {
        const CYCLES: [[Way; 12]; 16] = cycles();
        CYCLES[ways.index()][self.below_using(16, 12)].direction()
    }

    /// One of a set of ways, which is not empty. Among directions it draws as [`Self::one_of`] does.
    pub fn any_of(&mut self, ways: Ways) -> Way {
        if ways.bits() < 16 { self.one_of(ways.links()).into() } else { self.way(ways) }
    }

    /// One of a set of ways, which is not empty.
    #[inline]
    pub fn way(&mut self, ways: Ways) -> Way {
        static CYCLES: [[Way; 60]; 64] = cycles();
        match CYCLES.get(usize::from(ways.bits())) {
            Some(cycle) => cycle[self.below_using(16, 60)],
            None => self.one_of_many(ways),
        }
    }

    #[cold]
    fn one_of_many(&mut self, ways: Ways) -> Way {
        ways.iter().nth(self.below(ways.count())).expect("a way of the set")
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// Each set, repeated to fill `LEN` places, which is a multiple of every possible count.
const fn cycles<const SETS: usize, const LEN: usize>() -> [[Way; LEN]; SETS] {
    let mut cycles = [[Way(0); LEN]; SETS];
    let mut set = 1;
    while set < SETS {
        let (mut place, mut bit) = (0, 0);
        while place < LEN {
            if set >> bit & 1 == 1 {
                cycles[set][place] = Way(bit);
                place += 1;
            }
            bit = (bit + 1) % 6;
        }
        set += 1;
    }
    cycles
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_word_is_that_of_the_reference_generator() {
        let mut dice = Dice::new(0);
        assert_eq!(dice.bits(32) | dice.bits(32) << 32, 5_987_356_902_031_041_503);
    }

    #[test]
    fn every_direction_of_a_set_is_equally_likely() {
        let (mut dice, mut counts) = (Dice::new(1), [0; 4]);
        for _ in 0..30_000 {
            counts[dice.one_of(Links::from_low_bits(0b1101)) as usize] += 1;
        }
        assert_eq!(counts[Direction::East as usize], 0);
        assert!(
            counts.iter().all(|&count| count == 0 || (9_700..10_300).contains(&count)),
            "{counts:?}"
        );
    }
}
