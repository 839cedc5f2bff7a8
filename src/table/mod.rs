//! The one table writer: rows out as text, Markdown, CSV or SQL. JSON has its own, in [`json`].

pub(crate) mod json;
pub(crate) mod schema;
mod sql;
mod value;

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;
pub(crate) use value::{Dialect, Value};

use self::schema::Table;

/// Rows in one `INSERT`, and rows that are aligned together on a terminal.
const BLOCK: usize = 500;

/// Builds a row from anything that converts to a [`Value`].
macro_rules! row {
    ($($field:expr),* $(,)?) => {
        [$($crate::table::Value::from($field)),*]
    };
}
pub(crate) use row;

pub(crate) struct TableWriter {
    dialect: Dialect,
    has_header: bool,
    is_aligned: bool,
    /// The tables that SQL creates, and its views.
    tables: Vec<&'static Table>,
    views: Vec<&'static str>,
    current: Option<&'static Table>,
    /// Rows since the header, or since the start of the `INSERT`.
    rows: usize,
    line: Vec<u8>,
    /// Rows that wait to be aligned.
    held: Vec<Vec<String>>,
}

impl TableWriter {
    /// `is_aligned` is for text on a terminal. In a pipe, tabs separate the fields.
    pub fn new(dialect: Dialect, has_header: bool, is_aligned: bool) -> Self {
        let is_aligned = is_aligned && dialect == Dialect::Text;
        Self {
            dialect,
            has_header,
            is_aligned,
            tables: Vec::new(),
            views: Vec::new(),
            current: None,
            rows: 0,
            line: Vec::new(),
            held: Vec::new(),
        }
    }

    /// Declares the tables that will be written, those that others refer to first.
    pub fn with_schema(self, tables: Vec<&'static Table>, views: Vec<&'static str>) -> Self {
        Self { tables, views, ..self }
    }

    /// Declares the one table that will be written, unless that is done.
    pub fn declare(&mut self, table: &'static Table) {
        if self.tables.is_empty() {
            self.tables.push(table);
        }
    }

    /// Selects a table if it is one of those declared, and says whether it is.
    pub fn enter(&mut self, out: &mut impl Write, table: &'static Table) -> io::Result<bool> {
        let is_wanted = self.tables.iter().any(|wanted| wanted.name == table.name);
        if is_wanted {
            self.select(out, table, &[])?;
        }
        Ok(is_wanted)
    }

    /// Makes a table the one that rows go to. In text, `extra` names further columns.
    pub fn select(
        &mut self,
        out: &mut impl Write,
        table: &'static Table,
        extra: &[&str],
    ) -> io::Result<()> {
        if self.current.is_some_and(|current| current.name == table.name) {
            return Ok(());
        }
        self.end_block(out)?;
        let is_first = self.current.replace(table).is_none();
        match self.dialect {
            Dialect::Sql if is_first => sql::begin(out, &self.tables),
            Dialect::Sql => Ok(()),
            Dialect::Text | Dialect::Csv | Dialect::Markdown => {
                if !is_first {
                    out.write_all(b"\n")?;
                }
                let names =
                    table.columns.iter().map(|&(name, _)| name).chain(extra.iter().copied());
                let names: Vec<_> = names.map(Value::Text).collect();
                if self.has_header {
                    self.row(out, &names)?;
                }
                if self.dialect == Dialect::Markdown {
                    self.row(out, &vec![Value::Text("---"); names.len()])?;
                }
                Ok(())
            }
        }
    }

    #[inline]
    pub fn row(&mut self, out: &mut impl Write, values: &[Value<'_>]) -> io::Result<()> {
        self.line.clear();
        let Some(separator) = self.plain_separator() else { return self.unusual_row(out, values) };
        for value in values {
            match *value {
                Value::Long(write) => {
                    out.write_all(&self.line)?;
                    self.line.clear();
                    write(out)?;
                }
                _ => value.spell(self.dialect, &mut self.line),
            }
            self.line.push(separator);
        }
        self.line.pop();
        self.line.push(b'\n');
        out.write_all(&self.line)
    }

    /// `None` if a row is more than its fields with something between them.
    fn plain_separator(&self) -> Option<u8> {
        match self.dialect {
            Dialect::Text if !self.is_aligned => Some(b'\t'),
            Dialect::Csv => Some(b','),
            _ => None,
        }
    }

    fn unusual_row(&mut self, out: &mut impl Write, values: &[Value<'_>]) -> io::Result<()> {
        let table = self.current.expect("a table is selected before its rows");
        match self.dialect {
            Dialect::Sql => sql::row(&mut self.line, table, values, self.rows == 0),
            Dialect::Markdown => {
                for value in values {
                    self.line.extend(b"| ");
                    value.spell(self.dialect, &mut self.line);
                    self.line.push(b' ');
                }
                self.line.extend(b"|\n");
            }
            Dialect::Text | Dialect::Csv => self.held.push(values.iter().map(spelled).collect()),
        }
        out.write_all(&self.line)?;
        self.rows += 1;
        if self.rows == BLOCK { self.end_block(out) } else { Ok(()) }
    }

    pub fn finish(&mut self, out: &mut impl Write) -> io::Result<()> {
        self.end_block(out)?;
        if self.current.take().is_some() && self.dialect == Dialect::Sql {
            sql::end(out, &self.tables, &self.views)
        } else {
            Ok(())
        }
    }

    fn end_block(&mut self, out: &mut impl Write) -> io::Result<()> {
        let has_rows = std::mem::take(&mut self.rows) > 0;
        if let Some(table) = self.current.filter(|_| has_rows && self.dialect == Dialect::Sql) {
            return sql::end_rows(out, table);
        }
        let held = std::mem::take(&mut self.held);
        let columns = 0..held.first().map_or(0, Vec::len);
        let widths: Vec<_> = columns
            .map(|column| held.iter().map(|row| row[column].width()).max().unwrap_or(0))
            .collect();
        let is_number = |column: usize| {
            self.current
                .and_then(|table| table.columns.get(column))
                .is_some_and(|&(_, kind)| kind != schema::Type::Text)
        };
        for row in &held {
            let fields = row.iter().enumerate().map(|(column, field)| {
                let padding = " ".repeat(widths[column] - field.width());
                if is_number(column) { padding + field } else { field.clone() + &padding }
            });
            writeln!(out, "{}", fields.collect::<Vec<_>>().join("  ").trim_end())?;
        }
        Ok(())
    }
}

fn spelled(value: &Value<'_>) -> String {
    let mut field = Vec::new();
    value.spell(Dialect::Text, &mut field);
    String::from_utf8_lossy(&field).into_owned()
}
