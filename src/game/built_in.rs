//! The game that a level is read through when there is no game file.

use super::plain::Plain;
use super::thing::Role;
use super::{Game, Pattern, Rule};

const TERRAIN: [Role; 4] = [Role::Hazard, Role::Ladder, Role::OneWay, Role::Solid];

impl Game {
    /// Plain names mean what they say. Any other tile is solid, and so is any other object in the
    /// layers that are `picked`. What a Godot scene says of its own collisions comes before those two.
    pub(crate) fn built_in(picked: &[String]) -> Self {
        let rule = |plain, role| Rule { plain: Some(plain), ..Rule::new(role) };
        let named = [Role::Start, Role::Goal].into_iter().chain(TERRAIN);
        let mut rules: Vec<_> = named.map(|role| rule(Plain::Name, role)).collect();
        // A layer of ladders that is read alone is read for its outline.
        if picked.len() > 1 {
            rules.extend(TERRAIN.map(|role| rule(Plain::Layer, role)));
        } else if picked.is_empty() {
            rules.extend([Role::Hazard, Role::Ladder].map(|role| rule(Plain::SceneLayer, role)));
        }
        rules.push(rule(Plain::Tile, Role::Solid));
        if !picked.is_empty() {
            let layers = picked.iter().map(|name| Pattern::new(name)).collect();
            rules.push(Rule { layers, ..rule(Plain::Area, Role::Solid) });
        }
        Self { rules, is_built_in: true, ..Self::default() }
    }
}
