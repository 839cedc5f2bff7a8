//! The platform graph, its route and its check as JSON.

use std::io::{self, Write};

use serde::Serialize;

use super::Page;
use super::advice::AdviceJson;
use super::tables::move_to;
use crate::cli::findings::{FindingJson, Teller};
use crate::platforms::{Link, Playthrough, Verdict};
use crate::table::json::{self, Lazy, Row};
use crate::table::schema::{ITEMS, LINKS, PLATFORMS, ROUTE};

#[derive(Serialize)]
struct Report<'a, L> {
    map: usize,
    width: f64,
    height: f64,
    platforms: Vec<Platform>,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<&'a str>,
}

#[derive(Serialize)]
struct Platform {
    #[serde(flatten)]
    row: Row<'static, 5>,
    kind: &'static str,
    /// Null if the level has no start.
    reachable: Option<bool>,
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
    #[serde(rename = "path")]
    points: Vec<[f64; 2]>,
    moves: Vec<&'static str>,
    times: Vec<f64>,
    /// Of each jump in the air.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    rises: Vec<f64>,
}

#[derive(Serialize)]
struct Route {
    start: [f64; 2],
    goal: [f64; 2],
    cost: f64,
    steps: Vec<Row<'static, 7>>,
    /// The move that touches a goal in the air.
    #[serde(skip_serializing_if = "Option::is_none")]
    finish: Option<Path>,
}

#[derive(Serialize)]
struct Check<'a> {
    ok: bool,
    has_goal: bool,
    findings: Vec<FindingJson<'a>>,
    #[serde(flatten)]
    advice: AdviceJson,
}

pub(super) fn write(
    out: &mut impl Write,
    page: &Page<'_>,
    teller: Teller<'_>,
    has_paths: bool,
) -> io::Result<()> {
    let Page { map, graph, .. } = *page;
    let reachable =
        page.play.map_or_else(|| graph.reachable_from_starts(map), Playthrough::reachable);
    let platforms = graph.platforms().iter().enumerate().map(|(id, own)| Platform {
        row: Row(&PLATFORMS, page.platform_row(id, own)),
        kind: own.kind(map).name(),
        reachable: reachable.as_ref().map(|all| all[id]),
    });
    let links = || {
        graph.links().iter().map(|link| LinkWithPath {
            row: Row(&LINKS, page.link_row(link)),
            path: has_paths.then(|| path_of(page, link)),
        })
    };
    let report = Report {
        map: page.origin.number,
        width: page.units.width(map.size().width as f64),
        height: page.units.height(map.size().height as f64),
        platforms: platforms.collect(),
        links: Lazy(links),
        items: map
            .items()
            .iter()
            .map(|(kind, cell)| Row(&ITEMS, page.item_row(kind, cell)))
            .collect(),
        route: page.routed().map(|play| route_of(page, play)),
        check: page.verdict.map(|verdict| check_of(page, teller, verdict)),
        origin: page.origin.corner,
        title: page.origin.level,
    };
    json::write_line(out, &report)
}

fn path_of(page: &Page<'_>, link: &Link) -> Path {
    Path {
        points: link.path().iter().map(|point| page.units.point([point.x, point.y])).collect(),
        moves: link.path()[1..].iter().map(|point| move_to(link, point)).collect(),
        times: page.graph.times(link).into_iter().map(|time| page.units.width(time)).collect(),
        rises: link
            .path()
            .iter()
            .filter_map(|point| Some(page.units.height(point.air_move?.rise()?)))
            .collect(),
    }
}

fn route_of(page: &Page<'_>, play: &Playthrough<'_>) -> Option<Route> {
    let (route, steps) = (play.route()?, play.steps());
    let last = steps.last().filter(|_| route.finish().is_some());
    let rows =
        steps.iter().enumerate().map(|(number, step)| Row(&ROUTE, page.step_row(number, step)));
    Some(Route {
        start: page.units.point(page.graph.point(route.start())),
        goal: page
            .units
            .point(last.map_or(page.graph.point(route.goal()), |step| [step.x, step.y])),
        cost: page.units.width(route.cost()),
        steps: rows.collect(),
        finish: route.finish().map(|(link, _)| path_of(page, link)),
    })
}

fn check_of<'a>(page: &Page<'a>, teller: Teller<'a>, verdict: &'a Verdict) -> Check<'a> {
    let Verdict { failures, accepted } = verdict;
    let all = failures.iter().map(|own| (own, false)).chain(accepted.iter().map(|own| (own, true)));
    Check {
        ok: failures.is_empty(),
        has_goal: page.play.is_some_and(Playthrough::has_aim),
        findings: all
            .map(|(own, is_accepted)| teller.finding_json(own, page.origin.file, is_accepted))
            .collect(),
        advice: page.advice_json(),
    }
}
