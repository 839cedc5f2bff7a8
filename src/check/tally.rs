//! Gathers the verdicts on a batch, and the measures that its tests need.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::repeats::Repeats;
use super::texture::TextureTest;
use super::{Answer, Conclusion, Demands, Detail, Finding, Outcome, Verdict, uniformity};
use crate::analyze::uniform::Census;

/// The mazes of one program so far. It keeps their measures, and not the mazes.
#[derive(Debug)]
pub struct Tally {
    mazes: usize,
    failures: usize,
    claims: Vec<&'static str>,
    faults: Vec<(&'static str, usize)>,
    texture: Option<TextureTest>,
    census: Option<Census>,
    repeats: Repeats,
}

impl Tally {
    pub(super) fn new(demands: &Demands) -> Self {
        Self {
            mazes: 0,
            failures: 0,
            claims: Vec::new(),
            faults: Vec::new(),
            texture: demands.needs_texture().then(|| TextureTest::new(demands)),
            census: demands.uniform.then(Census::default),
            repeats: Repeats::default(),
        }
    }

    /// Counts a maze that was judged.
    pub fn add(&mut self, verdict: &Verdict) {
        if self.claims.len() < verdict.outcomes.len() {
            self.claims = verdict.outcomes.iter().map(|own| own.claim).collect();
        }
        self.count_with(verdict.outcomes.iter().flat_map(Outcome::faults).copied().collect());
        let has_tests = self.texture.is_some() || self.census.is_some();
        if has_tests && verdict.has_passed("perfect") && self.repeats.add(&verdict.maze) {
            self.texture.iter_mut().for_each(|test| test.add(verdict));
            self.census.iter_mut().for_each(|census| census.add(&verdict.maze));
        }
    }

    /// Counts a maze of which it is only known whether it is valid.
    pub fn count(&mut self, is_valid: bool) {
        self.count_with(if is_valid { BTreeSet::new() } else { ["malformed"].into() });
    }

    fn count_with(&mut self, faults: BTreeSet<&'static str>) {
        self.mazes += 1;
        self.failures += usize::from(!faults.is_empty());
        for fault in faults {
            match self.faults.iter_mut().find(|(own, _)| *own == fault) {
                Some((_, count)) => *count += 1,
                None => self.faults.push((fault, 1)),
            }
        }
    }

    /// Tests the mazes so far. A test that no perfect maze has come for is left out.
    pub fn conclude(&self, detail: Detail) -> Conclusion {
        let mut faults = self.faults.clone();
        faults.sort_by_key(|&(_, count)| Reverse(count));
        let mut conclusion = Conclusion {
            mazes: self.mazes,
            failures: self.failures,
            claims: self.claims.clone(),
            faults,
            ..Conclusion::default()
        };
        if let Some(fault) = self.repeats.fault() {
            let test = if self.texture.is_some() { "algorithm" } else { "uniform" };
            conclusion.findings.push(Finding::new(test, Answer::No, fault));
            return conclusion;
        }
        if let Some(test) = &self.texture {
            test.conclude(detail, &mut conclusion);
        }
        conclusion.findings.extend(self.census.as_ref().and_then(uniformity::finding));
        conclusion
    }
}
