//! The graph that `maze-platforms` built, in each of its formats.

use std::io::{self, Write};

use anyhow::{Result, ensure};

use super::levels::{Faults, LevelArgs, Playthrough, Step};
use super::{TableArgs, json, write_items};
use crate::cli::{Entry, ONE_PICTURE, Origin, Session, Status};
use crate::draw::level::Level;
use crate::platforms::{Graph, Link, LinkKind, Movement, Platform, Waypoint};
use crate::table::schema::{ITEMS, LINKS, PATHS, PLATFORM_LINKS, PLATFORMS, ROUTE, Table};
use crate::table::{Dialect, TableWriter, Value, row};
use crate::text::{Decimal, counted, printable};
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

fn platform_row(map: usize, id: usize, platform: &Platform) -> [Value<'static>; 5] {
    row![map, id, platform.y(), platform.x0(), platform.x1()]
}

fn link_row(map: usize, link: &Link) -> [Value<'static>; 8] {
    row![
        map,
        link.from(),
        link.to(),
        link.kind().name(),
        link.rise(),
        link.takeoff(),
        link.landing(),
        link.cost()
    ]
}

fn step_row(map: usize, number: usize, step: &Step<'_>, graph: &Graph) -> [Value<'static>; 7] {
    row![
        map,
        number,
        step.name(),
        step.platform,
        step.x,
        graph.platforms()[step.platform].y(),
        step.cost
    ]
}

/// How the body comes to a point of a path.
fn move_to(point: &Waypoint) -> &'static str {
    if point.is_climbing { "climb" } else { "fly" }
}

/// A table's columns after `map`, which JSON gives once.
fn keys(table: &Table) -> impl Iterator<Item = &'static str> + use<> {
    table.columns[1..].iter().map(|&(name, _)| name)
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
        let faults = play.as_ref().filter(|_| self.args.check).map(|play| play.faults(&map));
        let routed = play.as_ref().filter(|_| self.args.route);
        if play.as_ref().is_some_and(|play| play.has_an_end_on_the_roof(&map)) {
            session.warn(origin, "an unmarked end falls on top of the map's first row; if the level is inside, mark S and G, or give --start and --goal");
        }
        let is_later = std::mem::replace(&mut self.has_printed, true);
        match self.format {
            PlatformFormat::Text if self.is_prose => {
                if routed.is_some_and(|play| play.route.is_ok()) {
                    writeln!(session.out, "{}:", printable(&origin.to_string()))?;
                }
                routed
                    .into_iter()
                    .flat_map(Playthrough::directions)
                    .try_for_each(|line| writeln!(session.out, "{line}"))?;
                faults.iter().try_for_each(|faults| {
                    write_verdict(session, &origin.to_string(), faults, &map)
                })?;
            }
            PlatformFormat::Text | PlatformFormat::Csv | PlatformFormat::Sql => {
                self.write_tables(session, origin.number, &map, &graph, routed)?;
            }
            PlatformFormat::Json => {
                self.write_json(&mut session.out, origin, &map, &graph, routed, faults.as_ref())?;
            }
            PlatformFormat::Dot => write_dot(&mut session.out, &map, &graph, routed)?,
            PlatformFormat::Picture | PlatformFormat::Svg => {
                play.iter().try_for_each(|play| self.draw(session, &map, play, is_later))?;
            }
        }
        match (faults, routed.map(|play| &play.route)) {
            (Some(faults), _) if !self.is_prose => faults
                .messages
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
        map: &TileMap,
        play: &Playthrough<'_>,
        is_later: bool,
    ) -> Result<()> {
        let graph = play.graph;
        let reachable = play
            .start
            .map_or_else(|| vec![true; graph.platforms().len()], |start| graph.reachable(start));
        let level = Level { map, graph, reachable, route: play.route.as_ref().ok() };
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

    fn write_tables(
        &mut self,
        session: &mut Session,
        number: usize,
        map: &TileMap,
        graph: &Graph,
        play: Option<&Playthrough<'_>>,
    ) -> Result<()> {
        let (writer, out) = (&mut self.writer, &mut session.out);
        if writer.enter(out, &PLATFORMS)? {
            graph.platforms().iter().enumerate().try_for_each(|(id, platform)| {
                writer.row(out, &platform_row(number, id, platform))
            })?;
        }
        if writer.enter(out, &LINKS)? {
            graph.links().iter().try_for_each(|link| writer.row(out, &link_row(number, link)))?;
        }
        if writer.enter(out, &PATHS)? {
            for link in graph.links() {
                for (seq, point) in link.path().iter().enumerate() {
                    let how = if seq == 0 { "start" } else { move_to(point) };
                    writer.row(
                        out,
                        &row![number, link.from(), link.to(), seq, point.x, point.y, how],
                    )?;
                }
            }
        }
        if writer.enter(out, &ROUTE)? {
            for (index, step) in play.into_iter().flat_map(Playthrough::steps).enumerate() {
                writer.row(out, &step_row(number, index, &step, graph))?;
            }
        }
        write_items(session, writer, number, map.items())
    }

    fn write_json<W: Write>(
        &self,
        out: &mut W,
        origin: Origin<'_>,
        map: &TileMap,
        graph: &Graph,
        play: Option<&Playthrough<'_>>,
        faults: Option<&Faults<'_>>,
    ) -> io::Result<()> {
        let number = origin.number;
        let write_item = |out: &mut W, (kind, cell): (&str, crate::maze::Cell)| {
            json::object(out, keys(&ITEMS), &row![kind, cell.x, cell.y])
        };
        write!(
            out,
            "{{\"map\":{number},\"width\":{},\"height\":{},\"platforms\":",
            map.size().width,
            map.size().height
        )?;
        json::list(out, graph.platforms().iter().enumerate(), |out, (id, platform)| {
            json::object(out, keys(&PLATFORMS), &platform_row(number, id, platform)[1..])
        })?;
        out.write_all(b",\"links\":")?;
        json::list(out, graph.links(), |out, link| {
            out.write_all(b"{")?;
            json::fields(out, keys(&LINKS), &link_row(number, link)[1..])?;
            if self.args.paths {
                out.write_all(b",\"path\":")?;
                json::list(out, link.path(), |out, point| {
                    write!(out, "[{},{}]", Decimal(point.x), Decimal(point.y))
                })?;
                out.write_all(b",\"moves\":")?;
                json::list(out, &link.path()[1..], |out, point| {
                    write!(out, "\"{}\"", move_to(point))
                })?;
            }
            out.write_all(b"}")
        })?;
        out.write_all(b",\"items\":")?;
        json::list(out, map.items().iter(), write_item)?;
        match play.map(|play| (play, &play.route)) {
            Some((play, Ok(route))) => {
                out.write_all(b",\"route\":{")?;
                for (name, end) in [("start", route.start()), ("goal", route.goal())] {
                    write!(
                        out,
                        "\"{name}\":[{},{}],",
                        Decimal(end.x()),
                        graph.platforms()[end.platform()].y()
                    )?;
                }
                write!(out, "\"cost\":{},\"steps\":", Decimal(route.cost()))?;
                json::list(out, play.steps().iter().enumerate(), |out, (index, step)| {
                    json::object(out, keys(&ROUTE), &step_row(number, index, step, graph)[1..])
                })?;
                out.write_all(b"}")?;
            }
            Some(_) => out.write_all(b",\"route\":null")?,
            None => {}
        }
        if let Some(Faults { soft_locks, items, messages }) = faults {
            write!(
                out,
                ",\"check\":{{\"ok\":{},\"soft_locks\":{},\"unreachable_items\":",
                messages.is_empty(),
                serde_json::json!(soft_locks)
            )?;
            json::list(out, items.iter().copied(), write_item)?;
            write!(out, ",\"messages\":{}}}", serde_json::json!(messages))?;
        }
        writeln!(out, "{}}}", json::origin(origin.corner))
    }
}

fn write_verdict(
    session: &mut Session,
    place: &str,
    faults: &Faults<'_>,
    map: &TileMap,
) -> io::Result<()> {
    let place = printable(place);
    if faults.messages.is_empty() {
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
    faults.messages.iter().try_for_each(|fault| writeln!(session.out, "{place}: {fault}"))
}

fn write_dot(
    out: &mut impl Write,
    map: &TileMap,
    graph: &Graph,
    play: Option<&Playthrough<'_>>,
) -> io::Result<()> {
    writeln!(out, "digraph platforms {{\n  node [shape=box];")?;
    if let Some(title) = map.notes().title() {
        writeln!(
            out,
            "  label=\"{}\";",
            printable(title).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
        )?;
    }
    for (id, platform) in graph.platforms().iter().enumerate() {
        writeln!(
            out,
            "  {id} [label=\"{id}\\ny={} x={}..{}\"];",
            platform.y(),
            platform.x0(),
            platform.x1()
        )?;
    }
    let route =
        play.and_then(|play| play.route.as_ref().ok()).map_or(&[][..], |route| route.links());
    let taken: std::collections::HashSet<_> =
        route.iter().map(|link| (link.from(), link.to())).collect();
    for link in graph.links() {
        let style = match link.kind() {
            LinkKind::Fall => "dashed",
            LinkKind::Jump => "solid",
            LinkKind::Climb => "dotted",
        };
        let emphasis =
            if taken.contains(&(link.from(), link.to())) { ", color=red, penwidth=2" } else { "" };
        writeln!(
            out,
            "  {} -> {} [label=\"{} {}\", style={style}{emphasis}];",
            link.from(),
            link.to(),
            link.kind(),
            Decimal(link.cost())
        )?;
    }
    writeln!(out, "}}")
}
