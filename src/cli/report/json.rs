//! JSON written straight to the output, for reports too large to build as a tree first.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use crate::support::text::Decimal;
use crate::table::Value;
use crate::table::schema::Table;

/// Prints numbers as every other output does.
struct Decimals;

impl serde_json::ser::Formatter for Decimals {
    fn write_f64<W: Write + ?Sized>(&mut self, out: &mut W, number: f64) -> io::Result<()> {
        write!(out, "{}", Decimal(number))
    }
}

pub(super) fn write(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    Ok(value.serialize(&mut serde_json::Serializer::with_formatter(out, Decimals))?)
}

pub(super) fn write_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    write(out, value)?;
    out.write_all(b"\n")
}

/// A row of a table as an object, without the `map` that a report gives once.
pub(super) struct Row<'a, const N: usize>(pub &'static Table, pub [Value<'a>; N]);

impl<const N: usize> Serialize for Row<'_, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let names = self.0.columns.iter().map(|&(name, _)| name);
        serializer.collect_map(names.zip(&self.1).skip(1))
    }
}

/// An array whose elements are made as they are written.
pub(super) struct Lazy<I>(pub I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Lazy<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// The field for the editor's coordinates of a map's top left tile, after a comma; or nothing.
pub(super) fn origin(corner: Option<[i64; 2]>) -> String {
    corner.map(|[x, y]| format!(",\"origin\":[{x},{y}]")).unwrap_or_default()
}

/// The field for the name of a project's level, after a comma; or nothing.
pub(super) fn title(level: Option<&str>) -> String {
    level.map(|name| format!(",\"title\":{}", serde_json::json!(name))).unwrap_or_default()
}
