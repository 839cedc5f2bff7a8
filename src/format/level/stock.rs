//! What some levels hold, for a first game file.

use std::collections::{BTreeMap, BTreeSet};

use crate::format::error::Problem;
use crate::game::thing::Thing;

#[derive(Debug, Default)]
pub(in crate::format) struct Stock {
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
