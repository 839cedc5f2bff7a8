//! The links that never leave the ground: rides, steps, and crawls under a low ceiling.

use super::span::{EPSILON, Span, floor};
use super::terrain::{Targets, Terrain, rides};
use super::{Link, LinkKind, Platform};
use crate::maze::Cell;

/// Appends those that leave a platform, in order of where they lead.
pub(super) fn add_links(terrain: &Terrain, from: usize, links: &mut Vec<Link>) {
    let mut own = rides(terrain, from);
    let walks = steps(terrain, from).chain(crawls(terrain, from));
    own.extend(walks.filter(|link| !terrain.are_one(from, link.to)));
    own.sort_by_key(Link::to);
    own.dedup_by_key(|link| link.to);
    links.append(&mut own);
}

/// A step is taken where the body touches the corner of the upper platform. It takes no time, so a
/// slope costs what its width does.
fn steps(terrain: &Terrain, from: usize) -> impl Iterator<Item = Link> {
    let own = terrain.platforms[from];
    let most = floor(terrain.movement.step) as usize;
    let above = (own.y.saturating_sub(most)..own.y)
        .flat_map(move |y| terrain.platforms_at(y, own.standing));
    let up = above.flat_map(move |upper| {
        let ways = ways_down(terrain, terrain.platforms[upper], most);
        ways.filter(move |&(_, lower)| lower == from).map(move |(x, _)| (x, upper))
    });
    ways_down(terrain, own, most).chain(up).map(move |(x, to)| {
        Link::on_foot(LinkKind::Walk, [from, to], [(x, own.y), (x, terrain.platforms[to].y)])
    })
}

/// Each edge of a platform that has another at `most` so many rows below it, with that other.
fn ways_down(
    terrain: &Terrain,
    upper: Platform,
    most: usize,
) -> impl Iterator<Item = (f64, usize)> {
    let corners = terrain.touching(&(upper.x0..upper.x1 + 1));
    let edges = [(corners.lo, upper.standing.lo), (corners.hi, upper.standing.hi)];
    // Beside a lift, the edge may be over a one-way tile.
    let is_clear = move |x: f64| {
        let mut gaps = terrain.rooms(&terrain.one_way, upper.y..upper.y + 1, Span::point(x));
        gaps.any(|gap| gap.meet(Span::point(x)).is_some())
    };
    let edges = edges
        .into_iter()
        .filter(move |&(corner, end)| most > 0 && (corner - end).abs() <= EPSILON && is_clear(end));
    edges.flat_map(move |(x, _)| {
        let at = Span::point(x);
        let is_free = move |&y: &usize| {
            let rows = terrain.rows_passed(y as f64 - 1.0, y as f64);
            terrain.rooms(&terrain.blocked, rows, at).any(|room| room.meet(at).is_some())
        };
        let rows = (upper.y + 1..terrain.size.height).take(most).take_while(is_free);
        let below = rows.flat_map(move |y| terrain.platforms_at(y, at));
        // A lift may be elsewhere, so it hides nothing.
        let mut is_in_sight = true;
        below
            .take_while(move |&id| {
                std::mem::replace(&mut is_in_sight, terrain.platforms[id].is_lift)
            })
            .map(move |id| (x, id))
    })
}

/// To the platform on each side, if only a low ceiling parts them.
fn crawls(terrain: &Terrain, from: usize) -> impl Iterator<Item = Link> {
    let own = terrain.platforms[from];
    let way = terrain.crawlway_of(&own);
    [from.wrapping_sub(1), from + 1].into_iter().filter_map(move |to| {
        let other = terrain
            .platforms
            .get(to)
            .filter(|other| way.is_some() && terrain.crawlway_of(other) == way)?;
        let (start, end) = if to < from {
            (own.standing.lo, other.standing.hi)
        } else {
            (own.standing.hi, other.standing.lo)
        };
        Some(Link::on_foot(LinkKind::Crawl, [from, to], [(start, own.y), (end, own.y)]))
    })
}

/// The crawl from a platform to the nearest target under a low ceiling, and its tile.
pub(super) fn crawl_to(terrain: &Terrain, from: usize, targets: &Targets) -> Option<(Link, Cell)> {
    let own = terrain.platforms[from];
    let way = terrain.crawl_from(&own)?;
    let crawls = targets.touched(terrain, &way).map(|touch| {
        let end = touch.endpoint(terrain, way.span).comfortable.lo;
        let ends = [(own.standing.nearest_to(end), own.y), (end, own.y)];
        (Link::on_foot(LinkKind::Crawl, [from; 2], ends), touch.tile)
    });
    crawls.min_by(|a, b| a.0.cost.total_cmp(&b.0.cost))
}
