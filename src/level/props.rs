//! Gathers the props of a level: what is there only on some terms, or leads to another level.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::maze::{Cell, Size};
use crate::tiles::legend::{Meaning, Script};
use crate::tiles::{Prop, bottom_middle, take_joined};

/// Rows and columns.
type Places = BTreeSet<(usize, usize)>;

#[derive(Default)]
pub(super) struct Props {
    objects: Vec<Prop>,
    /// Those of each kind of tile, which are yet to be joined.
    tiles: Vec<(Meaning, Arc<Script>, Places)>,
}

impl Props {
    /// `foot` is the tile that an item is on.
    pub fn add(
        &mut self,
        meaning: Meaning,
        script: &Arc<Script>,
        mut tiles: Vec<Cell>,
        foot: Option<Cell>,
    ) {
        tiles.extend(foot);
        tiles.sort_by_key(|tile| tile.reading_order());
        tiles.dedup();
        if script.tiles_of.is_some() && foot.is_none() {
            let is_same = |(own, other, _): &&mut (Meaning, Arc<Script>, _)| {
                *own == meaning && other == script
            };
            let places = tiles.iter().map(|tile| tile.reading_order());
            match self.tiles.iter_mut().find(is_same) {
                Some((.., all)) => all.extend(places),
                None => self.tiles.push((meaning, Arc::clone(script), places.collect())),
            }
        } else if !tiles.is_empty() {
            let own = prop(meaning, script, tiles);
            self.objects.push(Prop { place: foot.unwrap_or(own.place), ..own });
        }
    }

    pub fn finish(mut self, size: Size) -> Vec<Prop> {
        for (meaning, script, mut left) in self.tiles {
            let joined = std::iter::from_fn(|| take_joined(size, &mut left));
            self.objects.extend(joined.map(|tiles| prop(meaning.clone(), &script, tiles)));
        }
        self.objects.sort_by_key(|own| own.place.reading_order());
        self.objects
    }
}

fn prop(meaning: Meaning, script: &Arc<Script>, tiles: Vec<Cell>) -> Prop {
    let place = if matches!(meaning, Meaning::Tile(_)) { tiles[0] } else { bottom_middle(&tiles) };
    Prop { meaning, script: Arc::clone(script), tiles, place }
}
