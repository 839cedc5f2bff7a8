//! Tells which findings of two checks are the same, though the level may have moved.

use std::collections::BTreeSet;

use super::{Difference, Pair, Place};
use crate::platforms::Finding;

impl Difference<'_> {
    /// Of the findings on the two levels, the numbers of those that are gone and of those that are new.
    pub fn changed_findings<'f>(&self, old: &'f [Finding], new: &'f [Finding]) -> [Vec<usize>; 2] {
        let key = |finding: &'f Finding, is_new: bool| {
            let place: Option<Place> = match &self.pair {
                // A level that could not be finished is no worse for a goal that has moved.
                _ if finding.is_no_route() && !matches!(finding, Finding::BadStart(..)) => None,
                Pair::Levels(levels) if is_new => Some(levels.place_of_new(finding.place())),
                Pair::Levels(levels) => Some(levels.place_of_old(finding.place())),
                _ => Some(finding.place().into()),
            };
            (finding.kind(), place, finding.item())
        };
        [(old, new, false), (new, old, true)].map(|(own, others, is_new)| {
            let known: BTreeSet<_> = others.iter().map(|other| key(other, !is_new)).collect();
            (0..own.len()).filter(|&nth| !known.contains(&key(&own[nth], is_new))).collect()
        })
    }
}
