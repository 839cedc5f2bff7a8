//! The places at which the game puts the body, and from which it cannot go on.
//!
//! A player who jumps into a pit has only died. One whom an exit or a respawn drops into it has
//! met a fault of the game.

use std::collections::BTreeSet;

use super::moves::Node;
use super::plays::End;
use super::states::{Move, States};
use super::verdict::Found;
use crate::platforms::{Action, CheckError, Deed, Finding, Site, Trap};

const NO_FOOTING: &str = "leads to a place where the body does not fit, or falls to its death";

impl States<'_> {
    /// The exits that play can take, and that then leave the body nowhere to stand.
    pub fn deadly_exits(&mut self) -> Result<Vec<Found>, CheckError> {
        let nodes: Vec<_> = self.nodes_from(&self.roots).collect();
        let mut exits = BTreeSet::new();
        for node in nodes {
            for passage in self.moves.passages(node)? {
                if let Some(exit) = passage.exit
                    && self.is_doomed(passage.to)?
                {
                    exits.insert(exit);
                }
            }
        }
        let finding = |exit: usize| {
            let Site { level, tile } = self.moves.rules.quest.features[exit].site;
            Found::new(level, Finding::BrokenExit(tile, NO_FOOTING.into()))
        };
        Ok(exits.into_iter().map(finding).collect())
    }

    fn is_doomed(&mut self, node: Node) -> Result<bool, CheckError> {
        let own = self.moves.region(node);
        let has_footing = |&region: &usize| self.moves.region(node.in_region(region)).has_footing;
        if own.has_footing || own.next.iter().any(has_footing) {
            return Ok(false);
        }
        let state = self.explore(node)?;
        let ahead = self.all[state].ahead;
        Ok(!(ahead.has_footing || ahead.wins || self.all[state].own.is_safe))
    }

    /// The first play from some roots that dies, and comes back where it cannot win.
    pub fn fatal_respawn(&mut self, roots: &[usize]) -> Result<Option<Found>, CheckError> {
        let tree = self.tree(roots, false);
        let fatal = tree.order.iter().find_map(|&state| {
            let own = &self.all[state];
            let &(_, again) = own.moves.iter().find(|own| matches!(own.0, Move::Respawn))?;
            // One that is stuck where it stands has a finding of its own.
            let is_new = own.ahead.is_safe || !own.ahead.has_footing;
            (is_new && !self.all[again].ahead.is_safe).then_some((state, again))
        });
        let Some((state, again)) = fatal else { return Ok(None) };
        let level = self.moves.level(self.all[again].nodes[0]);
        let site = Site { level, tile: self.moves.rules.quest.stages[level].starts[0].tile };
        let last =
            self.footings(state).first().map(|&(level, own)| Site { level, tile: own.first() });
        let mut play = self.play(&tree, state, End::At(last.unwrap_or(site)))?;
        play.push(Action { deed: Deed::Respawn, name: None, site, to: None });
        Ok(Some(Found::new(level, Finding::Trap(site.tile, Trap { play, footings: Vec::new() }))))
    }
}
