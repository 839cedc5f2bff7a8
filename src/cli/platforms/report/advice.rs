//! How close a check was, and what would mend it.

use std::io::{self, Write};

use serde::Serialize;

use super::Page;
use crate::game::{Suggestion, Suggestions};
use crate::platforms::{Finding, Link, Slack, Verdict};
use crate::support::text::{Decimal, counted};
use crate::table::schema::SLACK;
use crate::table::{TableWriter, Value, row};

/// What `--slack`, `--margin` and `--suggest` add to a verdict.
#[derive(Default)]
pub(super) struct Advice {
    /// Whether the slack was looked for.
    pub has_slack: bool,
    pub slack: Option<Slack>,
    pub suggestions: Option<Suggestions>,
}

#[derive(Serialize)]
pub(super) struct AdviceJson {
    /// Left out unless it was looked for, and null if no jump has a route.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[allow(clippy::option_option, reason = "serde spells the two differently")]
    slack: Option<Option<i32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    deciding: Option<MoveJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    suggestions: Option<Vec<EditJson>>,
}

#[derive(Serialize)]
struct MoveJson {
    kind: &'static str,
    from: [f64; 2],
    to: [f64; 2],
}

#[derive(Serialize)]
struct EditJson {
    x: f64,
    y: f64,
    tile: char,
    /// The numbers of the findings.
    mends: Vec<usize>,
}

/// One level's row in the table of slacks.
pub(super) struct SlackRow {
    level: String,
    percent: Option<i32>,
    deciding: String,
}

fn ends_of(link: &Link) -> [[f64; 2]; 2] {
    [0, link.path().len() - 1].map(|nth| [link.path()[nth].x, link.path()[nth].y])
}

impl Page<'_> {
    /// As `--set` takes it, whatever the report counts in.
    fn edit(&self, &Suggestion { tile, character, .. }: &Suggestion) -> ([f64; 2], char) {
        (crate::tiles::Units::editor_tiles(self.map).tile(tile), character)
    }

    fn deciding_move(&self) -> Option<String> {
        let link = self.advice.slack.as_ref()?.deciding.as_ref()?;
        let [from, to] = ends_of(link).map(|point| self.here().point(point));
        Some(format!("{} from {from} to {to}", link.kind()))
    }

    /// The lines that follow the verdict.
    pub(super) fn advice_in_words(&self, verdict: &Verdict) -> Vec<String> {
        let about = |finding: &Finding| {
            format!("the {} at {}", finding.kind(), self.here().tile(finding.place()))
        };
        let subject = |number: usize| {
            if verdict.failures.len() > 1 { about(&verdict.failures[number]) } else { "it".into() }
        };
        let mut lines = Vec::new();
        if let Some(Suggestions { edits, unmended }) = &self.advice.suggestions {
            for suggestion in edits {
                let ([x, y], character) = self.edit(suggestion);
                let edit = format!("{},{}={character}", Decimal(x), Decimal(y));
                let mended = match suggestion.mends[..] {
                    [only] => subject(only),
                    ref all if all.len() == verdict.failures.len() => "them all".into(),
                    ref some => format!(
                        "{} and {}",
                        subject(some[0]),
                        counted(some.len() - 1, "more finding")
                    ),
                };
                lines.push(format!(
                    "--set {} mends {mended}",
                    shlex::try_quote(&edit).unwrap_or_default()
                ));
            }
            lines.extend(
                unmended
                    .iter()
                    .map(|&number| format!("no single tile near there mends {}", subject(number))),
            );
        }
        if self.advice.has_slack {
            let deciding =
                self.deciding_move().map(|own| format!("; the {own} decides")).unwrap_or_default();
            lines.push(match self.advice.slack.as_ref().map(|slack| slack.percent) {
                None => format!(
                    "no slack: even a jump that grows by {}% has no route",
                    Slack::MOST_GROWTH
                ),
                Some(100) => "slack 100%: the route needs no jump".into(),
                Some(percent @ ..0) => {
                    format!("slack {percent}%: the jump must grow by {}%{deciding}", -percent)
                }
                Some(percent) => format!("slack {percent}%{deciding}"),
            });
        }
        lines
    }

    pub(super) fn advice_json(&self) -> AdviceJson {
        let Advice { has_slack, slack, suggestions } = self.advice;
        let of_edit = |suggestion: &Suggestion| {
            let ([x, y], tile) = self.edit(suggestion);
            EditJson { x, y, tile, mends: suggestion.mends.clone() }
        };
        let of_move = |link: &Link| {
            let [from, to] = ends_of(link).map(|point| self.units.point(point));
            MoveJson { kind: link.kind().name(), from, to }
        };
        AdviceJson {
            slack: has_slack.then(|| slack.as_ref().map(|own| own.percent)),
            deciding: slack.as_ref().and_then(|own| own.deciding.as_ref()).map(of_move),
            suggestions: suggestions.as_ref().map(|own| own.edits.iter().map(of_edit).collect()),
        }
    }

    pub(super) fn slack_row(&self) -> SlackRow {
        SlackRow {
            level: self.origin.to_string(),
            percent: self.advice.slack.as_ref().map(|slack| slack.percent),
            deciding: self.deciding_move().unwrap_or_default(),
        }
    }
}

/// From the easiest level to the tightest.
pub(super) fn write_slacks(
    out: &mut impl Write,
    writer: &mut TableWriter,
    mut rows: Vec<SlackRow>,
) -> io::Result<()> {
    rows.sort_by_key(|own| std::cmp::Reverse(own.percent));
    writeln!(out)?;
    writer.select(out, &SLACK, &[])?;
    rows.iter().try_for_each(|SlackRow { level, percent, deciding }| {
        writer.row(out, &row![percent.map(f64::from), Value::Text(level), Value::Text(deciding)])
    })
}
