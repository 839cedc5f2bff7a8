//! Spares a part of a level the sweep with every move, where fewer already lead everywhere in it.
//!
//! A further move only adds ways. If the body can go from each stop of a chamber to each other,
//! and take all that is there, more ways change nothing. With three kinds of move in the air a
//! sweep takes 80 times as long as with none.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::sync::Arc;

use super::Survey;
use super::ground::{Contact, Stop, Target};
use super::site::Site;
use super::visit::{Spot, Visit};
use crate::maze::{Cell, Direction};
use crate::platforms::span::rounded;
use crate::platforms::sweep::tiers;
use crate::platforms::{LinkKind, MovementError};
use crate::support::components::components;
use crate::support::union_find::UnionFind;

/// One in so many stops is swept with every move, before it is looked again whether that is enough.
const FIRST_SHARE: usize = 6;
const MOST_APART: usize = 32;

/// The stops in one connected part of the open space, and the targets that reach into it.
#[derive(Default)]
struct Chamber {
    stops: Vec<usize>,
    targets: Vec<usize>,
    /// Where the body is when it touches this may matter, so every way to it counts.
    has_a_hindrance: bool,
}

impl Chamber {
    fn regions(&self, stops: &[Stop]) -> Vec<Vec<usize>> {
        let next = |stop: usize| Ok::<_, Infallible>(stops[stop].next.clone());
        let Ok(regions) = components(self.stops.iter().copied(), next);
        regions
    }
}

impl Survey {
    /// Sweeps the chambers that might be spared, each no further than it needs, and returns their stops in order.
    pub(super) fn sweep_chambers(
        &mut self,
        targets: &[Target<'_>],
    ) -> Result<Vec<usize>, MovementError> {
        let site = Arc::clone(&self.site);
        let mut fewer = tiers(&site.terrain);
        fewer.retain(|&kind| kind == LinkKind::Climb || kind.is_in_the_air());
        // The plain moves, and then one kind in the air unless there is no other.
        fewer.truncate((fewer.len() - 1).min(2));
        let mut chambers = if fewer.is_empty() { Vec::new() } else { site.chambers(targets) };
        let stops_of =
            |all: &[Chamber]| all.iter().flat_map(|own| &own.stops).copied().collect::<Vec<_>>();
        let mut settled = stops_of(&chambers);
        for rarest in fewer {
            self.sweep_stops(&stops_of(&chambers), rarest)?;
            chambers.retain(|own| !site.is_complete(own, &self.stops));
        }
        for chamber in &chambers {
            let order = site.nearest_to_what_is_apart(chamber, &self.stops);
            let (near, far) = order.split_at(order.len() / FIRST_SHARE);
            self.sweep_stops(near, LinkKind::Spring)?;
            if !site.is_complete(chamber, &self.stops) {
                self.sweep_stops(far, LinkKind::Spring)?;
            }
        }
        settled.sort_unstable();
        Ok(settled)
    }
}

impl Site {
    /// Those that might be spared. What is open at the top is one with what lies above the map.
    fn chambers(&self, targets: &[Target<'_>]) -> Vec<Chamber> {
        let open = self.open();
        let size = open.size;
        if open.doors.is_some() || !self.locks.is_empty() {
            return Vec::new();
        }
        let outside = size.area();
        let is_free = |tile: &Cell| !open.blocked.get(tile.x, tile.y);
        let mut parts = UnionFind::new(outside + 1);
        for tile in size.cells().filter(is_free) {
            let beside = [Direction::East, Direction::South].map(|way| size.neighbour(tile, way));
            let others = beside.into_iter().flatten().filter(is_free).map(|own| size.index(own));
            for other in others.chain((tile.y == 0).then_some(outside)) {
                parts.union(size.index(tile), other);
            }
        }
        let mut part_at = |tile: Option<Cell>| {
            parts
                .find(tile.filter(|&own| size.contains(own)).map_or(outside, |own| size.index(own)))
        };
        let mut chambers = BTreeMap::<usize, Chamber>::new();
        for stop in 0..self.first_in_the_air() {
            let [x, y] = self.feet_on(stop).unwrap_or_default();
            let y = y - open.movement.body_height / 2.0;
            let middle = (y >= 0.0).then(|| Cell::new(x as usize, y as usize));
            chambers.entry(part_at(middle)).or_default().stops.push(stop);
        }
        for target in targets {
            for &tile in target.tiles {
                let chamber = chambers.entry(part_at(Some(tile))).or_default();
                chamber.has_a_hindrance |= target.contact != Contact::Overlap;
                if chamber.targets.last() != Some(&target.id) {
                    chamber.targets.push(target.id);
                }
            }
        }
        chambers.into_values().filter(|own| !own.has_a_hindrance && !own.stops.is_empty()).collect()
    }

    /// Whether the moves in `stops` leave nothing to gain in a chamber.
    fn is_complete(&self, chamber: &Chamber, stops: &[Stop]) -> bool {
        let mut touches: Vec<_> = chamber
            .stops
            .iter()
            .flat_map(|&stop| stops[stop].touches.iter().map(move |&touch| (touch, stop)))
            .collect();
        touches.sort_unstable();
        touches.dedup_by_key(|(touch, _)| touch.target);
        chamber.regions(stops).len() == 1
            && touches.len() == chamber.targets.len()
            && touches.into_iter().all(|(touch, stop)| {
                !touch.is_in_flight || self.lands_after(self.spot_of(stop), touch.target)
            })
    }

    /// A chamber's stops, by their distance from some of those that are not in its largest region.
    fn nearest_to_what_is_apart(&self, chamber: &Chamber, stops: &[Stop]) -> Vec<usize> {
        let mut regions = chamber.regions(stops);
        regions.sort_by_key(Vec::len);
        regions.pop();
        let feet = |&stop: &usize| self.feet_on(stop).unwrap_or_default();
        let apart: Vec<_> = regions.iter().take(MOST_APART).map(|own| feet(&own[0])).collect();
        let mut order = chamber.stops.clone();
        order.sort_by_cached_key(|stop| {
            let [x, y] = feet(stop);
            apart.iter().map(|other| rounded((other[0] - x).abs() + (other[1] - y).abs())).min()
        });
        order
    }

    fn lands_after(&self, spot: Spot, target: usize) -> bool {
        let mut visit = Visit::new(self);
        let flights = self.arrival(&visit.places_after(spot, target)).flights;
        flights.into_iter().any(|flight| {
            visit.go_to(Spot::Air(flight));
            !visit.next().is_empty()
        })
    }
}
