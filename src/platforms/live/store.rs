//! The platforms of a live graph under ids that last, found by place or by what they have read.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::maze::Size;
use crate::platforms::reads::Reads;
use crate::platforms::window::{Window, overlap};
use crate::platforms::{Link, Platform};

/// The columns of one strip of the map.
const STRIP: usize = 16;

#[derive(Debug, Clone)]
pub(super) struct Entry {
    pub platform: Platform,
    /// In reading order of the platforms that they reach.
    pub links: Vec<Link>,
    /// The platforms with a link to it.
    pub sources: BTreeSet<usize>,
    pub reads: Reads,
    /// The places of one lift share it.
    pub track: u32,
}

#[derive(Debug, Clone)]
pub(super) struct Store {
    entries: FxHashMap<usize, Entry>,
    /// For each row, the ids by first column.
    rows: Vec<BTreeMap<usize, usize>>,
    /// For each strip, the platforms that have read some of it.
    readers: Vec<BTreeSet<usize>>,
    next_id: usize,
}

fn strips_of(window: Option<&Window>) -> Range<usize> {
    window.map_or(0..0, |own| own.columns.start / STRIP..own.columns.end.div_ceil(STRIP))
}

impl Store {
    pub fn new(size: Size) -> Self {
        Self {
            entries: FxHashMap::default(),
            rows: vec![BTreeMap::new(); size.height],
            readers: vec![BTreeSet::new(); size.width.div_ceil(STRIP)],
            next_id: 0,
        }
    }

    pub fn get(&self, id: usize) -> Option<&Entry> {
        self.entries.get(&id)
    }

    pub fn entry(&mut self, id: usize) -> &mut Entry {
        self.entries.get_mut(&id).expect("the id of a platform")
    }

    /// In reading order.
    pub fn ids(&self) -> impl Iterator<Item = usize> {
        self.rows.iter().flat_map(BTreeMap::values).copied()
    }

    pub fn id_of(&self, platform: &Platform) -> usize {
        self.rows[platform.y][&platform.x0]
    }

    /// The platforms of a row that have a tile in some columns, from the right.
    pub fn within(
        &self,
        y: usize,
        columns: Range<usize>,
    ) -> impl Iterator<Item = (usize, Platform)> {
        let before =
            self.rows[y].range(..columns.end).rev().map(|(_, &id)| (id, self[id].platform));
        before.take_while(move |(_, own)| overlap(&(own.x0..own.x1 + 1), &columns))
    }

    /// The platforms that have read some of a window.
    pub fn readers_of(&self, window: &Window) -> impl Iterator<Item = usize> {
        let near = self.readers[strips_of(Some(window))].iter().flatten().copied();
        near.filter(|&id| self[id].reads.meets(window))
    }

    /// Takes a platform from its place, to be put in another or removed.
    pub fn lift(&mut self, id: usize) {
        let Platform { y, x0, .. } = self[id].platform;
        self.rows[y].remove(&x0);
    }

    /// Puts a platform in its place, under an id that was lifted or else a new one.
    pub fn put(&mut self, id: Option<usize>, platform: Platform) -> usize {
        let id = id.unwrap_or(self.next_id);
        self.next_id = self.next_id.max(id + 1);
        let new = || Entry {
            platform,
            links: Vec::new(),
            sources: BTreeSet::new(),
            reads: Reads::default(),
            track: 0,
        };
        self.entries.entry(id).or_insert_with(new).platform = platform;
        self.rows[platform.y].insert(platform.x0, id);
        id
    }

    /// Forgets a platform that was lifted.
    pub fn remove(&mut self, id: usize) {
        self.set_links(id, Vec::new(), Reads::default());
        self.entries.remove(&id);
    }

    /// Returns whether the links are others than before.
    pub fn set_links(&mut self, id: usize, links: Vec<Link>, reads: Reads) -> bool {
        let [old, new] = [&self[id].reads, &reads].map(|own| strips_of(own.window().as_ref()));
        old.clone()
            .filter(|strip| !new.contains(strip))
            .for_each(|strip| _ = self.readers[strip].remove(&id));
        new.filter(|strip| !old.contains(strip))
            .for_each(|strip| _ = self.readers[strip].insert(id));
        self.entry(id).reads = reads;
        if self[id].links == links {
            return false;
        }
        let old = std::mem::take(&mut self.entry(id).links);
        if !old.iter().map(Link::to).eq(links.iter().map(Link::to)) {
            for link in &old {
                self.entries.entry(link.to).and_modify(|target| _ = target.sources.remove(&id));
            }
            for link in &links {
                self.entry(link.to).sources.insert(id);
            }
        }
        self.entry(id).links = links;
        true
    }
}

impl std::ops::Index<usize> for Store {
    type Output = Entry;

    fn index(&self, id: usize) -> &Entry {
        &self.entries[&id]
    }
}
