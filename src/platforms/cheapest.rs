//! The bookkeeping of a search for cheapest ways, for climbs and for routes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::span::EPSILON;

/// For each node, the lowest cost offered so far and how it came. Clearing costs only as much as
/// was used, so one table serves every platform of a large map.
pub(super) struct Cheapest<T> {
    best: Vec<Option<(f64, T)>>,
    pub used: Vec<usize>,
    /// Costs are not negative, so their bits sort as they do.
    queue: BinaryHeap<Reverse<(u64, usize, u64)>>,
}

impl<T: Copy> Cheapest<T> {
    pub fn new(nodes: usize) -> Self {
        Self { best: vec![None; nodes], used: Vec::new(), queue: BinaryHeap::new() }
    }

    pub fn clear(&mut self) {
        self.used.drain(..).for_each(|node| self.best[node] = None);
        self.queue.clear();
    }

    #[inline]
    pub fn get(&self, node: usize) -> Option<(f64, T)> {
        self.best[node]
    }

    #[inline]
    pub fn set(&mut self, node: usize, cost: f64, via: T) {
        if self.best[node].replace((cost, via)).is_none() {
            self.used.push(node);
        }
    }

    /// Records a way if it is the cheapest yet, and says whether it was.
    pub fn offer(&mut self, node: usize, cost: f64, via: T) -> bool {
        let is_cheaper = self.best[node].is_none_or(|(best, _)| cost < best - EPSILON);
        if is_cheaper {
            self.set(node, cost, via);
        }
        is_cheaper
    }

    /// Like [`Self::offer`], and queues the node. `remaining` never overstates the cost to come.
    pub fn enqueue(&mut self, node: usize, cost: f64, remaining: f64, via: T) {
        if self.offer(node, cost, via) {
            self.queue.push(Reverse(((cost + remaining).to_bits(), node, cost.to_bits())));
        }
    }

    /// The most promising queued node, with its cost.
    pub fn pop(&mut self) -> Option<(usize, f64)> {
        while let Some(Reverse((_, node, cost))) = self.queue.pop() {
            if self.best[node].is_some_and(|(best, _)| best.to_bits() == cost) {
                return Some((node, f64::from_bits(cost)));
            }
        }
        None
    }
}
