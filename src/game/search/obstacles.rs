//! Finds what bars the way to something that no play gets to.
//!
//! A lock is to blame if play gets there once that lock is supposed to be open.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::Search;
use super::moves::Node;
use super::quest::{Ask, Feature, Quest, What};
use super::states::{Move, States};
use crate::platforms::{CheckError, Footing, Obstacle, Site, Want};
use crate::tiles::legend::{Meaning, Need};

#[derive(Debug, Clone, Copy)]
pub(super) enum Wish {
    /// From the start with this number.
    Win(usize),
    Touch(usize),
}

/// What comes of play under some supposition.
pub(super) struct Outcome {
    /// For each start.
    wins: Vec<bool>,
    pub is_touched: Vec<bool>,
}

impl Outcome {
    fn of(states: &States<'_>) -> Self {
        let wins = states.roots.iter().map(|&root| states.all[root].ahead.wins).collect();
        Self { wins, is_touched: states.touched_from(&states.roots) }
    }

    fn grants(&self, wish: Wish) -> bool {
        match wish {
            Wish::Win(start) => self.wins[start],
            Wish::Touch(id) => self.is_touched[id],
        }
    }
}

/// The outcomes so far, by what was forced. `None` where there were too many states to tell.
#[derive(Default)]
pub(super) struct Trials(BTreeMap<BTreeSet<usize>, Option<Rc<Outcome>>>);

/// An obstacle, and for each feature whether it is out of reach for the same cause.
pub(super) type Blame = (Obstacle, Vec<bool>);

impl Search<'_> {
    fn outcome(&self, forced: &BTreeSet<usize>, trials: &mut Trials) -> Option<Rc<Outcome>> {
        let try_it = || {
            let states = self.explore_with(|rules| rules.forced.clone_from(forced)).ok()?;
            Some(Rc::new(Outcome::of(&states)))
        };
        trials.0.entry(forced.clone()).or_insert_with(try_it).clone()
    }

    /// The first in a chain of locks: if what one waits for lies behind another, that is the cause.
    pub(super) fn blame_locks(
        &self,
        wish: Wish,
        is_touched: &[bool],
        trials: &mut Trials,
    ) -> Option<Blame> {
        let (mut obstacle, mut behind) = self.blame_last_lock(wish, is_touched, trials)?;
        let mut tried = BTreeSet::new();
        while let [Want { missing, .. }] = obstacle.wants()
            && let [site] = missing[..]
            && let Some(item) =
                self.quest.all(|own| own.site == site && !own.counters().is_empty()).next()
            && tried.insert(item)
            && let Some((earlier, more)) =
                self.blame_last_lock(Wish::Touch(item), is_touched, trials)
        {
            obstacle = earlier;
            behind.iter_mut().zip(more).for_each(|(own, more)| *own |= more);
        }
        Some((obstacle, behind))
    }

    /// The lock or the moves that a wish waits for, if any would grant it.
    fn blame_last_lock(
        &self,
        wish: Wish,
        is_touched: &[bool],
        trials: &mut Trials,
    ) -> Option<Blame> {
        let quest = &self.quest;
        let groups = quest.counters.iter().enumerate().map(|(number, counter)| {
            let asks_for_it =
                |feature: &Feature<'_>| feature.asks().any(|ask| ask.counter == number);
            let giver = counter.ability.and(counter.items.first().copied());
            quest.all(asks_for_it).chain(giver).collect::<BTreeSet<_>>()
        });
        let groups: Vec<_> = groups.filter(|group| !group.is_empty()).collect();
        let mut grants = |forced: &BTreeSet<usize>| {
            self.outcome(forced, trials).is_some_and(|own| own.grants(wish))
        };
        let all = groups.iter().flatten().copied().collect();
        let mut forced =
            groups.iter().chain([&all]).find(|group| !group.is_empty() && grants(group))?.clone();
        // A lock that some play opens is the last to be blamed.
        let uses = self.states.all.iter().flat_map(|state| &state.moves);
        let opened: BTreeSet<_> = uses
            .filter_map(|own| if let Move::Use(id) = own.0 { Some(id) } else { None })
            .collect();
        let singles = forced.intersection(&opened).chain(forced.difference(&opened));
        let singles: Vec<_> = singles.map(|&id| BTreeSet::from([id])).collect();
        for spared in groups.iter().chain(&singles) {
            let fewer = &forced - spared;
            if !fewer.is_empty() && fewer.len() < forced.len() && grants(&fewer) {
                forced = fewer;
            }
        }
        let mut behind = self.outcome(&forced, trials)?.is_touched.clone();
        let is_met = |id: usize| {
            quest.by_stage[quest.features[id].site.level].clone().any(|own| is_touched[own])
        };
        let first = forced.iter().copied().min_by_key(|&id| !is_met(id))?;
        let feature = &quest.features[first];
        let mut want = |ask: Ask| {
            quest.counters[ask.counter].items.iter().for_each(|&item| behind[item] = true);
            quest.want(ask, is_touched)
        };
        let ability = feature.counters().iter().find(|&&own| quest.counters[own].ability.is_some());
        let obstacle = match ability {
            Some(&counter) if feature.asks().next().is_none() => {
                Obstacle::Moves(want(Ask { counter, count: 1 }))
            }
            _ => {
                let mut wants: Vec<_> = feature.asks().map(want).collect();
                let is_short = |own: &Want| own.total - own.missing.len() < own.count;
                if wants.iter().any(is_short) {
                    wants.retain(is_short);
                }
                Obstacle::Lock {
                    noun: noun_of(feature),
                    name: feature.name(),
                    site: feature.site,
                    wants,
                }
            }
        };
        Some((obstacle, behind))
    }

    /// The terrain that comes in the way of a wish, if it would be granted without what brings that.
    pub(super) fn blame_terrain(&self, wish: Wish) -> Option<Blame> {
        let quest = &self.quest;
        let blocks = |own: &&Feature<'_>| own.prop.is_some_and(|prop| prop.meaning.tile().blocks());
        let mut first_by_ask = BTreeMap::new();
        for feature in quest.features.iter().rev().filter(blocks) {
            first_by_ask.extend(feature.needs.iter().map(|&ask| (ask, feature)));
        }
        first_by_ask.into_iter().find_map(|(ask, feature)| {
            let outcome = Outcome::of(&self.explore_with(|rules| rules.denied = Some(ask)).ok()?);
            let kind = quest.counters[ask.counter].kind.clone();
            let obstacle = Obstacle::Terrain { name: feature.name(), site: feature.site, kind };
            outcome.grants(wish).then_some((obstacle, outcome.is_touched))
        })
    }

    /// Each exit in reach with each thing without which play enters its map but does not get to it.
    pub(in crate::game) fn needs_of_exits(&self) -> Result<Vec<(Site, Need)>, CheckError> {
        let quest = &self.quest;
        let asks = quest.features.iter().flat_map(Feature::asks).chain(quest.abilities());
        let is_touched = self.states.touched_from(&self.states.roots);
        let mut needs = BTreeMap::new();
        for ask in asks.collect::<BTreeSet<_>>() {
            let states = self.explore_with(|rules| rules.denied = Some(ask))?;
            let without = states.touched_from(&states.roots);
            let exits = quest.all(|own| matches!(own.what, What::Exit(_)));
            let is_lost = |&id: &usize| {
                is_touched[id]
                    && !without[id]
                    && quest.is_entered(quest.features[id].site.level, &without)
            };
            needs.extend(exits.filter(is_lost).map(|id| ((id, ask.counter), ask.count)));
        }
        let spelled = |((id, counter), count): ((usize, usize), i32)| {
            (
                quest.features[id].site,
                Need { kind: quest.counters[counter].kind.clone(), count: Some(count as u32) },
            )
        };
        Ok(needs.into_iter().map(spelled).collect())
    }

    /// The exit that is not reached on the way to a level, or that there is none.
    pub(super) fn blame_exits(&self, site: Site, is_touched: &[bool]) -> Blame {
        let quest = &self.quest;
        let leads_on = |&id: &usize| {
            let feature = &quest.features[id];
            let What::Exit(Some((to, _))) = feature.what else { return false };
            quest.is_entered(feature.site.level, is_touched)
                && !quest.is_entered(to, is_touched)
                && quest.outlooks[to].stages[site.level]
        };
        let exit = (0..quest.features.len()).find(leads_on).map(|id| quest.action_at(id));
        let first_missed = exit.as_ref().and_then(|exit| exit.to).unwrap_or(site).level;
        let follows = |feature: &Feature<'_>| {
            quest.outlooks[first_missed].stages[feature.site.level]
                && !quest.is_entered(feature.site.level, is_touched)
        };
        let obstacle = exit.map_or(Obstacle::NoExit(site), |exit| self.gap(exit.site, exit.to));
        (obstacle, quest.features.iter().map(follows).collect())
    }

    pub(super) fn gap(&self, site: Site, to: Option<Site>) -> Obstacle {
        let foot = [site.tile.x as f64 + 0.5, site.tile.y as f64 + 1.0];
        Obstacle::Gap { site, to, closest: self.closest(&self.real().roots, site.level, &[foot]) }
    }

    /// The place in reach from some states that is nearest to some points of a level.
    pub(super) fn closest(
        &self,
        roots: &[usize],
        level: usize,
        points: &[[f64; 2]],
    ) -> Option<[f64; 2]> {
        let mut footings = self.footings_from(roots, level);
        footings.sort_by_key(|own| (own.y, own.x0));
        Footing::closest(footings.into_iter(), points)
    }

    pub(super) fn footings_from(&self, roots: &[usize], level: usize) -> Vec<Footing> {
        let states = self.real();
        let boards = states.moves.boards.borrow();
        let mut seen = rustc_hash::FxHashSet::default();
        let spots = states
            .nodes_from(roots)
            .map(|node| node.spot)
            .filter(|&spot| boards.level(spot.board) == level && seen.insert(spot));
        spots.flat_map(|spot| boards.footings(spot)).collect()
    }

    /// The states of a level that would win if the body were put there with the most that it has held.
    pub(super) fn states_beyond(&mut self, level: usize) -> Result<Vec<usize>, CheckError> {
        let states = &mut self.states;
        let nodes = states
            .tree(&states.roots, true)
            .order
            .into_iter()
            .flat_map(|state| &states.all[state].nodes);
        let Some(&last) = nodes.rev().find(|&&node| states.moves.level(node) == level) else {
            return Ok(Vec::new());
        };
        let spots = states.moves.boards.borrow().spots_of(last.spot.board);
        let mut beyond: Vec<_> = spots
            .into_iter()
            .map(|spot| states.explore(Node { spot, ..last }))
            .collect::<Result<_, _>>()?;
        beyond.retain(|&state| states.all[state].ahead.wins);
        Ok(beyond)
    }
}

impl Quest<'_> {
    pub(super) fn want(&self, Ask { counter, count }: Ask, is_touched: &[bool]) -> Want {
        let counter = &self.counters[counter];
        let missing = counter.items.iter().filter(|&&item| !is_touched[item]);
        Want {
            kind: counter.kind.clone(),
            count: count as usize,
            total: counter.items.len(),
            missing: missing.map(|&item| self.features[item].site).collect(),
        }
    }

    pub(super) fn is_entered(&self, level: usize, is_touched: &[bool]) -> bool {
        let mut rooms = self.by_stage[level].clone().rev().take(self.stages[level].rooms.len());
        level == self.first || rooms.any(|room| is_touched[room])
    }
}

fn noun_of(feature: &Feature<'_>) -> &'static str {
    match feature.prop.map(|prop| &prop.meaning) {
        _ if !feature.until.is_empty() => "lock",
        Some(Meaning::Device(device)) => device.name(),
        Some(Meaning::Exit { .. }) => "exit",
        Some(Meaning::Goal) => "goal",
        Some(Meaning::Item(_)) => "item",
        _ => "terrain",
    }
}
