//! The platform graph, its route and its check as JSON.

use std::io::{self, Write};

use serde::Serialize;

use super::Page;
use super::tables::move_to;
use crate::cli::report::json::{self, Lazy, Row};
use crate::platforms::{Finding, Link, Playthrough};
use crate::table::schema::{ITEMS, LINKS, PLATFORMS, ROUTE};

#[derive(Serialize)]
struct Report<'a, L> {
    map: usize,
    width: f64,
    height: f64,
    platforms: Vec<Row<'a, 5>>,
    links: L,
    items: Vec<Row<'a, 4>>,
    /// Left out unless it was asked for, and null if there is none.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[allow(clippy::option_option, reason = "serde spells the two differently")]
    route: Option<Option<Route>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    check: Option<Check<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<[i64; 2]>,
}

#[derive(Serialize)]
struct LinkWithPath {
    #[serde(flatten)]
    row: Row<'static, 8>,
    #[serde(flatten)]
    path: Option<Path>,
}

#[derive(Serialize)]
struct Path {
    path: Vec<[f64; 2]>,
    moves: Vec<&'static str>,
}

#[derive(Serialize)]
struct Route {
    start: [f64; 2],
    goal: [f64; 2],
    cost: f64,
    steps: Vec<Row<'static, 7>>,
}

#[derive(Serialize)]
struct Check<'a> {
    ok: bool,
    soft_locks: Vec<usize>,
    unreachable_items: Vec<Row<'a, 4>>,
    messages: Vec<String>,
}

pub(super) fn write(out: &mut impl Write, page: &Page<'_>, has_paths: bool) -> io::Result<()> {
    let Page { map, graph, .. } = *page;
    let platforms = graph.platforms().iter().enumerate();
    let links = graph.links().iter().map(|link| LinkWithPath {
        row: Row(&LINKS, page.link_row(link)),
        path: has_paths.then(|| path_of(link)),
    });
    let report = Report {
        map: page.origin.number,
        width: map.size().width as f64,
        height: map.size().height as f64,
        platforms: platforms.map(|(id, own)| Row(&PLATFORMS, page.platform_row(id, own))).collect(),
        links: Lazy(links),
        items: map
            .items()
            .iter()
            .map(|(kind, cell)| Row(&ITEMS, page.item_row(kind, cell)))
            .collect(),
        route: page.routed.map(|play| route_of(page, play)),
        check: page.checked.map(|(play, findings)| check_of(page, play, findings)),
        origin: page.origin.corner,
    };
    json::write_line(out, &report)
}

fn path_of(link: &Link) -> Path {
    Path {
        path: link.path().iter().map(|point| [point.x, point.y]).collect(),
        moves: link.path()[1..].iter().map(move_to).collect(),
    }
}

fn route_of(page: &Page<'_>, play: &Playthrough<'_>) -> Option<Route> {
    let route = play.route().ok()?;
    let steps = play.steps().into_iter().enumerate();
    Some(Route {
        start: page.graph.point(route.start()),
        goal: page.graph.point(route.goal()),
        cost: route.cost(),
        steps: steps.map(|(number, step)| Row(&ROUTE, page.step_row(number, &step))).collect(),
    })
}

fn check_of<'a>(page: &Page<'_>, play: &Playthrough<'_>, findings: &'a [Finding]) -> Check<'a> {
    let (mut soft_locks, mut unreachable_items) = (Vec::new(), Vec::new());
    for finding in findings {
        match finding {
            Finding::SoftLock(_, id) => soft_locks.push(*id),
            Finding::UnreachableItem(cell, kind) => {
                unreachable_items.push(Row(&ITEMS, page.item_row(kind, *cell)));
            }
            _ => {}
        }
    }
    let messages = findings.iter().map(|finding| page.sentence(play, finding)).collect();
    Check { ok: findings.is_empty(), soft_locks, unreachable_items, messages }
}
