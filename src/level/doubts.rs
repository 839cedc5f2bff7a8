//! Notices the terrain that a game's rules may have got wrong.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::sighting::{Sighting, described};
use crate::game::signs::{Sign, signs_of};
use crate::game::thing::{Change, Collision, Form, PHYSICS_LAYER, Role, Sort, Thing};
use crate::game::words::{is_backdrop, is_no_terrain};
use crate::game::{Game, Rule};
use crate::input::{Notices, Problem, Subject, advice};
use crate::support::text::{counted, listed, quoted};
use crate::tiles::Tile;
use crate::tiles::legend::Meaning;

pub(super) struct Doubts {
    game: Arc<Game>,
    pub is_check: bool,
    level: Seen,
}

/// What has come up in one level.
#[derive(Default)]
struct Seen {
    /// By the index of each rule that holds for anything.
    rules: BTreeMap<usize, Record>,
    /// The first of each subject is enough, since one doubt ends the level.
    doubts: Vec<Problem>,
    unread: Option<Problem>,
    /// The first thing that is shown at rest.
    moving: Option<Problem>,
    /// What a scene has shapes for, but that neither stops the player nor has a rule.
    inert: BTreeSet<String>,
    /// The objects that the built-in game makes nothing of, and their layers.
    left_out: usize,
    layers: BTreeSet<String>,
}

#[derive(Default)]
struct Record {
    matches: usize,
    has_decided: bool,
    /// The first rule that overruled it with another meaning, and the thing in words.
    overruled: Option<(usize, Problem)>,
}

impl Doubts {
    pub fn new(game: Arc<Game>, is_check: bool) -> Self {
        Self { game, is_check, level: Seen::default() }
    }

    /// `winner` is the rule that has decided, and `counts` says whether some terrain would count here.
    pub fn look_at(
        &mut self,
        thing: &Thing,
        sighting: &Sighting<'_>,
        winner: Option<usize>,
        meaning: Option<&Meaning>,
        counts: impl Fn(Tile) -> bool,
    ) {
        let game = Arc::clone(&self.game);
        let rule =
            winner.map(|index| &game.rules()[index]).filter(|rule| !rule.yields_to_engine(thing));
        if let Some(winner) = winner
            && !game.is_built_in
        {
            self.record_rules(thing, sighting, winner);
        }
        let tile = meaning.map_or(Tile::Open, Meaning::tile);
        if tile != Tile::Open && rule.is_none_or(|rule| rule.ids.is_empty()) {
            self.level.unread = self.level.unread.take().or_else(|| sighting.unread.clone());
        }
        if rule.is_some_and(|rule| !rule.is_general() || rule.role == Role::Open) {
            return;
        }
        let is_stated = thing.collision.tile().is_some();
        if tile == Tile::Open && !is_stated && (thing.has_parallax || is_backdrop(&thing.layer)) {
            return;
        }
        if let Collision::Changing(change) = thing.collision
            && rule.is_none()
            && counts(Tile::Solid)
        {
            return self.doubt_change(thing, sighting, change);
        }
        let is_other = |sign: &Sign| {
            // A one-way platform is ground too.
            let agrees = sign.tile == tile || (sign.tile, tile) == (Tile::Solid, Tile::OneWay);
            !agrees && (counts(sign.tile) || self.is_check && sign.tile == Tile::Hazard)
        };
        // What lies in a layer that is not picked is left out, whatever its rule says.
        let rule = if meaning == Some(&Meaning::Tile(Tile::Open)) { None } else { rule };
        if let Some(sign) = signs_of(thing, game.rules(), rule.is_none()).into_iter().find(is_other)
        {
            self.doubt_name(thing, sighting, &sign, rule, tile);
        } else if is_stated {
            let has_shapes = thing.properties.iter().any(|(name, _)| name == PHYSICS_LAYER)
                || thing.classes.iter().any(|class| class == "Area2D");
            if self.is_check && tile == Tile::Open && rule.is_none() && has_shapes {
                let name = thing
                    .classes
                    .first()
                    .filter(|_| thing.classes.len() > 1)
                    .or(thing.name.as_ref());
                self.level.inert.insert(
                    name.map_or(format!("tiles of {}", quoted(&thing.layer)), |own| quoted(own)),
                );
            }
        } else if winner.is_none() && game.is_built_in && may_be_terrain(thing) {
            self.level.left_out += 1;
            self.level.layers.insert(quoted(&thing.layer));
        }
    }

    pub fn add(&mut self, problem: Problem) {
        if self.level.doubts.iter().all(|own| own.subject() != problem.subject()) {
            self.level.doubts.push(problem);
        }
    }

    fn record_rules(&mut self, thing: &Thing, sighting: &Sighting<'_>, winner: usize) {
        let rules = self.game.rules();
        let holding = (winner..rules.len()).filter(|&own| rules[own].holds(thing) == Some(true));
        for index in holding {
            let record = self.level.rules.entry(index).or_default();
            record.matches += 1;
            record.has_decided |= index == winner;
            if record.overruled.is_none() && rules[index].role != rules[winner].role {
                let words = Problem::at(sighting.position, described(thing, sighting));
                record.overruled = Some((winner, words));
            }
        }
    }

    fn doubt_name(
        &mut self,
        thing: &Thing,
        sighting: &Sighting<'_>,
        Sign { condition, tile }: &Sign,
        rule: Option<&Rule>,
        own: Tile,
    ) {
        let taken = match rule {
            Some(rule) => format!("taken as {}", rule.role),
            None if own == Tile::Open => "left out".into(),
            None => format!("taken as {own}"),
        };
        let message = format!(
            "{} is {taken}, but may be terrain of another kind; if so, it needs the rule {{ {condition}, is = \"{tile}\" }}",
            described(thing, sighting)
        );
        let problem = Problem::at(sighting.position, message);
        let problem = match rule {
            _ if self.game.is_built_in => problem.advising(advice::DRAFT_GAME),
            Some(rule) => problem.followed_by(&format!(" above {}", self.game.place_of(rule))),
            None => problem.followed_by(&format!(", and else one with is = \"{own}\"")),
        };
        // To leave out a hazard or a ladder changes no wall.
        let changes_walls = *tile == Tile::Solid || rule.is_some();
        self.add(problem.about(if changes_walls { Subject::Walls } else { Subject::Kinds }));
    }

    /// Outside a check, it is shown as it stands in the file.
    fn doubt_change(&mut self, thing: &Thing, sighting: &Sighting<'_>, change: Change) {
        let (cause, role) = match change {
            Change::Track => ("is moved by an animation or a path", Role::Lift),
            Change::Animation => ("is moved or switched by an animation", Role::Solid),
            Change::Script => ("may be moved or switched by a script", Role::Solid),
            Change::Physics => ("can be pushed about", Role::Solid),
            Change::Direction => ("is one-way, but not from above", Role::Solid),
        };
        let condition = match (&thing.name, &thing.classes[..]) {
            (Some(_), [class, _, ..]) => format!("class = {class:?}"),
            (Some(name), _) => format!("name = {name:?}"),
            (None, _) => format!("layer = {:?}, id = \"*\"", thing.layer),
        };
        let problem =
            Problem::at(sighting.position, format!("{} {cause}", described(thing, sighting)));
        if self.is_check {
            self.add(problem.followed_by(&format!(
                "; say what to take it for, with a rule such as {{ {condition}, is = \"{role}\" }}"
            )).advising_if(self.game.is_built_in, advice::DRAFT_GAME));
        } else if matches!(change, Change::Track | Change::Animation) {
            self.level.moving.get_or_insert(problem.followed_by(", and is taken as it stands"));
        }
    }

    /// A rule that decides nothing, where that looks like a slip in the order and not like an exception.
    fn shadowed(&self) -> Option<Problem> {
        let rules = self.game.rules();
        self.level.rules.iter().find_map(|(&index, record)| {
            if record.has_decided {
                return None;
            }
            let (by, thing) = record.overruled.as_ref()?;
            let loser = &rules[index];
            let winner = &rules[*by];
            let is_wider = winner.is_general() || self.level.rules[by].matches > record.matches;
            let is_slip = winner.has_conditions_of(loser)
                || !loser.is_general() && winner.role != Role::Open && is_wider;
            let cause = format!(
                " is taken as {} by the rule at {}, which always overrules the one at {}; move that up, or remove it",
                winner.role,
                self.game.place_of(winner),
                self.game.place_of(loser)
            );
            is_slip.then(|| thing.clone().followed_by(&cause))
        })
    }

    pub fn report(&mut self, notices: &mut Notices) {
        notices.doubt(self.shadowed());
        let Seen { doubts, unread, moving, inert, left_out, layers, .. } =
            std::mem::take(&mut self.level);
        for problem in doubts {
            notices.doubt(problem);
        }
        if self.is_check {
            let advice =
                "; its classes and shapes may matter, so restore it, or name its tiles by id";
            notices.doubt(unread.map(|problem| problem.followed_by(advice)));
        } else {
            notices
                .remark(unread.map(|own| own.followed_by("; its classes and shapes are left out")));
        }
        notices.remark(moving);
        if !inert.is_empty() {
            let message =
                format!("no rule names these, so they do nothing: {}", listed(inert, ", ", 8));
            notices.remark(Problem::new(message));
        }
        if left_out > 0 {
            let message =
                format!("left out: {} in {}", counted(left_out, "object"), listed(layers, ", ", 5));
            notices.remark(Problem::new(message).advising(advice::DRAFT_GAME));
        }
    }
}

fn may_be_terrain(object: &Thing) -> bool {
    object.sort == Sort::Object && object.form == Form::Area && !object.names().any(is_no_terrain)
}
