//! Growing tree: pick an active cell and carve to an unvisited neighbour, which becomes active;
//! a cell with no such neighbour retires.
//!
//! Picking the newest is the backtracker, and picking at random is the book's simplified Prim.

use std::collections::VecDeque;
use std::fmt;
use std::str::FromStr;

use super::carver::{Carver, Spot};
use super::dice::Dice;
use crate::ParseError;

/// How growing tree picks its next cell: the weights of `newest`, `oldest` and `random`.
///
/// ```
/// use mazekit::generate::Pick;
///
/// let mostly_newest: Pick = "newest:3,random:1".parse()?;
/// assert_eq!("random".parse::<Pick>()?, Pick::RANDOM);
/// # Ok::<(), mazekit::ParseError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Pick([u16; 3]);

const RULES: [&str; 3] = ["newest", "oldest", "random"];

impl Pick {
    /// Always the cell added last.
    pub const NEWEST: Self = Self([1, 0, 0]);
    /// Always the cell added first.
    pub const OLDEST: Self = Self([0, 1, 0]);
    /// Any active cell.
    pub const RANDOM: Self = Self([0, 0, 1]);

    pub(crate) const fn mix(newest: u16, oldest: u16, random: u16) -> Self {
        Self([newest, oldest, random])
    }

    fn roll(self, dice: &mut Dice) -> Rule {
        let [newest, oldest, random] = self.0.map(usize::from);
        let total = newest + oldest + random;
        match if total == 1 { 0 } else { dice.below(total) } {
            roll if roll < newest => Rule::Newest,
            roll if roll < newest + oldest => Rule::Oldest,
            _ => Rule::Random,
        }
    }
}

enum Rule {
    Newest,
    Oldest,
    Random,
}

/// The newest half of the time, else a random one.
impl Default for Pick {
    fn default() -> Self {
        Self::mix(1, 0, 1)
    }
}

impl fmt::Display for Pick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let used = RULES.iter().zip(self.0).filter(|&(_, weight)| weight > 0);
        let parts = used.map(|(rule, weight)| match weight {
            1 => (*rule).to_owned(),
            _ => format!("{rule}:{weight}"),
        });
        f.write_str(&parts.collect::<Vec<_>>().join(","))
    }
}

impl FromStr for Pick {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let expected =
            || ParseError::expected("newest, oldest, random, or a mix such as newest:75,random:25");
        let mut weights = [0u16; 3];
        for part in text.split([',', '+', '/']) {
            let (rule, weight) = part.split_once([':', '=']).unwrap_or((part, "1"));
            let rule = RULES.iter().position(|name| name.eq_ignore_ascii_case(rule.trim()));
            let total = &mut weights[rule.ok_or_else(expected)?];
            let weight = weight.trim().trim_end_matches('%').parse().ok();
            *total = weight.and_then(|weight| total.checked_add(weight)).ok_or_else(expected)?;
        }
        if weights == [0; 3] { Err(expected()) } else { Ok(Self(weights)) }
    }
}

pub(super) fn carve(canvas: &mut impl Carver, start: Spot, pick: Pick, dice: &mut Dice) {
    // Oldest first. A cell that retires from the middle leaves a hole, to keep the order.
    let mut active = VecDeque::from([Some(start)]);
    let mut holes = 0;
    while !active.is_empty() {
        let index = match pick.roll(dice) {
            Rule::Newest => active.len() - 1,
            Rule::Oldest => 0,
            Rule::Random => loop {
                let index = dice.below(active.len());
                if active[index].is_some() {
                    break index;
                }
            },
        };
        if let Some(next) = active[index].and_then(|spot| canvas.advance(spot, dice)) {
            active.push_back(Some(next));
            continue;
        }
        active[index] = None;
        holes += 1;
        while active.back() == Some(&None) {
            active.pop_back();
            holes -= 1;
        }
        while active.front() == Some(&None) {
            active.pop_front();
            holes -= 1;
        }
        if holes > active.len() / 8 {
            active.retain(Option::is_some);
            holes = 0;
        }
    }
}
