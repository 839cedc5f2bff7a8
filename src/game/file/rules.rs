//! The rules of a game file.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::Deserialize;
use toml::{Spanned, Value};

use super::physics::Table;
use super::terms::{template, terms};
use super::{FileError, Key, blame};
use crate::game::thing::{Role, atlas_id};
use crate::game::{Pattern, Patterns, Rule};
use crate::platforms::Physics;
use crate::support::text::{parse_ranges, quoted};
use crate::tiles::legend::GameDevice;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a rule under [[rule]]")]
pub(super) struct WrittenRule {
    layer: Key<Value>,
    tileset: Key<Value>,
    id: Key<Value>,
    name: Key<Value>,
    class: Key<Value>,
    property: Key<BTreeMap<String, Value>>,
    is: Spanned<String>,
    hitbox: Key<Vec<f64>>,
    kind: Key<String>,
    speed: Key<f64>,
    height: Key<f64>,
    width: Key<f64>,
    to: Key<Value>,
    pub until: Key<Value>,
    pub needs: Key<Value>,
    spends: Key<bool>,
    pub gives: Option<Table>,
    level: Key<String>,
    at: Key<String>,
    trigger: Key<bool>,
}

pub(super) fn rule(
    written: &WrittenRule,
    line: usize,
    physics: &Physics,
) -> Result<Rule, FileError> {
    let WrittenRule { layer, tileset, id, name, class, property, is, kind, to, .. } = written;
    let role = is
        .get_ref()
        .parse()
        .map_err(|error| blame(is, format!("unknown value {}, {error}", quoted(is.get_ref()))))?;
    if let Some(kind) = kind.as_ref()
        && role != Role::Item
    {
        return Err(blame(kind, "only a rule with is = \"item\" has a kind"));
    }
    let condition = |key: &Key<Value>| {
        key.as_ref().map_or(Ok(Patterns::default()), |key| patterns(key, key.get_ref()))
    };
    let mut properties = Vec::new();
    if let Some(table) = property {
        for (name, value) in table.get_ref() {
            add_property(table, name, value, &mut properties)?;
        }
    }
    Ok(Rule {
        line,
        layers: condition(layer)?,
        tilesets: condition(tileset)?,
        ids: id.as_ref().map_or(Ok(Vec::new()), ids)?,
        names: condition(name)?,
        classes: condition(class)?,
        properties,
        plain: None,
        role,
        hitbox: written.hitbox.as_ref().map(corners).transpose()?,
        kind: template(kind.as_ref())?,
        terms: terms([&written.until, &written.needs], written.spends.as_ref(), role)?,
        ability: None,
        level: template(written.level.as_ref())?,
        at: template(written.at.as_ref())?,
        is_trigger: written.trigger.as_ref().is_some_and(|own| *own.get_ref()),
        to: condition(to)?,
        device: device(written, role, physics)?,
    })
}

fn device(
    WrittenRule { is, speed, height, width, to, gives, level, at, trigger, .. }: &WrittenRule,
    role: Role,
    physics: &Physics,
) -> Result<Option<GameDevice>, FileError> {
    let keys = [
        ("speed", speed.as_ref().map(Spanned::span), role == Role::Spring, "a spring"),
        ("height", height.as_ref().map(Spanned::span), role == Role::Spring, "a spring"),
        ("gives", gives.as_ref().map(|_| is.span()), role == Role::Item, "an item"),
        ("level", level.as_ref().map(Spanned::span), role == Role::Exit, "an exit"),
        ("at", at.as_ref().map(Spanned::span), role == Role::Exit, "an exit"),
        ("trigger", trigger.as_ref().map(Spanned::span), role == Role::Exit, "an exit"),
        ("width", width.as_ref().map(Spanned::span), role == Role::Lift, "a lift"),
        (
            "to",
            to.as_ref().map(Spanned::span),
            matches!(role, Role::Lift | Role::Door),
            "a lift or a door",
        ),
    ];
    for (name, span, is_meant, owner) in keys {
        if let Some(span) = span
            && !is_meant
        {
            let message = format!("only the rule of {owner} has the key '{name}'");
            return Err(FileError { offset: Some(span.start), message });
        }
    }
    Ok(match role {
        Role::Spring => Some(GameDevice::Spring(match (speed, height) {
            (None, Some(height)) => length("height", height)?,
            (Some(speed), None) => rise_of_spring(is, speed, physics)?,
            _ => {
                let message = "a spring needs speed in its rule, in the unit of jump-speed, or else height, in pixels";
                return Err(blame(is, message));
            }
        })),
        Role::Lift => {
            let width = width.as_ref().map(|own| length("width", own)).transpose()?;
            Some(GameDevice::Lift { width, stops: Vec::new() })
        }
        _ => to.as_ref().map(|_| GameDevice::DoorTo(Vec::new())),
    })
}

fn corners(hitbox: &Spanned<Vec<f64>>) -> Result<[[f64; 2]; 2], FileError> {
    let is_sound = hitbox.get_ref().iter().all(|own| own.abs() < 1e9);
    match hitbox.get_ref()[..] {
        [x, y, width, height] if is_sound && width > 0.0 && height > 0.0 => {
            Ok([[x, y], [x + width, y + height]])
        }
        _ => {
            Err(blame(hitbox, "hitbox must be [x, y, width, height] in pixels, with sides above 0"))
        }
    }
}

fn length(name: &str, key: &Spanned<f64>) -> Result<f64, FileError> {
    let pixels = Some(*key.get_ref()).filter(|own| own.is_finite() && *own > 0.0);
    pixels.ok_or_else(|| blame(key, format!("{name} must be a number above 0")))
}

fn rise_of_spring(
    is: &Spanned<String>,
    speed: &Spanned<f64>,
    physics: &Physics,
) -> Result<f64, FileError> {
    if physics.gravity().is_none() {
        let message = "a spring needs gravity under [movement], or height in place of its speed";
        return Err(blame(is, message));
    }
    let rise = physics.rise_at(speed.get_ref().abs()).filter(|own| (1e-6..1e9).contains(own));
    rise.ok_or_else(|| blame(is, "this spring's speed is out of all proportion to the gravity"))
}

/// A table within the table names the members of a property that is of a class.
fn add_property<T>(
    key: &Spanned<T>,
    name: &str,
    value: &Value,
    all: &mut Vec<(Pattern, Patterns)>,
) -> Result<(), FileError> {
    let Value::Table(members) = value else {
        all.push((Pattern::new(name), patterns(key, value)?));
        return Ok(());
    };
    members
        .iter()
        .try_for_each(|(member, value)| add_property(key, &format!("{name}.{member}"), value, all))
}

pub(super) fn patterns<T>(key: &Spanned<T>, value: &Value) -> Result<Patterns, FileError> {
    let text = |value: &Value| match value {
        Value::String(text) => Some(text.clone()),
        Value::Integer(number) => Some(number.to_string()),
        Value::Float(number) => Some(number.to_string()),
        Value::Boolean(truth) => Some(truth.to_string()),
        _ => None,
    };
    let alternatives = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    let patterns: Option<Patterns> =
        alternatives.iter().map(|value| Some(Pattern::new(&text(value)?))).collect();
    patterns
        .filter(|all| !all.is_empty())
        .ok_or_else(|| blame(key, "expected a string, or a list of at least one"))
}

fn ids(key: &Spanned<Value>) -> Result<Vec<RangeInclusive<i64>>, FileError> {
    let mut ids = Vec::new();
    for pattern in patterns(key, key.get_ref())?.iter() {
        let ranges = if pattern.text() == "*" {
            vec![i64::MIN..=i64::MAX]
        } else if let Some((x, y)) = pattern.text().split_once(':') {
            let id = x.trim().parse().ok().zip(y.trim().parse().ok()).map(|(x, y)| atlas_id(x, y));
            id.map(|id| id..=id).into_iter().collect()
        } else {
            parse_ranges(pattern.text())
        };
        if ranges.is_empty() {
            return Err(blame(
                key,
                format!(
                    "the id {} is no whole number, no range such as \"26-77\", and no place in an atlas such as \"3:0\"",
                    quoted(pattern.text())
                ),
            ));
        }
        ids.extend(ranges);
    }
    Ok(ids)
}
