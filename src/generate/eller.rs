//! Eller's algorithm: in each row, join some neighbours that are not yet connected, then carry
//! every set of connected cells down at least once. The last row joins all that is left.
//!
//! Only one row's sets are kept, so the maze streams.

use super::cuts::Cuts;
use super::dice::Dice;
use crate::support::union_find::UnionFind;

/// Which cells of a set link south, besides the one that must.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) enum Descent {
    /// Each with a chance of a third, as in the book.
    #[default]
    Third,
    /// Each at the toss of a coin.
    Half,
    /// A random number of them.
    AnyCount,
    /// Each cell tosses a coin, and one is forced only if all of them lose.
    ForcedIfNone,
    /// None. Every set is then one run, and the maze is a sidewinder upside down.
    Single,
}

pub(super) struct Eller {
    descent: Descent,
    /// Over the columns of the current row.
    sets: UnionFind,
    /// For each column, the set's root.
    roots: Vec<u32>,
    /// For each root.
    plans: Vec<Plan>,
}

/// How one set goes down.
#[derive(Debug, Clone, Copy, Default)]
struct Plan {
    /// Its cells that have not been passed yet.
    left: u32,
    /// How many of them must still go down.
    owed: u32,
    /// One more than the first column that went down.
    first: u32,
}

impl Eller {
    pub fn new(width: usize, descent: Descent) -> Self {
        Self {
            descent,
            sets: UnionFind::new(width),
            roots: vec![0; width],
            plans: vec![Plan::default(); width],
        }
    }

    pub fn cut_row(&mut self, cuts: &mut Cuts, is_last: bool, dice: &mut Dice) {
        for (x, east) in cuts.east.iter_mut().enumerate() {
            *east = (is_last || dice.coin()) && self.sets.union(x, x + 1);
        }
        if is_last {
            cuts.vertical.fill(false);
        } else {
            self.descend(&mut cuts.vertical, dice);
        }
    }

    fn descend(&mut self, south: &mut [bool], dice: &mut Dice) {
        self.plans.fill(Plan { owed: 1, ..Plan::default() });
        for (x, root) in self.roots.iter_mut().enumerate() {
            *root = self.sets.find(x) as u32;
            self.plans[*root as usize].left += 1;
        }
        self.sets.reset();
        for (x, (south, &root)) in south.iter_mut().zip(&self.roots).enumerate() {
            let plan = &mut self.plans[root as usize];
            if self.descent == Descent::AnyCount && x == root as usize {
                plan.owed += dice.below(plan.left as usize) as u32;
            }
            // Picking each with the chance owed/left makes every choice of cells equally likely.
            let is_owed = dice.below(plan.left as usize) < plan.owed as usize;
            *south = match self.descent {
                Descent::Third => is_owed | (dice.below(3) == 0),
                Descent::Half => is_owed | dice.coin(),
                Descent::AnyCount | Descent::Single => is_owed,
                Descent::ForcedIfNone => dice.coin() || (plan.left == 1 && plan.first == 0),
            };
            plan.left -= 1;
            plan.owed -= u32::from(is_owed);
            if *south && plan.first == 0 {
                plan.first = x as u32 + 1;
            } else if *south {
                self.sets.union(plan.first as usize - 1, x);
            }
        }
    }
}
