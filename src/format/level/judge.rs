//! Puts a level's things to a game's rules, and keeps count of the rules that have decided.

use std::sync::Arc;

use super::Stock;
use crate::format::ReadOptions;
use crate::format::error::Problem;
use crate::game::Game;
use crate::game::rules::{Decision, Role, Thing, decide};
use crate::tiles::legend::Meaning;
use crate::tiles::{Legend, Tile, is_picked};

pub(in crate::format) struct Judge {
    pub game: Arc<Game>,
    /// The layers that may hold terrain; all if there are none.
    picked: Vec<String>,
    /// What the options say that characters and numbers mean.
    flags: Legend,
    /// For each rule.
    pub has_decided: Vec<bool>,
    /// While it takes stock, it looks at everything and gives nothing a meaning.
    pub stock: Option<Stock>,
}

impl Judge {
    pub fn new(options: &ReadOptions) -> Option<Self> {
        let game = options.game.clone()?;
        Some(Self {
            has_decided: vec![false; game.rules().len()],
            picked: options.layers.clone(),
            flags: options.overrides.clone(),
            game,
            stock: None,
        })
    }

    /// Whether it is to give meanings, and has no rule to give one by.
    pub fn ignores_everything(&self) -> bool {
        self.stock.is_none() && self.game.rules().is_empty()
    }

    /// Whether any rule could hold for something in a layer.
    pub fn heeds(&mut self, layer: &str) -> bool {
        if let Some(stock) = &mut self.stock {
            stock.layers.insert(layer.into());
            return true;
        }
        self.game.rules().iter().any(|rule| rule.allows_layer(layer))
    }

    /// Whether any object may be where a lift or a door leads.
    pub fn needs_targets(&self) -> bool {
        self.game.rules().iter().any(|rule| !rule.to.is_empty())
    }

    /// What a thing means that is there `count` times. A meaning that a flag gives it `overrides` the rules.
    ///
    /// `complete` opens the thing's unread file, and is called only if a rule needs it.
    pub fn meaning(
        &mut self,
        thing: &mut Thing,
        count: usize,
        overrides: Option<&Meaning>,
        mut complete: impl FnMut(&mut Thing) -> Result<(), Problem>,
    ) -> Result<Option<Meaning>, Problem> {
        if let Some(stock) = &mut self.stock {
            let unread = complete(thing).err();
            stock.add(thing, count, unread);
            return Ok(None);
        }
        let rules = self.game.rules();
        let mut decision = decide(rules, thing);
        if decision == Decision::Unread && overrides.is_none() {
            complete(thing)?;
            decision = decide(rules, thing);
        }
        let mut meaning = None;
        if let Decision::Rule(index) = decision {
            self.has_decided[index] = true;
            // An item can do without a kind, so its file may be missing.
            if rules[index].role == Role::Item
                && thing.unread.is_some()
                && rules[index].kind_of(thing).is_none()
            {
                _ = complete(thing);
            }
            meaning = Some(self.flags.yielded_to(rules[index].meaning(thing)));
        }
        Ok(overrides.cloned().or(meaning).filter(|meaning| match meaning {
            Meaning::Tile(tile) => is_picked(&thing.layer, &self.picked) && *tile != Tile::Open,
            _ => true,
        }))
    }
}
