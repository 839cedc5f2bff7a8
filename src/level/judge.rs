//! Puts a level's things to a game's rules.

use std::sync::Arc;

use super::doubts::Doubts;
use super::sighting::described;
use super::{Piece, Point, Shape, Sighting};
use crate::game::rules::{Decision, decide};
use crate::game::thing::{Form, Role, Sort, Thing};
use crate::game::words::{hint, is_backdrop};
use crate::game::{Game, Rule};
use crate::input::{Notices, Problem, ReadOptions, Usage};
use crate::support::text::quoted;
use crate::tiles::legend::Meaning;
use crate::tiles::{Tile, is_picked};

/// One of the shapes by which a tile collides.
pub(crate) struct Collider {
    pub shape: Shape,
    pub class: Option<String>,
    /// What an engine makes of it.
    pub native: Option<Tile>,
}

/// The shapes of a tile or an object, in pixels.
pub(crate) struct Figure<'a> {
    pub outline: Result<Shape, Problem>,
    pub colliders: Result<Vec<Collider>, Problem>,
    /// Puts a shape that counts from its top left corner in its place, flipped and turned as it is.
    pub place: &'a dyn Fn(Shape) -> Result<Shape, Problem>,
}

/// For one level.
pub(crate) struct Judge<'a> {
    pub game: Arc<Game>,
    pub options: &'a ReadOptions,
    pub notices: &'a mut Notices,
    pub usage: &'a mut Usage,
    pub(super) doubts: Doubts,
    has_state: bool,
}

impl<'a> Judge<'a> {
    pub fn new(options: &'a ReadOptions, notices: &'a mut Notices, usage: &'a mut Usage) -> Self {
        let game = options.game.clone().unwrap_or_else(|| Game::built_in(&options.layers).into());
        let doubts = Doubts::new(Arc::clone(&game), options.judges_level);
        Self { has_state: game.has_state(), game, options, notices, usage, doubts }
    }

    /// Whether a rule of a game file could hold for something in a layer.
    pub fn has_rule_for(&self, layer: &str) -> bool {
        !self.game.is_built_in && self.game.rules().iter().any(|rule| rule.allows_layer(layer))
    }

    /// Whether the tiles of a layer could mean something, or raise a doubt.
    pub fn heeds(&mut self, layer: &str) -> bool {
        if let Some(stock) = &mut self.usage.stock {
            stock.layers.insert(layer.into());
            return true;
        }
        let may_be_terrain = self.game.is_built_in || !is_backdrop(layer);
        self.options.overrides.has_numbers()
            || self.has_rule_for(layer)
            || may_be_terrain && is_picked(layer, &self.options.layers)
            || self.doubts.is_check && hint(layer) == Some(Role::Hazard)
    }

    /// Whether any object may be where a lift, a door or an exit leads.
    pub fn needs_targets(&self) -> bool {
        self.game.rules().iter().any(|rule| !rule.to.is_empty() || rule.at.is_some())
    }

    /// The number and the role of the rule that decides about a thing, unless it only names a layer.
    pub(super) fn naming_rule(&self, thing: &Thing) -> Option<(usize, Role)> {
        let Decision::Rule(index) = decide(self.game.rules(), thing) else { return None };
        let rule = &self.game.rules()[index];
        (!rule.is_general() && !rule.yields_to_engine(thing)).then_some((index, rule.role))
    }

    pub(super) fn picks(&self, layer: &str) -> bool {
        is_picked(layer, &self.options.layers)
    }

    /// Whether a thing is terrain just because it stops the player in its engine.
    pub(super) fn leaves_terrain_to_engine(&self, thing: &Thing) -> bool {
        let rules = self.game.rules();
        let has_yielded = || match decide(rules, thing) {
            Decision::Rule(index) => rules[index].yields_to_engine(thing),
            Decision::Ignored | Decision::Unread => true,
        };
        thing.collision.tile().is_some_and(|tile| tile != Tile::Open)
            && self.picks(&thing.layer)
            && has_yielded()
    }

    /// What a thing is made of. Terrain takes the shapes by which it collides, if it has any.
    pub fn pieces(
        &mut self,
        thing: &Thing,
        sighting: &Sighting<'_>,
        Figure { outline, colliders, place }: Figure<'_>,
    ) -> Result<Vec<Piece>, Problem> {
        let whole = self.meaning(thing, sighting, None)?;
        let is_something = |meaning: &Meaning| *meaning != Meaning::Tile(Tile::Open);
        if let Some(hitbox) = self.hitbox(thing, sighting)
            && let Some(meaning) = whole.clone().filter(is_something)
        {
            let shape = place(Shape::Box(hitbox))?;
            let [low, high] = shape.bounds();
            let is_beside = |[from, to]: [Point; 2]| {
                (0..2).any(|axis| {
                    from[axis] < to[axis] && (high[axis] <= from[axis] || to[axis] <= low[axis])
                })
            };
            if outline.is_ok_and(|own| is_beside(own.bounds())) {
                return Err(hitbox_outside(thing, sighting));
            }
            return Ok(vec![Piece { meaning, shape, is_hitbox: true }]);
        }
        let colliders = match &whole {
            Some(Meaning::Tile(Tile::Open)) | None => colliders.unwrap_or_default(),
            Some(own) if own.tile() != Tile::Open => colliders?,
            Some(_) => Vec::new(),
        };
        let mut pieces = Vec::new();
        if colliders.is_empty()
            && let Some(meaning) = whole.clone().filter(is_something)
        {
            pieces.push(Piece::new(meaning, outline?));
        }
        let is_native = whole.is_some() && self.leaves_terrain_to_engine(thing);
        // A hazard hurts by any of its shapes, but a floor is only those that stop the player.
        let is_ground =
            matches!(whole.as_ref().map(Meaning::tile), Some(Tile::Solid | Tile::OneWay))
                && colliders.iter().any(|own| own.native != Some(Tile::Open));
        for Collider { shape, class, native } in colliders {
            let meaning = if is_native || is_ground && native == Some(Tile::Open) {
                native.map(Meaning::Tile)
            } else if let Some(class) = class {
                let part = Thing { name: None, classes: vec![class], ..thing.clone() };
                self.meaning(&part, sighting, whole.as_ref())?
            } else {
                whole.clone()
            };
            pieces.extend(meaning.filter(is_something).map(|meaning| Piece::new(meaning, shape)));
        }
        Ok(pieces)
    }

    /// The corners of the part that counts, if the thing's rule gives them.
    pub(super) fn hitbox(&self, thing: &Thing, sighting: &Sighting<'_>) -> Option<[Point; 2]> {
        let rules = self.game.rules();
        if sighting.given.is_some() || rules.iter().all(|rule| rule.hitbox.is_none()) {
            return None;
        }
        let Decision::Rule(index) = decide(rules, thing) else { return None };
        rules[index].hitbox
    }

    /// `None` if nothing names the thing. A part of a `whole` means the same, unless a rule names it.
    pub(super) fn meaning(
        &mut self,
        thing: &Thing,
        sighting: &Sighting<'_>,
        whole: Option<&Meaning>,
    ) -> Result<Option<Meaning>, Problem> {
        if thing.form == Form::Text {
            return Ok(None);
        } else if let Some(stock) = &mut self.usage.stock {
            stock.add(thing, sighting.count, sighting.unread.clone());
            return Ok(None);
        }
        let index = match (decide(self.game.rules(), thing), &sighting.unread) {
            (Decision::Rule(index), _) => Some(index),
            (Decision::Unread, Some(cause)) if sighting.given.is_none() => {
                return Err(cause.clone());
            }
            _ => None,
        };
        let rule = index
            .map(|index| &self.game.rules()[index])
            .filter(|rule| !rule.yields_to_engine(thing));
        let is_named = rule.is_some_and(|rule| !rule.is_general());
        let lacks = |rule: &Rule, name: &str| {
            let message = format!(
                "{} has no property {}, which the rule at {} names",
                described(thing, sighting),
                quoted(name),
                self.game.place_of(rule)
            );
            Problem::at(sighting.position, message)
                .followed_by("; give it one, or put a rule for such things above")
        };
        let ruled =
            rule.map(|rule| rule.meaning(thing, self.has_state).map_err(|name| lacks(rule, name)));
        let ruled = if sighting.given.is_some() { None } else { ruled.transpose()? };
        let ruled = ruled.map(|own| self.options.overrides.yielded_to(own));
        let unnamed = if is_named { None } else { whole };
        let meaning = sighting
            .given
            .or(unnamed)
            .cloned()
            .or(ruled)
            .or(thing.collision.tile().map(Meaning::Tile));
        if !self.game.is_built_in {
            self.usage.rules.extend(index);
        }
        let counts = |tile: Tile| {
            // Without a game file, a layer is picked for its walls, and spikes are objects apart.
            let is_apart = self.game.is_built_in
                && thing.sort == Sort::Object
                && matches!(tile, Tile::Hazard | Tile::Ladder);
            is_apart || is_picked(&thing.layer, &self.options.layers)
        };
        let meaning = meaning.map(|meaning| match meaning {
            Meaning::Tile(tile) if !counts(tile) => Meaning::Tile(Tile::Open),
            meaning => meaning,
        });
        if sighting.given.is_none() {
            self.doubts.look_at(thing, sighting, index, meaning.as_ref(), counts);
        }
        Ok(meaning)
    }

    pub fn end_level(&mut self) {
        let has_flags = self.options.legend.is_some() || !self.options.overrides.is_empty();
        if self.usage.stock.is_none() && self.game.rules().is_empty() && !has_flags {
            self.notices.doubt(Problem::new(
                "the game file has no [[rule]], so nothing says what the tiles and objects are",
            ));
        }
        self.doubts.report(self.notices);
    }
}

pub(super) fn hitbox_outside(thing: &Thing, sighting: &Sighting<'_>) -> Problem {
    let message = format!(
        "the hitbox of {} lies wholly outside it; it counts in pixels from its top left",
        described(thing, sighting)
    );
    Problem::at(sighting.position, message)
}
