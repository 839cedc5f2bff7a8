//! What suggests that a thing is terrain of some kind.

use super::thing::{Form, Role, Sort, Thing};
use super::words::{has_stem, hint, is_creature};
use crate::tiles::Tile;

/// Something about a thing that suggests terrain.
pub(crate) struct Sign {
    /// As a rule would ask for it.
    pub condition: String,
    pub tile: Tile,
}

/// The name of its layer counts only for a thing that `is_left_out`.
pub(crate) fn signs_of(thing: &Thing, is_left_out: bool) -> impl Iterator<Item = Sign> {
    let terrain = |text: &str| match hint(text)? {
        Role::Solid => Some(Tile::Solid),
        Role::Hazard => Some(Tile::Hazard),
        Role::Ladder => Some(Tile::Ladder),
        Role::OneWay => Some(Tile::OneWay),
        Role::Open if has_stem(text, "water") => Some(Tile::Open),
        _ => None,
    };
    let sign = move |key: &str, text: &str| {
        terrain(text).map(|tile| Sign { condition: format!("{key} = {text:?}"), tile })
    };
    let names = thing.name.iter().filter_map(move |name| sign("name", name));
    let classes = thing.classes.iter().filter_map(move |class| sign("class", class));
    let truths = thing.properties.iter().filter(|(_, value)| value == "true");
    let properties = truths.filter_map(move |(name, _)| {
        let tile = terrain(name).filter(|&tile| tile != Tile::Solid)?;
        Some(Sign { condition: format!("property = {{ {name:?} = true }}"), tile })
    });
    // Layers of art are often called `Ground`, beside one that collides.
    let layer = sign("layer", &thing.layer)
        .filter(|sign| is_left_out && (thing.sort == Sort::Object || sign.tile == Tile::Hazard));
    let is_other = thing.names().any(|name| is_creature(name) || hint(name) == Some(Role::Item));
    names
        .chain(classes)
        .chain(properties)
        .chain(layer)
        .filter(move |sign| !is_other && (thing.form == Form::Area || sign.tile == Tile::Hazard))
}
