//! Turns a way through the states into the things that a player does.
//!
//! The states say what is taken and opened. Playing just that through the regions adds the exits,
//! and shows which of the items the play can do without.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::moves::{Moves, Node};
use super::quest::{Quest, What};
use super::states::{Move, States, Tree};
use crate::platforms::{Action, CheckError, Deed, Site};

/// Of a longer play, only whole kinds of item are left out.
const MOST_TRIED_SINGLY: usize = 48;

#[derive(Debug, Clone, Copy)]
pub(super) enum End {
    Win,
    /// On the footing with this tile.
    At(Site),
}

/// A node, and how many of a play's things have been taken or opened.
type Progress = (Node, usize);

impl States<'_> {
    /// The play that leads to a state of a tree, and there to an end.
    pub fn play(&mut self, tree: &Tree, state: usize, end: End) -> Result<Vec<Action>, CheckError> {
        let quest = std::rc::Rc::clone(&self.moves.rules.quest);
        let mut moves = Vec::new();
        let mut root = state;
        while let Some((parent, own)) = tree.parents.get(&root) {
            moves.push(own);
            root = *parent;
        }
        let number = self.roots.iter().position(|&own| own == root).unwrap_or(0);
        let start =
            Site { level: quest.first, tile: quest.stages[quest.first].starts[number].tile };
        let mut things = Vec::new();
        for own in moves.into_iter().rev() {
            match own {
                Move::Use(id) => things.push(*id),
                Move::Collect(items) => add_by_nearness(&quest, start, items, &mut things),
                Move::Pass | Move::Respawn => {}
            }
        }
        let first = self.moves.starts()?[number];
        let things = self.moves.fewest(first, things, end)?;
        let done = self.moves.replay(first, &things, end)?.unwrap_or(things);
        let mut play = vec![Action { deed: Deed::Start, name: None, site: start, to: None }];
        play.extend(done.into_iter().map(|id| quest.action_at(id)));
        Ok(play)
    }
}

/// Adds items in the order of going to the nearest each time.
fn add_by_nearness(quest: &Quest<'_>, start: Site, items: &[usize], things: &mut Vec<usize>) {
    let mut left = items.to_vec();
    while !left.is_empty() {
        let from = things.last().map_or(start, |&id| quest.features[id].site);
        let distance = |&nth: &usize| {
            let Site { level, tile } = quest.features[left[nth]].site;
            (
                level.abs_diff(from.level),
                tile.x.abs_diff(from.tile.x) + tile.y.abs_diff(from.tile.y),
            )
        };
        let nearest = (0..left.len()).min_by_key(distance).unwrap_or(0);
        things.push(left.remove(nearest));
    }
}

impl Quest<'_> {
    pub(super) fn action_at(&self, id: usize) -> Action {
        let feature = &self.features[id];
        let (deed, to) = match &feature.what {
            What::Item { .. } => (Deed::Take, None),
            What::Goal { .. } => (Deed::Goal, None),
            What::Exit(to) => (
                Deed::Exit,
                to.as_ref().map(|(level, places)| Site { level: *level, tile: places[0].tile }),
            ),
            What::Fixture | What::Room(_) => (Deed::Open, None),
        };
        Action { deed, name: feature.name(), site: feature.site, to }
    }
}

impl Moves<'_> {
    /// Some things without the items that a play to an end has no need of.
    fn fewest(
        &mut self,
        first: Node,
        mut things: Vec<usize>,
        end: End,
    ) -> Result<Vec<usize>, CheckError> {
        let rules = self.rules.clone();
        let counters_of =
            |id: usize| if rules.is_choice[id] { &[] } else { rules.quest.features[id].counters() };
        let mut kinds: Vec<_> =
            things.iter().map(|&id| counters_of(id)).filter(|own| !own.is_empty()).collect();
        kinds.sort_by_key(|&kind| {
            (std::cmp::Reverse(things.iter().filter(|&&id| counters_of(id) == kind).count()), kind)
        });
        kinds.dedup();
        for kind in kinds.into_iter().take(MOST_TRIED_SINGLY) {
            let fewer: Vec<_> =
                things.iter().copied().filter(|&id| counters_of(id) != kind).collect();
            if self.replay(first, &fewer, end)?.is_some() {
                things = fewer;
            }
        }
        let singles = if things.len() <= MOST_TRIED_SINGLY { things.len() } else { 0 };
        for nth in (0..singles).rev() {
            let fewer = [&things[..nth], &things[nth + 1..]].concat();
            if !counters_of(things[nth]).is_empty() && self.replay(first, &fewer, end)?.is_some() {
                things = fewer;
            }
        }
        Ok(things)
    }

    /// The things, with the fewest exits between them and any goal after them. `None` if to take or
    /// open just those, in their order, does not lead to the end.
    fn replay(
        &mut self,
        first: Node,
        things: &[usize],
        end: End,
    ) -> Result<Option<Vec<usize>>, CheckError> {
        let mut before = FxHashMap::<Progress, Option<(Progress, Option<usize>)>>::default();
        let mut pending = VecDeque::from([((first, 0), None)]);
        while let Some((here @ (node, count), from)) = pending.pop_front() {
            if before.contains_key(&here) {
                continue;
            }
            before.insert(here, from);
            if count == things.len()
                && let Some(mut done) = self.ending(node, end)
            {
                let steps = std::iter::successors(from, |&(earlier, _)| before[&earlier]);
                done.extend(steps.filter_map(|(_, thing)| thing));
                done.reverse();
                return Ok(Some(done));
            }
            for passage in self.passages(node)? {
                let entry = ((passage.to, count), Some((here, passage.exit)));
                if passage.exit.is_some() {
                    pending.push_back(entry);
                } else {
                    pending.push_front(entry);
                }
            }
            let region = self.region(node);
            let is_next = |touches: &&[_]| {
                things.get(count).is_some_and(|&id| matches!(touches, [(crate::platforms::Touched { target, .. }, _), ..] if *target == id))
            };
            let Some(touches) = self.touched(&region, node).into_iter().find(is_next) else {
                continue;
            };
            if !self.is_usable(things[count], node) {
                // An item may have ceased to matter, but a lock must be paid for.
                if !self.rules.quest.features[things[count]].is_lock() {
                    pending.push_front(((node, count + 1), Some((here, None))));
                }
                continue;
            }
            for &touch in touches {
                pending.push_front((
                    (self.use_thing(node, touch)?, count + 1),
                    Some((here, Some(things[count]))),
                ));
            }
        }
        Ok(None)
    }

    /// If a node is an end, the goal that is touched there, if any.
    fn ending(&self, node: Node, end: End) -> Option<Vec<usize>> {
        let quest = &self.rules.quest;
        let region = self.region(node);
        if let End::At(Site { level, tile }) = end {
            let is_there = self.level(node) == level
                && self.boards.borrow().spot_at(node.spot.board, tile) == Some(node.spot);
            return is_there.then(Vec::new);
        }
        let mut touched =
            self.touched(&region, node).into_iter().map(|touches| touches[0].0.target);
        let goal =
            touched.find(|&id| matches!(quest.features[id].what, What::Goal { wins: true, .. }));
        let has_all =
            quest.every_item.is_some_and(|ask| self.rules.meets(&self.held(node.held), ask));
        (goal.is_some() || has_all || region.wins).then(|| Vec::from_iter(goal))
    }
}
