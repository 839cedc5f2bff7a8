//! The check of one level, as the simplest case of the search.

use std::collections::BTreeMap;

use super::search::{Found, Quest, Search, Stage};
use crate::maze::Cell;
use crate::platforms::{CheckError, Finding, Playthrough, Verdict};

impl<'a> Playthrough<'a> {
    /// Finds the goals that some start does not lead to, the items that none does, and the
    /// soft-locks. Keys, locks and the moves that items give all count.
    pub fn check(&self) -> Verdict {
        let failures = self
            .search(0)
            .and_then(Search::settled)
            .and_then(|mut search| self.findings_of(&mut search));
        Verdict {
            failures: failures.unwrap_or_else(|error| vec![Finding::Undecided(error)]),
            accepted: Vec::new(),
        }
    }

    /// Whether there is anything to win: a goal, an exit in place of one, or every item.
    pub fn has_aim(&self) -> bool {
        self.quest(0).has_aim()
    }

    fn quest(&self, shrink: i32) -> Quest<'a> {
        let stage = Stage {
            map: self.map,
            movement: self.graph.movement().clone(),
            shrink,
            starts: self.ends.starts.clone(),
            winning_floors: self.ends.floors.clone(),
            bans: &self.graph.removed,
            exits: BTreeMap::new(),
            rooms: Vec::new(),
        };
        Quest::new(vec![stage], 0, self.options().clone())
    }

    /// With a jump that is less by some percent.
    pub(super) fn search(&self, shrink: i32) -> Result<Search<'a>, CheckError> {
        Search::new(self.quest(shrink))
    }

    /// Where nothing hangs on what is held, each item and each platform is named, whatever the cause.
    pub(super) fn findings_of(&self, search: &mut Search<'a>) -> Result<Vec<Finding>, CheckError> {
        let is_plain = search.is_plain() && !self.options().is_from_above;
        let mut findings = Vec::new();
        let mut platforms = Vec::new();
        for Found { finding, is_consequence, .. } in search.findings()? {
            match finding {
                Finding::Trap(_, trap) if is_plain => {
                    platforms.extend(
                        trap.footings
                            .iter()
                            .filter_map(|(_, own)| self.graph.platform_of(own.first())),
                    );
                }
                _ if is_consequence && !is_plain => {}
                finding => findings.push(finding),
            }
        }
        // The search knows no links, so it may find another way up a ladder than the one removed.
        if is_plain && !self.graph.removed.is_empty() && search.has_route() {
            findings.splice(..0, self.obstacle().cloned());
        }
        findings.extend(self.soft_locks(platforms));
        findings.extend(search.doubt.clone().map(Finding::Undecided));
        Ok(findings)
    }

    /// Of the rows of a track, the highest stands for all.
    fn soft_locks(&self, mut ids: Vec<usize>) -> Vec<Finding> {
        let platforms = self.graph.platforms();
        ids.sort_unstable();
        ids.dedup();
        let is_below_another = |id: usize| {
            let own = platforms[id];
            let above = (own.x0().saturating_sub(1)..=own.x1() + 1)
                .map(|x| Cell::new(x, own.y().wrapping_sub(1)));
            let mut above = above.filter_map(|tile| self.graph.platform_of(tile));
            own.is_lift()
                && above
                    .any(|other| platforms[other].is_lift() && ids.binary_search(&other).is_ok())
        };
        let named = ids.iter().copied().filter(|&id| !is_below_another(id));
        named.map(|id| Finding::SoftLock(platforms[id].footing().first(), id)).collect()
    }
}
