//! SQL that loads unchanged into both `SQLite` and `PostgreSQL`.

use std::io::{self, Write};

use super::schema::{Table, Type};
use super::value::{Dialect, Value};

fn if_new(table: &Table) -> &'static str {
    if table.is_shared { "IF NOT EXISTS " } else { "" }
}

pub(super) fn begin(out: &mut impl Write, tables: &[&Table]) -> io::Result<()> {
    writeln!(out, "BEGIN;")?;
    for table in tables {
        let columns = table.columns.iter().map(|&(name, kind)| {
            let suffix = if matches!(name, "from" | "to") { "_id" } else { "" };
            let kind = match kind {
                Type::Integer => "BIGINT NOT NULL",
                Type::Real => "DOUBLE PRECISION NOT NULL",
                Type::Text => "TEXT NOT NULL",
                Type::OptionalInteger => "BIGINT",
                Type::OptionalReal => "DOUBLE PRECISION",
            };
            format!("{name}{suffix} {kind}")
        });
        let parts: Vec<_> = columns.chain(table.keys.iter().map(|&key| key.into())).collect();
        writeln!(
            out,
            "CREATE TABLE {}{} (\n  {}\n);",
            if_new(table),
            table.name,
            parts.join(",\n  ")
        )?;
    }
    Ok(())
}

pub(super) fn row(line: &mut Vec<u8>, table: &Table, values: &[Value<'_>], is_first: bool) {
    if is_first {
        line.extend_from_slice(format!("INSERT INTO {} VALUES", table.name).as_bytes());
    }
    line.extend_from_slice(if is_first { b"\n  " } else { b",\n  " });
    for (index, value) in values.iter().enumerate() {
        line.extend_from_slice(if index == 0 { b"(" } else { b", " });
        value.spell(Dialect::Sql, line);
    }
    line.push(b')');
}

pub(super) fn end_rows(out: &mut impl Write, table: &Table) -> io::Result<()> {
    writeln!(out, "{};", if table.is_shared { "\n  ON CONFLICT DO NOTHING" } else { "" })
}

/// Indexes are made after the rows, which is quicker.
pub(super) fn end(out: &mut impl Write, tables: &[&Table], views: &[&str]) -> io::Result<()> {
    for table in tables {
        for columns in table.indexes {
            let (name, suffix) = (table.name, columns.replace(", ", "_"));
            writeln!(
                out,
                "CREATE INDEX {}{name}_by_{suffix} ON {name} (map, {columns});",
                if_new(table)
            )?;
        }
    }
    views.iter().try_for_each(|view| writeln!(out, "{view}"))?;
    writeln!(out, "COMMIT;")
}
