//! Puts what the search has found as findings, one for each cause.

use std::collections::HashSet;
use std::rc::Rc;

use super::Search;
use super::fates::Fate;
use super::obstacles::{Blame, Trials, Wish};
use super::plays::End;
use super::quest::What;
use crate::platforms::{
    Action, Aim, Blockage, CheckError, Deed, EndError, Finding, Graph, Miss, Obstacle, Site, Trap,
};

/// A finding, with the number of the map that it is in.
pub(in crate::game) struct Found {
    pub level: usize,
    pub finding: Finding,
    /// It comes of the same cause as one before it.
    pub is_consequence: bool,
}

impl Found {
    pub(super) fn new(level: usize, finding: Finding) -> Self {
        Self { level, finding, is_consequence: false }
    }
}

/// The findings so far.
struct Account {
    found: Vec<Found>,
    /// For each feature: whether play gets to it, and whether a finding says why not.
    is_touched: Vec<bool>,
    is_explained: Vec<bool>,
    trials: Trials,
}

impl Account {
    fn add(&mut self, level: usize, finding: Finding) {
        self.found.push(Found::new(level, finding));
    }

    fn explain(&mut self, behind: &[bool]) {
        self.is_explained.iter_mut().zip(behind).for_each(|(own, more)| *own |= more);
    }
}

impl Search<'_> {
    /// Those of the goals, then of the levels and the items, then the soft-locks.
    pub fn findings(&mut self) -> Result<Vec<Found>, CheckError> {
        let is_touched = self.real().touched_from(&self.real().roots);
        let is_explained = vec![false; is_touched.len()];
        let mut account =
            Account { found: Vec::new(), is_touched, is_explained, trials: Trials::default() };
        let mut has_started = false;
        for start in 0..self.states.roots.len() {
            has_started |= self.judge_start(start, &mut account)?;
        }
        if has_started {
            self.judge_levels(&mut account);
            self.judge_items(&mut account)?;
            self.judge_pitfalls(&mut account)?;
            let exits = self.real_mut().deadly_exits()?;
            if exits.is_empty() && self.pitfalls.is_empty() {
                let roots = self.roots_with_a_way_out();
                account.found.extend(self.states.fatal_respawn(&roots)?);
            }
            account.found.extend(exits);
        }
        Ok(account.found)
    }

    /// False if the body cannot even stand there.
    fn judge_start(&mut self, start: usize, account: &mut Account) -> Result<bool, CheckError> {
        let quest = Rc::clone(&self.quest);
        let root = self.states.roots[start];
        let ahead = self.states.all[root].ahead;
        if !ahead.has_footing && !ahead.is_safe {
            let stage = &quest.stages[quest.first];
            let tile = stage.starts[start].tile;
            let error = match stage.map.size() {
                _ if stage.starts[start].point.is_some() => EndError::NoPlatforms,
                size if !size.contains(tile) => EndError::Outside(tile, size),
                _ if stage.map.tile(tile).blocks() => EndError::Blocked(tile),
                _ if quest.options.is_from_above => EndError::NoRoom(tile),
                _ => EndError::NoFloor(tile),
            };
            account.add(quest.first, Finding::BadStart(tile, error));
            return Ok(false);
        }
        if quest.has_aim() && !ahead.wins {
            self.judge_route(start, account)?;
        }
        if quest.options.needs_every_goal {
            let is_touched = self.states.touched_from(&[root]);
            // Without a route, the first has been named.
            for goal in
                quest.goals().skip(usize::from(!ahead.wins)).filter(|&goal| !is_touched[goal])
            {
                let site = quest.features[goal].site;
                if quest.is_plain() {
                    account.add(0, Finding::UnreachableGoal(self.miss(start, &[goal])));
                } else if !account.is_explained[goal] {
                    let blame = self
                        .blame(goal, account)
                        .unwrap_or_else(|| (self.gap(site, None), Vec::new()));
                    self.add_blockage(site, Aim::Goal, blame, account);
                }
            }
        }
        Ok(true)
    }

    fn judge_route(&mut self, start: usize, account: &mut Account) -> Result<(), CheckError> {
        let quest = Rc::clone(&self.quest);
        let goals: Vec<_> = quest.goals().collect();
        let is_touched = &account.is_touched;
        let entered = goals
            .iter()
            .find(|&&goal| quest.is_entered(quest.features[goal].site.level, is_touched));
        let origin =
            Site { level: quest.first, tile: quest.stages[quest.first].starts[start].tile };
        let mut blame = if let Some(blame) = self
            .blame_locks(Wish::Win(start), is_touched, &mut account.trials)
            .or_else(|| self.blame_terrain(Wish::Win(start)))
        {
            blame
        } else if let Some(ask) = quest.every_item {
            (Obstacle::Items(quest.want(ask, is_touched)), vec![true; is_touched.len()])
        } else if let (None, Some(&goal)) = (entered, goals.first()) {
            self.blame_exits(quest.features[goal].site, is_touched)
        } else {
            (self.gap(entered.map_or(origin, |&goal| quest.features[goal].site), None), Vec::new())
        };
        let site = match &blame.0 {
            Obstacle::Lock { site, .. }
            | Obstacle::Terrain { site, .. }
            | Obstacle::Gap { site, .. }
            | Obstacle::NoExit(site) => *site,
            Obstacle::Moves(want) | Obstacle::Items(want) => {
                want.missing.first().copied().unwrap_or(origin)
            }
        };
        if let Obstacle::Gap { .. } = blame.0 {
            let beyond = self.states_beyond(site.level)?;
            let more = self.states.touched_from(&beyond);
            blame.1 = more
                .into_iter()
                .enumerate()
                .map(|(id, own)| own || blame.1.get(id) == Some(&true))
                .collect();
            if quest.stages.len() == 1 {
                account.explain(&blame.1);
                account.add(0, Finding::NoRoute(self.miss(start, &goals)));
                return Ok(());
            }
        }
        self.add_blockage(site, Aim::Win, blame, account);
        Ok(())
    }

    /// For a game of one map. `goals` may be none if floors win.
    fn miss(&self, start: usize, goals: &[usize]) -> Miss {
        let stage = &self.quest.stages[0];
        let graph = if self.quest.options.is_from_above {
            None
        } else {
            Graph::unlinked(stage.map, &stage.movement).ok()
        };
        let tiles: Vec<_> =
            goals.iter().map(|&goal| &self.quest.features[goal].tiles[..]).collect();
        let closest =
            |points: &[[f64; 2]]| self.closest(&self.real().roots[start..=start], 0, points);
        Miss::of(
            stage.map,
            graph.as_ref(),
            stage.starts[start],
            &tiles,
            &stage.winning_floors,
            closest,
        )
    }

    /// The lock that keeps play from a feature, or the way to its level that is missing.
    fn blame(&self, id: usize, account: &mut Account) -> Option<Blame> {
        let site = self.quest.features[id].site;
        let by_locks = self.blame_locks(Wish::Touch(id), &account.is_touched, &mut account.trials);
        let is_entered = self.quest.is_entered(site.level, &account.is_touched);
        by_locks.or_else(|| (!is_entered).then(|| self.blame_exits(site, &account.is_touched)))
    }

    fn add_blockage(&self, site: Site, aim: Aim, (obstacle, behind): Blame, account: &mut Account) {
        let named: HashSet<_> =
            obstacle.wants().iter().flat_map(|want| &want.missing).chain([&site]).collect();
        let is_hidden = |&id: &usize| {
            let feature = &self.quest.features[id];
            let counts = matches!(feature.what, What::Item { .. } | What::Room(_))
                && !named.contains(&feature.site);
            behind[id] && counts && !account.is_touched[id] && !account.is_explained[id]
        };
        let count = (0..behind.len()).filter(is_hidden).count();
        let blockage = Blockage { aim, obstacle, behind: count };
        account.explain(&behind);
        account.add(site.level, Finding::Blocked(site.tile, Box::new(blockage)));
    }

    fn judge_levels(&self, account: &mut Account) {
        let quest = &self.quest;
        let mut rooms: Vec<_> =
            quest.all(|feature| matches!(feature.what, What::Room(_))).collect();
        // A level comes before all that lie beyond it.
        let followers = |id: usize| {
            quest.outlooks[quest.features[id].site.level].stages.iter().filter(|&&own| own).count()
        };
        rooms.retain(|&id| !account.is_touched[id]);
        rooms.sort_by_cached_key(|&id| std::cmp::Reverse(followers(id)));
        for id in rooms {
            let (What::Room(room), site) = (&quest.features[id].what, quest.features[id].site)
            else {
                continue;
            };
            if !account.is_explained[id] {
                let blame = self.blame(id, account).unwrap_or((Obstacle::NoExit(site), Vec::new()));
                self.add_blockage(
                    site,
                    Aim::Level(quest.stages[site.level].rooms[*room].name.clone()),
                    blame,
                    account,
                );
            }
        }
    }

    fn judge_items(&mut self, account: &mut Account) -> Result<(), CheckError> {
        let quest = Rc::clone(&self.quest);
        let mut items: Vec<_> =
            quest.all(|feature| matches!(feature.what, What::Item { .. })).collect();
        if !quest.options.needs_items || items.is_empty() {
            return Ok(());
        }
        let fates = self.real_mut().fates()?;
        items.retain(|&id| fates[id] != Fate::Taken);
        items.sort_by_key(|&id| {
            (quest.features[id].site.level, quest.features[id].site.tile.reading_order())
        });
        for id in items {
            let Site { level, tile } = quest.features[id].site;
            let kind = quest.features[id].name().unwrap_or_default();
            let rooms =
                quest.by_stage[level].clone().rev().zip(quest.stages[level].rooms.iter().rev());
            let is_far =
                rooms.into_iter().any(|(room, own)| own.holds(tile) && !account.is_touched[room]);
            let is_consequence = account.is_explained[id] || is_far;
            if fates[id] == Fate::Deadly {
                account.add(level, Finding::DeadlyItem(tile, kind));
            } else if !is_consequence && let Some(blame) = self.blame(id, account) {
                self.add_blockage(quest.features[id].site, Aim::Item(kind), blame, account);
            } else {
                account.found.push(Found {
                    level,
                    finding: Finding::UnreachableItem(tile, kind),
                    is_consequence,
                });
            }
        }
        Ok(())
    }

    fn judge_pitfalls(&mut self, account: &mut Account) -> Result<(), CheckError> {
        let roots = self.real_roots();
        let tree = self.real().tree(&roots, false);
        for number in 0..self.pitfalls.len() {
            let pitfall = &self.pitfalls[number];
            let (state, site, cause, footings) =
                (pitfall.state, pitfall.site, pitfall.cause, pitfall.footings.clone());
            let mut play = self.real_mut().play(&tree, state, End::At(site))?;
            let place = cause.map_or(site, |id| self.quest.features[id].site);
            if cause.is_none() {
                play.push(Action { deed: Deed::Go, name: None, site, to: None });
            } else if let Some(last) = play.iter().rposition(|action| action.site == place) {
                play.truncate(last + 1);
            }
            account.add(place.level, Finding::Trap(place.tile, Trap { play, footings }));
        }
        Ok(())
    }
}
