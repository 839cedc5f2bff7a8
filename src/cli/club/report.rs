//! What `maze-club` prints: the table of marks with the reasons below it, or the list of exercises.

use std::io::Write;

use anstyle::AnsiColor;
use anyhow::Result;
use serde::Serialize;

use crate::cli::Session;
use crate::club::{Exercise, Mark, Member, State};
use crate::draw::write_evidence;
use crate::support::text::printable;
use crate::table::schema::{EXERCISES, MARKS};
use crate::table::{Dialect, TableWriter, Value, json, row};

/// Of the drawing of a failure.
const LINES: usize = 22;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum ReportFormat {
    Text,
    #[value(alias = "md")]
    Markdown,
    Json,
}

#[derive(Serialize)]
struct OfMark<'a> {
    member: &'a str,
    exercise: &'a str,
    state: &'static str,
    message: &'a str,
}

fn table_writer(session: &Session, format: ReportFormat) -> TableWriter {
    let dialect = if format == ReportFormat::Markdown { Dialect::Markdown } else { Dialect::Text };
    TableWriter::new(dialect, true, session.out.is_terminal())
}

pub(super) fn write_exercises(
    session: &mut Session,
    format: ReportFormat,
    exercises: &[Exercise],
) -> Result<()> {
    let mut table = table_writer(session, format);
    for exercise in exercises {
        let flags = exercise.flags();
        let others = exercise.other_names.join(" ");
        let row = row![exercise.chapter, exercise.name.as_str(), flags.as_str(), others.as_str()];
        if format == ReportFormat::Json {
            json::write_line(&mut session.out, &json::Row(&EXERCISES, row))?;
        } else {
            table.select(&mut session.out, &EXERCISES, &[])?;
            table.row(&mut session.out, &row)?;
        }
    }
    Ok(table.finish(&mut session.out)?)
}

pub(super) fn write_marks(
    session: &mut Session,
    format: ReportFormat,
    exercises: &[Exercise],
    members: &[Member],
    marks: &[Mark],
) -> Result<()> {
    if format == ReportFormat::Json {
        for Mark { member, exercise, state, message, .. } in marks {
            json::write_line(
                &mut session.out,
                &OfMark { member, exercise, state: state.name(), message },
            )?;
        }
        return Ok(());
    }
    let mut table = table_writer(session, format);
    let names: Vec<_> = members.iter().map(Member::name).collect();
    table.select(&mut session.out, &MARKS, &names)?;
    for Exercise { name, .. } in exercises {
        let own: Vec<_> = marks.iter().filter(|mark| mark.exercise == *name).collect();
        let state_of = |member: &&str| {
            own.iter().find(|mark| mark.member == *member).map_or("", |mark| mark.state.name())
        };
        if !own.is_empty() {
            let fields = std::iter::once(name.as_str()).chain(names.iter().map(state_of));
            table.row(&mut session.out, &fields.map(Value::Text).collect::<Vec<_>>())?;
        }
    }
    table.finish(&mut session.out)?;
    let has_color = format == ReportFormat::Text && session.has_color();
    let mut faulty = marks.iter().filter(|mark| mark.state != State::Ok);
    faulty.try_for_each(|mark| write_reason(&mut session.out, format, mark, has_color))
}

/// A heading, and the rest indented. In Markdown that is a block of code, in which text stays text.
fn write_reason(
    out: &mut impl Write,
    format: ReportFormat,
    mark: &Mark,
    has_color: bool,
) -> Result<()> {
    let Mark { member, exercise, state, message, example } = mark;
    let place = format!("{member}, {exercise}");
    if format == ReportFormat::Markdown {
        let mut heading = Vec::new();
        Value::Text(&place).spell(Dialect::Markdown, &mut heading);
        writeln!(out, "\n### {}: {state}\n", String::from_utf8_lossy(&heading))?;
    } else {
        let color = if *state > State::Unsure { AnsiColor::Red } else { AnsiColor::Yellow };
        let style = if has_color { color.on_default().bold() } else { anstyle::Style::new() };
        writeln!(out, "\n{}: {style}{state}{style:#}", printable(&place))?;
    }
    message.lines().try_for_each(|line| writeln!(out, "    {}", printable(line)))?;
    let mut drawing = Vec::new();
    // The reason stands without a drawing that is over a limit.
    if let Some(verdict) = example
        && !verdict.cells().is_empty()
        && write_evidence(&mut drawing, &verdict.maze, &verdict.cells(), LINES, has_color).is_ok()
    {
        String::from_utf8_lossy(&drawing)
            .lines()
            .try_for_each(|line| writeln!(out, "    {line}"))?;
    }
    Ok(())
}
