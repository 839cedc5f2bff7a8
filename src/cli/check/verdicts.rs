//! How `maze-check` words its verdicts, as text and as JSON.

use std::io::Write;

use anstyle::AnsiColor;
use anyhow::Result;
use serde_json::{Value, json};

use crate::analyze::{Evidence, Outcome};
use crate::cli::located::place_of;
use crate::cli::{Origin, Session, Status, advice};
use crate::input::{Format, Problems};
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
        grid: &Grid,
        outcomes: &[Outcome<'_>],
        hint: Option<&str>,
    ) -> Result<()> {
        let holds = outcomes.iter().all(Outcome::holds);
        if self == Self::Json {
            let claims = outcomes.iter().map(|Outcome { claim, evidence }| {
                let cells: Vec<_> = evidence.iter().flat_map(Evidence::cells).map(|cell| [cell.x, cell.y]).collect();
                json!({"claim": claim.name(), "holds": evidence.is_none(), "message": evidence.as_ref().map(advice::of_evidence), "cells": cells})
            });
            let size = grid.size();
            let fields = json!({"ok": holds, "valid": true, "width": size.width, "height": size.height, "shape": grid.shape().name(), "claims": claims.collect::<Vec<_>>(), "hint": hint});
            return Self::object(session, origin, fields);
        }
        let mut line = format!("{grid} {}", origin.format.map_or("", Format::name));
        for Outcome { claim, evidence } in outcomes {
            match evidence {
                None if holds => line.extend([", ", claim.name()]),
                None => {}
                Some(evidence) => {
                    line.extend(["; ", claim.name(), " fails: ", &advice::of_evidence(evidence)]);
                }
            }
        }
        line.extend(hint.into_iter().flat_map(|hint| ["; ", hint]));
        self.line(session, &origin.to_string(), holds, &line)
    }

    pub(super) fn malformed(
        self,
        session: &mut Session,
        origin: Origin<'_>,
        problems: &Problems,
    ) -> Result<()> {
        problems.iter().for_each(|problem| {
            session.report(
                Status::No,
                format_args!("{}: {}", place_of(origin.file, problem), advice::of_problem(problem)),
            );
        });
        let unshown = problems.count() - problems.iter().count();
        if unshown > 0 {
            session.report(
                Status::No,
                format_args!("{origin}: and {}", counted(unshown, "more error")),
            );
        }
        let hint = problems.hint().map(advice::of_problem);
        if let Some(hint) = &hint {
            session.report(Status::No, format_args!("{origin}: {hint}"));
        }
        match self {
            Self::Json => {
                let errors = problems.iter().map(|problem| {
                    json!({"line": problem.line(), "column": problem.column(), "cell": problem.cell().map(|cell| [cell.x, cell.y]), "message": advice::of_problem(problem)})
                });
                let fields = json!({"ok": false, "valid": false, "errors": errors.collect::<Vec<_>>(), "error_count": problems.count(), "hint": hint});
                Self::object(session, origin, fields)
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

    /// Every object has every key, so that a script need not ask which kind it holds.
    fn object(session: &mut Session, origin: Origin<'_>, fields: Value) -> Result<()> {
        let mut object = json!({
            "map": origin.number, "file": origin.file, "format": origin.format.map(Format::name),
            "width": null, "height": null, "errors": [], "error_count": 0, "claims": [],
        });
        if let (Some(object), Value::Object(fields)) = (object.as_object_mut(), fields) {
            object.extend(fields);
            object.extend(origin.corner.map(|corner| ("origin".into(), json!(corner))));
        }
        write_json(session, &object)
    }
}

/// An object whose `ok` is false makes the answer no.
pub(super) fn write_json(session: &mut Session, object: &Value) -> Result<()> {
    session.raise(if object["ok"] == false { Status::No } else { Status::Yes });
    Ok(write_line(&mut session.out, object)?)
}
