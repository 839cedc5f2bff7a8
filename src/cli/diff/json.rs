//! A difference as JSON: one object for each map that differs.

use std::io::{self, Write};

use serde::Serialize;

use super::parts::{Heading, News};
use crate::diff::{Change, Difference, Turn};
use crate::table::json::{Lazy, write_line};

#[derive(Serialize)]
struct OfMap<'a, C> {
    /// Its number in the new file, and in the old.
    map: Option<usize>,
    old_map: Option<usize>,
    file: Option<&'a str>,
    title: Option<&'a str>,
    status: &'static str,
    changes: C,
    another_maze: bool,
    turn: Option<&'static str>,
    effects: Vec<String>,
    findings: Vec<OfFinding<'a>>,
}

#[derive(Serialize)]
struct OfChange {
    kind: &'static str,
    x: Option<i64>,
    y: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    side: Option<String>,
    old: Option<String>,
    new: Option<String>,
}

#[derive(Serialize)]
struct OfFinding<'a> {
    status: &'static str,
    kind: &'static str,
    message: &'a str,
}

impl OfChange {
    fn new(difference: &Difference<'_>, change: Change) -> Self {
        let kind = change.kind();
        let place = change.place();
        let mut side = None;
        let [old, new] = match change {
            Change::Size { old, new, .. } => [Some(old), Some(new)],
            Change::Wall { cell, way, is_open } => {
                side = Some(difference.side_name(cell, way));
                [!is_open, is_open]
                    .map(|is_open| Some(if is_open { "open" } else { "wall" }.into()))
            }
            Change::Crossing { .. } => [None, None],
            Change::Tile { old, new, .. } => [old, new].map(|tile| Some(tile.name().into())),
            Change::Mark { old, new, .. } => [old, new],
            Change::Moved { from, place, .. } => {
                [from, place].map(|own| Some(format!("{},{}", own.x, own.y)))
            }
            Change::Path { old, new, .. } => [old, new].map(|steps| Some(steps?.to_string())),
        };
        Self { kind, x: place.map(|own| own.x), y: place.map(|own| own.y), side, old, new }
    }
}

/// There is no `difference` where one of the maps is missing.
pub(super) fn write(
    out: &mut impl Write,
    heading: Heading<'_>,
    difference: Option<&Difference<'_>>,
    news: &[News],
) -> io::Result<()> {
    let changes = || {
        difference
            .into_iter()
            .flat_map(|own| own.changes().map(|change| OfChange::new(own, change)))
    };
    let findings = news.iter().map(|News { is_new, kind, message }| OfFinding {
        status: if *is_new { "new" } else { "gone" },
        kind,
        message,
    });
    let object = OfMap {
        map: heading.new.map(|own| own.number_in_file),
        old_map: heading.old.map(|own| own.number_in_file),
        file: heading.new.or(heading.old).map(|own| own.file),
        title: heading.title,
        status: match (heading.old, heading.new) {
            (None, _) => "new",
            (_, None) => "missing",
            _ => "changed",
        },
        changes: Lazy(changes),
        another_maze: difference.is_some_and(Difference::is_another_maze),
        turn: difference.and_then(Difference::turn).map(Turn::name),
        effects: difference.map(Difference::consequences).unwrap_or_default(),
        findings: findings.collect(),
    };
    write_line(out, &object)
}
