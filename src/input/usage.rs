//! What the maps of an input have made use of.

use std::collections::{BTreeMap, BTreeSet};

use super::Problem;
use crate::game::thing::Thing;
use crate::tiles::Landmarks;
use crate::tiles::legend::Symbols;

#[derive(Debug, Default)]
pub(crate) struct Usage {
    /// What the maps so far are written in.
    pub symbols: Symbols,
    /// The indices of the game's rules that have decided about something.
    pub rules: BTreeSet<usize>,
    /// Only while stock is taken. Everything is then looked at, and nothing is given a meaning.
    pub stock: Option<Stock>,
    /// Those of the map that is being read.
    pub landmarks: Landmarks,
}

/// What some levels hold, for a first game file.
#[derive(Debug, Default)]
pub(crate) struct Stock {
    /// Each with how often it is there.
    pub things: BTreeMap<Thing, usize>,
    /// Those that hold nothing too.
    pub layers: BTreeSet<String>,
    /// The characters that frame a map in text.
    pub borders: BTreeSet<char>,
    /// About the files that would say more of the things, and cannot be read.
    pub unread: Vec<Problem>,
}

impl Stock {
    pub fn add(&mut self, thing: &Thing, count: usize, unread: Option<Problem>) {
        self.layers.insert(thing.layer.clone());
        *self.things.entry(thing.clone()).or_default() += count;
        self.unread.extend(unread.filter(|problem| !self.unread.contains(problem)));
    }
}
