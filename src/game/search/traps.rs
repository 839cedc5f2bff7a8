//! The states from which play cannot win, gathered by what leads into them.

use std::collections::{BTreeMap, VecDeque};

use rustc_hash::{FxHashMap, FxHashSet};

use super::held::{Held, Rules};
use super::states::{Move, States, Tree};
use crate::maze::Cell;
use crate::platforms::{Footing, Site};
use crate::support::union_find::UnionFind;

/// One way to get stuck.
pub(super) struct Pitfall {
    /// The state that its cause leads to, or else the first in it that has a footing.
    pub state: usize,
    /// The first tile of its first footing.
    pub site: Site,
    /// The lock or the choice that does the harm. Without one, it is going there.
    pub cause: Option<usize>,
    /// Where the body can be once it has gone there, each with its level.
    pub footings: Vec<(usize, Footing)>,
}

/// What some pitfalls account for.
pub(super) struct Cover {
    tiles: FxHashSet<(usize, Cell)>,
    causes: Vec<usize>,
}

impl Cover {
    pub fn of(pitfalls: &[Pitfall]) -> Self {
        let footings = pitfalls.iter().flat_map(|own| &own.footings);
        Self {
            tiles: footings
                .flat_map(|&(level, own)| own.tiles().map(move |tile| (level, tile)))
                .collect(),
            causes: pitfalls.iter().filter_map(|own| own.cause).collect(),
        }
    }

    pub fn has_tile(&self, level: usize, tile: Cell) -> bool {
        self.tiles.contains(&(level, tile))
    }

    /// Whether one of the causes has had its effect.
    pub fn has_cause_in(&self, held: &Held, rules: &Rules<'_>) -> bool {
        self.causes.iter().any(|&id| {
            let level = rules.quest.features[id].site.level;
            let is_item = !rules.quest.features[id].is_lock();
            held.done.binary_search(&id).is_ok() || is_item && !rules.matters(id, held, level)
        })
    }
}

impl States<'_> {
    pub fn footings(&self, state: usize) -> Vec<(usize, Footing)> {
        let boards = self.moves.boards.borrow();
        let nodes = self.all[state].nodes.iter();
        let mut all: Vec<_> = nodes
            .flat_map(|node| {
                let level = boards.level(node.spot.board);
                boards.footings(node.spot).into_iter().map(move |footing| (level, footing))
            })
            .collect();
        all.sort_by_key(|&(level, own)| (level, own.y, own.x0));
        all
    }

    /// Those of a tree, the nearest to its roots first. `is_stuck` says so of each of its states.
    pub fn pitfalls(&self, tree: &Tree, is_stuck: &[bool]) -> Vec<Pitfall> {
        let mut entries = Vec::new();
        for &state in tree.order.iter().filter(|&&state| is_stuck[state]) {
            match tree.parents.get(&state) {
                Some(&(parent, _)) if is_stuck[parent] => {}
                Some(&(_, Move::Use(id))) if self.is_a_cause(id) => entries.push((state, Some(id))),
                _ => entries.push((state, None)),
            }
        }
        let mut pitfalls = Vec::new();
        let mut causes = FxHashSet::default();
        let mut owners = FxHashMap::default();
        let mut tile_owners = FxHashMap::default();
        let mut groups = UnionFind::new(entries.len());
        for (first, cause) in entries {
            if cause.is_some_and(|id| causes.contains(&id)) {
                continue;
            }
            let number = pitfalls.len();
            let mut found = None::<Pitfall>;
            let mut pending = VecDeque::from([first]);
            let mut seen = FxHashSet::from_iter([first]);
            let mut met = Vec::new();
            while let Some(state) = pending.pop_front() {
                if let Some(&owner) = owners.get(&state)
                    && cause.is_none()
                {
                    met.push(owner);
                    continue;
                }
                let footings = self.footings(state);
                if let Some(&(level, footing)) = footings.first() {
                    let site = Site { level, tile: footing.first() };
                    let last = if cause.is_some() { first } else { state };
                    let own = found.get_or_insert(Pitfall {
                        state: last,
                        site,
                        cause,
                        footings: Vec::new(),
                    });
                    if cause.is_some() {
                        break;
                    }
                    met.extend(footings.iter().map(|&(level, own)| {
                        *tile_owners.entry((level, own.first())).or_insert(number)
                    }));
                    own.footings.extend(footings);
                    owners.insert(state, number);
                }
                let moves =
                    self.all[state].moves.iter().filter(|(own, _)| !matches!(own, Move::Respawn));
                pending.extend(moves.map(|&(_, to)| to).filter(|&to| seen.insert(to)));
            }
            let Some(found) = found else { continue };
            causes.extend(cause);
            for other in met {
                _ = groups.union(other, number);
            }
            pitfalls.push(found);
        }
        merged(pitfalls, &mut groups)
    }

    fn is_a_cause(&self, id: usize) -> bool {
        let rules = &self.moves.rules;
        rules.quest.features[id].is_lock() || rules.is_choice[id] && rules.may_do_harm[id]
    }
}

/// Ways into one pit are one pitfall.
fn merged(pitfalls: Vec<Pitfall>, groups: &mut UnionFind) -> Vec<Pitfall> {
    let mut by_group = BTreeMap::<usize, Pitfall>::new();
    for (number, mut pitfall) in pitfalls.into_iter().enumerate() {
        let footings = std::mem::take(&mut pitfall.footings);
        by_group.entry(groups.find(number)).or_insert(pitfall).footings.extend(footings);
    }
    let mut all: Vec<_> = by_group.into_values().collect();
    for pitfall in &mut all {
        pitfall.footings.sort_by_key(|&(level, own)| (level, own.y, own.x0, own.x1));
        pitfall.footings.dedup();
    }
    all
}
