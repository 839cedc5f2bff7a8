//! The book's "true" Prim: give each cell a random cost, and always grow from the cheapest
//! active cell, to its cheapest unvisited neighbour.
//!
//! Costs are below 100, as in the book, so one queue for each cost replaces the search.

use std::collections::VecDeque;

use super::carver::{Carver, Spot};
use super::dice::Dice;

const COSTS: usize = 100;

pub(super) struct Grower {
    costs: Vec<u8>,
    active: Vec<VecDeque<Spot>>,
}

impl Grower {
    pub fn new(canvas: &impl Carver, dice: &mut Dice) -> Self {
        let costs = (0..canvas.len()).map(|_| dice.below(COSTS) as u8).collect();
        Self { costs, active: vec![VecDeque::new(); COSTS] }
    }

    pub fn carve(&mut self, canvas: &mut impl Carver, start: Spot) {
        let cost = |spot: Spot| usize::from(self.costs[spot.index()]);
        let mut cheapest = cost(start);
        self.active[cheapest].push_back(start);
        while cheapest < COSTS {
            let Some(&spot) = self.active[cheapest].front() else {
                cheapest += 1;
                continue;
            };
            let ways = canvas.fresh_neighbours(spot).iter();
            if let Some(way) = ways.min_by_key(|&way| cost(canvas.beside(spot, way))) {
                let (next, _) = canvas.carve(spot, way);
                self.active[cost(next)].push_back(next);
                cheapest = cheapest.min(cost(next));
            } else {
                self.active[cheapest].pop_front();
            }
        }
    }
}
