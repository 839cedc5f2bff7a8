//! The game file, in TOML.

mod physics;
mod rules;
mod terms;

use std::ops::Range;

use serde::Deserialize;
use toml::{Spanned, Value};

use self::physics::Table;
use self::rules::{WrittenRule, patterns, rule};
use super::roster::{Mention, Override, Roster};
use super::{Game, Known};
use crate::maze::Size;
use crate::platforms::Physics;
use crate::support::limits::{MAX_CELL_SIDE, MAX_DIVIDE};
use crate::tiles::{Edge, Edges};

const NO_PLACE: &str =
    "expected a level and a place in tiles from its top left, such as \"cave.tmx 4,11\"";

/// A key that may be left out, with its place in the file.
type Key<T> = Option<Spanned<T>>;

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
struct File {
    levels: Key<Value>,
    skip: Key<Value>,
    first: Key<String>,
    body: Table,
    movement: Table,
    map: Map,
    check: Check,
    rule: Vec<Spanned<WrittenRule>>,
    r#override: Vec<WrittenOverride>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table under [[override]]")]
struct WrittenOverride {
    levels: Spanned<Value>,
    #[serde(default)]
    body: Table,
    #[serde(default)]
    movement: Table,
}

#[derive(Deserialize, Default, PartialEq)]
#[serde(rename_all = "lowercase")]
enum View {
    #[default]
    Side,
    Top,
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
struct Map {
    divide: Key<f64>,
    tile: Key<Value>,
    edges: Edges,
    #[serde(rename = "collision-mask")]
    collision_mask: Option<u32>,
    view: View,
    world: bool,
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
struct Check {
    goals: Goals,
    items: Option<bool>,
    respawn: bool,
    accept: Vec<Spanned<String>>,
}

#[derive(Deserialize, Default, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Goals {
    #[default]
    #[serde(alias = "one")]
    Any,
    All,
    Items,
    None,
}

/// What is wrong with a game file.
pub(crate) struct FileError {
    /// In bytes from the start of the text.
    pub offset: Option<usize>,
    pub message: String,
}

fn blame<T>(value: &Spanned<T>, message: impl Into<String>) -> FileError {
    FileError { offset: Some(value.span().start), message: message.into() }
}

/// In the words of a game file, not of serde.
fn complaint(error: &toml::de::Error) -> FileError {
    let words = [
        ("field `", "key `"),
        ("variant `", "value `"),
        ("`", "'"),
        ("f64", "a number"),
        ("u32", "a whole number"),
        ("a sequence", "a list"),
        ("a map", "a table"),
        (": map,", ": table,"),
    ];
    let message = words
        .iter()
        .fold(error.message().to_owned(), |text, (theirs, ours)| text.replace(theirs, ours));
    FileError {
        offset: error.span().map(|span| span.start),
        message: message.trim().replace('\n', "; "),
    }
}

/// The text's lines end in line feeds.
pub(crate) fn parse(text: &str) -> Result<Game, FileError> {
    let File { levels, skip, first, body, movement, map, check, rule: written, r#override } =
        toml::from_str(text).map_err(|error| complaint(&error))?;
    let ends: Vec<_> = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
    let line_of = |span: Range<usize>| 1 + ends.partition_point(|&end| end < span.start);
    let [_, physics] = physics::read(&Physics::default(), &body, &movement)?;
    let mut rules = Vec::new();
    let mut abilities = Vec::new();
    for own in &written {
        let mut rule = rule(own.get_ref(), line_of(own.span()), &physics)?;
        if let Some(gives) = &own.get_ref().gives {
            let [ability, _] = physics::read(&physics, &Table::new(), gives)?;
            rule.ability = Some(abilities.len());
            abilities.push(ability);
        }
        rules.push(rule);
    }
    for (nth, own) in written.iter().map(Spanned::get_ref).enumerate() {
        terms::check_kinds([&own.until, &own.needs], &rules[nth], &rules)?;
        rules[nth].terms.needs_some = terms::needs_some(&rules[nth], &rules);
    }
    let mentions = |key: &Spanned<Value>| {
        let line = line_of(key.span());
        Ok(patterns(key, key.get_ref())?
            .iter()
            .map(|own| Mention { text: own.text().into(), line })
            .collect())
    };
    let overrides = r#override.iter().map(|WrittenOverride { levels, body, movement }| {
        let [own, _] = physics::read(&physics, body, movement)?;
        Ok(Override { levels: mentions(levels)?, physics: own })
    });
    let roster = Roster {
        levels: levels.as_ref().map_or(Ok(Vec::new()), mentions)?,
        skip: skip
            .as_ref()
            .filter(|own| own.get_ref().as_array().is_none_or(|list| !list.is_empty()))
            .map_or(Ok(Vec::new()), mentions)?,
        first: first.map(|own| Mention { line: line_of(own.span()), text: own.into_inner() }),
        overrides: overrides.collect::<Result<_, _>>()?,
    };
    let is_from_above = map.view == View::Top;
    let mut game = Game {
        rules,
        abilities,
        roster,
        divide: map
            .divide
            .map(|key| count("divide", &key, Some(*key.get_ref()), MAX_DIVIDE))
            .transpose()?,
        tile: map.tile.as_ref().map(tile).transpose()?,
        edges: map.edges.without(Edge::Solid, if is_from_above { Edge::Solid } else { Edge::Open }),
        scene_edges: map.edges.around_a_scene(is_from_above),
        collision_mask: map.collision_mask,
        joins_world: map.world,
        has_no_goals: check.goals == Goals::None,
        physics,
        ..Game::default()
    };
    game.check.needs_every_goal = check.goals == Goals::All;
    game.check.wins_by_items = check.goals == Goals::Items;
    game.check.is_from_above = is_from_above;
    game.check.needs_items = check.items != Some(false);
    game.check.respawns = check.respawn;
    for entry in &check.accept {
        let known = Known::parse(entry.get_ref(), line_of(entry.span()));
        game.known.push(known.ok_or_else(|| blame(entry, NO_PLACE))?);
    }
    Ok(game)
}

fn count<T>(
    name: &str,
    key: &Spanned<T>,
    number: Option<f64>,
    most: usize,
) -> Result<usize, FileError> {
    let count = number.filter(|own| own.fract() == 0.0 && (1.0..=most as f64).contains(own));
    let message = || format!("{name} must be a whole number from 1 to {most}");
    count.map(|own| own as usize).ok_or_else(|| blame(key, message()))
}

fn tile(key: &Spanned<Value>) -> Result<Size, FileError> {
    let side = |own: &Value| {
        let number = own.as_float().or(own.as_integer().map(|whole| whole as f64));
        count("each side of a tile", key, number, MAX_CELL_SIDE)
    };
    match key.get_ref().as_array().map(Vec::as_slice) {
        None => side(key.get_ref()).map(|side| Size::new(side, side)),
        Some([width, height]) => Ok(Size::new(side(width)?, side(height)?)),
        Some(_) => Err(blame(key, "tile must be a number, or [width, height]")),
    }
}
