//! The rules that the names in some levels suggest, the more particular first.
//!
//! Each is tried on the things that the earlier ones leave. So none is idle, and none needs a file
//! that is missing.

use std::collections::BTreeSet;

use crate::game::thing::{Change, Collision, PHYSICS_LAYER, Role, SIGNAL, Sort, Thing};
use crate::game::words::{
    hint, is_a_checkpoint, is_a_lift, is_backdrop, is_blank, is_creature, is_only_a_flag, may_hurt,
    plain_end, plain_end_of,
};
use crate::game::{Pattern, Patterns, Rule};
use crate::input::Stock;
use crate::tiles::legend::Meaning;
use crate::tiles::{Legend, Tile};

/// The order of rules that are equally particular.
const ROLES: [Role; 7] =
    [Role::Start, Role::Goal, Role::Hazard, Role::Ladder, Role::OneWay, Role::Item, Role::Solid];

struct Guesser<'a> {
    stock: &'a Stock,
    /// How many maps are still without a start.
    starts_wanted: usize,
    undecided: Vec<&'a Thing>,
    rules: Vec<Rule>,
    /// An engine says what stops the player, so no rule needs to.
    has_physics: bool,
    /// Those whose tiles say themselves which of them are solid.
    settled_layers: BTreeSet<&'a str>,
}

pub(super) fn rules_for(stock: &Stock, maps: usize, levels: &BTreeSet<String>) -> Vec<Rule> {
    let mut guesser = Guesser {
        stock,
        starts_wanted: maps,
        undecided: stock.things.keys().collect(),
        rules: Vec::new(),
        has_physics: stock
            .things
            .keys()
            .any(|thing| thing.collision.tile().is_some_and(|tile| tile != Tile::Open)),
        settled_layers: BTreeSet::new(),
    };
    guesser.by_legend();
    guesser.by_unknown_characters();
    for rule in super::quests::rules_for(&guesser.undecided, levels) {
        guesser.offer(rule);
    }
    guesser.by_names(Sort::Object);
    guesser.by_motion();
    guesser.by_parallax();
    guesser.by_layer(Role::Open, |thing| role_of_layer(&thing.layer) == Some(Role::Open));
    guesser.by_properties();
    guesser.by_names(Sort::Tile);
    guesser.by_atlases();
    guesser.by_empty_numbers();
    let settled = guesser.settled_layers.clone();
    for role in ROLES {
        guesser.by_layer(role, |thing| {
            let layer = thing.layer.as_str();
            let is_end = matches!(role, Role::Start | Role::Goal);
            role_of_layer(layer) == Some(role)
                && (!is_end || thing.sort == Sort::Object && thing.names().next().is_none())
                && (role != Role::Solid || !settled.contains(layer))
        });
    }
    // As without a game file, but only for want of anything better.
    let has_ground = guesser.rules.iter().any(|rule| rule.role == Role::Solid);
    guesser.by_layer(Role::Solid, |thing| !has_ground && thing.sort == Sort::Tile);
    guesser.rules
}

/// Its own name says more than those of the groups around it.
fn role_of_layer(layer: &str) -> Option<Role> {
    layer.rsplit('/').find_map(role_of)
}

fn role_of(name: &str) -> Option<Role> {
    match name.to_lowercase().as_str() {
        "air" | "empty" | "none" | "nothing" => Some(Role::Open),
        "hero" => Some(Role::Start),
        _ => plain_end(name).or_else(|| hint(name)),
    }
}

fn patterns<'a>(texts: impl IntoIterator<Item = &'a str>) -> Patterns {
    texts.into_iter().collect::<BTreeSet<_>>().into_iter().map(Pattern::new).collect()
}

impl<'a> Guesser<'a> {
    /// Takes a rule if it decides anything, and returns what it decides.
    fn offer(&mut self, mut rule: Rule) -> Vec<&'a Thing> {
        // Waypoints are called Start too, and a player's layer holds other things.
        if rule.role == Role::Start && self.starts_wanted == 0 {
            return Vec::new();
        }
        let is_ground = matches!(rule.role, Role::Open | Role::Solid | Role::OneWay);
        if self.has_physics && is_ground && !rule.terms.are_given() {
            return Vec::new();
        }
        let needs_a_file =
            |rule: &Rule| self.undecided.iter().any(|thing| rule.holds(thing).is_none());
        if needs_a_file(&rule) {
            let matched = self.undecided.iter().filter(|thing| rule.holds(thing) == Some(true));
            rule.layers = patterns(matched.map(|thing| thing.layer.as_str()));
            if needs_a_file(&rule) {
                return Vec::new();
            }
        }
        let decided: Vec<_> =
            self.undecided.extract_if(.., |thing| rule.holds(thing) == Some(true)).collect();
        if rule.role == Role::Start {
            let count = decided.iter().map(|&thing| self.stock.things[thing]).sum();
            self.starts_wanted = self.starts_wanted.saturating_sub(count);
        }
        if !decided.is_empty() {
            self.rules.push(rule);
        }
        decided
    }

    /// For a rule about what tiles say of themselves.
    fn offer_for_tiles(&mut self, rule: Rule) {
        let is_solid = rule.role == Role::Solid;
        let decided =
            self.offer(rule).into_iter().filter(|thing| is_solid && !thing.tilesets.is_empty());
        self.settled_layers.extend(decided.map(|thing| thing.layer.as_str()));
    }

    fn of_sort(&self, sort: Sort) -> impl Iterator<Item = &'a Thing> + Clone {
        self.undecided.iter().copied().filter(move |thing| thing.sort == sort)
    }

    /// Characters mean what they do without a game file, and the one that frames a map is its wall.
    fn by_legend(&mut self) {
        let used: BTreeSet<_> = self
            .of_sort(Sort::Character)
            .filter_map(|thing| thing.name.as_ref()?.chars().next())
            .collect();
        let used: Vec<_> = used.into_iter().collect();
        let legend = Legend::detect(&used, &Legend::empty());
        let has_wall =
            used.iter().any(|&own| legend.meaning(own) == Some(&Meaning::Tile(Tile::Solid)));
        let mut rules: Vec<Rule> = Vec::new();
        for character in used {
            let is_border = self.stock.borders.contains(&character);
            let (role, kind) = match legend.meaning(character) {
                None if is_border => (Role::Solid, None),
                Some(Meaning::Tile(Tile::Open)) if is_border && !has_wall => (Role::Solid, None),
                Some(Meaning::Tile(Tile::Open)) if !is_blank(character) => (Role::Open, None),
                Some(Meaning::Tile(Tile::Solid)) => (Role::Solid, None),
                Some(Meaning::Tile(Tile::OneWay)) => (Role::OneWay, None),
                Some(Meaning::Tile(Tile::Ladder)) => (Role::Ladder, None),
                Some(Meaning::Tile(Tile::Hazard)) => (Role::Hazard, None),
                Some(Meaning::Start) => (Role::Start, None),
                Some(Meaning::Goal) => (Role::Goal, None),
                Some(Meaning::Item(kind)) => (Role::Item, Some(kind.clone())),
                _ => continue,
            };
            let name = Pattern::new(&character.to_string());
            match rules.iter_mut().find(|own| (own.role, &own.kind) == (role, &kind)) {
                Some(same) => same.names.push(name),
                None => {
                    rules.push(Rule {
                        names: Patterns::from_iter([name]),
                        kind,
                        ..Rule::new(role)
                    });
                }
            }
        }
        for rule in rules {
            self.offer(rule);
        }
    }

    /// Where no character is known to be open, the commonest is. The rest are taken at their worst,
    /// so that a draft passes no level that they would bar, unless one alone could be the ground.
    fn by_unknown_characters(&mut self) {
        let name = |thing: &'a Thing| thing.name.as_deref().unwrap_or_default();
        let (blank, mut unknown): (Vec<_>, Vec<_>) =
            self.of_sort(Sort::Character).partition(|&thing| name(thing).chars().all(is_blank));
        unknown.sort_by_key(|&thing| self.stock.things[thing]);
        let has_air = !blank.is_empty() || self.rules.iter().any(|rule| rule.role == Role::Open);
        let air = Vec::from_iter(unknown.pop_if(|_| !has_air));
        let has_ground = self.rules.iter().any(|rule| rule.role == Role::Solid);
        let rest = if has_ground || unknown.len() > 1 { Role::Hazard } else { Role::Solid };
        for (role, things) in [(Role::Open, air), (rest, unknown)] {
            let names = patterns(things.into_iter().map(name));
            if !names.is_empty() {
                self.offer(Rule { names, ..Rule::new(role) });
            }
        }
    }

    /// In a scene, a platform with a track is a lift, and the one character is the player.
    fn by_motion(&mut self) {
        let is_lift = |thing: &&Thing| {
            thing.collision == Collision::Changing(Change::Track)
                && thing.names().chain([thing.layer.as_str()]).any(is_a_lift)
        };
        let is_character = |thing: &&Thing| {
            thing.classes.iter().any(|own| own == "CharacterBody2D")
                && !thing.names().any(is_creature)
        };
        let objects = self.of_sort(Sort::Object);
        let characters: usize =
            objects.clone().filter(is_character).map(|own| self.stock.things[own]).sum();
        let players =
            objects.clone().filter(|own| characters <= self.starts_wanted && is_character(own));
        let [lifts, players] = [objects.filter(is_lift).collect::<Vec<_>>(), players.collect()];
        for (role, things) in [(Role::Lift, lifts), (Role::Start, players)] {
            let names = patterns(things.into_iter().filter_map(|thing| thing.name.as_deref()));
            if !names.is_empty() {
                self.offer(Rule { names, ..Rule::new(role) });
            }
        }
    }

    /// A tile of a scene has no name, but its atlas may have a telling one.
    fn by_atlases(&mut self) {
        for role in [Role::Hazard, Role::Ladder] {
            let tiles = self
                .of_sort(Sort::Tile)
                .filter(|own| own.collision != Collision::Unstated && !is_backdrop(&own.layer));
            let names = tiles.flat_map(|thing| &thing.tilesets).map(String::as_str);
            let tilesets = patterns(names.filter(|name| hint(name) == Some(role)));
            if !tilesets.is_empty() {
                self.offer(Rule { tilesets, ..Rule::new(role) });
            }
        }
    }

    /// A layer that scrolls at its own speed is a backdrop, whatever it is called.
    fn by_parallax(&mut self) {
        self.by_layer(Role::Open, |thing| thing.has_parallax);
    }

    /// By classes, then by names. A value of a grid that is named like art is open.
    fn by_names(&mut self, sort: Sort) {
        let is_an_exit =
            |thing: &Thing| plain_end_of(thing) == Some(Role::Goal) && !is_only_a_flag(thing);
        let has_an_exit = self.stock.things.keys().any(is_an_exit);
        for role in ROLES.into_iter().chain((sort == Sort::Tile).then_some(Role::Open)) {
            let things = self.of_sort(sort).filter(|thing| match role {
                Role::Open => true,
                Role::Start | Role::Goal if thing.names().any(is_a_checkpoint) => false,
                Role::Goal
                    if has_an_exit && plain_end_of(thing).is_some() && is_only_a_flag(thing) =>
                {
                    false
                }
                _ => !thing.names().any(is_creature),
            });
            let is_in_a_scene = things.clone().any(|thing| thing.collision != Collision::Unstated);
            let fits = |name: &&str| {
                role_of(name).or((is_in_a_scene && may_hurt(name)).then_some(Role::Hazard))
                    == Some(role)
            };
            let classes = patterns(
                things.clone().flat_map(|thing| &thing.classes).map(String::as_str).filter(fits),
            );
            let names = patterns(things.filter_map(|thing| thing.name.as_deref()).filter(fits));
            if !classes.is_empty() {
                self.offer_for_tiles(Rule { classes, ..Rule::new(role) });
            }
            if !names.is_empty() {
                self.offer(Rule { names, ..Rule::new(role) });
            }
        }
    }

    /// Such as `collides = true`, or a tile's `type = "spikes"`.
    fn by_properties(&mut self) {
        let mut found = BTreeSet::new();
        for thing in &self.undecided {
            for (name, value) in &thing.properties {
                let role = match value.as_str() {
                    "true" | "1" => hint(name).filter(|&role| role != Role::Item),
                    _ if name == SIGNAL => may_hurt(value).then_some(Role::Hazard),
                    _ if name == PHYSICS_LAYER => hint(value).filter(|&role| role != Role::Item),
                    _ if thing.sort == Sort::Tile => hint(value),
                    _ => None,
                };
                found.extend(
                    ROLES.iter().position(|&own| Some(own) == role).map(|rank| (rank, name, value)),
                );
            }
        }
        for (rank, name, value) in found {
            let properties = vec![(Pattern::new(name), patterns([value.as_str()]))];
            self.offer_for_tiles(Rule { properties, ..Rule::new(ROLES[rank]) });
        }
    }

    /// In a grid of numbers 0 is open, unless there are negative numbers.
    fn by_empty_numbers(&mut self) {
        let numbers = self
            .of_sort(Sort::Tile)
            .filter(|thing| thing.id.is_some() && thing.name == thing.id.map(|id| id.to_string()));
        let layers = patterns(numbers.clone().map(|thing| thing.layer.as_str()));
        if let Some(least) = numbers.filter_map(|thing| thing.id).min() {
            let ids = vec![if least < 0 { least..=-1 } else { 0..=0 }];
            self.offer(Rule { layers, ids, ..Rule::new(Role::Open) });
        }
    }

    fn by_layer(&mut self, role: Role, fits: impl Fn(&Thing) -> bool) {
        let things =
            self.undecided.iter().filter(|thing| thing.sort != Sort::Character && fits(thing));
        let layers = patterns(things.map(|thing| thing.layer.as_str()));
        if !layers.is_empty() {
            self.offer(Rule { layers, ..Rule::new(role) });
        }
    }
}
