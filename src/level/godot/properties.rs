//! The properties of a node or a resource, as typed values.

use std::collections::BTreeMap;
use std::sync::Arc;

use tscn::Value;

use super::file::{Block, File};
use crate::input::Problem;
use crate::level::Point;
use crate::support::text::quoted;

/// Larger numbers mean nothing in a level, and their products would not be finite.
const MAX_NUMBER: f64 = 4_294_967_296.0;

/// One block of one file.
#[derive(Clone)]
pub(super) struct Entry {
    pub file: Arc<File>,
    pub number: usize,
}

/// The blocks that describe one thing. A later one overrides an earlier, and there is at least one.
#[derive(Clone)]
pub(super) struct Properties(Vec<Entry>);

/// A value, with where it stands.
#[derive(Clone, Copy)]
pub(super) struct Property<'a> {
    pub entry: &'a Entry,
    pub key: &'a str,
    pub value: &'a Value,
}

impl Entry {
    pub fn block(&self) -> &Block {
        &self.file.blocks[self.number]
    }

    pub fn field(&self, key: &'static str) -> Option<Property<'_>> {
        Some(Property { entry: self, key, value: self.block().field(key)? })
    }

    pub fn blame(&self, message: impl Into<String>) -> Problem {
        self.file.blame(self.block().line, message)
    }

    /// Tells it from any other while its file is held.
    pub fn identity(&self) -> (*const File, usize) {
        (Arc::as_ptr(&self.file), self.number)
    }
}

impl Properties {
    pub fn of(entry: Entry) -> Self {
        Self(vec![entry])
    }

    pub fn override_by(&mut self, entry: Entry) {
        self.0.push(entry);
    }

    /// The latest first.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.0.iter().rev()
    }

    pub fn latest(&self) -> &Entry {
        &self.0[self.0.len() - 1]
    }

    /// Such as `Area2D`. A file's own resource has it in the file's heading.
    pub fn kind(&self) -> &str {
        let own = self.entries().find_map(|entry| entry.block().text("type"));
        own.or_else(|| self.0[0].file.blocks[0].text("type")).unwrap_or_default()
    }

    /// `None` also where it is set to null.
    pub fn get(&self, key: &str) -> Option<Property<'_>> {
        let found = self.entries().find_map(|entry| {
            let (key, value) = entry.block().properties.get_key_value(key)?;
            Some(Property { entry, key, value })
        });
        found.filter(|own| !own.is_word("null"))
    }

    /// Those whose keys begin with a prefix, by the rest of their keys.
    pub fn below(&self, prefix: &str) -> BTreeMap<&str, Property<'_>> {
        let mut all = BTreeMap::new();
        for entry in &self.0 {
            let from = entry.block().properties.range(prefix.to_owned()..);
            all.extend(from.map_while(|(key, value)| {
                Some((key.strip_prefix(prefix)?, Property { entry, key, value }))
            }));
        }
        all
    }

    pub fn number(&self, key: &str, default: f64) -> Result<f64, Problem> {
        self.get(key).map_or(Ok(default), Property::number)
    }

    pub fn pair(&self, key: &str, default: Point) -> Result<Point, Problem> {
        self.get(key).map_or(Ok(default), Property::pair)
    }

    pub fn is_on(&self, key: &str, default: bool) -> bool {
        let is_off = |own: Property<'_>| own.is_word("false") || own.value.as_num() == Some(0.0);
        self.get(key).map_or(default, |own| !is_off(own))
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.get(key)?.text().filter(|text| !text.is_empty())
    }
}

impl<'a> Property<'a> {
    pub fn must_be(self, what: &str) -> Problem {
        self.entry.blame(format!("{} must be {what}", quoted(self.key)))
    }

    fn is_word(self, word: &str) -> bool {
        matches!(self.value, Value::Ident(own) if own == word)
    }

    pub fn number(self) -> Result<f64, Problem> {
        let number = self.value.as_num().filter(|number| number.abs() <= MAX_NUMBER);
        number.ok_or_else(|| self.must_be(&format!("a number of at most {MAX_NUMBER}")))
    }

    pub fn pair(self) -> Result<Point, Problem> {
        match self.points()?[..] {
            [only] => Ok(only),
            _ => Err(self.must_be("two numbers, as in Vector2(16, -8)")),
        }
    }

    pub fn points(self) -> Result<Vec<Point>, Problem> {
        let numbers = self.items().map(Self::number).collect::<Result<Vec<_>, _>>()?;
        match (self.value, numbers.as_chunks()) {
            (Value::Call { .. }, (points, [])) => Ok(points.into()),
            _ => Err(self.must_be("pairs of numbers, as in Vector2(16, -8)")),
        }
    }

    /// Of a string, a name or a `NodePath`.
    pub fn text(self) -> Option<&'a str> {
        self.node_path().or(self.value.as_str())
    }

    pub fn node_path(self) -> Option<&'a str> {
        match self.value {
            Value::Call { name, args } if name == "NodePath" => args.first()?.as_str(),
            _ => None,
        }
    }

    /// A number, a truth or a text, as a rule would give it.
    pub fn spelled(self) -> Option<String> {
        match self.value {
            Value::Num(number) => Some(number.to_string()),
            Value::Ident(word) if word != "null" => Some(word.clone()),
            _ => self.text().map(Into::into),
        }
    }

    /// Those of an array, or what stands in the brackets of a type.
    pub fn items(self) -> impl Iterator<Item = Self> {
        let items = match self.value {
            Value::Array(items)
            | Value::TypedArray { items, .. }
            | Value::Call { args: items, .. } => &items[..],
            _ => &[],
        };
        items.iter().map(move |value| Self { value, ..self })
    }

    /// Those of a dictionary whose keys are texts.
    pub fn members(self) -> impl Iterator<Item = (&'a str, Self)> {
        let entries = match self.value {
            Value::Dict(entries) | Value::TypedDict { entries, .. } => &entries[..],
            _ => &[],
        };
        entries.iter().filter_map(move |(key, value)| Some((key.as_str()?, Self { value, ..self })))
    }

    pub fn member(self, key: &str) -> Option<Self> {
        self.members().find(|&(own, _)| own == key).map(|(_, member)| member)
    }

    /// The block of the resource that it names.
    pub fn target(self) -> Option<Entry> {
        let file = &self.entry.file;
        Some(Entry { number: file.block_of(self.value)?, file: Arc::clone(file) })
    }

    /// The path of the file that it names, as it is written.
    pub fn path(self) -> Option<&'a str> {
        let file = &self.entry.file;
        file.blocks[file.block_of(self.value)?].text("path")
    }
}
