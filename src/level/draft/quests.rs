//! The rules for exits, keys, levers and locks that the names in some levels suggest.

use std::collections::{BTreeMap, BTreeSet};

use crate::game::thing::{PHYSICS_LAYER, Role, Sort, Thing};
use crate::game::words::{Part, plain_end, quest_part};
use crate::game::{Pattern, Patterns, Rule};
use crate::support::text::stem_of;
use crate::tiles::legend::{Need, Terms};

/// `level_names` are the names of those that were read, in lower case.
pub(super) fn rules_for(things: &[&Thing], level_names: &BTreeSet<String>) -> Vec<Rule> {
    let mut rules = exits(things, level_names);
    let is_an_exit = |thing: &Thing| rules.iter().any(|rule| rule.holds(thing) == Some(true));
    let of_part = |part: Part| -> Vec<&Thing> {
        let is_it = |thing: &&Thing| {
            thing.sort != Sort::Character && !is_an_exit(thing) && word_of(thing, part).is_some()
        };
        things.iter().copied().filter(is_it).collect()
    };
    let [keys, levers, mut locks, doors] =
        [Part::Key, Part::Lever, Part::Lock, Part::Door].map(of_part);
    let (openers, opener, part) =
        if keys.is_empty() { (&levers, "lever", Part::Lever) } else { (&keys, "key", Part::Key) };
    // A door is in the way only if there is something to open it with.
    if !openers.is_empty() {
        locks.extend(doors);
    }
    if locks.is_empty() {
        return rules;
    }
    let colours = matching_properties(openers, &locks);
    let [kind, wanted] = match colours {
        Some(names) => names.map(|name| format!("{{{name}}} {opener}")),
        None => [opener.into(), opener.into()],
    };
    rules.extend(by_names(openers, &[part], &Rule { kind: Some(kind), ..Rule::new(Role::Item) }));
    // Plain keys are taken at their worst: each opens one lock.
    let spends = part == Part::Key && colours.is_none();
    let until =
        Vec::from_iter((!openers.is_empty()).then_some(Need { kind: wanted, count: Some(1) }));
    rules.extend(by_names(
        &locks,
        &[Part::Lock, Part::Door],
        &Rule { terms: Terms { until, spends, ..Terms::default() }, ..Rule::new(Role::Solid) },
    ));
    rules
}

/// A property of every key and one of every lock that have a value in common. One name for both
/// is the likeliest.
fn matching_properties<'a>(keys: &[&'a Thing], locks: &[&'a Thing]) -> Option<[&'a str; 2]> {
    let shared_by = |things: &[&'a Thing]| -> Vec<&'a str> {
        let names = things
            .iter()
            .take(1)
            .flat_map(|thing| &thing.properties)
            .map(|(name, _)| name.as_str());
        names
            .filter(|&name| {
                name != PHYSICS_LAYER && things.iter().all(|own| value_of(own, name).is_some())
            })
            .collect()
    };
    let have_a_value = |&[of_key, of_lock]: &[&str; 2]| {
        let is_telling = |value: &&str| of_key == of_lock || !matches!(*value, "true" | "false");
        let mut values = keys.iter().filter_map(|key| value_of(key, of_key)).filter(is_telling);
        values.any(|value| locks.iter().any(|lock| value_of(lock, of_lock) == Some(value)))
    };
    let of_locks = shared_by(locks);
    let pairs =
        shared_by(keys).into_iter().flat_map(|own| of_locks.iter().map(move |&other| [own, other]));
    pairs.filter(have_a_value).min_by_key(|[own, other]| own != other)
}

fn value_of<'a>(thing: &'a Thing, property: &str) -> Option<&'a str> {
    thing
        .properties
        .iter()
        .find(|(name, value)| name == property && !value.is_empty())
        .map(|(_, value)| value.as_str())
}

/// Its class or its name, if that says that it is a part of some kind, and whether it is the class.
fn word_of(thing: &Thing, part: Part) -> Option<(&str, bool)> {
    let classes = thing.classes.iter().map(|class| (class.as_str(), true));
    let mut words = classes.chain(thing.name.as_deref().map(|name| (name, false)));
    let is_an_end = thing.names().any(|name| plain_end(name).is_some());
    words
        .find_map(|word| Some((quest_part(word.0)?, word)))
        .filter(|own| own.0 == part && !is_an_end)
        .map(|own| own.1)
}

/// A rule for the classes of some things, and one for their names.
fn by_names(things: &[&Thing], parts: &[Part], rule: &Rule) -> Vec<Rule> {
    let words: BTreeSet<_> = things
        .iter()
        .flat_map(|thing| parts.iter().filter_map(|&part| word_of(thing, part)))
        .collect();
    let [classes, names] = [true, false].map(|is_class| -> Patterns {
        words.iter().filter(|own| own.1 == is_class).map(|own| Pattern::new(own.0)).collect()
    });
    let rules = [Rule { classes, ..rule.clone() }, Rule { names, ..rule.clone() }];
    rules.into_iter().filter(|own| !own.is_general()).collect()
}

/// For each property that names a level, with any other that names a thing to come out at.
fn exits(things: &[&Thing], levels: &BTreeSet<String>) -> Vec<Rule> {
    let names_a_level = |value: &str| {
        let stem = stem_of(value).to_lowercase();
        levels.len() > 1 && value.parse::<f64>().is_err() && levels.contains(&stem)
    };
    let objects = || things.iter().filter(|thing| thing.sort == Sort::Object);
    let properties = objects().flat_map(|thing| &thing.properties);
    let leading: BTreeSet<_> =
        properties.filter(|(_, value)| names_a_level(value)).map(|(name, _)| name).collect();
    let places: BTreeSet<_> =
        objects().filter_map(|thing| Some(thing.name.as_ref()?.to_lowercase())).collect();
    let any = |name: &String| (Pattern::new(name), Patterns::from_iter([Pattern::new("*")]));
    let mut rules = Vec::new();
    for level in leading {
        let exits = objects().filter(|thing| value_of(thing, level).is_some());
        let is_an_area = |thing: &&Thing| thing.classes.iter().any(|own| own == "Area2D");
        let is_trigger = exits.clone().any(is_an_area);
        let at = exits
            .flat_map(|thing| &thing.properties)
            .find(|(name, value)| name != level && places.contains(&value.to_lowercase()));
        let rule = Rule {
            properties: vec![any(level)],
            level: Some(format!("{{{level}}}")),
            is_trigger,
            ..Rule::new(Role::Exit)
        };
        rules.extend(at.map(|(at, _)| Rule {
            properties: vec![any(level), any(at)],
            at: Some(format!("{{{at}}}")),
            ..rule.clone()
        }));
        rules.push(rule);
    }
    // In LDtk a door refers to an entity by its id, which has dashes and no spaces.
    let is_an_id = |value: &str| {
        value.contains('-')
            && value.parse::<f64>().is_err()
            && value.chars().all(|own| own == '-' || own.is_ascii_hexdigit())
    };
    let doors = objects().filter(|thing| word_of(thing, Part::Door).is_some());
    let references = doors.flat_map(|&door| {
        door.properties.iter().filter(|(_, value)| is_an_id(value)).map(move |(at, _)| (at, door))
    });
    for (at, door) in references.collect::<BTreeMap<_, _>>() {
        let rule = Rule {
            properties: vec![any(at)],
            at: Some(format!("{{{at}}}")),
            ..Rule::new(Role::Exit)
        };
        rules.extend(by_names(&[door], &[Part::Door], &rule));
    }
    rules
}
