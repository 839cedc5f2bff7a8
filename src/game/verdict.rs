//! What the check of a game has found.

use crate::platforms::{CheckError, Finding, Site};

/// The findings of a game, one for each cause.
#[derive(Debug, Clone, PartialEq, Default)]
#[non_exhaustive]
pub struct GameVerdict {
    /// Each with its place.
    found: Vec<(Site, Finding)>,
    accepted: Vec<(Site, Finding)>,
    /// The broken exits that play gets to.
    dead_ends: Vec<Site>,
    doubt: Option<CheckError>,
}

impl GameVerdict {
    pub(super) fn new(
        found: Vec<(Site, Finding)>,
        dead_ends: Vec<Site>,
        doubt: Option<CheckError>,
    ) -> Self {
        Self { found, accepted: Vec::new(), dead_ends, doubt }
    }

    /// Takes the findings that pass a test out of the failures.
    pub fn accept(&mut self, mut is_known: impl FnMut(Site, &Finding) -> bool) {
        self.accepted.extend(self.found.extract_if(.., |(site, finding)| is_known(*site, finding)));
    }

    /// What fails the game. While play gets to an exit that is broken, nothing can be said of what
    /// it does not get to.
    ///
    /// # Errors
    /// If there is none so far, and the search was given up before it could be sure of that.
    pub fn failures(&self) -> Result<Vec<&(Site, Finding)>, CheckError> {
        let is_broken = |(site, finding): &(Site, Finding)| {
            matches!(finding, Finding::BrokenExit(..)) && self.dead_ends.contains(site)
        };
        let is_cut_off = self.found.iter().any(is_broken);
        let is_a_miss = |finding: &Finding| {
            matches!(
                finding,
                Finding::Blocked(..) | Finding::NoRoute(_) | Finding::UnreachableItem(..)
            )
        };
        match &self.doubt {
            Some(error) if self.found.is_empty() => Err(error.clone()),
            _ => Ok(self
                .found
                .iter()
                .filter(|(_, finding)| !(is_cut_off && is_a_miss(finding)))
                .collect()),
        }
    }

    /// What would fail it, but is known.
    pub fn accepted(&self) -> &[(Site, Finding)] {
        &self.accepted
    }

    /// Why there may be more to find.
    pub fn doubt(&self) -> Option<&CheckError> {
        self.doubt.as_ref()
    }
}
