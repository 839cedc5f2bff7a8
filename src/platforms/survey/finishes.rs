//! The first move of a route from a start in the air, and the last to a goal in the air.

use super::ground::{Contact, Ground, Place, Target};
use super::site::Site;
use super::visit::{Spot, Visit};
use super::{Detail, Survey};
use crate::maze::Cell;
use crate::platforms::build::{Builder, Finish};
use crate::platforms::span::Span;
use crate::platforms::sweep::Sweep;
use crate::platforms::{Foothold, Graph};
use crate::support::groups::Groups;
use crate::support::spread::spread;
use crate::tiles::TileMap;

/// The first platforms that the body can get to from a tile in the air, also by a ladder or a
/// door. The nearest come first.
pub(in crate::platforms) fn landings(map: &TileMap, graph: &Graph, tile: Cell) -> Vec<Foothold> {
    let site = Site::new(map, graph.movement(), &[]);
    let Some(feet @ [x, _]) = site.feet_at(tile) else { return Vec::new() };
    let terrain = &site.terrain;
    let flights = site.arrival(&[Place::standing(tile, feet)]).flights;
    let mut visit = Visit { sweep: Sweep::new(terrain), ..Visit::new(&site) };
    let mut landings = Vec::new();
    let first_rung = terrain.platforms.len();
    let fall = site.first_in_the_air();
    spread(fall + 1, [fall], |stop| {
        match flights.first() {
            Some(&flight) if stop == fall => visit.go_to(Spot::Air(flight)),
            Some(_) => visit.go_to(site.spot_of(stop)),
            None => {
                let floors = terrain.platforms_at(feet[1].round() as usize, Span::point(x));
                landings.extend(floors.map(|platform| Foothold { platform, x }));
                return Vec::new();
            }
        }
        landings.extend(visit.sweep.landings.iter().map(|landing| {
            let standing = terrain.platforms[landing.platform].standing;
            let reach = visit.sweep.stages[landing.stage].span.clipped(standing);
            Foothold { platform: landing.platform, x: reach.nearest_to(x) }
        }));
        visit.next().into_iter().filter(|&next| next >= first_rung).collect()
    });
    // The map may have been changed since the graph was built.
    landings.retain(|landing| landing.platform < graph.platforms().len());
    let detour = |landing: &Foothold| (landing.x - x).abs();
    landings.sort_by(|a, b| a.platform.cmp(&b.platform).then(detour(a).total_cmp(&detour(b))));
    landings.dedup_by_key(|landing| landing.platform);
    landings.sort_by(|a, b| detour(a).total_cmp(&detour(b)));
    landings
}

/// For each platform that `is_reached`, and from which one move touches any of some tiles, that move.
pub(in crate::platforms) fn finishes(
    map: &TileMap,
    graph: &Graph,
    is_reached: &[bool],
    tiles: &[Cell],
) -> Vec<Finish> {
    let target = Target { id: 0, tiles, contact: Contact::Overlap };
    let Ok(survey) = Survey::new(map, graph.movement(), &[target], Detail::EveryMove) else {
        return Vec::new();
    };
    let Site { terrain, ladders, overlaps, .. } = &*survey.site;
    let stops = survey.stops();
    let moves =
        stops.iter().zip(0..).flat_map(|(stop, from)| stop.next.iter().map(move |&to| (to, from)));
    let before = Groups::<u32>::new(stops.len(), moves);
    let leading_to_it = |first_passed: usize| {
        let touching = (0..stops.len()).filter(|&stop| !stops[stop].touches.is_empty());
        spread(stops.len(), touching, |stop| {
            let earlier = if stop >= first_passed { &before[stop] } else { &[] };
            earlier.iter().map(|&own| own as usize)
        })
    };
    let first_rung = terrain.platforms.len();
    let first_in_the_air = survey.site.first_in_the_air();
    let by_doors = leading_to_it(first_in_the_air);
    let rungs: Vec<_> = (first_rung..first_in_the_air)
        .filter(|&stop| by_doors[stop])
        .map(|stop| stop - first_rung)
        .collect();
    let is_near = leading_to_it(first_rung);
    let mut builder = Builder::new(terrain, ladders.as_ref());
    let near = (0..first_rung).filter(|&id| is_near[id] && is_reached.get(id) == Some(&true));
    near.filter_map(|platform| builder.finish(platform, overlaps, &rungs)).collect()
}
