//! Gathers the verdicts on a batch, and the measures that its tests need.

use super::texture::TextureTest;
use super::{Conclusion, Demands, Detail, Verdict, uniformity};
use crate::analyze::uniform::Census;

/// The mazes of one program so far. It keeps their measures, and not the mazes.
#[derive(Debug)]
pub struct Tally {
    mazes: usize,
    failures: usize,
    texture: Option<TextureTest>,
    census: Option<Census>,
}

impl Tally {
    pub(super) fn new(demands: &Demands) -> Self {
        Self {
            mazes: 0,
            failures: 0,
            texture: demands.needs_texture().then(|| TextureTest::new(demands)),
            census: demands.uniform.then(Census::default),
        }
    }

    /// Counts a maze that was judged.
    pub fn add(&mut self, verdict: &Verdict) {
        self.count(verdict.holds());
        if verdict.is_known_perfect() {
            self.texture.iter_mut().for_each(|test| test.add(&verdict.maze));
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
        if let Some(test) = &self.texture {
            test.conclude(detail, &mut conclusion);
        }
        conclusion.findings.extend(self.census.as_ref().and_then(uniformity::finding));
        conclusion
    }
}
