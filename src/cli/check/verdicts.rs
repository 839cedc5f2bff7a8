//! How `maze-check` words its verdicts, as text and as JSON.

use std::io::Write;

use anstyle::AnsiColor;
use anyhow::Result;

use super::json::{OfClaim, OfError, OfMaze};
use crate::check::Verdict;
use crate::cli::{Origin, Session, Status};
use crate::input::located::place_of;
use crate::input::{Format, Problem, Problems};
use crate::maze::Grid;
use crate::support::text::{counted, printable};
use crate::table::json::write_line;

/// Where verdicts go.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdicts {
    Text,
    Json,
    /// Standard output is taken by the mazes, so verdicts are messages.
    Messages,
    /// Only what fails is said, as a message.
    Quiet,
}

impl Verdicts {
    pub(super) fn sound(
        self,
        session: &mut Session,
        origin: Origin<'_>,
        verdict: &Verdict,
    ) -> Result<()> {
        if self != Self::Json {
            return self.line(session, &origin.to_string(), verdict.holds(), &verdict.to_string());
        }
        let object = OfMaze {
            ok: verdict.holds(),
            claims: verdict.outcomes.iter().map(OfClaim::new).collect(),
            ..OfMaze::valid(origin, verdict.maze.grid(), verdict.hint.as_deref())
        };
        session.raise(if object.ok { Status::Yes } else { Status::No });
        Ok(write_line(&mut session.out, &object)?)
    }

    /// For a maze of which nothing is claimed.
    pub(super) fn valid(
        self,
        session: &mut Session,
        origin: Origin<'_>,
        grid: &Grid,
    ) -> Result<()> {
        if self == Self::Json {
            return Ok(write_line(&mut session.out, &OfMaze::valid(origin, grid, None))?);
        }
        let text = format!("{grid} {}", origin.format.map_or("", Format::name));
        self.line(session, &origin.to_string(), true, &text)
    }

    pub(super) fn malformed(
        self,
        session: &mut Session,
        origin: Origin<'_>,
        problems: &Problems,
        most: usize,
    ) -> Result<()> {
        problems.iter().take(most).for_each(|problem| {
            session.report(
                Status::No,
                format_args!("{}: {}", place_of(origin.file, problem), problem.advised()),
            );
        });
        let unshown = problems.count() - problems.iter().take(most).count();
        if unshown > 0 {
            session.report(
                Status::No,
                format_args!("{origin}: and {}", counted(unshown, "more error")),
            );
        }
        let hint = problems.hint().map(Problem::advised);
        if let Some(hint) = &hint {
            session.report(Status::No, format_args!("{origin}: {hint}"));
        }
        match self {
            Self::Json => {
                let object = OfMaze {
                    errors: problems.iter().map(OfError::new).collect(),
                    error_count: problems.count(),
                    ..OfMaze::new(origin, hint.as_deref())
                };
                Ok(write_line(&mut session.out, &object)?)
            }
            Self::Quiet => Ok(()),
            Self::Text | Self::Messages => {
                let line = format!(
                    "invalid {}, {}",
                    origin.format.map_or("input", Format::name),
                    counted(problems.count(), "error")
                );
                self.line(session, &origin.to_string(), false, &line)
            }
        }
    }

    /// One line: `PLACE: ok: TEXT` or `PLACE: FAIL: TEXT`.
    pub(super) fn line(
        self,
        session: &mut Session,
        place: &str,
        holds: bool,
        text: &str,
    ) -> Result<()> {
        let status = if holds { Status::Yes } else { Status::No };
        let (word, color) = if holds { ("ok", AnsiColor::Green) } else { ("FAIL", AnsiColor::Red) };
        session.raise(status);
        match self {
            Self::Text => {
                let style = if session.has_color() {
                    color.on_default().bold()
                } else {
                    anstyle::Style::new()
                };
                writeln!(
                    session.out,
                    "{}: {style}{word}{style:#}: {}",
                    printable(place),
                    printable(text)
                )?;
            }
            Self::Quiet if holds => {}
            _ => session.report(status, format_args!("{place}: {word}: {text}")),
        }
        Ok(())
    }
}
