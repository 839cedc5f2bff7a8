//! The single steps of play: from region to region, through an exit, and taking or opening a thing.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::boards::{Boards, MAX_FURTHER_WORK, Region, Spot};
use super::held::{Held, Rules};
use super::quest::What;
use crate::platforms::{CheckError, Place, Touched};

/// A region, and the number of what the player holds there.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Node {
    pub spot: Spot,
    pub held: usize,
}

impl Node {
    /// Another region of the same board, with the same held.
    pub fn in_region(self, region: usize) -> Self {
        Self { spot: Spot { region, ..self.spot }, ..self }
    }
}

/// A step that takes nothing and opens nothing.
#[derive(Debug, Clone, Copy)]
pub(super) struct Passage {
    pub to: Node,
    pub exit: Option<usize>,
    /// No exit leads back from there.
    pub is_final: bool,
}

pub(super) struct Moves<'a> {
    pub rules: Rules<'a>,
    /// Every exploration of a game shares them.
    pub boards: Rc<RefCell<Boards<'a>>>,
    changing: Vec<Vec<usize>>,
    helds: Vec<Rc<Held>>,
    numbers: FxHashMap<Rc<Held>, usize>,
    /// By the level and what is held.
    known_boards: FxHashMap<(usize, usize), usize>,
}

impl<'a> Moves<'a> {
    pub fn new(rules: Rules<'a>, boards: Rc<RefCell<Boards<'a>>>) -> Self {
        Self {
            changing: rules.changing(),
            rules,
            boards,
            helds: Vec::new(),
            numbers: FxHashMap::default(),
            known_boards: FxHashMap::default(),
        }
    }

    pub fn number_of(&mut self, held: Held) -> usize {
        *self.numbers.entry(Rc::new(held)).or_insert_with_key(|held| {
            self.helds.push(Rc::clone(held));
            self.helds.len() - 1
        })
    }

    pub fn held(&self, number: usize) -> Rc<Held> {
        Rc::clone(&self.helds[number])
    }

    pub fn level(&self, node: Node) -> usize {
        self.boards.borrow().level(node.spot.board)
    }

    pub fn region(&self, node: Node) -> Rc<Region> {
        self.boards.borrow().region(node.spot)
    }

    /// The first of some nodes in which the body can stay, with a place in it.
    pub fn rest_in(&self, nodes: &[Node]) -> Option<(Node, Place)> {
        let boards = self.boards.borrow();
        nodes.iter().find_map(|&node| Some((node, boards.place_in(node.spot)?)))
    }

    /// The refusal of a game, with the kinds that play has had a choice about.
    pub fn too_many(&self, limit: String) -> CheckError {
        let Rules { quest, is_choice, .. } = &self.rules;
        let counters = quest.counters.iter().enumerate();
        let is_in_play =
            |counter: usize| self.helds.iter().any(|held| held.tallies[counter].all != 0);
        let mut all: Vec<_> =
            counters.filter(|&(counter, _)| is_in_play(counter)).map(|(_, own)| own).collect();
        let is_chosen = |items: &[usize]| items.iter().any(|&item| is_choice[item]);
        if all.iter().any(|own| own.is_spent || is_chosen(&own.items)) {
            all.retain(|own| own.is_spent || is_chosen(&own.items));
        }
        CheckError::TooManyStates {
            limit,
            kinds: all.into_iter().map(|own| own.kind.clone()).collect(),
        }
    }

    pub fn board(&mut self, level: usize, held: usize) -> Result<usize, CheckError> {
        if let Some(&board) = self.known_boards.get(&(level, held)) {
            return Ok(board);
        }
        let setup = self.rules.setup(level, &self.changing[level], &self.helds[held]);
        let board = self.boards.borrow_mut().board(setup)?;
        let board = board.ok_or_else(|| {
            self.too_many(format!("{MAX_FURTHER_WORK} steps for changes of the terrain"))
        })?;
        self.known_boards.insert((level, held), board);
        Ok(board)
    }

    pub fn enter(
        &mut self,
        level: usize,
        places: &[Place],
        held: usize,
    ) -> Result<Node, CheckError> {
        let board = self.board(level, held)?;
        Ok(Node { spot: self.boards.borrow_mut().enter(board, places)?, held })
    }

    /// One for each start of the first level.
    pub fn starts(&mut self) -> Result<Vec<Node>, CheckError> {
        let quest = Rc::clone(&self.rules.quest);
        let nothing = self.number_of(self.rules.nothing());
        let starts = quest.stages[quest.first].starts.iter();
        starts.map(|&start| self.enter(quest.first, &[start], nothing)).collect()
    }

    /// Each feature that is there and is touched from a node, with the stops that do so.
    pub fn touched<'r>(&self, region: &'r Region, node: Node) -> Vec<&'r [(Touched, usize)]> {
        let held = &self.helds[node.held];
        let all = region.touches.chunk_by(|a, b| a.0.target == b.0.target);
        all.filter(|touches| self.rules.is_there(touches[0].0.target, held)).collect()
    }

    pub fn passages(&mut self, node: Node) -> Result<Vec<Passage>, CheckError> {
        let quest = Rc::clone(&self.rules.quest);
        let region = self.region(node);
        let within =
            |&region: &usize| Passage { to: node.in_region(region), exit: None, is_final: false };
        let mut passages: Vec<_> = region.next.iter().map(within).collect();
        let from = self.level(node);
        for exit in self.touched(&region, node).into_iter().map(|touches| touches[0].0.target) {
            let What::Exit(Some((level, places))) = &quest.features[exit].what else { continue };
            let is_final = !quest.outlooks[*level].stages[from];
            let mut held = node.held;
            if is_final {
                held = self.number_of(self.rules.trimmed((*self.held(held)).clone(), *level));
            }
            passages.push(Passage {
                to: self.enter(*level, places, held)?,
                exit: Some(exit),
                is_final,
            });
        }
        Ok(passages)
    }

    /// Whether a feature that is there is an item that matters, or a lock that can be opened.
    pub fn is_usable(&self, id: usize, node: Node) -> bool {
        let feature = &self.rules.quest.features[id];
        let held = &self.helds[node.held];
        match feature.what {
            What::Item { .. } => self.rules.matters(id, held, feature.site.level),
            _ => feature.is_lock() && feature.until.iter().all(|&ask| self.rules.meets(held, ask)),
        }
    }

    pub fn places_after(&self, node: Node, (touched, stop): (Touched, usize)) -> Rc<[Place]> {
        self.boards.borrow_mut().places_after(node.spot.board, stop, touched.target)
    }

    /// Takes an item or opens a lock.
    pub fn use_thing(&mut self, node: Node, touch: (Touched, usize)) -> Result<Node, CheckError> {
        let level = self.level(node);
        let held =
            self.number_of(self.rules.after(&self.held(node.held), &[touch.0.target], level));
        self.enter(level, &self.places_after(node, touch), held)
    }

    /// Takes items that only open the way, and stays at a place in a node.
    pub fn collect(
        &mut self,
        node: Node,
        place: Place,
        items: &[usize],
    ) -> Result<Node, CheckError> {
        let level = self.level(node);
        let held = self.number_of(self.rules.after(&self.held(node.held), items, level));
        if self.board(level, held)? == node.spot.board {
            return Ok(Node { held, ..node });
        }
        self.enter(level, &[place], held)
    }

    /// Whether, after some touch, the body can come straight to a node that passes a test.
    pub fn lands(
        &mut self,
        node: Node,
        touches: &[(Touched, usize)],
        mut test: impl FnMut(Node) -> bool,
    ) -> Result<bool, CheckError> {
        if !touches[0].0.is_in_flight {
            return Ok(test(node));
        }
        let level = self.level(node);
        for &touch in touches {
            for &place in self.places_after(node, touch).iter() {
                let after = self.enter(level, &[place], node.held)?;
                let region = self.region(after);
                let next = region.next.iter().map(|&region| after.in_region(region));
                if std::iter::once(after).chain(next).any(&mut test) {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
