//! Hunt-and-kill: walk to unvisited cells; when stuck, hunt for the first unvisited cell beside
//! the maze, join it, and walk on from there.
//!
//! Scanning from the top for every hunt would take quadratic time. Here the cells beside the maze
//! are kept in a set that knows its first member.

use super::carver::{Carver, Spot};
use super::dice::Dice;

pub(super) fn carve(
    canvas: &mut impl Carver,
    start: Spot,
    frontier: &mut Frontier,
    dice: &mut Dice,
) {
    let mut at = start;
    loop {
        frontier.remove(at);
        for next in canvas.around(at) {
            frontier.insert_if(next, canvas.is_fresh(next));
        }
        at = if let Some(next) = canvas.advance(at, dice) {
            next
        } else if let Some(prey) = frontier.first() {
            canvas.attach(prey, dice);
            prey
        } else {
            return;
        };
    }
}

/// A bit for each spot, and a bit for each word of those that may have one set.
pub(super) struct Frontier {
    spots: Vec<u64>,
    words: Vec<u64>,
    /// No member is in an earlier entry of `words`, or in a later one than `last`.
    first: usize,
    last: usize,
}

impl Frontier {
    pub fn new(canvas: &impl Carver) -> Self {
        let words = canvas.len().div_ceil(64);
        Self {
            spots: vec![0; words],
            words: vec![0; words.div_ceil(64)],
            first: usize::MAX,
            last: 0,
        }
    }

    fn insert_if(&mut self, spot: Spot, is_member: bool) {
        let word = spot.index() / 64;
        self.spots[word] |= u64::from(is_member) << (spot.index() % 64);
        self.words[word / 64] |= u64::from(is_member) << (word % 64);
        self.first = self.first.min(word / 64);
        self.last = self.last.max(word / 64);
    }

    fn remove(&mut self, spot: Spot) {
        self.spots[spot.index() / 64] &= !(1 << (spot.index() % 64));
    }

    fn first(&mut self) -> Option<Spot> {
        while self.first <= self.last {
            let summary = &mut self.words[self.first];
            let word = 64 * self.first + summary.trailing_zeros() as usize;
            if *summary == 0 {
                self.first += 1;
            } else if self.spots[word] == 0 {
                *summary &= *summary - 1;
            } else {
                return Some(Spot::at(64 * word + self.spots[word].trailing_zeros() as usize));
            }
        }
        None
    }
}

/// A common variant: hunt for a random cell beside the maze, not the first.
pub(super) fn carve_hunting_at_random(canvas: &mut impl Carver, start: Spot, dice: &mut Dice) {
    let mut listed = vec![false; canvas.len()];
    let mut frontier = Vec::new();
    let mut at = start;
    loop {
        super::prim::extend_frontier(canvas, at, &mut frontier, &mut listed);
        at = match canvas.advance(at, dice) {
            Some(next) => next,
            None => loop {
                if frontier.is_empty() {
                    return;
                }
                let prey = frontier.swap_remove(dice.below(frontier.len()));
                if canvas.is_fresh(prey) {
                    canvas.attach(prey, dice);
                    break prey;
                }
            },
        };
    }
}
