//! The graph that `maze-platforms` built. Each output format has its file.

mod advice;
mod dot;
mod json;
mod prose;
mod question;
mod tables;

use std::io::Write;

use anyhow::{Result, bail, ensure};

pub(in crate::cli) use question::findings_of;

use self::advice::{Advice, SlackRow};
use self::question::Question;
use super::movement::MovementArgs;
use super::questions::LevelArgs;
use crate::cli::findings::{Teller, Whereabouts};
use crate::cli::tables::TableArgs;
use crate::cli::{Entry, OnePicture, Origin, Session, Status};
use crate::draw::LevelPicture;
use crate::platforms::{Graph, Movement, Playthrough, Verdict};
use crate::support::text::printable;
use crate::table::schema::{ITEMS, LINKS, PATHS, PLATFORM_LINKS, PLATFORMS, ROUTE};
use crate::table::{Dialect, TableWriter};
use crate::tiles::{TileMap, Units};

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
    question: Question<'a>,
    writer: TableWriter,
    /// The route or the check is told in sentences, in place of the tables.
    is_prose: bool,
    has_printed: bool,
    slacks: Vec<SlackRow>,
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
    advice: &'a Advice,
}

impl<'a> Page<'a> {
    /// The playthrough, if its route is to be shown.
    fn routed(&self) -> Option<&'a Playthrough<'a>> {
        self.play.filter(|_| self.has_route)
    }

    fn here<'w>(&self) -> Whereabouts<'w> {
        Whereabouts { level: None, units: self.units }
    }

    fn tell<T>(&self, tell: impl FnOnce(Teller<'_>) -> T) -> T {
        let here = self.here();
        let is_from_above = self.play.is_some_and(|play| play.options().is_from_above);
        tell(Teller {
            here,
            world: None,
            graph: (!is_from_above).then_some(self.graph),
            is_in_pixels: self.is_in_pixels,
            has_several_starts: self.has_several_starts(),
        })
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
        session.is_check = args.checks() || args.route;
        let has_numbers = !format.is_drawn() || args.checks();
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
        let is_prose = format == PlatformFormat::Text
            && tables.table.is_none()
            && (args.route || args.checks());
        let is_tabular = matches!(format, PlatformFormat::Text | PlatformFormat::Csv) && !is_prose;
        tables.judge(
            session,
            is_tabular || is_prose && (args.slack || args.margin.is_some()),
            (format == PlatformFormat::Sql).then_some(PATHS.name).as_slice(),
        );
        let has_all_tables =
            tables.table.is_none() && (format == PlatformFormat::Text || !args.route);
        let shows_paths = matches!(format, PlatformFormat::Json | PlatformFormat::Sql)
            || is_tabular && (has_all_tables || tables.wants(PATHS.name));
        session.idle("--paths", args.paths && !shows_paths, "JSON, SQL and the table of paths");
        let is_played = args.route || args.checks() || format.is_drawn();
        let tells_reach = is_played || format == PlatformFormat::Json;
        session.idle(
            "--start",
            args.start.is_some() && !tells_reach,
            "--route, --check, JSON and pictures",
        );
        session.idle(
            "--goal",
            !args.goal.is_empty() && !is_played,
            "--route, --check and pictures",
        );
        let question = Question {
            args,
            movement,
            is_drawn: format.is_drawn(),
            needs_links: !is_prose || args.route,
        };
        Ok(Self { format, question, writer, is_prose, has_printed: false, slacks: Vec::new() })
    }

    pub fn add(&mut self, session: &mut Session, entry: Entry<'_>) -> Result<()> {
        let question = self.question;
        question.with_page(session, entry.origin, entry.map, entry.provenance, |session, page| {
            self.write(session, page)?;
            self.slacks.extend(
                (question.args.slack || question.args.margin.is_some()).then(|| page.slack_row()),
            );
            self.judge(session, page)
        })
    }

    pub fn finish(mut self, session: &mut Session) -> Result<()> {
        if self.is_prose && self.slacks.len() > 1 {
            advice::write_slacks(&mut session.out, &mut self.writer, self.slacks)?;
        }
        Ok(self.writer.finish(&mut session.out)?)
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
            PlatformFormat::Json => {
                page.tell(|teller| json::write(out, page, teller, self.question.args.paths))?;
            }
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
            if let Some(obstacle) = play.obstacle().filter(|_| self.question.args.route) {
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
        for line in page.advice_in_words(verdict) {
            if self.is_prose {
                writeln!(session.out, "{name}: {}", printable(&line))?;
            } else if self.format != PlatformFormat::Json {
                session.report(Status::Yes, format_args!("{origin}: {line}"));
            }
        }
        Ok(())
    }
}

fn picture_of<'a>(page: &Page<'a>) -> LevelPicture<'a> {
    LevelPicture::new(page.map, page.graph, page.play, page.verdict)
        .with_slack(page.advice.slack.as_ref())
}
