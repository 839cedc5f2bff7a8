//! The rows of `maze-stats`.

use std::collections::BTreeSet;

use anyhow::Result;

use crate::analyze::Stats;
use crate::cli::{Entry, Session};
use crate::maze::Shape;
use crate::support::text::listed;
use crate::table::schema::{STATS, SUMMARY, Table};
use crate::table::{Dialect, TableWriter, Value, json, row};

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum StatsFormat {
    Text,
    Csv,
    Json,
    Sql,
}

const MEASURES: usize = 14;
/// The measures stand between the number of the map and its shape.
const COLUMNS: usize = MEASURES + 2;

pub struct StatsReport {
    /// `None` for JSON.
    writer: Option<TableWriter>,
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
            StatsFormat::Text => Some(Dialect::Text),
            StatsFormat::Csv => Some(Dialect::Csv),
            StatsFormat::Sql => Some(Dialect::Sql),
            StatsFormat::Json => None,
        };
        Self {
            writer: dialect.map(|own| TableWriter::new(own, has_header, session.out.is_terminal())),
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
            return self.write(session, &STATS, &row, entry.origin.corner);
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
            let shapes = listed(&self.shapes, " ", usize::MAX);
            let mut row = [Value::from(mazes); COLUMNS];
            for (mean, (sum, count)) in row[1..].iter_mut().zip(sums) {
                *mean = (count > 0).then(|| sum / count as f64).into();
            }
            row[COLUMNS - 1] = shapes.as_str().into();
            self.write(session, &SUMMARY, &row, None)?;
        }
        Ok(self.writer.map_or(Ok(()), |mut writer| writer.finish(&mut session.out))?)
    }

    fn write(
        &mut self,
        session: &mut Session,
        table: &'static Table,
        row: &[Value<'_>; COLUMNS],
        origin: Option<[i64; 2]>,
    ) -> Result<()> {
        let Some(writer) = &mut self.writer else {
            let map = (table.columns[0].0 == "map").then_some(row[0]);
            let object = Object { map, figures: json::Row(table, *row), origin };
            return Ok(json::write_line(&mut session.out, &object)?);
        };
        writer.declare(table);
        writer.enter(&mut session.out, table)?;
        Ok(writer.row(&mut session.out, row)?)
    }
}

#[derive(serde::Serialize)]
struct Object<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    map: Option<Value<'a>>,
    #[serde(flatten)]
    figures: json::Row<'a, COLUMNS>,
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<[i64; 2]>,
}
