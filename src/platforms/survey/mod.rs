//! A side-view level as stops, and the single moves between them.
//!
//! Each platform and each rung is swept once, and no path is traced. The stops are numbered
//! through the platforms, the rungs, and then the places in the air as they come up.

mod entry;
mod finishes;
mod ground;
mod site;
mod touches;
mod visit;

use std::sync::Arc;

pub(super) use finishes::{finishes, landings};
pub(crate) use ground::{Contact, Ground, Place, Stop, Target, Touched};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use self::entry::{Arrival, ArrivalKey};
use self::site::Site;
use self::touches::When;
use self::visit::{Spot, Visit};
use super::budget::check_steps;
use super::span::rounded;
use super::sweep::Abilities;
use super::{Footing, Movement, MovementError, Platform};
use crate::maze::Cell;
use crate::tiles::TileMap;

/// So many stops are swept by one thread. It is the same on every machine, and so are the steps.
const BATCH: usize = 16;

/// The group of a door that is entered, and what the body has left.
type DoorEntry = (usize, Abilities);

enum Origin {
    Arrival(Arrival),
    Hub(usize, Abilities),
}

pub(crate) struct Survey {
    site: Arc<Site>,
    seeks_deaths: bool,
    stops: Vec<Stop>,
    /// Of the stops in the air.
    origins: Vec<Origin>,
    arrivals: FxHashMap<ArrivalKey, usize>,
    hubs: FxHashMap<DoorEntry, usize>,
    steps: u64,
}

impl Site {
    fn first_in_the_air(&self) -> usize {
        self.terrain.platforms.len() + self.rungs().len()
    }

    fn spot_of(&self, stop: usize) -> Spot {
        stop.checked_sub(self.terrain.platforms.len()).map_or(Spot::Platform(stop), Spot::Rung)
    }
}

impl Visit<'_> {
    /// Adds the moves from a spot to a stop, but for those through doors, which it returns.
    fn add_moves(&mut self, spot: Spot, seeks_deaths: bool, stop: &mut Stop) -> Vec<DoorEntry> {
        self.go_to(spot);
        stop.next.extend(self.next());
        stop.can_die |= seeks_deaths && self.can_die();
        self.for_each_touch(|touch, when| {
            let touched = Touched { target: touch.id, is_in_flight: !matches!(when, When::AtRest) };
            if stop.touches.last() != Some(&touched) {
                stop.touches.push(touched);
            }
        });
        self.doors()
    }
}

impl Survey {
    pub fn new(
        map: &TileMap,
        movement: &Movement,
        targets: &[Target<'_>],
        seeks_deaths: bool,
    ) -> Result<Self, MovementError> {
        movement.check_on(map)?;
        let site = Arc::new(Site::new(map, movement, targets));
        let all: Vec<_> = (0..site.first_in_the_air()).collect();
        let sweep = |batch: &[usize]| {
            let mut visit = Visit::new(&site);
            let swept = batch.iter().map(|&id| {
                let mut stop = Stop::default();
                let doors = visit.add_moves(site.spot_of(id), seeks_deaths, &mut stop);
                (stop.tidied(), doors)
            });
            (swept.collect::<Vec<_>>(), visit.sweep.steps())
        };
        // A sample shows early what would take minutes.
        if all.len() > BATCH * BATCH {
            let stride = all.len() / BATCH;
            let sample: Vec<_> = all.iter().copied().skip(stride / 2).step_by(stride).collect();
            check_steps(map.size(), sweep(&sample).1.map(|steps| steps * stride as u64))?;
        }
        let batches: Vec<_> = if all.len() > BATCH {
            all.par_chunks(BATCH).map(sweep).collect()
        } else {
            vec![sweep(&all)]
        };
        let mut survey = Self {
            site: Arc::clone(&site),
            seeks_deaths,
            stops: Vec::new(),
            origins: Vec::new(),
            arrivals: FxHashMap::default(),
            hubs: FxHashMap::default(),
            steps: 0,
        };
        for (stops, steps) in batches {
            survey.count_steps(steps)?;
            stops.into_iter().for_each(|(stop, doors)| survey.add_stop(stop, doors));
        }
        survey.sweep_new_stops()?;
        Ok(survey)
    }

    /// Takes away the direct moves from one platform to another.
    pub fn ban(&mut self, [from, to]: [Platform; 2]) {
        let terrain = &self.site.terrain;
        let parts: Vec<_> = terrain.platforms_at(to.y, to.standing).collect();
        for id in terrain.platforms_at(from.y, from.standing) {
            self.stops[id].next.retain(|next| !parts.contains(next));
        }
    }

    fn add_stop(&mut self, mut stop: Stop, doors: Vec<DoorEntry>) {
        stop.next.extend(doors.into_iter().map(|(group, left)| self.hub_for(group, left)));
        self.stops.push(stop.tidied());
    }

    fn count_steps(&mut self, more: Option<u64>) -> Result<(), MovementError> {
        self.steps = check_steps(self.site.terrain.size, more.map(|more| self.steps + more))?;
        Ok(())
    }
}

impl Ground for Survey {
    fn stops(&self) -> &[Stop] {
        &self.stops
    }

    fn work(&self) -> u64 {
        self.steps + self.site.terrain.size.area() as u64
    }

    fn enter(&mut self, places: &[Place]) -> Result<usize, MovementError> {
        let stop = self.stop_for(self.site.arrival(places));
        if stop >= self.stops.len() {
            self.sweep_new_stops()?;
        }
        Ok(stop)
    }

    fn places_after(&self, stop: usize, target: usize) -> Vec<Place> {
        let mut places = Vec::new();
        let spots = match stop
            .checked_sub(self.site.first_in_the_air())
            .map(|nth| &self.origins[nth])
        {
            None => vec![self.site.spot_of(stop)],
            Some(Origin::Hub(..)) => Vec::new(),
            Some(Origin::Arrival(arrival)) => {
                places.extend(arrival.caught.iter().filter(|own| own.0 == target).map(|own| own.1));
                arrival.flights.iter().copied().map(Spot::Air).collect()
            }
        };
        let mut visit = Visit::new(&self.site);
        for spot in spots {
            visit.go_to(spot);
            visit.for_each_touch(|touch, when| {
                if touch.id == target {
                    places.push(visit.place_after(touch, when));
                }
            });
        }
        places.dedup_by_key(|own| {
            (
                own.point.map(|own| own.map(rounded)),
                own.moment.map(|own| (own.motion(), rounded(own.span.len()))),
            )
        });
        places
    }

    fn place_on(&self, stop: usize) -> Option<Place> {
        let (span, y) = match self.site.spot_of(stop) {
            Spot::Platform(id) => {
                self.site.terrain.platforms.get(id).map(|own| (own.standing, own.y as f64))?
            }
            Spot::Rung(id) => self.site.rungs().get(id).map(|own| (own.endpoint.allowed, own.y))?,
            Spot::Air(_) => return None,
        };
        let x = span.middle();
        Some(Place::standing(Cell::new(x as usize, (y - 1.0) as usize), [x, y]))
    }

    fn footings(&self, stop: usize) -> Vec<Footing> {
        Vec::from_iter(self.site.terrain.platforms.get(stop).map(Platform::footing))
    }

    fn stop_at(&self, tile: Cell) -> Option<usize> {
        self.site.terrain.platform_of(tile)
    }
}
