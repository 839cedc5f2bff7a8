//! Which map of one stream is which of another.

use std::collections::{BTreeMap, VecDeque};

use crate::map::Map;

/// The numbers of each old map and its new one, in the order of the new stream, and then of the old
/// maps that have none.
///
/// Maps with the same title are paired first, and the rest in order. Two titles that differ are two
/// maps, unless each stream has just the one.
pub fn pair_up(old: &[Map], new: &[Map]) -> Vec<[Option<usize>; 2]> {
    if old.len() == 1 && new.len() == 1 {
        return vec![[Some(0), Some(0)]];
    }
    let mut by_title: BTreeMap<_, VecDeque<_>> = BTreeMap::new();
    for (number, map) in old.iter().enumerate() {
        by_title.entry(map.notes().title()).or_default().push_back(number);
    }
    let mut partners: Vec<_> =
        new.iter().map(|map| by_title.get_mut(&map.notes().title())?.pop_front()).collect();
    // What is left has a title on one side at most, as where a format has lost it.
    let mut untitled = by_title.remove(&None).unwrap_or_default();
    let mut titled: Vec<_> = by_title.into_values().flatten().collect();
    titled.sort_unstable();
    let mut titled = VecDeque::from(titled);
    for (partner, map) in partners.iter_mut().zip(new).filter(|(partner, _)| partner.is_none()) {
        *partner =
            if map.notes().title().is_some() { untitled.pop_front() } else { titled.pop_front() };
    }
    let mut gone: Vec<_> = untitled.into_iter().chain(titled).collect();
    gone.sort_unstable();
    let kept = partners.into_iter().enumerate().map(|(number, partner)| [partner, Some(number)]);
    kept.chain(gone.into_iter().map(|number| [Some(number), None])).collect()
}
