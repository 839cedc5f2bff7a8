//! The rows of `maze-stats`.

use std::collections::BTreeSet;

use anyhow::Result;

use crate::analyze::Stats;
use crate::cli::{Entry, Origin, Session};
use crate::maze::Shape;
use crate::support::text::listed;
use crate::table::schema::{SHAPED_STATS, SHAPED_SUMMARY, STATS, SUMMARY, Table};
use crate::table::{Dialect, TableWriter, Value, json, row};

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum StatsFormat {
    Text,
    Csv,
    Json,
    Sql,
}

const MEASURES: usize = 14;

pub struct StatsReport {
    writer: TableWriter,
    is_json: bool,
    /// The first maze decides the columns of all the rows.
    table: Option<&'static Table>,
    shapes: BTreeSet<Shape>,
    /// For a summary: each measure's sum, and the number of mazes that have it.
    sums: Option<[(f64, usize); MEASURES]>,
}

impl StatsReport {
    pub fn new(
        session: &mut Session,
        format: StatsFormat,
        is_summary: bool,
        has_header: bool,
    ) -> Self {
        session.tells_origin = format == StatsFormat::Json && !is_summary;
        let is_tabular = matches!(format, StatsFormat::Text | StatsFormat::Csv);
        session.idle("--no-header", !has_header && !is_tabular, "text and CSV");
        let dialect = match format {
            StatsFormat::Text | StatsFormat::Json => Dialect::Text,
            StatsFormat::Csv => Dialect::Csv,
            StatsFormat::Sql => Dialect::Sql,
        };
        let writer = TableWriter::new(dialect, has_header, session.out.is_terminal());
        Self {
            writer,
            is_json: format == StatsFormat::Json,
            table: None,
            shapes: BTreeSet::new(),
            sums: is_summary.then(Default::default),
        }
    }

    pub fn add(&mut self, session: &mut Session, entry: Entry<'_>, is_masked: bool) -> Result<()> {
        let (mut maze, _) = entry.map.into_cells();
        if is_masked {
            maze.leave_out_closed_cells();
        }
        let size = maze.size();
        let shape = maze.shape();
        let stats = Stats::of(&maze);
        self.shapes.insert(shape);
        let row = row![
            entry.origin.number,
            size.width,
            size.height,
            stats.passages,
            stats.openings,
            stats.regions,
            stats.loops,
            stats.dead_ends,
            stats.junctions,
            stats.longest_path,
            stats.straights,
            stats.turns,
            stats.horizontal_bias,
            stats.cells,
            stats.crossings,
            shape.name()
        ];
        let Some(sums) = &mut self.sums else {
            let own = if shape == Shape::Square { &STATS } else { &SHAPED_STATS };
            if self.is_json {
                let Origin { number: map, corner: origin, .. } = entry.origin;
                return Ok(json::write_line(
                    &mut session.out,
                    &Placed { map, stats: json::Row(own, row), origin },
                )?);
            }
            let table = *self.table.get_or_insert(own);
            if table.columns.len() < own.columns.len() {
                session.remark(
                    entry.origin.file,
                    "the table was begun for a square maze, so it leaves out shapes and crossings",
                );
            }
            return self.write(session, table, &row);
        };
        for ((sum, count), value) in sums.iter_mut().zip(&row[1..]) {
            *sum += match *value {
                Value::Integer(value) => value as f64,
                Value::Real(value) => value,
                _ => continue,
            };
            *count += 1;
        }
        Ok(())
    }

    pub fn finish(mut self, session: &mut Session) -> Result<()> {
        if let Some(sums @ [(_, mazes @ 1..), ..]) = self.sums {
            let means = sums.map(|(sum, count)| (count > 0).then(|| sum / count as f64).into());
            let table =
                if self.shapes.iter().eq([&Shape::Square]) { &SUMMARY } else { &SHAPED_SUMMARY };
            let shapes = listed(&self.shapes, " ", usize::MAX);
            self.write(
                session,
                table,
                &[&row![mazes], &means[..], &row![shapes.as_str()]].concat(),
            )?;
        }
        Ok(self.writer.finish(&mut session.out)?)
    }

    /// Writes as much of a row as the table has columns.
    fn write(
        &mut self,
        session: &mut Session,
        table: &'static Table,
        row: &[Value<'_>],
    ) -> Result<()> {
        if self.is_json {
            let row = json::Row::<16>(table, std::array::from_fn(|column| row[column]));
            return Ok(json::write_line(&mut session.out, &row)?);
        }
        self.writer.declare(table);
        self.writer.enter(&mut session.out, table)?;
        Ok(self.writer.row(&mut session.out, &row[..table.columns.len()])?)
    }
}

/// The figures of one map.
#[derive(serde::Serialize)]
struct Placed {
    map: usize,
    #[serde(flatten)]
    stats: json::Row<'static, 16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<[i64; 2]>,
}
