//! The one search, which plays a level or a whole game.
//!
//! 1. [`quest`] lists the features of the levels, and [`choices`] says which items may do harm.
//! 2. [`boards`] cuts a level into regions, once for each set of terrain and moves that occurs.
//! 3. [`states`] explores the regions with what the player holds, by the steps in [`moves`].
//! 4. [`traps`] finds where play gets stuck, and [`doubts`] makes sure that none of that is missed.
//! 5. [`verdict`] puts it as findings, with their [`obstacles`] and their [`plays`].
//!    [`arrivals`] adds those of exits and respawns.

mod above;
mod arrivals;
mod boards;
mod choices;
mod doubts;
mod fates;
mod held;
mod idle;
mod legs;
mod moves;
mod obstacles;
mod plays;
mod quest;
mod states;
mod traps;
mod verdict;

use std::cell::RefCell;
use std::rc::Rc;

pub(super) use above::block_for;
pub(super) use legs::Leg;
pub(super) use quest::{Quest, Room, Stage};
pub(super) use verdict::Found;

use self::boards::Boards;
use self::held::Rules;
use self::moves::Moves;
use self::plays::End;
use self::quest::What;
use self::states::{Move, States};
use self::traps::Pitfall;
use crate::platforms::{Action, CheckError, Footing, Site};
use crate::tiles::legend::Meaning;

/// With no more items than this, a play that gets stuck is looked for with each as a choice. It is
/// then the shortest of all, and names every item that lies in its way.
const FEW_ITEMS: i32 = 6;

pub(super) struct Search<'a> {
    quest: Rc<Quest<'a>>,
    /// They hold every state that play can come to. Whether one can win is exact.
    states: States<'a>,
    /// If a goal may be in the way, the states that play surely can come to.
    wary: Option<States<'a>>,
    pitfalls: Vec<Pitfall>,
    /// Why there may be more to find.
    pub doubt: Option<CheckError>,
}

impl<'a> Search<'a> {
    /// Explores a game far enough to know whether play wins, and how.
    pub fn new(quest: Quest<'a>) -> Result<Self, CheckError> {
        let quest = Rc::new(quest);
        let boards = Rc::new(RefCell::new(Boards::new(Rc::clone(&quest))));
        let rules = Rules::new(Rc::clone(&quest));
        let states = States::new(Moves::new(rules, boards))?;
        Ok(Self { quest, states, wary: None, pitfalls: Vec::new(), doubt: None })
    }

    /// Goes on until it is also known all that play can reach, and where it can get stuck.
    pub fn settled(mut self) -> Result<Self, CheckError> {
        self.find_pitfalls()?;
        for batch in std::iter::successors(Some(1_usize), |count| count.checked_mul(2)) {
            let again = self.doubts().and_then(|mut items| {
                let rules = &self.states.moves.rules;
                items.truncate(batch);
                if items.is_empty()
                    && !self.pitfalls.is_empty()
                    && rules.free_items.iter().sum::<i32>() <= FEW_ITEMS
                {
                    items = rules.free_items_of(0..self.quest.counters.len());
                }
                (!items.is_empty()).then(|| self.with_choices(&items)).transpose()
            });
            match again {
                Ok(Some(search)) => self = search,
                Ok(None) => break,
                Err(error) if self.pitfalls.is_empty() => return Err(error),
                Err(error) => return Ok(Self { doubt: Some(error), ..self }),
            }
        }
        self.doubt = self.quest.idle_device();
        Ok(self)
    }

    /// Whether every start leads to a win, and to every goal if that is demanded.
    pub fn has_route(&self) -> bool {
        self.states.roots.iter().all(|&root| {
            let has_goals = || {
                let is_touched = self.states.touched_from(&[root]);
                self.quest.goals().all(|goal| is_touched[goal])
            };
            self.states.all[root].ahead.wins
                && (!self.quest.options.needs_every_goal || has_goals())
        })
    }

    /// A play that wins, from each start that has one.
    pub fn routes(&mut self) -> impl Iterator<Item = Result<Vec<Action>, CheckError>> {
        self.states.roots.clone().into_iter().filter_map(|root| {
            let tree = self.states.tree(&[root], false);
            let &last = tree.order.iter().find(|&&state| self.states.all[state].own.wins)?;
            Some(self.states.play(&tree, last, End::Win))
        })
    }

    /// The footings of a level that play reaches, each with how many steps come before it. A step
    /// is to open a lock, to take a choice, or to take all the other items in reach.
    pub fn footings_in_order(&self, level: usize) -> Vec<(usize, Footing)> {
        let states = self.real();
        let tree = states.tree(&states.roots, true);
        let mut steps = vec![0; states.all.len()];
        let mut seen = rustc_hash::FxHashSet::default();
        let mut footings = Vec::new();
        let boards = states.moves.boards.borrow();
        for state in tree.order {
            if let Some((parent, own)) = tree.parents.get(&state) {
                steps[state] = steps[*parent] + usize::from(!matches!(own, Move::Pass));
            }
            let spots = states.all[state].nodes.iter().map(|node| node.spot);
            for spot in spots.filter(|&spot| boards.level(spot.board) == level && seen.insert(spot))
            {
                footings.extend(boards.footings(spot).into_iter().map(|own| (steps[state], own)));
            }
        }
        footings
    }

    /// Whether it is one level, in which nothing hangs on what is held.
    pub fn is_plain(&self) -> bool {
        self.quest.is_plain()
    }

    /// The places of the exits that play touches.
    pub fn touched_exits(&self) -> Vec<Site> {
        let is_touched = self.real().touched_from(&self.real().roots);
        let exits = self
            .quest
            .all(|own| own.prop.is_some_and(|prop| matches!(prop.meaning, Meaning::Exit { .. })));
        exits.filter(|&id| is_touched[id]).map(|id| self.quest.features[id].site).collect()
    }

    /// For each level, whether play enters it.
    pub fn entered_levels(&self) -> Vec<bool> {
        let is_touched = self.real().touched_from(&self.real().roots);
        self.quest.all(|own| matches!(own.what, What::Room(_))).map(|id| is_touched[id]).collect()
    }

    /// The footings of a level that play reaches.
    pub fn reached(&self, level: usize) -> Vec<Footing> {
        self.footings_from(&self.real().roots, level)
    }

    /// The footings of a level from which play would win.
    pub fn winning_footings(&mut self, level: usize) -> Result<Vec<Footing>, CheckError> {
        let states = self.states_beyond(level)?.into_iter();
        let footings = states.flat_map(|state| self.states.footings(state));
        Ok(footings.filter(|own| own.0 == level).map(|own| own.1).collect())
    }

    fn real(&self) -> &States<'a> {
        self.wary.as_ref().unwrap_or(&self.states)
    }

    fn real_mut(&mut self) -> &mut States<'a> {
        self.wary.as_mut().unwrap_or(&mut self.states)
    }

    fn explore_with(&self, suppose: impl FnOnce(&mut Rules<'a>)) -> Result<States<'a>, CheckError> {
        let Moves { rules, boards, .. } = &self.states.moves;
        let mut rules = rules.clone();
        suppose(&mut rules);
        States::new(Moves::new(rules, Rc::clone(boards)))
    }

    fn with_choices(&self, items: &[usize]) -> Result<Self, CheckError> {
        let states = self.explore_with(|rules| rules.add_choices(items))?;
        let mut search = Self {
            quest: Rc::clone(&self.quest),
            states,
            wary: None,
            pitfalls: Vec::new(),
            doubt: None,
        };
        search.find_pitfalls()?;
        Ok(search)
    }

    /// The starts from which it means something to get stuck. Without a route all would be.
    fn starts_with_a_way_out(&self) -> Vec<usize> {
        let quest = &self.quest;
        let has_exits = quest.all(|own| matches!(own.what, What::Exit(_))).next().is_some()
            || quest.stages.iter().any(|stage| stage.rooms.len() > 1);
        let has_aim = quest.has_aim();
        let starts = 0..self.states.roots.len();
        starts
            .filter(|&own| {
                if has_aim { self.states.all[self.states.roots[own]].ahead.wins } else { has_exits }
            })
            .collect()
    }

    fn roots_with_a_way_out(&self) -> Vec<usize> {
        self.starts_with_a_way_out().into_iter().map(|start| self.states.roots[start]).collect()
    }

    fn real_roots(&self) -> Vec<usize> {
        self.starts_with_a_way_out().into_iter().map(|start| self.real().roots[start]).collect()
    }

    fn find_pitfalls(&mut self) -> Result<(), CheckError> {
        if !self.states.moves.rules.items_for_goals().is_empty() {
            self.wary = Some(self.explore_with(|rules| rules.is_wary = true)?);
        }
        let tree = self.real().tree(&self.real_roots(), false);
        let mut is_stuck = vec![false; self.real().all.len()];
        // Those that come later first, so that a state in the air can go by what follows it.
        for &state in tree.order.iter().rev() {
            is_stuck[state] =
                !self.real().all[state].ahead.is_safe && self.is_truly_stuck(state, &is_stuck)?;
        }
        self.pitfalls = self.real().pitfalls(&tree, &is_stuck);
        Ok(())
    }

    /// A wary state may only seem stuck, behind a goal that is not there yet.
    fn is_truly_stuck(&mut self, state: usize, is_stuck: &[bool]) -> Result<bool, CheckError> {
        let Some(wary) = &self.wary else { return Ok(true) };
        let own = &wary.all[state];
        let Some((node, place)) = wary.moves.rest_in(&own.nodes) else {
            return Ok(own.moves.iter().all(|&(_, to)| is_stuck[to]));
        };
        let held = self.states.moves.number_of((*wary.moves.held(node.held)).clone());
        let same = self.states.moves.enter(wary.moves.level(node), &[place], held)?;
        let same = self.states.explore(same)?;
        Ok(!self.states.all[same].ahead.is_safe)
    }
}
