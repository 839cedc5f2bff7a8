//! Growing tree: pick an active cell and carve to an unvisited neighbour, which becomes active;
//! a cell with no such neighbour retires.
//!
//! Picking the newest is the backtracker, and picking at random is the book's simplified Prim.

use std::collections::VecDeque;

use super::carver::{Carver, Spot};
use super::dice::Dice;
use super::pick::{Pick, Rule};

pub(super) fn carve(canvas: &mut impl Carver, start: Spot, pick: Pick, dice: &mut Dice) {
    let mut active = Active::default();
    active.newer.spots.push_back(Some(start));
    while !active.newer.spots.is_empty() {
        let (half, index) = active.find(pick.roll(dice), dice);
        match half.spots[index].and_then(|spot| canvas.advance(spot, dice)) {
            Some(next) => active.newer.spots.push_back(Some(next)),
            None => half.retire(index),
        }
        if active.newer.spots.is_empty() {
            std::mem::swap(&mut active.older, &mut active.newer);
        }
    }
}

/// The active cells, cut in two where the middle was last looked for.
#[derive(Default)]
struct Active {
    older: Queue,
    /// Empty only if both are.
    newer: Queue,
}

impl Active {
    #[inline]
    fn find(&mut self, rule: Rule, dice: &mut Dice) -> (&mut Queue, usize) {
        let before = self.older.spots.len();
        let all = before + self.newer.spots.len();
        let place = match rule {
            Rule::Newest => all - 1,
            Rule::Oldest => 0,
            Rule::Middle => {
                self.halve();
                return (&mut self.newer, 0);
            }
            Rule::Random => loop {
                let place = dice.below(all);
                let spot = self.older.spots.get(place);
                if spot.unwrap_or_else(|| &self.newer.spots[place - before]).is_some() {
                    break place;
                }
            },
        };
        if place < before { (&mut self.older, place) } else { (&mut self.newer, place - before) }
    }

    /// Makes the middle cell the first of the newer ones.
    fn halve(&mut self) {
        let half = usize::midpoint(self.older.cells(), self.newer.cells());
        while self.older.cells() < half {
            self.older.spots.push_back(self.newer.spots[0]);
            self.newer.retire(0);
        }
        while self.older.cells() > half {
            let last = self.older.spots.len() - 1;
            self.newer.spots.push_front(self.older.spots[last]);
            self.older.retire(last);
        }
    }
}

/// Oldest first. A cell that retires leaves a hole, to keep the order. No hole is at either end.
#[derive(Default)]
struct Queue {
    spots: VecDeque<Option<Spot>>,
    holes: usize,
}

impl Queue {
    fn cells(&self) -> usize {
        self.spots.len() - self.holes
    }

    #[inline]
    fn retire(&mut self, index: usize) {
        self.spots[index] = None;
        self.holes += 1;
        while self.spots.back() == Some(&None) {
            self.spots.pop_back();
            self.holes -= 1;
        }
        while self.spots.front() == Some(&None) {
            self.spots.pop_front();
            self.holes -= 1;
        }
        if self.holes > self.spots.len() / 8 {
            self.spots.retain(Option::is_some);
            self.holes = 0;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_rule_finds_the_cell_that_a_plain_list_has_there() {
        let mut dice = Dice::new(1);
        let mut active = Active::default();
        let mut list = Vec::new();
        for next in (0..5000).map(Spot::at) {
            if list.len() < 2 || dice.below(100) < 55 {
                active.newer.spots.push_back(Some(next));
                list.push(next);
                continue;
            }
            let rule = [Rule::Newest, Rule::Oldest, Rule::Random, Rule::Middle][dice.below(4)];
            let (half, index) = active.find(rule, &mut dice);
            let place = list.iter().position(|&own| Some(own) == half.spots[index]).unwrap();
            match rule {
                Rule::Newest => assert_eq!(place, list.len() - 1),
                Rule::Oldest => assert_eq!(place, 0),
                Rule::Middle => assert_eq!(place, list.len() / 2),
                Rule::Random => {}
            }
            half.retire(index);
            list.remove(place);
            if active.newer.spots.is_empty() {
                std::mem::swap(&mut active.older, &mut active.newer);
            }
        }
    }
}
