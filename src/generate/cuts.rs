//! What an algorithm that works a row at a time decides for each row.

use super::Algorithm;

/// The walls that one row removes.
pub(super) struct Cuts {
    /// Between each cell and the next: one fewer than the cells.
    pub east: Vec<bool>,
    /// Above each cell, or below it for an algorithm that carves south.
    pub vertical: Vec<bool>,
}

/// One of those walls, by its column.
#[derive(Clone, Copy)]
pub(super) enum Removal {
    East(usize),
    Vertical(usize),
}

impl Cuts {
    /// In the order of the book's code. A binary tree goes cell by cell. Sidewinder leaves a run once
    /// it is whole, and Eller's algorithm leaves the row.
    pub fn in_order(&self, algorithm: Algorithm) -> impl Iterator<Item = Removal> {
        let mut first_waiting = 0;
        (0..self.vertical.len()).flat_map(move |x| {
            let goes_east = self.east.get(x) == Some(&true);
            let waits = match algorithm {
                Algorithm::Sidewinder => goes_east,
                Algorithm::Eller => x < self.east.len(),
                _ => false,
            };
            let due =
                if waits { 0..0 } else { std::mem::replace(&mut first_waiting, x + 1)..x + 1 };
            let due = due.filter(|&x| self.vertical[x]).map(Removal::Vertical);
            due.chain(goes_east.then_some(Removal::East(x)))
        })
    }
}
