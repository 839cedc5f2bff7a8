//! The graph that `maze-platforms` built. Each output format has its file.

mod dot;
mod json;
mod prose;
mod questions;
mod tables;

use std::io::{self, Write};

use anyhow::{Result, ensure};
pub use questions::LevelArgs;

use super::TableArgs;
use crate::cli::{Entry, ONE_PICTURE, Origin, Session, Status};
use crate::draw::level::Level;
use crate::platforms::{Finding, Graph, Movement, Playthrough};
use crate::table::schema::{ITEMS, LINKS, PATHS, PLATFORM_LINKS, PLATFORMS, ROUTE};
use crate::table::{Dialect, TableWriter};
use crate::text::{counted, printable};
use crate::tiles::TileMap;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum PlatformFormat {
    Text,
    Json,
    Csv,
    Sql,
    Dot,
    Picture,
    Svg,
}

pub struct PlatformReport<'a> {
    format: PlatformFormat,
    args: &'a LevelArgs,
    movement: Movement,
    writer: TableWriter,
    /// The route or the check is told in sentences, in place of the tables.
    is_prose: bool,
    has_printed: bool,
}

/// What there is to report of one map.
struct Page<'a> {
    origin: Origin<'a>,
    map: &'a TileMap,
    graph: &'a Graph,
    /// With `--route`.
    routed: Option<&'a Playthrough<'a>>,
    /// With `--check`.
    checked: Option<(&'a Playthrough<'a>, &'a [Finding])>,
}

impl<'a> PlatformReport<'a> {
    pub fn new(
        session: &mut Session,
        format: PlatformFormat,
        args: &'a LevelArgs,
        tables: &TableArgs,
        movement: Movement,
    ) -> Result<Self> {
        movement.check(usize::MAX)?;
        (session.is_report, session.tells_origin) = (true, format == PlatformFormat::Json);
        let has_paths = args.paths || tables.wants(PATHS.name);
        let all = [
            Some(&PLATFORMS),
            Some(&LINKS),
            has_paths.then_some(&PATHS),
            Some(&ITEMS),
            args.route.then_some(&ROUTE),
        ];
        let all: Vec<_> = all.into_iter().flatten().collect();
        let (dialect, usual) = match format {
            PlatformFormat::Csv => (
                Dialect::Csv,
                &[if args.route {
                    &ROUTE
                } else if has_paths {
                    &PATHS
                } else {
                    &LINKS
                }][..],
            ),
            PlatformFormat::Sql => (Dialect::Sql, &all[..]),
            _ => (Dialect::Text, &all[..]),
        };
        let writer = tables.writer(session, dialect, &all, usual, Some(PLATFORM_LINKS))?;
        let is_prose =
            format == PlatformFormat::Text && tables.table.is_none() && (args.route || args.check);
        let is_tabular = matches!(format, PlatformFormat::Text | PlatformFormat::Csv) && !is_prose;
        TableArgs::judge(session, is_tabular);
        let has_all_tables =
            tables.table.is_none() && (format == PlatformFormat::Text || !args.route);
        let shows_paths = matches!(format, PlatformFormat::Json | PlatformFormat::Sql)
            || is_tabular && (has_all_tables || tables.wants(PATHS.name));
        session.flags.need(&["--paths"], shows_paths, "JSON, SQL and the table of paths");
        let is_played = args.route
            || args.check
            || matches!(format, PlatformFormat::Picture | PlatformFormat::Svg);
        session.flags.need(&["--start", "--goal"], is_played, "--route, --check and pictures");
        if format == PlatformFormat::Sql && tables.wants(PATHS.name) {
            session.flags.applied(&["--table"]);
        }
        Ok(Self { format, args, movement, writer, is_prose, has_printed: false })
    }

    pub fn add(&mut self, session: &mut Session, entry: Entry<'_>) -> Result<()> {
        let (origin, mut map) = (entry.origin, entry.map.into_tiles()?);
        self.args.prepare(&mut map, entry.legend)?;
        self.args.judge_legend_flags(session);
        session.flags.need(
            &["--drop-through"],
            map.has_special_tiles(),
            "maps with one-way platforms",
        );
        let graph = Graph::build(&map, &self.movement)?;
        let is_drawn = matches!(self.format, PlatformFormat::Picture | PlatformFormat::Svg);
        let play = (self.args.route || self.args.check || is_drawn)
            .then(|| Playthrough::new(&map, &graph));
        let faults = play.as_ref().filter(|_| self.args.check).map(Playthrough::check);
        let routed = play.as_ref().filter(|_| self.args.route);
        if play.as_ref().is_some_and(Playthrough::has_an_end_on_the_roof) {
            session.warn(origin, "an unmarked end falls on top of the map's first row; if the level is inside, mark S and G, or give --start and --goal");
        }
        let checked = play.as_ref().zip(faults.as_deref());
        let page = Page { origin, map: &map, graph: &graph, routed, checked };
        let faults: Option<Vec<_>> = checked.map(|(play, findings)| {
            findings.iter().map(|finding| page.sentence(play, finding)).collect()
        });
        let is_later = std::mem::replace(&mut self.has_printed, true);
        match self.format {
            PlatformFormat::Text if self.is_prose => {
                if routed.is_some_and(|play| play.route().is_ok()) {
                    writeln!(session.out, "{}:", printable(&origin.to_string()))?;
                }
                routed
                    .into_iter()
                    .flat_map(|play| page.directions(play))
                    .try_for_each(|line| writeln!(session.out, "{line}"))?;
                faults.iter().try_for_each(|faults| {
                    write_verdict(session, &origin.to_string(), faults, &map)
                })?;
            }
            PlatformFormat::Text | PlatformFormat::Csv | PlatformFormat::Sql => {
                tables::write(&mut session.out, &mut self.writer, &page)?;
            }
            PlatformFormat::Json => {
                json::write(&mut session.out, &page, self.args.paths)?;
            }
            PlatformFormat::Dot => dot::write(&mut session.out, &page)?,
            PlatformFormat::Picture | PlatformFormat::Svg => {
                play.iter().try_for_each(|play| self.draw(session, &page, play, is_later))?;
            }
        }
        match (
            faults,
            routed.map(|play| play.route().map_err(|finding| page.sentence(play, finding))),
        ) {
            (Some(faults), _) if !self.is_prose => faults
                .iter()
                .for_each(|fault| session.report(Status::No, format_args!("{origin}: {fault}"))),
            (None, Some(Err(reason))) => {
                session.report(Status::No, format_args!("{origin}: {reason}"));
            }
            _ => {}
        }
        Ok(())
    }

    pub fn finish(mut self, session: &mut Session) -> Result<()> {
        Ok(self.writer.finish(&mut session.out)?)
    }

    fn draw(
        &self,
        session: &mut Session,
        page: &Page<'_>,
        play: &Playthrough<'_>,
        is_later: bool,
    ) -> Result<()> {
        let Page { map, graph, .. } = *page;
        let reachable = play
            .start()
            .map_or_else(|| vec![true; graph.platforms().len()], |start| graph.reachable(start));
        let level = Level { map, graph, reachable, route: play.route().ok() };
        if self.format == PlatformFormat::Svg {
            ensure!(!is_later, ONE_PICTURE);
            return Ok(level.write_svg(&mut session.out)?);
        }
        if is_later {
            writeln!(session.out)?;
        }
        let columns = terminal_size::terminal_size()
            .filter(|_| session.out.is_terminal())
            .map(|(width, _)| width.0.into());
        let has_color = session.has_color();
        Ok(level.write_text(&mut session.out, has_color, columns)?)
    }
}

fn write_verdict(
    session: &mut Session,
    place: &str,
    faults: &[String],
    map: &TileMap,
) -> io::Result<()> {
    let place = printable(place);
    if faults.is_empty() {
        let items = if map.items().is_empty() {
            String::new()
        } else {
            format!(", with {}", counted(map.items().len(), "item"))
        };
        return writeln!(
            session.out,
            "{place}: ok: the goal is in reach from everywhere that the start leads{items}"
        );
    }
    session.raise(Status::No);
    faults.iter().try_for_each(|fault| writeln!(session.out, "{place}: {fault}"))
}
