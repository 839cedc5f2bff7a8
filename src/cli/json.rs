//! JSON written straight to the output, for reports too large to build as a tree first.

use serde::{Serialize, Serializer};

pub(super) use crate::table::json::{write, write_line};

use crate::table::schema::Table;
use crate::table::{Dialect, Value};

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
    let Some(name) = level else { return String::new() };
    let mut field = b",\"title\":".to_vec();
    Value::Text(name).spell(Dialect::Json, &mut field);
    String::from_utf8_lossy(&field).into_owned()
}
