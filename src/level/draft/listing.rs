//! The comments that list what some levels hold, as conditions that a rule can use.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use unicode_width::UnicodeWidthStr;

use super::spelling::{property, string};
use crate::game::Rule;
use crate::game::rules::{Decision, decide};
use crate::game::thing::{Collision, Sort, Thing};
use crate::input::Stock;
use crate::support::text::counted;
use crate::tiles::Tile;

/// A property with more values than this is listed once, with `*`.
const MAX_VALUES: usize = 12;
/// Counts are aligned, but not after a condition that is longer than this.
const MAX_WIDTH: usize = 56;

/// In the order of the listing.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Condition<'a> {
    Layer(&'a str),
    /// Of a grid: its layer, its number, and its name if it has one.
    Value(&'a str, i64, Option<&'a str>),
    Tileset(&'a str),
    Name(&'a str),
    Class(&'a str),
    Property(&'a str, &'a str),
}

#[derive(Default)]
struct Tally {
    tiles: usize,
    objects: usize,
    /// What the rules make of them.
    outcomes: BTreeSet<&'static str>,
}

pub(super) fn write(f: &mut fmt::Formatter<'_>, stock: &Stock, rules: &[Rule]) -> fmt::Result {
    let mut values: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for (name, value) in stock.things.keys().flat_map(|thing| &thing.properties) {
        values.entry(name.as_str()).or_default().insert(value);
    }
    let mut tallies: BTreeMap<_, _> =
        stock.layers.iter().map(|layer| (Condition::Layer(layer), Tally::default())).collect();
    for (thing, count) in &stock.things {
        let outcome = match decide(rules, thing) {
            Decision::Rule(index) => rules[index].role.name(),
            Decision::Ignored | Decision::Unread => match thing.collision {
                Collision::Changing(_) => "in doubt",
                Collision::Fixed(tile) if tile != Tile::Open => tile.name(),
                _ => "ignored",
            },
        };
        for condition in conditions_of(thing, |name| values[name].len() > MAX_VALUES) {
            let tally = tallies.entry(condition).or_default();
            *(if thing.sort == Sort::Object { &mut tally.objects } else { &mut tally.tiles }) +=
                count;
            tally.outcomes.insert(outcome);
        }
    }
    let widths = tallies.keys().map(|condition| condition.to_string().width());
    let width = widths.filter(|&width| width <= MAX_WIDTH).max().unwrap_or(0);
    writeln!(f, "\n# What the levels hold, and what the rules above make of it:")?;
    let mut section = None;
    for (condition, tally) in &tallies {
        if section.replace(std::mem::discriminant(condition))
            != Some(std::mem::discriminant(condition))
        {
            writeln!(f, "#")?;
        }
        let condition = condition.to_string();
        writeln!(
            f,
            "# {condition}{}  {tally}",
            " ".repeat(width.saturating_sub(condition.width()))
        )?;
    }
    Ok(())
}

fn conditions_of(thing: &Thing, has_many_values: impl Fn(&str) -> bool) -> BTreeSet<Condition<'_>> {
    let mut all = BTreeSet::from([Condition::Layer(&thing.layer)]);
    let name = thing.name.as_deref();
    match thing.id {
        Some(id) if thing.sort == Sort::Tile && thing.tilesets.is_empty() => {
            all.insert(Condition::Value(
                &thing.layer,
                id,
                name.filter(|&name| name != id.to_string()),
            ));
        }
        _ => all.extend(name.map(Condition::Name)),
    }
    all.extend(thing.tilesets.first().map(|name| Condition::Tileset(name)));
    all.extend(thing.classes.iter().map(|class| Condition::Class(class)));
    all.extend(thing.properties.iter().map(|(name, value)| {
        Condition::Property(name, if has_many_values(name) { "*" } else { value })
    }));
    all
}

impl fmt::Display for Condition<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Layer(name) => write!(f, "layer = {}", string(name)),
            Self::Value(layer, id, name) => {
                write!(f, "layer = {}, id = {id}", string(layer))?;
                name.map_or(Ok(()), |name| write!(f, ", name = {}", string(name)))
            }
            Self::Tileset(name) => write!(f, "tileset = {}", string(name)),
            Self::Name(name) => write!(f, "name = {}", string(name)),
            Self::Class(name) => write!(f, "class = {}", string(name)),
            Self::Property(name, value) => write!(f, "property = {}", property(name, value)),
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = match (self.tiles, self.objects) {
            (0, 0) => return f.write_str("nothing for a rule to match"),
            (tiles, 0) => counted(tiles, "tile"),
            (0, objects) => counted(objects, "object"),
            (tiles, objects) => {
                format!("{} and {}", counted(tiles, "tile"), counted(objects, "object"))
            }
        };
        write!(f, "{counts}: {}", self.outcomes.iter().copied().collect::<Vec<_>>().join(", "))
    }
}
