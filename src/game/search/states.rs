//! The states of play, and the moves between them.
//!
//! A state is what the player holds, and all the regions that can be gone between with just that.
//! If it has items that only open the way, its one move is to take them all. Only the other states
//! branch: at a way with no way back, at a lock, and at an item that is a choice.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::moves::{Moves, Node};
use super::quest::What;
use crate::platforms::{CheckError, Touched};
use crate::support::components::components;

/// Pairs of a region and what is held. So many take about a second, and 100 MB.
const MAX_NODES: usize = 500_000;
/// A game of many levels may have more.
const MAX_NODES_PER_LEVEL: usize = 5000;

/// What can come of a state.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(super) struct Prospects {
    pub wins: bool,
    /// Play wins or leaves, if need be after a respawn.
    pub is_safe: bool,
    pub has_footing: bool,
    pub can_die: bool,
}

impl Prospects {
    fn with(self, other: Self) -> Self {
        Self {
            wins: self.wins | other.wins,
            is_safe: self.is_safe | other.is_safe,
            has_footing: self.has_footing | other.has_footing,
            can_die: self.can_die | other.can_die,
        }
    }
}

#[derive(Debug, Clone)]
pub(super) enum Move {
    Pass,
    Collect(Rc<[usize]>),
    Use(usize),
    /// It shows that a state is safe, but is no part of a route.
    Respawn,
}

#[derive(Default)]
pub(super) struct State {
    /// At least one. They all hold the same.
    pub nodes: Vec<Node>,
    pub moves: Vec<(Move, usize)>,
    /// Those that it has without a move.
    pub own: Prospects,
    pub ahead: Prospects,
    /// The states with a move to it, and whether that is a respawn.
    before: Vec<(usize, bool)>,
    is_expanded: bool,
}

impl State {
    /// Whether its one move is to take the items that only open the way.
    pub fn is_passing(&self) -> bool {
        matches!(self.moves[..], [(Move::Collect(_), _)])
    }
}

pub(super) struct States<'a> {
    pub moves: Moves<'a>,
    pub all: Vec<State>,
    /// One for each start.
    pub roots: Vec<usize>,
    numbers: FxHashMap<Node, usize>,
    has_aim: bool,
}

/// The states that follow from some, with the fewest things taken or opened first.
pub(super) struct Tree {
    pub order: Vec<usize>,
    /// For each of those but the first few, the state before it and the move from there.
    pub parents: FxHashMap<usize, (usize, Move)>,
}

impl<'a> States<'a> {
    /// Explores all that follows from the starts.
    pub fn new(mut moves: Moves<'a>) -> Result<Self, CheckError> {
        let starts = moves.starts()?;
        let has_aim = moves.rules.quest.has_aim();
        let mut states = Self {
            moves,
            all: Vec::new(),
            roots: Vec::new(),
            numbers: FxHashMap::default(),
            has_aim,
        };
        states.roots =
            starts.into_iter().map(|node| states.explore(node)).collect::<Result<_, _>>()?;
        Ok(states)
    }

    /// The state of a node, with all that follows from it explored.
    pub fn explore(&mut self, node: Node) -> Result<usize, CheckError> {
        let first = self.state_of(node)?;
        let mut pending = VecDeque::from([first]);
        while let Some(state) = pending.pop_front() {
            if !std::mem::replace(&mut self.all[state].is_expanded, true) {
                self.expand(state)?;
                pending.extend(self.all[state].moves.iter().map(|&(_, to)| to));
            }
        }
        Ok(first)
    }

    /// `None` for a node that has not come up.
    pub fn known(&self, node: Node) -> Option<usize> {
        self.numbers.get(&node).copied().filter(|&state| self.all[state].is_expanded)
    }

    /// `is_by_collecting` counts taking the items that only open the way as a step.
    pub fn tree(&self, roots: &[usize], is_by_collecting: bool) -> Tree {
        let mut tree = Tree { order: Vec::new(), parents: FxHashMap::default() };
        let mut is_seen = vec![false; self.all.len()];
        let mut pending: VecDeque<_> = roots.iter().map(|&root| (root, None)).collect();
        while let Some((state, parent)) = pending.pop_front() {
            if std::mem::replace(&mut is_seen[state], true) {
                continue;
            }
            tree.order.push(state);
            tree.parents.extend(parent.map(|parent| (state, parent)));
            for (own, to) in self.all[state].moves.iter().filter(|&&(_, to)| !is_seen[to]) {
                let entry = (*to, Some((state, own.clone())));
                match own {
                    Move::Respawn => {}
                    Move::Use(_) => pending.push_back(entry),
                    Move::Collect(_) if is_by_collecting => pending.push_back(entry),
                    Move::Pass | Move::Collect(_) => pending.push_front(entry),
                }
            }
        }
        tree
    }

    /// The nodes of all the states that follow from some.
    pub fn nodes_from(&self, roots: &[usize]) -> impl Iterator<Item = Node> {
        self.tree(roots, false).order.into_iter().flat_map(|state| &self.all[state].nodes).copied()
    }

    fn state_of(&mut self, node: Node) -> Result<usize, CheckError> {
        if let Some(&state) = self.numbers.get(&node) {
            return Ok(state);
        }
        let Self { moves, numbers, .. } = self;
        let next = |node| {
            let passages = moves.passages(node)?.into_iter();
            let open = passages.filter(|own| !own.is_final && !numbers.contains_key(&own.to));
            Ok(open.map(|own| own.to).collect())
        };
        for nodes in components([node], next)? {
            self.numbers.extend(nodes.iter().map(|&node| (node, self.all.len())));
            self.all.push(State { nodes, ..State::default() });
        }
        let limit = MAX_NODES.max(MAX_NODES_PER_LEVEL * self.moves.rules.quest.stages.len());
        if self.numbers.len() > limit {
            return Err(self.moves.too_many(format!("{limit} states")));
        }
        Ok(self.numbers[&node])
    }

    fn expand(&mut self, state: usize) -> Result<(), CheckError> {
        let nodes = self.all[state].nodes.clone();
        let own = self.prospects_in(&nodes);
        self.all[state].own = own;
        self.raise(state, own);
        if self.moves.rules.quest.every_item.is_some() && own.wins {
            return Ok(());
        }
        let rest = self.moves.rest_in(&nodes);
        let (free, uses) = self.things_in(state, &nodes, rest.is_some())?;
        if let Some((node, place)) = rest
            && !free.is_empty()
        {
            let after = self.moves.collect(node, place, &free)?;
            return self.add_move(state, Move::Collect(free.into()), after);
        }
        for &node in &nodes {
            for passage in self.moves.passages(node)? {
                self.add_move(state, Move::Pass, passage.to)?;
            }
            if self.moves.region(node).can_die
                && let Some(again) = self.respawn(node)?
            {
                self.add_move(state, Move::Respawn, again)?;
            }
        }
        for (thing, after) in self.outcomes(&uses)? {
            self.add_move(state, Move::Use(thing), after)?;
        }
        Ok(())
    }

    fn prospects_in(&self, nodes: &[Node]) -> Prospects {
        let rules = &self.moves.rules;
        let held = self.moves.held(nodes[0].held);
        let mut own = Prospects {
            wins: rules.quest.every_item.is_some_and(|ask| rules.meets(&held, ask)),
            ..Prospects::default()
        };
        let mut first_room = None;
        for &node in nodes {
            let region = self.moves.region(node);
            own.wins |= region.wins;
            own.has_footing |= region.has_footing;
            own.can_die |= region.can_die;
            for id in
                self.moves.touched(&region, node).into_iter().map(|touches| touches[0].0.target)
            {
                match rules.quest.features[id].what {
                    What::Goal { wins, .. } => own.wins |= wins,
                    What::Exit(ref to) => own.is_safe |= to.is_none() || !self.has_aim,
                    What::Room(_) => {
                        own.is_safe |= !self.has_aim && *first_room.get_or_insert(id) != id;
                    }
                    What::Item { .. } | What::Fixture => {}
                }
            }
        }
        Prospects { is_safe: own.is_safe | own.wins, ..own }
    }

    /// The items that can be taken without leaving a state, and the touches of whatever else is of use.
    fn things_in(
        &mut self,
        state: usize,
        nodes: &[Node],
        can_rest: bool,
    ) -> Result<(Vec<usize>, Vec<Use>), CheckError> {
        let Self { moves, numbers, .. } = self;
        let regions: Vec<_> = nodes.iter().map(|&node| moves.region(node)).collect();
        let mut touches = Vec::new();
        for (&node, region) in nodes.iter().zip(&regions) {
            let usable = moves
                .touched(region, node)
                .into_iter()
                .filter(|own| moves.is_usable(own[0].0.target, node));
            touches.extend(usable.map(|own| (node, own)));
        }
        touches.sort_by_key(|(_, own)| own[0].0);
        let mut free = Vec::new();
        let mut uses = Vec::new();
        for (node, own) in touches {
            let id = own[0].0.target;
            let only_opens =
                !moves.rules.is_choice[id] && !moves.rules.quest.features[id].is_lock();
            if free.last() == Some(&id) {
                continue;
            }
            if only_opens
                && can_rest
                && moves.lands(node, own, |to| numbers.get(&to) == Some(&state))?
            {
                free.push(id);
            } else {
                uses.extend(own.iter().map(|&touch| Use { node, touch, only_opens }));
            }
        }
        Ok((free, uses))
    }

    /// Where each use leads. Of items that lie along one flight, the first is taken on the way to
    /// the next, since to pass it by gains nothing.
    fn outcomes(&mut self, uses: &[Use]) -> Result<Vec<(usize, Node)>, CheckError> {
        let afters = uses.iter().map(|own| self.moves.use_thing(own.node, own.touch));
        let afters: Vec<_> = afters.collect::<Result<_, _>>()?;
        let mut is_kept = vec![true; uses.len()];
        for first in (0..uses.len()).filter(|&nth| uses[nth].only_opens) {
            let region = self.moves.region(afters[first]);
            let onward = if is_kept[first] {
                self.moves.touched(&region, afters[first])
            } else {
                Vec::new()
            };
            for &touch in onward.into_iter().flatten() {
                let id = touch.0.target;
                let is_same = |nth: &usize| {
                    *nth != first && uses[*nth].only_opens && uses[*nth].touch.0.target == id
                };
                let same: Vec<_> =
                    (0..uses.len()).filter(|nth| is_kept[*nth] && is_same(nth)).collect();
                if !same.is_empty() && id != uses[first].touch.0.target {
                    let both = self.moves.use_thing(afters[first], touch)?;
                    for nth in same {
                        is_kept[nth] = afters[nth].spot != both.spot;
                    }
                }
            }
        }
        let kept = (0..uses.len()).filter(|&nth| is_kept[nth]);
        Ok(kept.map(|nth| (uses[nth].touch.0.target, afters[nth])).collect())
    }

    /// At the start of the level, or else of the game, with all that was held.
    fn respawn(&mut self, node: Node) -> Result<Option<Node>, CheckError> {
        let quest = Rc::clone(&self.moves.rules.quest);
        let own = self.moves.level(node);
        let mut levels =
            [own, quest.first].into_iter().filter(|&level| quest.outlooks[own].stages[level]);
        let start = levels.find_map(|level| Some((level, *quest.stages[level].starts.first()?)));
        start.map(|(level, start)| self.moves.enter(level, &[start], node.held)).transpose()
    }

    fn add_move(&mut self, from: usize, own: Move, to: Node) -> Result<(), CheckError> {
        let to = self.state_of(to)?;
        let is_respawn = matches!(own, Move::Respawn);
        if to != from && self.all[to].before.last() != Some(&(from, is_respawn)) {
            self.all[to].before.push((from, is_respawn));
            self.all[from].moves.push((own, to));
            self.raise(from, passed_back(self.all[to].ahead, is_respawn));
        }
        Ok(())
    }

    /// Adds to the prospects of a state, and of all before it.
    fn raise(&mut self, state: usize, more: Prospects) {
        let mut pending = vec![(state, more)];
        while let Some((state, more)) = pending.pop() {
            let State { ahead, before, .. } = &mut self.all[state];
            if ahead.with(more) != *ahead {
                *ahead = ahead.with(more);
                pending.extend(
                    before.iter().map(|&(from, is_respawn)| (from, passed_back(more, is_respawn))),
                );
            }
        }
    }
}

/// A way to take an item or to open a lock.
struct Use {
    node: Node,
    touch: (Touched, usize),
    only_opens: bool,
}

fn passed_back(prospects: Prospects, is_respawn: bool) -> Prospects {
    if is_respawn {
        Prospects { is_safe: prospects.is_safe, ..Prospects::default() }
    } else {
        prospects
    }
}
