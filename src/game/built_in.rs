//! The game that a level is read through when there is no game file.

use super::rules::{Form, Role, Sort, Thing};
use super::words::{plain_end_of, plain_terrain};
use super::{Game, Pattern, Rule};

const TERRAIN: [Role; 4] = [Role::Hazard, Role::Ladder, Role::OneWay, Role::Solid];

/// A condition that only built-in rules have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Plain {
    /// Its name or its class plainly is what the rule says.
    Name,
    /// It is a tile, and the name of its layer plainly is that.
    Layer,
    Tile,
    Area,
}

impl Plain {
    pub(super) fn holds(self, thing: &Thing, role: Role) -> bool {
        let is_object = thing.sort == Sort::Object;
        match self {
            Self::Name if matches!(role, Role::Start | Role::Goal) => {
                is_object && thing.form != Form::Text && plain_end_of(thing) == Some(role)
            }
            Self::Name => {
                thing.form == Form::Area && thing.names().find_map(plain_terrain) == Some(role)
            }
            Self::Layer => {
                !is_object && thing.layer.rsplit('/').find_map(plain_terrain) == Some(role)
            }
            Self::Tile => !is_object,
            Self::Area => thing.form == Form::Area,
        }
    }
}

impl Game {
    /// Plain names mean what they say. Any other tile is solid, and so is any other object in the
    /// layers that are `picked`.
    pub(crate) fn built_in(picked: &[String]) -> Self {
        let rule = |plain, role| Rule { plain: Some(plain), ..Rule::new(role) };
        let named = [Role::Start, Role::Goal].into_iter().chain(TERRAIN);
        let mut rules: Vec<_> = named.map(|role| rule(Plain::Name, role)).collect();
        // A layer of ladders that is read alone is read for its outline.
        if picked.len() > 1 {
            rules.extend(TERRAIN.map(|role| rule(Plain::Layer, role)));
        }
        rules.push(rule(Plain::Tile, Role::Solid));
        if !picked.is_empty() {
            let layers = picked.iter().map(|name| Pattern::new(name)).collect();
            rules.push(Rule { layers, ..rule(Plain::Area, Role::Solid) });
        }
        Self { rules, is_built_in: true, ..Self::default() }
    }
}
