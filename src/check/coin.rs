//! Binary tree and sidewinder toss a coin in each cell, and the mazes show how it fell.

use crate::analyze::signatures;
use crate::generate::Algorithm;
use crate::maze::{Direction, Maze};

/// A fair coin is off by so many standard deviations once in 15,000 times.
const MOST_DEVIATIONS: f64 = 4.0;

#[derive(Debug)]
pub(super) struct Coin {
    algorithm: Algorithm,
    /// The way across and the way up or down that it chooses between, as the first maze has them.
    ways: Option<[Direction; 2]>,
    across: usize,
    tosses: usize,
}

impl Coin {
    pub fn of(algorithm: Algorithm) -> Option<Self> {
        let has_one = matches!(algorithm, Algorithm::BinaryTree | Algorithm::Sidewinder);
        has_one.then_some(Self { algorithm, ways: None, across: 0, tosses: 0 })
    }

    /// The maze obeys the algorithm's signature.
    pub fn add(&mut self, maze: &Maze) {
        let size = maze.size();
        self.ways = self.ways.or_else(|| signatures::ways_of(self.algorithm, maze));
        let inner = maze.rows().flat_map(|row| &row[..size.width - 1]);
        // One row is a corridor, whichever way the coin falls.
        self.across += inner.filter(|links| links.has(Direction::East)).count() - (size.width - 1);
        self.tosses += (size.width - 1) * (size.height - 1);
    }

    /// Which way it leans and how far, if that is beyond chance.
    pub fn bias(&self) -> Option<String> {
        let [across, upright] = self.ways?;
        let tosses = self.tosses as f64;
        let excess = self.across as f64 - tosses / 2.0;
        if excess.abs() <= MOST_DEVIATIONS * tosses.sqrt() / 2.0 {
            return None;
        }
        let [often, seldom] = if excess > 0.0 { [across, upright] } else { [upright, across] };
        let percent = 50.0 + 100.0 * excess.abs() / tosses;
        Some(format!(
            "the coin is biased: it picks {often} over {seldom} {percent:.0}% of the time, not 50%"
        ))
    }
}
