//! What the player holds, and which features are then there.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::quest::{Ask, Quest, What};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub(super) struct Tally {
    /// Of the items that are choices, less what has been spent.
    pub chosen: i32,
    /// With the other items.
    pub all: i32,
    /// So many are known to be held, though it is not known which.
    pub floor: i32,
}

/// It has just what can still matter, so that plays which differ in nothing else are one state.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Held {
    /// For each counter.
    pub tallies: Vec<Tally>,
    /// The items that are taken and the locks that are open, in order.
    pub done: Vec<usize>,
}

/// What a board is built for.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Setup {
    pub level: usize,
    /// The terrain and the devices that are there, and the locks that can be opened.
    pub present: Vec<usize>,
    pub barriers: Vec<usize>,
    pub abilities: Vec<usize>,
}

/// The rules of one exploration: those of the game, with what is supposed for its sake.
#[derive(Clone)]
pub(super) struct Rules<'a> {
    pub quest: Rc<Quest<'a>>,
    /// For each feature.
    pub is_choice: Rc<[bool]>,
    /// Those that are choices from the first.
    pub may_do_harm: Rc<[bool]>,
    /// For each counter, its items that are no choices.
    pub free_items: Rc<[i32]>,
    /// A goal is in the way wherever it might be there. Else that is only where it must be.
    pub is_wary: bool,
    /// It is never met.
    pub denied: Option<Ask>,
    /// The features that have what they wait for, and the items whose moves the body has.
    pub forced: BTreeSet<usize>,
}

impl<'a> Rules<'a> {
    pub fn new(quest: Rc<Quest<'a>>) -> Self {
        let may_do_harm: Rc<[bool]> = quest.choices().into();
        let mut rules = Self {
            quest,
            is_choice: Rc::clone(&may_do_harm),
            may_do_harm,
            free_items: Rc::default(),
            is_wary: false,
            denied: None,
            forced: BTreeSet::new(),
        };
        rules.add_choices(&[]);
        rules
    }

    pub fn add_choices(&mut self, items: &[usize]) {
        let mut is_choice = self.is_choice.to_vec();
        self.quest.add_choices(&mut is_choice, items.iter().copied());
        let free = |items: &[usize]| items.iter().filter(|&&item| !is_choice[item]).count() as i32;
        self.free_items = self.quest.counters.iter().map(|counter| free(&counter.items)).collect();
        self.is_choice = is_choice.into();
    }

    pub fn nothing(&self) -> Held {
        Held { tallies: vec![Tally::default(); self.quest.counters.len()], done: Vec::new() }
    }

    pub fn meets(&self, held: &Held, ask: Ask) -> bool {
        let Tally { all, floor, .. } = held.tallies[ask.counter];
        let is_denied =
            self.denied.is_some_and(|own| own.counter == ask.counter && own.count <= ask.count);
        all.max(floor) >= ask.count && !is_denied
    }

    pub fn is_there(&self, id: usize, held: &Held) -> bool {
        self.is_there_if(id, held, |ask| self.meets(held, ask))
    }

    fn is_there_if(&self, id: usize, held: &Held, meets: impl Fn(Ask) -> bool) -> bool {
        let feature = &self.quest.features[id];
        let are_met = |asks: &[Ask]| asks.iter().all(|&ask| meets(ask));
        let is_on_terms = if self.forced.contains(&id) {
            feature.until.is_empty()
        } else {
            are_met(&feature.needs)
                && (feature.until.is_empty() || feature.is_lock() || !are_met(&feature.until))
        };
        is_on_terms && held.done.binary_search(&id).is_err()
    }

    /// Whether taking an item would change anything, from a level on.
    pub fn matters(&self, item: usize, held: &Held, level: usize) -> bool {
        let caps = &self.quest.outlooks[level].caps;
        self.quest.features[item].counters().iter().any(|&counter| {
            let Tally { chosen, all, .. } = held.tallies[counter];
            caps[counter] > 0 && caps[counter] > if self.is_choice[item] { chosen } else { all }
        })
    }

    /// After taking some items or opening some locks in a level.
    pub fn after(&self, held: &Held, features: &[usize], level: usize) -> Held {
        let mut held = held.clone();
        for &id in features {
            let feature = &self.quest.features[id];
            for &counter in feature.counters() {
                held.tallies[counter].all += 1;
                held.tallies[counter].chosen += i32::from(self.is_choice[id]);
            }
            for ask in feature.until.iter().filter(|_| feature.is_lock()) {
                held.tallies[ask.counter].all -= ask.count;
                held.tallies[ask.counter].chosen -= ask.count;
            }
        }
        held.done.extend(features);
        held.done.sort_unstable();
        self.trimmed(held, level)
    }

    /// Without what cannot matter from a level on.
    pub fn trimmed(&self, mut held: Held, level: usize) -> Held {
        let outlook = &self.quest.outlooks[level];
        for (tally, &cap) in held.tallies.iter_mut().zip(&outlook.caps) {
            let all = if tally.floor >= cap { cap } else { tally.all.min(cap) };
            let chosen = if cap == 0 { 0 } else { tally.chosen.min(cap) };
            *tally = Tally {
                chosen,
                all,
                floor: if tally.floor.min(cap) > all { tally.floor } else { 0 },
            };
        }
        let mut done = std::mem::take(&mut held.done);
        done.retain(|&id| {
            let feature = &self.quest.features[id];
            outlook.stages[feature.site.level]
                && (feature.is_lock() || self.matters(id, &held, level))
        });
        Held { done, ..held }
    }

    /// With every item put back that is no choice, but for some counts that are known to be held.
    pub fn least(&self, held: &Held, floors: &[Ask], level: usize) -> Held {
        let mut least = held.clone();
        least.tallies.iter_mut().for_each(|tally| tally.all = tally.chosen);
        for &Ask { counter, count } in floors {
            least.tallies[counter].floor = least.tallies[counter].floor.max(count);
        }
        least.done.retain(|&id| self.is_choice[id] || self.quest.features[id].is_lock());
        self.trimmed(least, level)
    }

    /// `changing` are the level's features that a board may depend on.
    pub fn setup(&self, level: usize, changing: &[usize], held: &Held) -> Setup {
        let mut setup =
            Setup { level, present: Vec::new(), barriers: Vec::new(), abilities: Vec::new() };
        for &id in changing {
            let feature = &self.quest.features[id];
            let is_barrier = match feature.what {
                What::Item { .. } => {
                    self.is_choice[id] && self.is_there(id, held) && self.matters(id, held, level)
                }
                What::Goal { ends_play, .. } => {
                    ends_play
                        && self.is_there_if(id, held, |ask| {
                            let free = if self.is_wary { self.free_items[ask.counter] } else { 0 };
                            held.tallies[ask.counter].chosen + free >= ask.count
                        })
                }
                _ => feature.is_trigger && self.is_there(id, held),
            };
            if is_barrier {
                setup.barriers.push(id);
            } else if matches!(feature.what, What::Fixture) && self.is_there(id, held) {
                setup.present.push(id);
            }
        }
        for (number, counter) in self.quest.counters.iter().enumerate() {
            let is_forced = || counter.items.iter().any(|item| self.forced.contains(item));
            if let Some(ability) = counter.ability
                && (self.meets(held, Ask { counter: number, count: 1 }) || is_forced())
            {
                setup.abilities.push(ability);
            }
        }
        setup.abilities.sort_unstable();
        setup
    }

    /// For each level, the features that [`Self::setup`] looks at.
    pub fn changing(&self) -> Vec<Vec<usize>> {
        let may_change = |&id: &usize| {
            self.is_choice[id]
                || self.quest.features[id].is_trigger
                || matches!(self.quest.features[id].what, What::Fixture | What::Goal { .. })
        };
        self.quest.by_stage.iter().map(|ids| ids.clone().filter(may_change).collect()).collect()
    }
}
