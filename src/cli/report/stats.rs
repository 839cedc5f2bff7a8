//! The rows of `maze-stats`.

use anyhow::Result;

use super::json;
use crate::analyze::Stats;
use crate::cli::{Entry, Origin, Session};
use crate::table::schema::{STATS, SUMMARY};
use crate::table::{Dialect, TableWriter, Value, row};

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum StatsFormat {
    Text,
    Csv,
    Json,
    Sql,
}

const MEASURES: usize = 13;

pub struct StatsReport {
    writer: TableWriter,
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
        session.flags.need(
            &["--no-header"],
            matches!(format, StatsFormat::Text | StatsFormat::Csv),
            "text and CSV",
        );
        let dialect = match format {
            StatsFormat::Text => Dialect::Text,
            StatsFormat::Csv => Dialect::Csv,
            StatsFormat::Json => Dialect::Json,
            StatsFormat::Sql => Dialect::Sql,
        };
        let writer = TableWriter::new(dialect, has_header, session.out.is_terminal());
        let writer =
            writer.with_schema(vec![if is_summary { &SUMMARY } else { &STATS }], Vec::new());
        Self { writer, sums: is_summary.then(Default::default) }
    }

    pub fn add(&mut self, session: &mut Session, entry: Entry<'_>, is_masked: bool) -> Result<()> {
        let (mut maze, _) = entry.map.into_cells();
        if is_masked {
            maze.leave_out_closed_cells();
        }
        let (size, stats) = (maze.size(), Stats::of(&maze));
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
            stats.cells
        ];
        let Some(sums) = &mut self.sums else {
            if session.tells_origin && entry.origin.corner.is_some() {
                let Origin { number: map, corner: origin, .. } = entry.origin;
                let stats = json::Row(&STATS, row);
                return Ok(json::write_line(&mut session.out, &Placed { map, stats, origin })?);
            }
            self.writer.enter(&mut session.out, &STATS)?;
            return Ok(self.writer.row(&mut session.out, &row)?);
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
            self.writer.enter(&mut session.out, &SUMMARY)?;
            self.writer.row(&mut session.out, &[&row![mazes], &means[..]].concat())?;
        }
        Ok(self.writer.finish(&mut session.out)?)
    }
}

/// The figures of a map that came from an editor.
#[derive(serde::Serialize)]
struct Placed {
    map: usize,
    #[serde(flatten)]
    stats: json::Row<'static, 14>,
    origin: Option<[i64; 2]>,
}
