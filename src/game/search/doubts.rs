//! Makes sure that taking every helpful item at once has hidden nothing.
//!
//! A player may pass such an item by, and then get stuck for the lack of it. So each place is tried
//! again with the least that a player can hold there. If play is safe with that, it is safe with
//! anything. If not, some of those items become choices, and the search begins again.
//!
//! The same settles what lies behind a goal that such items make appear.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Search;
use super::boards::Spot;
use super::held::{Held, Rules};
use super::moves::Node;
use super::quest::{Ask, Feature, What};
use super::traps::Cover;
use crate::maze::Cell;
use crate::platforms::{CheckError, Footing};
use crate::support::bit_grid::BitGrid;

/// Tiles, by the counts that a player must hold to stand on them.
type Classes = Rc<BTreeMap<Vec<Ask>, Vec<Cell>>>;

/// What a player must hold to be somewhere.
#[derive(Default)]
struct Floors {
    /// Each ask, and for each level the footings that can be reached without it.
    asks: Vec<(Ask, FxHashMap<usize, BitGrid>)>,
    classes: FxHashMap<Spot, Classes>,
}

impl Rules<'_> {
    /// The items that are no choices, and that a goal waits for which would end play.
    pub fn items_for_goals(&self) -> Vec<usize> {
        let goals = self
            .quest
            .features
            .iter()
            .filter(|own| matches!(own.what, What::Goal { ends_play: true, .. }));
        let counters: BTreeSet<_> =
            goals.flat_map(|goal| &goal.needs).map(|ask| ask.counter).collect();
        self.free_items_of(counters.into_iter())
    }

    pub fn free_items_of(&self, counters: impl Iterator<Item = usize>) -> Vec<usize> {
        let items = counters.flat_map(|counter| &self.quest.counters[counter].items).copied();
        items.filter(|&item| !self.is_choice[item]).collect()
    }
}

impl Search<'_> {
    /// Items that must become choices, the likeliest first. None if the verdict stands.
    pub(super) fn doubts(&mut self) -> Result<Vec<usize>, CheckError> {
        let rules = self.states.moves.rules.clone();
        if rules.free_items.iter().all(|&count| count == 0) {
            return Ok(Vec::new());
        }
        if let Some(wary) = &self.wary {
            let [hoped, sure] =
                [&self.states, wary].map(|states| states.touched_from(&states.roots));
            if hoped != sure {
                return Ok(rules.items_for_goals());
            }
        }
        let roots = self.roots_with_a_way_out();
        if roots.is_empty() {
            return Ok(Vec::new());
        }
        let mut floors = Floors::default();
        let on_the_way =
            rules.quest.features.iter().filter(|own| !matches!(own.what, What::Goal { .. }));
        self.add_floors(&mut floors, on_the_way.flat_map(Feature::asks).collect())?;
        let items = self.first_doubts(&roots, &mut floors)?;
        // To play without each ability takes new boards, so that waits until it is needed.
        if items.is_empty() || !self.add_floors(&mut floors, rules.quest.abilities().collect())? {
            return Ok(items);
        }
        self.first_doubts(&roots, &mut floors)
    }

    fn first_doubts(
        &mut self,
        roots: &[usize],
        floors: &mut Floors,
    ) -> Result<Vec<usize>, CheckError> {
        let rules = self.states.moves.rules.clone();
        let cover = Cover::of(&self.pitfalls);
        for state in self.states.tree(roots, false).order {
            let own = &self.states.all[state];
            let held = self.states.moves.held(own.nodes[0].held);
            if own.is_passing() || cover.has_cause_in(&held, &rules) {
                continue;
            }
            for node in own.nodes.clone() {
                let classes = self.classes(floors, node);
                if let Some(items) = self.doubts_at(node, &held, &classes, &cover)? {
                    return Ok(items);
                }
            }
        }
        Ok(Vec::new())
    }

    fn doubts_at(
        &mut self,
        node: Node,
        held: &Held,
        classes: &Classes,
        cover: &Cover,
    ) -> Result<Option<Vec<usize>>, CheckError> {
        let level = self.states.moves.level(node);
        for (floors, tiles) in classes.iter() {
            let least = self.states.moves.rules.least(held, floors, level);
            let least = self.states.moves.number_of(least);
            let board = self.states.moves.board(level, least)?;
            let mut safe = None;
            for &tile in tiles.iter().filter(|&&tile| !cover.has_tile(level, tile)) {
                let spot = self.states.moves.boards.borrow().spot_at(board, tile);
                if spot.is_some() && spot == safe {
                    continue;
                }
                let state =
                    spot.map(|spot| self.safe_or_own(Node { spot, held: least })).transpose()?;
                if state.is_some_and(|state| self.states.all[state].ahead.is_safe) {
                    safe = spot;
                    continue;
                }
                return Ok(Some(self.suspects(held, least, state)));
            }
        }
        Ok(None)
    }

    /// The state of the last region that a node leads on to, if that is safe, and else its own. The
    /// many ledges that lead down to one floor then need no states.
    fn safe_or_own(&mut self, node: Node) -> Result<usize, CheckError> {
        let onward = |&own: &Node| {
            let &region = self.states.moves.region(own).next.first()?;
            Some(own.in_region(region))
        };
        let last = std::iter::successors(Some(node), onward).last().unwrap_or(node);
        let state = self.states.explore(last)?;
        if self.states.all[state].ahead.is_safe { Ok(state) } else { self.states.explore(node) }
    }

    /// The items that may be missing where a player who holds the `least` is in some state.
    fn suspects(&self, held: &Held, least: usize, state: Option<usize>) -> Vec<usize> {
        let rules = &self.states.moves.rules;
        let least = self.states.moves.held(least);
        let counters = 0..held.tallies.len();
        let is_short = |&own: &usize| {
            held.tallies[own].all > least.tallies[own].all.max(least.tallies[own].floor)
        };
        let taken = self.states.touched_from(&self.states.roots);
        let regained = self.states.touched_from(state.as_slice());
        let mut items = rules.free_items_of(counters.clone().filter(is_short));
        items.retain(|&item| taken[item]);
        if items.iter().any(|&item| !regained[item]) {
            items.retain(|&item| !regained[item]);
        }
        let others = [rules.items_for_goals(), rules.free_items_of(counters)];
        std::iter::once(items).chain(others).find(|items| !items.is_empty()).unwrap_or_default()
    }

    /// Finds for each ask where play can get to without it. False if none can be missed.
    fn add_floors(&self, floors: &mut Floors, mut asks: BTreeSet<Ask>) -> Result<bool, CheckError> {
        let rules = &self.states.moves.rules;
        let quest = &rules.quest;
        asks.retain(|ask| {
            rules.free_items[ask.counter] > 0 && !quest.counters[ask.counter].is_spent
        });
        floors.classes.clear();
        for &ask in &asks {
            let states = self.explore_with(|rules| rules.denied = Some(ask))?;
            let boards = states.moves.boards.borrow();
            let reached = states.tree(&states.roots, false).order.into_iter();
            let last = reached.filter(|&state| !states.all[state].is_passing());
            let spots: rustc_hash::FxHashSet<_> =
                last.flat_map(|state| &states.all[state].nodes).map(|node| node.spot).collect();
            let mut grids = FxHashMap::default();
            for spot in spots {
                let level = boards.level(spot.board);
                let grid = grids
                    .entry(level)
                    .or_insert_with(|| BitGrid::new(quest.stages[level].map.size()));
                boards
                    .footings(spot)
                    .into_iter()
                    .flat_map(Footing::tiles)
                    .for_each(|tile| grid.set(tile.x, tile.y));
            }
            floors.asks.push((ask, grids));
        }
        Ok(!asks.is_empty())
    }

    fn classes(&self, floors: &mut Floors, node: Node) -> Classes {
        let Floors { asks, classes } = floors;
        let level = self.states.moves.level(node);
        let classify = || {
            let grids: Vec<_> = asks.iter().map(|(ask, grids)| (*ask, grids.get(&level))).collect();
            let footings = self.states.moves.boards.borrow().footings(node.spot);
            let tiles: Vec<_> = footings.into_iter().flat_map(Footing::tiles).collect();
            let needs = |grid: Option<&BitGrid>, tile: &Cell| {
                grid.is_none_or(|own| !own.get(tile.x, tile.y))
            };
            let mut classes = BTreeMap::<_, Vec<_>>::new();
            let some: Vec<_> = grids.iter().filter_map(|own| own.1).collect();
            for alike in
                tiles.chunk_by(|a, b| some.iter().all(|own| own.get(a.x, a.y) == own.get(b.x, b.y)))
            {
                let floors = grids.iter().filter(|own| needs(own.1, &alike[0])).map(|own| own.0);
                classes.entry(floors.collect()).or_default().extend(alike);
            }
            Rc::new(classes)
        };
        Rc::clone(classes.entry(node.spot).or_insert_with(classify))
    }
}
