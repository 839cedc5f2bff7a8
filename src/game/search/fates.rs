//! What play touches, and whether the body lives on after it has touched an item.

use super::moves::Node;
use super::quest::What;
use super::states::States;
use crate::platforms::{CheckError, Touched};

/// From the worst to the best.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fate {
    Untouched,
    /// It is touched only on the way to death.
    Deadly,
    Taken,
}

impl States<'_> {
    /// For each feature, whether play from some states touches it while it is there, or enters it.
    pub fn touched_from(&self, roots: &[usize]) -> Vec<bool> {
        let quest = &self.moves.rules.quest;
        let mut is_touched = vec![false; quest.features.len()];
        let mut entries = Vec::new();
        if roots.iter().any(|root| self.roots.contains(root)) {
            entries.extend(
                quest.stages[quest.first].starts.iter().map(|start| (quest.first, start.tile)),
            );
        }
        for node in self.nodes_from(roots) {
            for touches in self.moves.touched(&self.moves.region(node), node) {
                let id = touches[0].0.target;
                if !std::mem::replace(&mut is_touched[id], true)
                    && let What::Exit(Some((level, places))) = &quest.features[id].what
                {
                    entries.extend(places.iter().map(|place| (*level, place.tile)));
                }
            }
        }
        for (level, tile) in entries {
            for id in quest.by_stage[level].clone() {
                let all = &quest.stages[level].rooms;
                if let What::Room(room) = quest.features[id].what {
                    is_touched[id] |= all.len() == 1 || all[room].holds(tile);
                }
            }
        }
        is_touched
    }

    /// For each feature that is an item.
    pub fn fates(&mut self) -> Result<Vec<Fate>, CheckError> {
        let quest = std::rc::Rc::clone(&self.moves.rules.quest);
        let mut fates = vec![Fate::Untouched; quest.features.len()];
        let nodes: Vec<_> = self.nodes_from(&self.roots).collect();
        // Touches at rest are the quickest to judge.
        for is_in_flight in [false, true] {
            for &node in &nodes {
                let region = self.moves.region(node);
                for touches in self.moves.touched(&region, node) {
                    let first = touches[0].0;
                    let is_item = matches!(quest.features[first.target].what, What::Item { .. });
                    if is_item
                        && first.is_in_flight == is_in_flight
                        && fates[first.target] != Fate::Taken
                    {
                        fates[first.target] =
                            if self.survives(node, touches)? { Fate::Taken } else { Fate::Deadly };
                    }
                }
            }
        }
        Ok(fates)
    }

    fn survives(&mut self, node: Node, touches: &[(Touched, usize)]) -> Result<bool, CheckError> {
        let item = touches[0].0.target;
        let matters = self.moves.is_usable(item, node);
        if !(matters && self.moves.rules.is_choice[item]) {
            let mut landings = Vec::new();
            if self.moves.lands(node, touches, |to| {
                to == node || {
                    landings.push(to);
                    false
                }
            })? {
                landings.insert(0, node);
            }
            if landings
                .into_iter()
                .any(|to| self.known(to).is_some_and(|state| self.lives_on(state)))
            {
                return Ok(true);
            }
        }
        for &touch in touches {
            let after = self.moves.use_thing(node, touch)?;
            let state = self.explore(after)?;
            if self.lives_on(state) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether play goes on from a state. Where the body respawns, a place with no way on but death
    /// is as good as that.
    fn lives_on(&self, state: usize) -> bool {
        let ahead = self.all[state].ahead;
        let may_be_doomed = self.moves.rules.quest.options.respawns
            && self.roots.iter().any(|&root| self.all[root].ahead.wins);
        if ahead.wins || !may_be_doomed {
            return ahead.is_safe || ahead.has_footing;
        }
        let is_haven = |&state: &usize| {
            self.all[state].own.is_safe
                || self.all[state].own.has_footing && !self.all[state].ahead.can_die
        };
        self.tree(&[state], false).order.iter().any(is_haven)
    }
}
