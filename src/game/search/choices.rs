//! Which items are choices, because taking one may close a way.
//!
//! Any other item only ever opens the way. The search takes those as soon as it can, and so does
//! not try them in every order.

use std::collections::HashSet;

use super::quest::{Feature, Quest, What};
use crate::maze::Cell;
use crate::tiles::legend::Meaning;
use crate::tiles::{Tile, TileMap};

impl Quest<'_> {
    /// For each feature, whether it is an item that must be a choice.
    pub(super) fn choices(&self) -> Vec<bool> {
        let may_do_harm =
            |ability| !self.stages.iter().all(|own| own.movement.only_gains_by(ability));
        let mut counters: Vec<_> = (0..self.counters.len()).collect();
        counters.retain(|&own| self.counters[own].ability.is_some_and(may_do_harm));
        let arrivals = self.arrival_columns();
        for (level, stage) in self.stages.iter().enumerate() {
            let features = &self.features[self.by_stage[level].clone()];
            if features.iter().all(|feature| feature.asks().next().is_none()) {
                continue;
            }
            let bare = stage.map.with_only(std::iter::empty());
            let has_wall_jumps = stage.movement.may_wall_jump();
            for feature in features {
                if !self.does_no_harm_by_coming(feature) {
                    counters.extend(feature.needs.iter().map(|ask| ask.counter));
                }
                // To come through an exit without the item may be death.
                let is_in_a_doorway =
                    feature.tiles.iter().any(|tile| arrivals.contains(&(level, tile.x)));
                if !feature.is_lock()
                    && (is_in_a_doorway
                        || !self.does_no_harm_by_going(feature, &bare, has_wall_jumps))
                {
                    counters.extend(feature.until.iter().map(|ask| ask.counter));
                }
            }
        }
        let mut is_choice = vec![false; self.features.len()];
        let items = counters.into_iter().collect::<HashSet<_>>().into_iter();
        self.add_choices(&mut is_choice, items.flat_map(|own| &self.counters[own].items).copied());
        is_choice
    }

    /// The level and the column of each place at which an exit comes out.
    fn arrival_columns(&self) -> HashSet<(usize, usize)> {
        let sites = self.stages.iter().flat_map(|stage| stage.exits.values()).flatten();
        sites.map(|site| (site.level, site.tile.x)).collect()
    }

    /// A choice is in the way, so whatever makes one appear is a choice too.
    pub(super) fn add_choices(&self, is_choice: &mut [bool], items: impl Iterator<Item = usize>) {
        let mut pending: Vec<_> = items.collect();
        while let Some(item) = pending.pop() {
            if !std::mem::replace(&mut is_choice[item], true) {
                let asks = self.features[item].needs.iter();
                pending.extend(asks.flat_map(|ask| &self.counters[ask.counter].items));
            }
        }
    }

    fn does_no_harm_by_coming(&self, feature: &Feature<'_>) -> bool {
        match (&feature.what, feature.prop.map(|prop| &prop.meaning)) {
            (What::Goal { wins, ends_play }, _) => *wins || !ends_play,
            (_, Some(Meaning::Tile(tile))) => self.options.is_from_above && !tile.blocks(),
            _ => !feature.is_trigger,
        }
    }

    fn does_no_harm_by_going(
        &self,
        feature: &Feature<'_>,
        bare: &TileMap,
        has_wall_jumps: bool,
    ) -> bool {
        match feature.prop.map(|prop| &prop.meaning) {
            Some(Meaning::Tile(Tile::Hazard)) => !self.options.respawns,
            Some(Meaning::Tile(_)) if self.options.is_from_above => true,
            Some(Meaning::Tile(Tile::Solid)) => !has_wall_jumps && is_a_gate(&feature.tiles, bare),
            _ => false,
        }
    }
}

/// Whether some tiles, in reading order, are nothing to stand on and nothing to bump into from below.
fn is_a_gate(tiles: &[Cell], bare: &TileMap) -> bool {
    let is_closed = |x: usize, y: usize| {
        y == bare.size().height
            || tiles.binary_search_by_key(&(y, x), |tile| tile.reading_order()).is_ok()
            || bare.tile(Cell::new(x, y)).blocks()
    };
    tiles.iter().all(|&Cell { x, y }| y > 0 && is_closed(x, y - 1) && is_closed(x, y + 1))
}
