//! The options of a tool that has several tables.

use anyhow::{Result, bail};

use super::Session;
use crate::support::text::listed;
use crate::table::schema::Table;
use crate::table::{Dialect, TableWriter};

#[derive(Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct TableArgs {
    /// The one table to print as text or CSV
    #[arg(long, value_name = "NAME")]
    pub table: Option<String>,

    /// Leave out the header row of text and CSV
    #[arg(long)]
    no_header: bool,
}

impl TableArgs {
    pub fn wants(&self, table: &str) -> bool {
        self.table.as_deref() == Some(table)
    }

    /// Says whether the output is tables as text or CSV. In any other, asking for a table that is `added`
    /// still adds its rows.
    pub fn judge(&self, session: &mut Session, is_tabular: bool, added: &[&str]) {
        let purpose = "tables as text or CSV";
        let picks = self.table.as_deref().is_some_and(|name| !added.contains(&name));
        session.idle("--table", picks && !is_tabular, purpose);
        session.idle("--no-header", self.no_header && !is_tabular, purpose);
    }

    /// SQL holds every table. Text and CSV hold the one that was asked for, else those of `usual`.
    pub fn writer(
        &self,
        session: &Session,
        dialect: Dialect,
        all: &[&'static Table],
        usual: &[&'static Table],
        view: Option<&'static str>,
    ) -> Result<TableWriter> {
        let tables = match (self.table.as_deref(), dialect) {
            (Some(name), _) if !all.iter().any(|table| table.name == name) => {
                bail!(
                    "there is no table '{name}'; pick from {}",
                    listed(all.iter().map(|table| table.name), ", ", 9)
                )
            }
            (_, Dialect::Sql) => all.to_vec(),
            (Some(name), _) => all.iter().copied().filter(|table| table.name == name).collect(),
            (None, _) => usual.to_vec(),
        };
        Ok(TableWriter::new(dialect, !self.no_header, session.out.is_terminal())
            .with_schema(tables, view.into_iter().collect()))
    }
}
