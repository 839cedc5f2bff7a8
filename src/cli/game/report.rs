//! What `maze-game` prints of each game or level.

use std::io::Write;

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;

use super::annotations::{self, Annotation};
use super::dot;
use crate::cli::findings::{ActionJson, FindingJson, Teller, Whereabouts};
use crate::cli::{Session, Status, advice};
use crate::draw::OrderPicture;
use crate::format::ReadError;
use crate::game::{GameVerdict, World};
use crate::input::located::located;
use crate::platforms::{Action, CheckError, Finding, Site};
use crate::support::text::{counted, listed, printable, quoted};
use crate::table::json;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum GameFormat {
    Text,
    Json,
    Github,
    Svg,
    Png,
    Dot,
}

impl GameFormat {
    pub fn is_painted(self) -> bool {
        matches!(self, Self::Svg | Self::Png)
    }

    pub fn is_drawn(self) -> bool {
        self.is_painted() || self == Self::Dot
    }
}

pub(super) struct Report<'a> {
    pub format: GameFormat,
    pub has_route: bool,
    /// The one to paint.
    pub level: Option<&'a str>,
}

pub(super) struct Outcome {
    verdict: GameVerdict,
    route: Option<Vec<Action>>,
}

#[derive(Serialize)]
struct GameJson<'a> {
    file: &'a str,
    levels: Vec<&'a str>,
    ok: bool,
    has_goal: bool,
    findings: Vec<FindingJson<'a>>,
    /// Left out unless it was asked for, and null if there is none.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[allow(clippy::option_option, reason = "serde spells the two differently")]
    route: Option<Option<Vec<ActionJson<'a>>>>,
}

/// `site` is that of the finding. Without one, every place is told with its level.
fn teller(world: &World, site: Option<Site>) -> Teller<'_> {
    let nowhere = Whereabouts { level: None, units: world.first().units() };
    Teller {
        here: site.map_or(nowhere, |site| Whereabouts::in_world(world, site)),
        world: Some(world),
        graph: None,
        is_in_pixels: false,
        has_several_starts: world.has_several_starts(),
    }
}

impl Report<'_> {
    pub fn play(&self, world: &World) -> Result<Outcome, CheckError> {
        let mut play = world.play()?;
        let route = if self.has_route { play.route()? } else { None };
        Ok(Outcome { verdict: play.verdict()?, route })
    }

    pub fn write_error(&self, session: &mut Session, file: &str, error: &ReadError) -> Result<()> {
        if self.format == GameFormat::Github {
            let problem = error.problem();
            let message = problem.map_or(error.to_string(), crate::format::Problem::advised);
            let line = problem.and_then(crate::format::Problem::line);
            annotations::write(
                &mut session.out,
                &Annotation { file, line, title: "not checked", message: &message },
            )?;
        }
        session.report(Status::Failed, located(file, error));
        Ok(())
    }

    pub fn write(
        &self,
        session: &mut Session,
        name: &str,
        world: &World,
        outcome: Result<Outcome, CheckError>,
    ) -> Result<()> {
        match outcome {
            Ok(mut outcome) => {
                accept(session, world, &mut outcome.verdict);
                self.write_outcome(session, name, world, outcome)
            }
            Err(error) => self.write_refusal(session, name, world, &error),
        }
    }

    fn write_outcome(
        &self,
        session: &mut Session,
        name: &str,
        world: &World,
        Outcome { verdict, route }: Outcome,
    ) -> Result<()> {
        let failures = match verdict.failures() {
            Ok(failures) => failures,
            Err(error) => return self.write_refusal(session, name, world, &error),
        };
        if let Some(error) = verdict.doubt() {
            session.remark(name, format_args!("there may be more to find: {error}"));
        }
        session.raise(if failures.is_empty() { Status::Yes } else { Status::No });
        if self.format == GameFormat::Json {
            let all = failures
                .iter()
                .map(|&own| (own, false))
                .chain(verdict.accepted().iter().map(|own| (own, true)));
            let findings = all.map(|((site, finding), is_accepted)| {
                let mut own = teller(world, Some(*site)).finding_json(
                    finding,
                    world.level_at(*site).file(),
                    is_accepted,
                );
                own.line = line_of(world, *site, finding);
                own
            });
            let object = GameJson {
                file: name,
                levels: world.levels().map(|(_, level)| level.name()).collect(),
                ok: failures.is_empty(),
                has_goal: world.has_aim(),
                findings: findings.collect(),
                route: self
                    .has_route
                    .then(|| route.as_ref().map(|play| teller(world, None).play_json(play))),
            };
            return Ok(json::write_line(&mut session.out, &object)?);
        }
        for action in route.iter().flatten() {
            self.say(session, &teller(world, None).action(action))?;
        }
        for (site, finding) in &failures {
            self.write_failure(session, world, *site, finding)?;
        }
        if failures.is_empty() {
            self.say(session, &format!("{name}: ok: {}", approval(world, &verdict)))?;
        }
        Ok(())
    }

    fn write_refusal(
        &self,
        session: &mut Session,
        name: &str,
        world: &World,
        error: &CheckError,
    ) -> Result<()> {
        let file = match *error {
            CheckError::Movement { level, .. } | CheckError::Idle { level, .. } => {
                world.areas()[level].levels()[0].file()
            }
            CheckError::TooManyStates { .. } => name,
        };
        self.write_error(
            session,
            file,
            &ReadError::Refused(crate::format::Problem::new(error.to_string())),
        )
    }

    fn write_failure(
        &self,
        session: &mut Session,
        world: &World,
        site: Site,
        finding: &Finding,
    ) -> Result<()> {
        let level = world.level_at(site);
        let line = line_of(world, site, finding);
        let sentence = teller(world, Some(site)).sentence(finding);
        let title = level.title().map(|own| format!(" ({own})")).unwrap_or_default();
        if self.format == GameFormat::Github {
            let title = format!("{}{title}", finding.kind());
            let annotation =
                Annotation { file: level.file(), line, title: &title, message: &sentence };
            return Ok(annotations::write(&mut session.out, &annotation)?);
        }
        let line = line.map(|own| format!(":{own}")).unwrap_or_default();
        self.say(session, &format!("{}{line}{title}: {sentence}", level.file()))
    }

    /// Beside a picture, words go to standard error.
    fn say(&self, session: &mut Session, line: &str) -> Result<()> {
        match self.format {
            GameFormat::Text | GameFormat::Json => writeln!(session.out, "{}", printable(line))?,
            GameFormat::Github => annotations::write_plain(&mut session.out, line)?,
            GameFormat::Svg | GameFormat::Png | GameFormat::Dot => {
                session.report(Status::Yes, line);
            }
        }
        Ok(())
    }

    pub fn draw(&self, session: &mut Session, worlds: &[(String, World)]) -> Result<()> {
        let site_in = |world: &World| {
            world
                .levels()
                .find(|(_, own)| {
                    self.level.is_some_and(|name| own.name().eq_ignore_ascii_case(name))
                })
                .map(|own| own.0)
        };
        let names = || {
            listed(
                worlds.iter().flat_map(|(_, own)| own.levels()).map(|(_, own)| quoted(own.name())),
                ", ",
                12,
            )
        };
        let picked = worlds.iter().position(|(_, world)| site_in(world).is_some());
        if self.format.is_painted() && !worlds.is_empty() {
            match self.level {
                Some(name) => {
                    _ = picked.with_context(|| {
                        format!("there is no level {}; pick from {}", quoted(name), names())
                    })?;
                }
                None if worlds.len() > 1 => {
                    bail!("a picture holds one level; pick one with --level from {}", names())
                }
                None => {}
            }
            ensure!(
                self.format == GameFormat::Svg || !session.out.is_terminal(),
                "png is not text; give -o FILE, or use a pipe"
            );
        }
        for (number, (name, world)) in worlds.iter().enumerate() {
            let played = world.play().and_then(|mut play| Ok((play.verdict()?, play)));
            let (mut verdict, play) = match played {
                Ok(own) => own,
                Err(error) => {
                    self.write_refusal(session, name, world, &error)?;
                    continue;
                }
            };
            accept(session, world, &mut verdict);
            if self.format == GameFormat::Dot {
                dot::write(&mut session.out, world, &play, &play.passages()?)?;
            } else if picked.unwrap_or(0) == number {
                let failures = verdict.failures().unwrap_or_default();
                let site = site_in(world).or(failures.first().map(|own| own.0));
                let picture = OrderPicture::new(
                    world,
                    &play,
                    site.map_or(world.first_area(), |own| own.level),
                    &failures,
                );
                if self.format == GameFormat::Svg {
                    picture.write_svg(&mut session.out)?;
                } else {
                    picture.write_png(&mut session.out).map_err(advice::of_draw_error)?;
                }
            }
            self.write_outcome(session, name, world, Outcome { verdict, route: None })?;
        }
        Ok(())
    }
}

fn accept(session: &mut Session, world: &World, verdict: &mut GameVerdict) {
    if let Some(audit) = &mut session.game {
        audit.accept_in(world, verdict);
    }
}

/// A whole level has no line.
fn line_of(world: &World, site: Site, finding: &Finding) -> Option<usize> {
    if finding.kind() == "unreachable-level" { None } else { world.line_of(site) }
}

/// What a check without failures has shown, and no more.
fn approval(world: &World, verdict: &GameVerdict) -> String {
    let accepted = verdict.accepted();
    let levels = world.levels().count();
    let items: usize = world.areas().iter().map(crate::game::Area::item_count).sum();
    let scope = [
        (levels > 1).then(|| counted(levels, "level")),
        (items > 0 && world.options().needs_items).then(|| counted(items, "item")),
    ];
    let scope = scope.into_iter().flatten().collect::<Vec<_>>().join(" and ");
    let scope = if scope.is_empty() { scope } else { format!(", with {scope} in reach") };
    if accepted.iter().any(|(_, finding)| finding.is_no_route()) {
        "it is accepted that there is no route, so no soft-lock is looked for".into()
    } else if !accepted.is_empty() {
        format!("nothing is wrong but {}", counted(accepted.len(), "accepted finding"))
    } else if world.has_aim() {
        let proviso = if world.options().respawns { ", if need be after a respawn" } else { "" };
        let end = if world.is_won_by_leaving() {
            "on its own it has no goal, but every play can get to an exit"
        } else {
            "every play can be finished"
        };
        format!("{end}{proviso}{scope}")
    } else {
        format!("there is no goal, and nothing else is wrong{scope}")
    }
}
