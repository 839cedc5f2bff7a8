//! The graph that `maze-platforms` built. Each output format has its file.

mod dot;
mod json;
mod prose;
mod tables;

use std::io::Write;

use anyhow::{Result, bail, ensure};

use super::movement::MovementArgs;
use super::questions::LevelArgs;
use crate::cli::place::units_of;
use crate::cli::tables::TableArgs;
use crate::cli::{Entry, OnePicture, Origin, Session, Status};
use crate::draw::LevelPicture;
use crate::input::{Doubt, Problem};
use crate::platforms::{Graph, Movement, Playthrough, Verdict};
use crate::support::text::{Decimal, printable};
use crate::table::schema::{ITEMS, LINKS, PATHS, PLATFORM_LINKS, PLATFORMS, ROUTE};
use crate::table::{Dialect, TableWriter};
use crate::tiles::legend::Genre;
use crate::tiles::{Legend, TileMap, Units};

const NO_GOAL: &str = "the level has no goal; give it one that a rule with is = \"goal\" matches, \
    or give --goal, or say goals = \"none\" under [check]";

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum PlatformFormat {
    Text,
    Json,
    Csv,
    Sql,
    Dot,
    Picture,
    Svg,
    Png,
}

impl PlatformFormat {
    fn is_drawn(self) -> bool {
        matches!(self, Self::Picture | Self::Svg | Self::Png)
    }
}

pub struct PlatformReport<'a> {
    format: PlatformFormat,
    args: &'a LevelArgs,
    movement: &'a MovementArgs,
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
    units: Units,
    is_in_pixels: bool,
    /// With `--route`, `--check` or a picture.
    play: Option<&'a Playthrough<'a>>,
    has_route: bool,
    /// With `--check`.
    verdict: Option<&'a Verdict>,
}

impl<'a> Page<'a> {
    /// The playthrough, if its route is to be shown.
    fn routed(&self) -> Option<&'a Playthrough<'a>> {
        self.play.filter(|_| self.has_route)
    }

    fn has_several_starts(&self) -> bool {
        self.map.starts().nth(1).is_some()
    }
}

impl<'a> PlatformReport<'a> {
    pub fn new(
        session: &mut Session,
        format: PlatformFormat,
        args: &'a LevelArgs,
        tables: &TableArgs,
        movement: &'a MovementArgs,
    ) -> Result<Self> {
        movement.over(&Movement::default()).check(1)?;
        session.is_report = true;
        session.tells_origin = true;
        session.is_check = args.check || args.route;
        let has_numbers = !format.is_drawn() || args.check;
        session.idle("--pixels", args.pixels && !has_numbers, "reports and findings");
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
        tables.judge(session, is_tabular, (format == PlatformFormat::Sql).then_some(PATHS.name));
        let has_all_tables =
            tables.table.is_none() && (format == PlatformFormat::Text || !args.route);
        let shows_paths = matches!(format, PlatformFormat::Json | PlatformFormat::Sql)
            || is_tabular && (has_all_tables || tables.wants(PATHS.name));
        session.idle("--paths", args.paths && !shows_paths, "JSON, SQL and the table of paths");
        let is_played = args.route || args.check || format.is_drawn();
        for (flag, is_given) in
            [("--start", args.start.is_some()), ("--goal", !args.goal.is_empty())]
        {
            session.idle(flag, is_given && !is_played, "--route, --check and pictures");
        }
        Ok(Self { format, args, movement, writer, is_prose, has_printed: false })
    }

    pub fn add(&mut self, session: &mut Session, entry: Entry<'_>) -> Result<()> {
        let (origin, mut map) = (entry.origin, entry.map.into_tiles()?);
        let legend = entry.provenance.legend.as_deref().cloned().unwrap_or_else(Legend::standard);
        self.args.prepare(&mut map, &legend)?;
        self.args.judge_legend_flags(session);
        let graph = Graph::build(&map, &self.movement_on(session, origin, &map)?)?;
        let mut page = Page {
            origin,
            map: &map,
            graph: &graph,
            units: units_of(&map, self.args.pixels, Units::editor_tiles(&map))?,
            is_in_pixels: self.args.pixels,
            play: None,
            has_route: self.args.route,
            verdict: None,
        };
        page.doubts_of_devices().into_iter().for_each(|doubt| session.remark(origin, doubt));
        let play = self.play(session, &page, legend.genre())?;
        let mut verdict = play.as_ref().filter(|_| self.args.check).map(Playthrough::check);
        if let (Some(file), Some(verdict)) = (&mut session.game, &mut verdict) {
            file.accept(origin.file, &map, &graph, verdict);
        }
        (page.play, page.verdict) = (play.as_ref(), verdict.as_ref());
        self.write(session, &page)?;
        self.judge(session, &page)
    }

    pub fn finish(mut self, session: &mut Session) -> Result<()> {
        Ok(self.writer.finish(&mut session.out)?)
    }

    fn movement_on(
        &self,
        session: &mut Session,
        origin: Origin<'_>,
        map: &TileMap,
    ) -> Result<Movement> {
        let own = session
            .game
            .as_ref()
            .map_or(Ok(Movement::default()), |file| file.game.movement(map))?;
        if let Some(drop) = own.max_fall.filter(|&drop| drop < 1.0) {
            session.remark(
                origin,
                format_args!("max-fall counts pixels, so it is only {} of a tile", Decimal(drop)),
            );
        }
        Ok(self.movement.over(&own))
    }

    /// Plays the level if that is asked for, and names whatever had to be guessed.
    fn play<'p>(
        &self,
        session: &mut Session,
        page: &Page<'p>,
        genre: Genre,
    ) -> Result<Option<Playthrough<'p>>> {
        let is_asked = self.args.route || self.args.check;
        if !is_asked && !self.format.is_drawn() {
            return Ok(None);
        }
        let mut options =
            session.game.as_ref().map(|file| file.game.play_options()).unwrap_or_default();
        // The legend states where its levels begin and end, so that is no guess.
        let runs_rightward = genre == Genre::SideScroller;
        options.guesses_ends |= runs_rightward;
        match Playthrough::new(page.map, page.graph, options) {
            Ok(play) => {
                let guesses = if runs_rightward { &[] } else { play.guesses() };
                for &guess in guesses {
                    if self.args.check {
                        bail!(Doubt::new(Problem::new(Page::unmarked(guess))));
                    }
                    session.remark(page.origin, page.guess(guess));
                }
                let has_no_goals =
                    session.game.as_ref().is_some_and(|file| file.game.has_no_goals());
                if self.args.check && !play.has_goal() && play.start().is_some() && !has_no_goals {
                    bail!(Doubt::new(Problem::new(NO_GOAL)));
                }
                ensure!(
                    play.has_goal() || play.obstacle().is_some() || !self.args.route,
                    "the level has no goal for a route to lead to; give it one that a rule with is = \"goal\" matches, or give --goal"
                );
                Ok(Some(play))
            }
            Err(error) if is_asked => bail!(page.refusal(error)),
            Err(error) => {
                session.remark(page.origin, page.refusal(error));
                Ok(None)
            }
        }
    }

    fn write(&mut self, session: &mut Session, page: &Page<'_>) -> Result<()> {
        let (out, is_later) = (&mut session.out, std::mem::replace(&mut self.has_printed, true));
        match self.format {
            PlatformFormat::Text if self.is_prose => {
                page.routed().map_or(Ok(()), |play| page.write_route(out, play))?;
            }
            PlatformFormat::Text | PlatformFormat::Csv | PlatformFormat::Sql => {
                tables::write(out, &mut self.writer, page)?;
            }
            PlatformFormat::Json => json::write(out, page, self.args.paths)?,
            PlatformFormat::Dot => dot::write(out, page)?,
            PlatformFormat::Svg | PlatformFormat::Png if is_later => bail!(OnePicture),
            PlatformFormat::Svg => picture_of(page).write_svg(out)?,
            PlatformFormat::Png => {
                ensure!(!out.is_terminal(), "png is not text; give -o FILE, or use a pipe");
                picture_of(page).write_png(out)?;
            }
            PlatformFormat::Picture => {
                if is_later {
                    writeln!(out)?;
                }
                if let Some(level) = page.origin.level {
                    writeln!(out, "{}", printable(level))?;
                }
                let size = terminal_size::terminal_size().filter(|_| out.is_terminal());
                let (columns, has_color) =
                    (size.map(|(width, _)| width.0.into()), session.has_color());
                picture_of(page).write_text(&mut session.out, has_color, columns)?;
            }
        }
        Ok(())
    }

    /// Tells what is wrong, and sets the exit code. In prose the verdict is the output.
    fn judge(&self, session: &mut Session, page: &Page<'_>) -> Result<()> {
        let (Some(play), origin) = (page.play, page.origin) else { return Ok(()) };
        let Some(verdict) = page.verdict else {
            if let Some(obstacle) = play.obstacle().filter(|_| self.args.route) {
                session.report(Status::No, format_args!("{origin}: {}", page.sentence(obstacle)));
            }
            return Ok(());
        };
        let name = printable(&origin.to_string()).into_owned();
        for failure in verdict.failures.iter().map(|finding| page.sentence(finding)) {
            if self.is_prose {
                session.raise(Status::No);
                writeln!(session.out, "{name}: {failure}")?;
            } else {
                session.report(Status::No, format_args!("{origin}: {failure}"));
            }
        }
        if self.is_prose && verdict.failures.is_empty() {
            writeln!(session.out, "{name}: {}", page.approval(play, verdict))?;
        }
        Ok(())
    }
}

fn picture_of<'a>(page: &Page<'a>) -> LevelPicture<'a> {
    LevelPicture::new(page.map, page.graph, page.play, page.verdict)
}
