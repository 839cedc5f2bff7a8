//! JSON written straight to the output, for reports too large to build as a tree first.

use std::io::{self, Write};

use crate::table::Value;

/// Writes `[a,b,...]`.
pub(super) fn list<W: Write, T>(
    out: &mut W,
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(&mut W, T) -> io::Result<()>,
) -> io::Result<()> {
    out.write_all(b"[")?;
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            out.write_all(b",")?;
        }
        write(out, item)?;
    }
    out.write_all(b"]")
}

/// Writes `"name":value,...` without the braces. The names need no escaping.
pub(super) fn fields<'a>(
    out: &mut impl Write,
    names: impl IntoIterator<Item = &'a str>,
    values: &[Value<'_>],
) -> io::Result<()> {
    let mut text = Vec::with_capacity(128);
    crate::table::push_object(&mut text, names, values);
    out.write_all(&text[1..text.len() - 1])
}

/// Writes `{"name":value,...}`.
pub(super) fn object<'a>(
    out: &mut impl Write,
    names: impl IntoIterator<Item = &'a str>,
    values: &[Value<'_>],
) -> io::Result<()> {
    out.write_all(b"{")?;
    fields(out, names, values)?;
    out.write_all(b"}")
}

/// The field for the editor's coordinates of a map's top left tile, after a comma; or nothing.
pub(super) fn origin(corner: Option<[i64; 2]>) -> String {
    corner.map(|[x, y]| format!(",\"origin\":[{x},{y}]")).unwrap_or_default()
}
