//! What suggests that a thing is terrain of some kind.

use super::Rule;
use super::template::Template;
use super::thing::{Collision, Form, PHYSICS_LAYER, Role, SIGNAL, Sort, Thing};
use super::words::{
    Part, has_stem, hint, is_backdrop, is_no_terrain, letters_of, may_hurt, plain_names_of,
    quest_part,
};
use crate::tiles::Tile;

/// Shorter words are a letter away from too many others.
const SHORTEST_SLIP: usize = 4;

pub(crate) struct Sign {
    /// As a rule would ask for it.
    pub condition: String,
    pub tile: Tile,
}

/// The name of its layer counts only for a thing that `is_left_out`.
pub(crate) fn signs_of(thing: &Thing, rules: &[Rule], is_left_out: bool) -> Vec<Sign> {
    let is_tile = thing.sort == Sort::Tile;
    let sign = |key: &str, text: &str, tile| Sign { condition: format!("{key} = {text:?}"), tile };
    let is_other = thing.names().any(is_no_terrain);
    let mut signs = Vec::new();
    let classes = thing.classes.iter().map(|class| ("class", class));
    for (key, name) in thing.name.iter().map(|name| ("name", name)).chain(classes) {
        let is_art = is_tile && (is_backdrop(name) || hint(name) == Some(Role::Item));
        let terrain =
            if is_other { None } else { terrain_in(name).or_else(|| misspelt(name, rules)) };
        signs.extend(terrain.or(is_art.then_some(Tile::Open)).map(|tile| sign(key, name, tile)));
    }
    if !is_other {
        for (name, value) in &thing.properties {
            let is_off = matches!(value.as_str(), "false" | "0" | "");
            let tile = match terrain_in(name) {
                Some(Tile::Solid) => (value == "false").then_some(Tile::Open),
                Some(tile) => (value == "true" || is_tile && !is_off).then_some(tile),
                None => terrain_in(value)
                    .filter(|&tile| (is_tile || name == PHYSICS_LAYER) && tile != Tile::Solid),
            };
            let condition = || format!("property = {{ {name:?} = {value:?} }}");
            signs.extend(tile.map(|tile| Sign { condition: condition(), tile }));
        }
    }
    if is_left_out && thing.sort == Sort::Object && may_be_a_lock(thing, rules) {
        let class = thing.classes.first().map(|class| sign("class", class, Tile::Solid));
        signs.extend(class.or(thing.name.as_ref().map(|name| sign("name", name, Tile::Solid))));
    }
    // Layers of art are often called `Ground`, beside one that collides.
    let layer = terrain_in(&thing.layer).filter(|&tile| {
        is_left_out && !is_other && (thing.sort == Sort::Object || tile == Tile::Hazard)
    });
    signs.extend(layer.map(|tile| sign("layer", &thing.layer, tile)));
    if thing.collision != Collision::Unstated {
        let is_plain = is_left_out && !is_backdrop(&thing.layer);
        let atlases = thing.tilesets.iter().filter(|_| is_plain);
        signs.extend(atlases.filter_map(|name| Some(sign("tileset", name, terrain_in(name)?))));
        if thing.sort == Sort::Object
            && thing.collision == Collision::Fixed(Tile::Open)
            && !is_other
        {
            let names = thing.name.iter().map(|name| ("name", name));
            let hurting = names
                .chain(thing.classes.iter().map(|class| ("class", class)))
                .filter(|own| may_hurt(own.1));
            signs.extend(hurting.map(|(key, name)| sign(key, name, Tile::Hazard)));
            let calls =
                thing.properties.iter().filter(|(name, method)| name == SIGNAL && may_hurt(method));
            let condition = |method| format!("property = {{ {SIGNAL} = {method:?} }}");
            signs.extend(
                calls.map(|(_, method)| Sign { condition: condition(method), tile: Tile::Hazard }),
            );
        }
        // The engine says what stops the player, and a marker is touched by nothing.
        signs.retain(|sign| {
            thing.form == Form::Area && matches!(sign.tile, Tile::Hazard | Tile::Ladder)
        });
    }
    signs.retain(|sign| thing.form == Form::Area || sign.tile == Tile::Hazard);
    signs
}

/// Whether the game has locks, and a thing is named like one or has the property that they read.
fn may_be_a_lock(thing: &Thing, rules: &[Rule]) -> bool {
    let mut needs =
        rules.iter().filter(|rule| rule.role == Role::Solid).flat_map(|rule| &rule.terms.until);
    let nameless = || Thing { name: None, classes: Vec::new(), ..thing.clone() };
    let is_read = |kind: &str| kind.contains('{') && Template(kind).filled(&nameless()).is_ok();
    needs.any(|need| {
        is_read(&need.kind) || thing.names().any(|name| quest_part(name) == Some(Part::Lock))
    })
}

fn terrain_in(text: &str) -> Option<Tile> {
    tile_of(hint(text)?).or(has_stem(text, "water").then_some(Tile::Open))
}

fn tile_of(role: Role) -> Option<Tile> {
    match role {
        Role::Solid => Some(Tile::Solid),
        Role::Hazard => Some(Tile::Hazard),
        Role::Ladder => Some(Tile::Ladder),
        Role::OneWay => Some(Tile::OneWay),
        _ => None,
    }
}

/// The terrain whose name, in a rule or as a plain hazard, is a letter away.
fn misspelt(name: &str, rules: &[Rule]) -> Option<Tile> {
    let letters = letters_of(name);
    let is_near = |word: &str| {
        let own = letters_of(word);
        own.len() >= SHORTEST_SLIP
            && own.chars().next() == letters.chars().next()
            && !word.eq_ignore_ascii_case(name)
            && strsim::osa_distance(&own, &letters) <= 1
    };
    let names_it =
        |rule: &&Rule| rule.names.iter().chain(rule.classes.iter()).any(|own| is_near(own.text()));
    let is_hazard = |word: &str| is_near(word) || is_near(&format!("{word}s"));
    let by_rule = rules.iter().filter(names_it).find_map(|rule| tile_of(rule.role));
    by_rule.or_else(|| plain_names_of(Role::Hazard).any(is_hazard).then_some(Tile::Hazard))
}
