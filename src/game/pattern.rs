//! Names as rules give them: in any letter case, with `*` for any text.

use std::collections::BTreeSet;
use std::ops::Deref;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Pattern {
    text: String,
    lower_case: String,
}

impl Pattern {
    pub fn new(text: &str) -> Self {
        Self { text: text.into(), lower_case: text.to_lowercase() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn matches(&self, text: &str) -> bool {
        let text = text.to_lowercase();
        let mut pieces = self.lower_case.split('*');
        let Some(rest) = pieces.next().and_then(|first| text.strip_prefix(first)) else {
            return false;
        };
        let Some(last) = pieces.next_back() else { return rest.is_empty() };
        // Taking each piece as early as it comes leaves the most room for the others.
        let rest = pieces.try_fold(rest, |rest, piece| Some(rest.split_once(piece)?.1));
        rest.is_some_and(|rest| rest.ends_with(last))
    }

    /// Whether some text might match both.
    #[cfg(feature = "game-file")]
    pub fn may_meet(&self, other: &Self) -> bool {
        let ends = |own: &Self| {
            Some((
                own.lower_case.split_once('*')?.0.to_owned(),
                own.lower_case.rsplit_once('*')?.1.to_owned(),
            ))
        };
        let Some(((head, tail), (other_head, other_tail))) = ends(self).zip(ends(other)) else {
            return self.matches(&other.text) || other.matches(&self.text);
        };
        (head.starts_with(&other_head) || other_head.starts_with(&head))
            && (tail.ends_with(&other_tail) || other_tail.ends_with(&tail))
    }

    /// In a text map a lone character is exactly itself.
    pub fn matches_character(&self, character: &str) -> bool {
        if self.text.chars().count() == 1 {
            self.text == character
        } else {
            self.matches(character)
        }
    }

    /// Editors spell one number in several ways.
    pub fn matches_value(&self, value: &str) -> bool {
        let number = |text: &str| text.parse::<f64>().ok();
        self.matches(value) || number(value).is_some_and(|value| number(&self.text) == Some(value))
    }
}

/// The alternatives of a condition, which may be hundreds. With none, there is no such condition.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub(crate) struct Patterns {
    all: Vec<Pattern>,
    /// Those without a `*`, in lower case.
    exact: BTreeSet<String>,
    wild: Vec<Pattern>,
}

impl Patterns {
    pub fn matches(&self, text: &str) -> bool {
        self.exact.contains(&text.to_lowercase()) || self.wild.iter().any(|own| own.matches(text))
    }

    pub fn push(&mut self, pattern: Pattern) {
        if pattern.text.contains('*') {
            self.wild.push(pattern.clone());
        } else {
            self.exact.insert(pattern.lower_case.clone());
        }
        self.all.push(pattern);
    }
}

impl FromIterator<Pattern> for Patterns {
    fn from_iter<I: IntoIterator<Item = Pattern>>(patterns: I) -> Self {
        let mut all = Self::default();
        patterns.into_iter().for_each(|pattern| all.push(pattern));
        all
    }
}

impl Deref for Patterns {
    type Target = [Pattern];

    fn deref(&self) -> &[Pattern] {
        &self.all
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_star_is_any_text_and_case_is_ignored() {
        let matching = |pattern| {
            ["", "Ab", "aba", "ABBA", "Äb"].map(|text| Pattern::new(pattern).matches(text))
        };
        assert_eq!(matching("*"), [true; 5]);
        assert_eq!(matching("ab"), [false, true, false, false, false]);
        assert_eq!(matching("ab*ba"), [false, false, false, true, false]);
        assert_eq!(matching("*b**a"), [false, false, true, true, false]);
        assert_eq!(matching("ä*"), [false, false, false, false, true]);
    }
}
