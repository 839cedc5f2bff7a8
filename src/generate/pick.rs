//! The rules by which growing tree picks its next cell, and mixes of them.

use std::fmt;
use std::str::FromStr;

use super::dice::Dice;
use crate::ParseError;
use crate::support::names::named_enum;

named_enum! {
    /// Which of the active cells.
    pub(super) enum Rule {
        Newest = "newest" | "last",
        Oldest = "oldest" | "first",
        Random = "random" | "sample",
        Middle = "middle",
    }
}

/// How growing tree picks its next cell: the weights of `newest`, `oldest`, `random` and `middle`.
///
/// ```
/// use mazekit::generate::Pick;
///
/// let mostly_newest: Pick = "newest:3,random:1".parse()?;
/// assert_eq!("random".parse::<Pick>()?, Pick::RANDOM);
/// # Ok::<(), mazekit::ParseError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Pick([u16; 4]);

/// In the order of the weights.
const RULES: [Rule; 4] = [Rule::Newest, Rule::Oldest, Rule::Random, Rule::Middle];

impl Pick {
    /// Always the cell added last.
    pub const NEWEST: Self = Self([1, 0, 0, 0]);
    /// Always the cell added first.
    pub const OLDEST: Self = Self([0, 1, 0, 0]);
    /// Any active cell.
    pub const RANDOM: Self = Self([0, 0, 1, 0]);
    /// The cell halfway down the list of active ones.
    pub const MIDDLE: Self = Self([0, 0, 0, 1]);

    pub(crate) const fn mix(newest: u16, oldest: u16, random: u16) -> Self {
        Self([newest, oldest, random, 0])
    }

    #[inline]
    pub(super) fn roll(self, dice: &mut Dice) -> Rule {
        let [newest, oldest, random, middle] = self.0.map(usize::from);
        let total = newest + oldest + random + middle;
        match if total == 1 { 0 } else { dice.below(total) } {
            roll if roll < newest => Rule::Newest,
            roll if roll < newest + oldest => Rule::Oldest,
            roll if roll < newest + oldest + random => Rule::Random,
            _ => Rule::Middle,
        }
    }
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
            1 => rule.to_string(),
            _ => format!("{rule}:{weight}"),
        });
        f.write_str(&parts.collect::<Vec<_>>().join(","))
    }
}

impl FromStr for Pick {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let expected = || {
            ParseError::expected(
                "newest, oldest, random, middle, or a mix such as newest:75,random:25",
            )
        };
        let mut weights = [0u16; 4];
        for part in text.split([',', '+', '/']) {
            let (rule, weight) = part.split_once([':', '=']).unwrap_or((part, "1"));
            let rule = RULES.iter().position(|&own| rule.parse() == Ok(own));
            let total = &mut weights[rule.ok_or_else(expected)?];
            let weight = weight.trim().trim_end_matches('%').parse().ok();
            *total = weight.and_then(|weight| total.checked_add(weight)).ok_or_else(expected)?;
        }
        if weights == [0; 4] { Err(expected()) } else { Ok(Self(weights)) }
    }
}
