//! Gathers the verdicts on a batch, and the measures that its tests need.

use super::repeats::Repeats;
use super::texture::TextureTest;
use super::{Answer, Conclusion, Demands, Detail, Finding, Verdict, uniformity};
use crate::analyze::uniform::Census;

/// The mazes of one program so far. It keeps their measures, and not the mazes.
#[derive(Debug)]
pub struct Tally {
    mazes: usize,
    failures: usize,
    texture: Option<TextureTest>,
    census: Option<Census>,
    repeats: Repeats,
}

impl Tally {
    pub(super) fn new(demands: &Demands) -> Self {
        Self {
            mazes: 0,
            failures: 0,
            texture: demands.needs_texture().then(|| TextureTest::new(demands)),
            census: demands.uniform.then(Census::default),
            repeats: Repeats::default(),
        }
    }

    /// Counts a maze that was judged.
    pub fn add(&mut self, verdict: &Verdict) {
        self.count(verdict.holds());
        let has_tests = self.texture.is_some() || self.census.is_some();
        if has_tests && verdict.has_passed("perfect") && self.repeats.add(&verdict.maze) {
            self.texture.iter_mut().for_each(|test| test.add(verdict));
            self.census.iter_mut().for_each(|census| census.add(&verdict.maze));
        }
    }

    /// Counts a maze of which it is only known whether it is valid.
    pub fn count(&mut self, is_valid: bool) {
        self.mazes += 1;
        self.failures += usize::from(!is_valid);
    }

    /// Tests the mazes so far. A test that no perfect maze has come for is left out.
    pub fn conclude(&self, detail: Detail) -> Conclusion {
        let Self { mazes, failures, .. } = *self;
        let mut conclusion = Conclusion { mazes, failures, ..Conclusion::default() };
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
