//! Several tile maps of one size, of which some collide.

use super::{Tile, TileMap};
use crate::maze::{Notes, Size};
use crate::support::text::{listed, quoted};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Layer {
    pub name: String,
    pub map: TileMap,
}

impl Layer {
    /// The name of a first layer that has no `layer:` note.
    pub const UNNAMED: &str = "main";
}

/// The named layers of one map.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Layers {
    /// At least one, all of one size.
    layers: Vec<Layer>,
    /// Notes on the whole map, which overrule the marks in its layers.
    notes: Notes,
}

/// The choice of layers was missing or wrong.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{cause}; pick from {names}")]
pub struct LayerError {
    pub(crate) cause: String,
    pub(crate) names: String,
}

/// A layer in a group answers to `group/layer`, and to its own name.
fn is_named(layer: &str, name: &str) -> bool {
    layer == name || layer.rsplit_once('/').is_some_and(|(_, own)| own == name)
}

/// Whether a layer is one of those named. With no names, each is.
pub(crate) fn is_picked(layer: &str, names: &[impl AsRef<str>]) -> bool {
    names.is_empty() || names.iter().any(|name| is_named(layer, name.as_ref()))
}

impl LayerError {
    fn new<'a>(cause: String, layers: impl Iterator<Item = &'a str>) -> Self {
        Self { cause, names: listed(layers.map(quoted), ", ", 40) }
    }
}

/// Fails if one of `names` is none of the layers'.
pub(crate) fn check_names<'a>(
    layers: impl Iterator<Item = &'a str> + Clone,
    names: &[impl AsRef<str>],
) -> Result<(), LayerError> {
    match names
        .iter()
        .map(AsRef::as_ref)
        .find(|name| !layers.clone().any(|layer| is_named(layer, name)))
    {
        Some(missing) => {
            Err(LayerError::new(format!("there is no layer {}", quoted(missing)), layers))
        }
        None => Ok(()),
    }
}

impl Layers {
    pub(crate) fn new(layers: Vec<Layer>, notes: Notes) -> Self {
        debug_assert!(!layers.is_empty());
        Self { layers, notes }
    }

    /// Each layer's name and tiles, in the order of the file.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &TileMap)> {
        self.layers.iter().map(|layer| (layer.name.as_str(), &layer.map))
    }

    pub(crate) fn notes(&self) -> &Notes {
        &self.notes
    }

    pub(crate) fn notes_mut(&mut self) -> &mut Notes {
        &mut self.notes
    }

    pub(crate) fn size(&self) -> Size {
        self.layers[0].map.size()
    }

    pub(crate) fn len(&self) -> usize {
        self.layers.len()
    }

    /// One map in which the named layers collide. A lone layer needs no naming.
    ///
    /// A layer with no terrain at all holds only items and marks, which always come along.
    ///
    /// # Errors
    /// If a name is not a layer's, or there are several layers and no names.
    pub fn merge(self, names: &[impl AsRef<str>]) -> Result<TileMap, LayerError> {
        check_names(self.layers.iter().map(|layer| layer.name.as_str()), names)?;
        if names.is_empty() && self.len() > 1 {
            let cause = format!("the map has {} layers", self.len());
            return Err(LayerError::new(cause, self.iter().map(|(name, _)| name)));
        }
        Ok(self.merge_where(|layer| is_picked(layer, names)))
    }

    /// `collides` accepts at least one layer.
    pub(crate) fn merge_where(self, collides: impl Fn(&str) -> bool) -> TileMap {
        let (picked, others): (Vec<_>, Vec<_>) =
            self.layers.into_iter().partition(|layer| collides(&layer.name));
        let mut picked = picked.into_iter().map(|layer| layer.map);
        let mut merged = picked.next().expect("a layer is picked");
        let is_start_given = self.notes.start().is_some();
        merged.notes = self.notes.over(&merged.notes);
        let picked = picked.map(|map| (map, true));
        for (map, collides) in picked.chain(others.into_iter().map(|layer| (layer.map, false))) {
            if collides || map.tiles.iter().all(|&tile| tile == Tile::Open) {
                merged
                    .tiles
                    .iter_mut()
                    .zip(&map.tiles)
                    .for_each(|(own, &new)| *own = own.overlaid(new));
                map.items.iter().for_each(|(kind, cell)| merged.items.set(cell, Some(kind)));
                merged.crops.extend(map.crops.iter().cloned());
            }
            let is_first = merged.notes.start().is_none();
            merged.other_starts.extend(map.starts().skip(is_first.into()));
            merged.notes = merged.notes.over(&map.notes);
        }
        if is_start_given {
            merged.other_starts.clear();
        }
        merged
    }
}
