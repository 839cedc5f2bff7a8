//! Puts the body at some places, as a start, a door or a change of the terrain does.

use super::ground::{Place, Stop, Touched};
use super::site::Site;
use super::visit::{NUDGE, Spot, Visit};
use super::{Origin, Survey};
use crate::maze::Cell;
use crate::platforms::MovementError;
use crate::platforms::span::{Span, floor, is_whole, rounded};
use crate::platforms::sweep::{Abilities, Moment};
use crate::platforms::terrain::Pass;

/// What becomes of the body at some places.
#[derive(Default)]
pub(super) struct Arrival {
    pub flights: Vec<Moment>,
    /// The platforms that it is on at once.
    floors: Vec<usize>,
    /// The barriers that it is in at once.
    pub caught: Vec<(usize, Place)>,
}

/// Arrivals that share it are the same.
pub(super) type ArrivalKey = Vec<i64>;

impl Arrival {
    fn key(&self) -> ArrivalKey {
        let ends = |own: &Moment| [own.span.lo, own.span.hi].map(rounded);
        let flights = self.flights.iter().flat_map(|own| own.motion().into_iter().chain(ends(own)));
        let caught = self.caught.iter().flat_map(|(target, place)| {
            let flight =
                place.moment.iter().flat_map(|own| own.motion().into_iter().chain(ends(own)));
            flight.chain([*target as i64])
        });
        let counts =
            [self.flights.len(), self.floors.len()].into_iter().chain(self.floors.iter().copied());
        counts.map(|own| own as i64).chain(flights).chain(caught).collect()
    }

    /// Joins the flights that differ only in spans which meet.
    fn merged(mut self) -> Self {
        self.floors.sort_unstable();
        self.floors.dedup();
        self.flights.sort_by_cached_key(|own| (own.motion(), rounded(own.span.lo)));
        self.flights.dedup_by(|next, kept| {
            let is_one = next.motion() == kept.motion() && next.span.meet(kept.span).is_some();
            if is_one {
                kept.span = kept.span.including(next.span.hi);
            }
            is_one
        });
        self
    }
}

impl Site {
    /// Where the feet are that are put at a tile: as high as the body fits, from its bottom down.
    pub(super) fn feet_at(&self, tile: Cell) -> Option<[f64; 2]> {
        let open = self.open();
        if !open.size.contains(tile) || open.blocked.get(tile.x, tile.y) {
            return None;
        }
        let x = open.middle_of(tile.x);
        let feet = tile.y as f64 + 1.0;
        let under_ceilings = (0..=tile.y).map(|head| head as f64 + open.movement.body_height);
        let near = Span::point(x).widened(open.half);
        std::iter::once(feet).chain(under_ceilings.filter(|&y| y > feet)).find_map(|y| {
            let room = open.clear_parts(open.rows_passed(y, y), near).next()?;
            Some([room.nearest_to(x), y])
        })
    }

    /// The platform that a straight drop from a tile ends on.
    pub(super) fn floor_below(&self, tile: Cell) -> Option<usize> {
        let terrain = &self.terrain;
        let mut rows =
            (tile.y + 1..terrain.size.height).take_while(|&y| !terrain.blocked.get(tile.x, y - 1));
        rows.find_map(|y| terrain.platform_of(Cell::new(tile.x, y)))
    }

    pub(super) fn arrival(&self, places: &[Place]) -> Arrival {
        let mut arrival = Arrival::default();
        for place in places {
            self.add_place(place, &mut arrival);
        }
        arrival.merged()
    }

    fn add_place(&self, place: &Place, arrival: &mut Arrival) {
        let terrain = &self.terrain;
        let open = self.open();
        let fits = |&[x, y]: &[f64; 2]| {
            open.clear_parts(open.rows_passed(y, y), Span::point(x)).next().is_some()
        };
        let given = place.point.filter(fits);
        let feet = given.or_else(|| self.feet_at(place.tile));
        if place.point.is_none() && feet.is_none_or(|feet| self.barriers_at(feet).is_empty()) {
            arrival.floors.extend(self.floor_below(place.tile));
        }
        let Some([x, y]) = feet else { return };
        let at_rest = Moment::at_rest(Span::point(x), y, Abilities::of(&terrain.movement));
        let mut moment = given.and(place.moment).unwrap_or(at_rest);
        let room_in = |rows| {
            terrain
                .rooms(&terrain.blocked, rows, moment.span)
                .find(|room| room.meet(Span::point(x)).is_some())
        };
        let passed = terrain.rows_passed(y.min(moment.since), y.max(moment.since));
        let Some(room) = room_in(passed.clone()).or_else(|| room_in(terrain.rows_passed(y, y)))
        else {
            let place = Place { point: feet, moment: Some(moment), ..*place };
            return arrival
                .caught
                .extend(self.barriers_at([x, y]).into_iter().map(|id| (id, place)));
        };
        // On the way here it may have run into a barrier.
        for beyond in [room.lo - NUDGE, room.hi + NUDGE].map(Span::point) {
            if moment.span.meet(beyond).is_some()
                && open.clear_parts(passed.clone(), beyond).next().is_some()
            {
                let pass = Pass { rows: passed.clone(), span: beyond, stage: None };
                let touches = self.barriers.touched(terrain, &pass);
                let place =
                    |tile| Place { tile, point: Some([beyond.lo, y]), moment: Some(moment) };
                arrival.caught.extend(touches.map(|touch| (touch.id, place(touch.tile))));
            }
        }
        moment.span = moment.span.clipped(room).including(x);
        let row = floor(y) as usize;
        let can_stand = moment.is_at_rest() && is_whole(y) && row < terrain.size.height;
        let floors = if can_stand {
            terrain.platforms_at(row, Span::point(x)).collect()
        } else {
            Vec::new()
        };
        if floors.is_empty() || moment.span.len() > 0.0 {
            arrival.flights.push(moment);
        }
        arrival.floors.extend(floors);
    }

    fn barriers_at(&self, [x, y]: [f64; 2]) -> Vec<usize> {
        let pass = self.terrain.pass_at(Span::point(x), y);
        self.barriers.touched(&self.terrain, &pass).map(|touch| touch.id).collect()
    }
}

impl Survey {
    /// The stop of an arrival. If it is new, it is left for [`Self::sweep_new_stops`].
    pub(super) fn stop_for(&mut self, arrival: Arrival) -> usize {
        if let ([only], [], []) = (&arrival.floors[..], &arrival.flights[..], &arrival.caught[..]) {
            return *only;
        }
        let first_free = self.site.first_in_the_air() + self.origins.len();
        let stop = *self.arrivals.entry(arrival.key()).or_insert(first_free);
        if stop == first_free {
            self.origins.push(Origin::Arrival(arrival));
        }
        stop
    }

    /// Doors of one name are one hub, so that each needs one way in and one way out.
    pub(super) fn hub_for(&mut self, group: usize, left: Abilities) -> usize {
        let first_free = self.site.first_in_the_air() + self.origins.len();
        let stop = *self.hubs.entry((group, left)).or_insert(first_free);
        if stop == first_free {
            self.origins.push(Origin::Hub(group, left));
        }
        stop
    }

    pub(super) fn sweep_new_stops(&mut self) -> Result<(), MovementError> {
        let site = std::sync::Arc::clone(&self.site);
        let mut visit = Visit::new(&site);
        while let Some(origin) = self.origins.get(self.stops.len() - site.first_in_the_air()) {
            let mut stop = Stop::default();
            let mut doors = Vec::new();
            match *origin {
                Origin::Arrival(ref arrival) => {
                    stop.next.clone_from(&arrival.floors);
                    let caught = arrival
                        .caught
                        .iter()
                        .map(|&(target, _)| Touched { target, is_in_flight: true });
                    stop.touches.extend(caught);
                    for &flight in &arrival.flights {
                        doors.extend(visit.add_moves(
                            Spot::Air(flight),
                            self.seeks_deaths,
                            &mut stop,
                        ));
                    }
                }
                Origin::Hub(group, left) => {
                    let exits = site.open().doors.iter().flat_map(|doors| doors.exits_in(group));
                    for (span, y) in exits.filter_map(|exit| exit.place(site.open())) {
                        let moment = Some(Moment::at_rest(span, y, left));
                        let place = Place {
                            tile: Cell::default(),
                            point: Some([span.middle(), y]),
                            moment,
                        };
                        stop.next.push(self.stop_for(site.arrival(&[place])));
                    }
                }
            }
            let stop = self.with_doors(stop, doors);
            self.stops.push(stop);
        }
        self.count_steps(visit.sweep.steps())
    }
}
