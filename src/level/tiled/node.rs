//! The parts of a Tiled file besides its tiles: tilesets, objects and properties.
//!
//! XML and JSON both become this one tree, with XML's names. It is only looked into when something
//! is needed, so a fault in a part that is not needed does no harm.

use std::str::FromStr;

use serde_json::Value;

use crate::game::thing::Thing;
use crate::input::{Position, Problem};
use crate::support::text::quoted;

/// No editor's pixels come near it.
const MAX_PIXELS: f64 = 1e10;

#[derive(Debug, Clone, Default)]
pub(super) struct Node {
    pub tag: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Self>,
    pub position: Option<Position>,
}

impl Node {
    pub fn new(tag: &str) -> Self {
        Self { tag: tag.into(), ..Self::default() }
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    /// Tiled 1.9 calls it `class`, and the versions before and after call it `type`.
    pub fn class(&self) -> Option<&str> {
        let is_class = |(name, class): &&(String, String)| {
            matches!(name.as_str(), "type" | "class") && !class.is_empty()
        };
        self.attributes.iter().find(is_class).map(|(_, class)| class.as_str())
    }

    pub fn number<T: FromStr>(&self, name: &str) -> Result<Option<T>, Problem> {
        self.text(name)
            .map(|text| text.trim().parse().map_err(|_| self.bad_number(name)))
            .transpose()
    }

    pub fn pixels(&self, name: &str) -> Result<Option<f64>, Problem> {
        self.text(name).map(|text| pixels(text).ok_or_else(|| self.bad_number(name))).transpose()
    }

    pub fn bad_number(&self, name: &str) -> Problem {
        let text = quoted(self.text(name).unwrap_or_default());
        Problem::at(self.position, format!("{name}={text} is not a valid number"))
    }

    pub fn all(&self, tag: &'static str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub fn child(&self, tag: &'static str) -> Option<&Self> {
        self.all(tag).next()
    }

    /// The names and values of a `<properties>`. The members of one that is of a class are named
    /// `property.member`.
    pub fn values(&self) -> Vec<(String, String)> {
        let mut found = Vec::new();
        for property in self.all("property") {
            let name = property.text("name").unwrap_or_default();
            let members: Vec<_> = property.all("properties").flat_map(Self::values).collect();
            // A list has an item for each value.
            let items: Vec<_> =
                property.all("item").filter_map(|item| item.text("value")).collect();
            if members.is_empty() && items.is_empty() {
                let value = property.text("value").unwrap_or_default();
                found.push((name.into(), value.into()));
                // An enum that takes several values joins them with commas.
                if property.text("propertytype").is_some() && value.contains(',') {
                    found.extend(value.split(',').map(|flag| (name.into(), flag.into())));
                }
            }
            found.extend(items.into_iter().map(|value| (name.into(), value.into())));
            found.extend(
                members.into_iter().map(|(member, value)| (format!("{name}.{member}"), value)),
            );
        }
        found
    }

    pub fn of_json(tag: &str, value: &Value) -> Self {
        let mut node = Self::new(tag);
        for (key, value) in value.as_object().into_iter().flatten() {
            match (key.as_str(), value) {
                (_, Value::Null) | ("point" | "ellipse" | "capsule", Value::Bool(false)) => {}
                ("point" | "ellipse" | "capsule", _) => node.children.push(Self::new(key)),
                ("polygon" | "polyline", Value::Array(points)) => {
                    let points: Vec<_> = points
                        .iter()
                        .map(|point| format!("{},{}", point["x"], point["y"]))
                        .collect();
                    node.children.push(Self::new(key).with("points", points.join(" ")));
                }
                ("properties", _) => node.children.push(Self::of_properties(value)),
                ("objects", Value::Array(all)) => {
                    node.children.extend(all.iter().map(|own| Self::of_json("object", own)));
                }
                ("tiles", Value::Array(all)) => {
                    node.children.extend(all.iter().map(|own| Self::of_json("tile", own)));
                }
                // Before Tiled 1.2 these two are keyed by id.
                ("tiles", Value::Object(all)) => {
                    node.children.extend(
                        all.iter()
                            .map(|(id, own)| Self::of_json("tile", own).with("id", id.clone())),
                    );
                }
                ("tileproperties", Value::Object(all)) => {
                    node.children.extend(all.iter().map(|(id, own)| Self {
                        children: vec![Self::of_properties(own)],
                        ..Self::new("tile").with("id", id.clone())
                    }));
                }
                (_, Value::Object(_)) => node.children.push(Self::of_json(key, value)),
                (_, Value::Array(_)) => {}
                _ => node.attributes.push((key.clone(), spelled(value))),
            }
        }
        node
    }

    /// From a list of names and values, or before Tiled 1.2 from one object.
    pub fn of_properties(all: &Value) -> Self {
        let listed = all.as_array().into_iter().flatten();
        let listed =
            listed.map(|own| (spelled(&own["name"]), &own["value"], own.get("propertytype")));
        let keyed = all.as_object().into_iter().flatten();
        let keyed = keyed.map(|(name, value)| (name.clone(), value, None));
        let properties = listed.chain(keyed).map(|(name, value, kind)| {
            let mut property = Self::new("property").with("name", name);
            property.attributes.extend(kind.map(|kind| ("propertytype".into(), spelled(kind))));
            match value {
                Value::Object(_) => Self { children: vec![Self::of_properties(value)], ..property },
                Value::Array(items) => {
                    let item = |own: &Value| {
                        Self::new("item").with("value", spelled(own.get("value").unwrap_or(own)))
                    };
                    Self { children: items.iter().map(item).collect(), ..property }
                }
                _ => property.with("value", spelled(value)),
            }
        });
        Self { children: properties.collect(), ..Self::new("properties") }
    }

    pub fn with(mut self, name: &str, value: String) -> Self {
        self.attributes.push((name.into(), value));
        self
    }
}

pub(super) fn pixels(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|pixels: &f64| pixels.abs() < MAX_PIXELS)
}

fn spelled(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), Into::into)
}

/// Gives a thing a node's class and properties, where it has none of its own.
pub(super) fn inherit(thing: &mut Thing, node: &Node) {
    if thing.classes.is_empty() {
        thing.classes.extend(node.class().map(Into::into));
    }
    for list in node.all("properties") {
        let mut more = list.values();
        more.retain(|(name, _)| thing.properties.iter().all(|(own, _)| own != name));
        thing.properties.append(&mut more);
    }
}
