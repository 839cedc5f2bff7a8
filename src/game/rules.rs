//! The rules that say what a level's tiles and objects mean.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::pattern::{Pattern, Patterns};
use super::plain::Plain;
use super::template::Template;
use super::thing::{Collision, Role, Sort, Thing, Unread};
use crate::tiles::legend::{GameDevice, Meaning, Need, Script, Terms};
use crate::tiles::{Device, Tile};

/// One `[[rule]]` of a game file.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Rule {
    pub(crate) line: usize,
    /// Each condition is a list of alternatives, which is empty if the rule does not have it.
    pub(crate) layers: Patterns,
    pub(crate) tilesets: Patterns,
    pub(crate) ids: Vec<RangeInclusive<i64>>,
    pub(crate) names: Patterns,
    pub(crate) classes: Patterns,
    pub(crate) properties: Vec<(Pattern, Patterns)>,
    pub(crate) plain: Option<Plain>,
    pub(crate) role: Role,
    /// The corners of the part that counts, in pixels from the top left.
    pub(crate) hitbox: Option<[[f64; 2]; 2]>,
    pub(crate) kind: Option<String>,
    /// The properties that name where a lift or a door leads.
    pub(crate) to: Patterns,
    /// Its kinds are templates, as are `kind`, `level` and `at`.
    pub(crate) terms: Terms,
    /// The number of the moves that it gives.
    pub(crate) ability: Option<usize>,
    pub(crate) level: Option<String>,
    pub(crate) at: Option<String>,
    pub(crate) is_trigger: bool,
    /// Without the places that `to` names.
    pub(crate) device: Option<GameDevice>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Decision {
    /// The number of the first rule that holds.
    Rule(usize),
    Ignored,
    /// It depends on the file that the thing has not read.
    Unread,
}

pub(crate) fn decide(rules: &[Rule], thing: &Thing) -> Decision {
    for (index, rule) in rules.iter().enumerate() {
        match rule.holds(thing) {
            Some(true) => return Decision::Rule(index),
            Some(false) => {}
            None => return Decision::Unread,
        }
    }
    Decision::Ignored
}

impl Rule {
    /// A rule without conditions.
    pub(crate) fn new(role: Role) -> Self {
        Self {
            line: 0,
            layers: Patterns::default(),
            tilesets: Patterns::default(),
            ids: Vec::new(),
            names: Patterns::default(),
            classes: Patterns::default(),
            properties: Vec::new(),
            plain: None,
            role,
            hitbox: None,
            kind: None,
            to: Patterns::default(),
            terms: Terms::default(),
            ability: None,
            level: None,
            at: None,
            is_trigger: false,
            device: None,
        }
    }

    /// The line of the game file on which it begins.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Whether it asks nothing of a thing but its layer or its tileset.
    pub(crate) fn is_general(&self) -> bool {
        self.ids.is_empty()
            && self.names.is_empty()
            && self.classes.is_empty()
            && self.properties.is_empty()
            && self.plain != Some(Plain::Name)
    }

    /// Whether it leaves a thing as the engine has it. To call a whole layer solid makes no walls of
    /// its grass, and no name outweighs the physics.
    pub(crate) fn yields_to_engine(&self, thing: &Thing) -> bool {
        thing.collision.tile().is_some()
            && self.role == Role::Solid
            && !self.terms.are_given()
            && self.hitbox.is_none()
            && (self.is_general() || self.plain.is_some())
    }

    pub(crate) fn has_conditions_of(&self, other: &Self) -> bool {
        self.layers == other.layers
            && self.tilesets == other.tilesets
            && self.ids == other.ids
            && self.names == other.names
            && self.classes == other.classes
            && self.properties == other.properties
    }

    /// A layer answers to its own name, and to that with any of the groups around it.
    pub(crate) fn allows_layer(&self, layer: &str) -> bool {
        let inner = layer.match_indices('/').map(|(at, _)| &layer[at + 1..]);
        allows(&self.layers, std::iter::once(layer).chain(inner))
    }

    /// `None` if only the thing's unread file can tell.
    pub(crate) fn holds(&self, thing: &Thing) -> Option<bool> {
        if let Some(plain) = self.plain {
            return Some(plain.holds(thing, self.role) && self.allows_layer(&thing.layer));
        }
        let lacks_tileset = thing.unread == Some(Unread::Tileset);
        let unless = |holds: bool, may_change: bool| (holds || !may_change).then_some(holds);
        let is_named = match (&thing.name, thing.sort) {
            (Some(name), Sort::Character) if !self.names.is_empty() => {
                self.names.iter().any(|own| own.matches_character(name))
            }
            (name, _) => allows(&self.names, name.iter()),
        };
        let has_id = thing.id.is_some_and(|id| self.ids.iter().any(|ids| ids.contains(&id)));
        let plain = [
            Some(self.allows_layer(&thing.layer)),
            Some(self.ids.is_empty() || has_id),
            unless(is_named, thing.unread == Some(Unread::Project)),
            unless(allows(&self.tilesets, thing.tilesets.iter()), lacks_tileset),
            unless(
                allows(&self.classes, thing.classes.iter()),
                lacks_tileset && thing.classes.is_empty(),
            ),
        ];
        let properties = self.properties.iter().map(|(name, wanted)| {
            let mut values =
                thing.properties.iter().filter(|(own, _)| name.matches(own)).peekable();
            let may_change = lacks_tileset && values.peek().is_none();
            unless(
                values.any(|(_, value)| wanted.iter().any(|wanted| wanted.matches_value(value))),
                may_change,
            )
        });
        let mut is_sure = true;
        for condition in plain.into_iter().chain(properties) {
            if condition == Some(false) {
                return Some(false);
            }
            is_sure &= condition.is_some();
        }
        is_sure.then_some(true)
    }

    /// In a game that `has_state` each item is a prop, so that two may share a tile.
    ///
    /// # Errors
    /// With the name of a property that a template needs and the thing lacks.
    pub(crate) fn meaning(&self, thing: &Thing, has_state: bool) -> Result<Meaning, &str> {
        let meaning = self.plain_meaning(thing)?;
        if !(self.terms.are_given()
            || self.role == Role::Exit
            || self.role == Role::Item && has_state)
        {
            return Ok(meaning);
        }
        let [until, needs] = [&self.terms.until, &self.terms.needs].map(|needs| {
            let filled = needs
                .iter()
                .map(|need| Ok(Need { kind: Template(&need.kind).filled(thing)?, ..*need }));
            filled.collect::<Result<Vec<_>, &str>>()
        });
        let script = Script {
            terms: Terms { until: until?, needs: needs?, ..self.terms },
            ability: self.ability,
            is_trigger: self.is_trigger,
            name: thing.names().find(|name| !name.trim().is_empty()).map(Into::into),
            tiles_of: (thing.sort != Sort::Object).then_some(self.line),
        };
        Ok(Meaning::Scripted(Box::new(meaning), Arc::new(script)))
    }

    /// What its items may be called.
    #[cfg(feature = "game-file")]
    pub(super) fn kinds(&self) -> Vec<String> {
        let own = self.names.iter().chain(self.classes.iter()).map(|own| own.text().into());
        self.kind.clone().map_or_else(|| own.collect(), |kind| vec![kind])
    }

    /// Whether some item of it could be of a kind.
    #[cfg(feature = "game-file")]
    pub(super) fn may_give(&self, kind: Template<'_>) -> bool {
        // Without a kind or a name in its rule, an item is called whatever the level calls it.
        self.kind.is_none() && self.names.is_empty()
            || self.kinds().iter().any(|own| Template(own).pattern().may_meet(&kind.pattern()))
    }

    fn plain_meaning(&self, thing: &Thing) -> Result<Meaning, &str> {
        let filled =
            |value| Option::as_deref(value).map(|own| Template(own).filled(thing)).transpose();
        Ok(match self.role {
            Role::Solid => Meaning::Tile(Tile::Solid),
            Role::Open => Meaning::Tile(Tile::Open),
            Role::OneWay => Meaning::Tile(Tile::OneWay),
            Role::Ladder => Meaning::Tile(Tile::Ladder),
            Role::Hazard => Meaning::Tile(Tile::Hazard),
            Role::Start => Meaning::Start,
            Role::Goal => Meaning::Goal,
            Role::Item => {
                let kind = filled(&self.kind)?;
                // Godot numbers the copies of a node.
                let is_numbered = thing.collision != Collision::Unstated;
                let own = thing.names().map(|name| {
                    name.trim_end_matches(|last: char| is_numbered && last.is_ascii_digit())
                });
                let mut names = kind.as_deref().into_iter().chain(own).map(str::trim);
                Meaning::Item(names.find(|name| !name.is_empty()).unwrap_or("item").into())
            }
            Role::Exit => Meaning::Exit {
                level: filled(&self.level)?,
                at: filled(&self.at)?.filter(|at| !at.is_empty()),
            },
            Role::Spring | Role::Lift | Role::Door => self.device_of(thing),
        })
    }

    fn device_of(&self, thing: &Thing) -> Meaning {
        let Some(mut device) = self.device.clone() else {
            return Meaning::Device(Device::Door(thing.door_name()));
        };
        if let Some(targets) = device.targets_mut() {
            for property in self.to.iter() {
                let found = thing.properties.iter().filter(|(name, _)| property.matches(name));
                targets.extend(found.map(|(_, value)| value.clone()));
            }
        }
        Meaning::GameDevice(device)
    }
}

/// Whether there is no such condition, or one of its alternatives matches one of some texts.
fn allows(patterns: &Patterns, mut texts: impl Iterator<Item = impl AsRef<str>>) -> bool {
    patterns.is_empty() || texts.any(|text| patterns.matches(text.as_ref()))
}
