//! A side-view level as stops, and the single moves between them.
//!
//! Each platform and each rung is swept once, and no path is traced. The stops are numbered
//! through the platforms, the rungs, and then the places in the air as they come up.

mod entry;
mod finishes;
mod ground;
mod shortcut;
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
use super::sweep::Abilities;
use super::{Footing, LinkKind, Movement, MovementError, Platform};
use crate::maze::Cell;
use crate::tiles::TileMap;

/// So many stops are swept by one thread. It is the same on every machine, and so are the steps.
const BATCH: usize = 16;

/// The group of a door that is entered, and what the body has left.
type DoorEntry = (usize, Abilities);

/// How much a survey must know.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    /// What leads where, by any number of moves.
    Reach,
    EveryMove,
    /// Every move, and where the body can die.
    Deaths,
}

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

    /// The middle of the feet in the middle of a stop. `None` for one in the air.
    fn feet_on(&self, stop: usize) -> Option<[f64; 2]> {
        match self.spot_of(stop) {
            Spot::Platform(id) => {
                self.terrain.platforms.get(id).map(|own| [own.standing.middle(), own.y as f64])
            }
            Spot::Rung(id) => {
                self.rungs().get(id).map(|own| [own.endpoint.allowed.middle(), own.y])
            }
            Spot::Air(_) => None,
        }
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
        detail: Detail,
    ) -> Result<Self, MovementError> {
        movement.check_on(map)?;
        let site = Arc::new(Site::new(map, movement, targets));
        let count = site.first_in_the_air();
        let mut survey = Self {
            site: Arc::clone(&site),
            seeks_deaths: detail == Detail::Deaths,
            stops: std::iter::repeat_with(Stop::default).take(count).collect(),
            origins: Vec::new(),
            arrivals: FxHashMap::default(),
            hubs: FxHashMap::default(),
            steps: 0,
        };
        let mut others: Vec<_> = (0..count).collect();
        if detail == Detail::Reach {
            let settled = survey.sweep_chambers(targets)?;
            others.retain(|stop| settled.binary_search(stop).is_err());
        }
        survey.sweep_stops(&others, LinkKind::Spring)?;
        survey.sweep_new_stops()?;
        Ok(survey)
    }

    /// Sweeps some platforms and rungs with no move that is rarer than some kind.
    fn sweep_stops(&mut self, ids: &[usize], rarest: LinkKind) -> Result<(), MovementError> {
        let Self { site, seeks_deaths, .. } = &*self;
        let sweep = |batch: &[usize]| {
            let mut visit = Visit::up_to(site, rarest);
            let swept = batch.iter().map(|&id| {
                let mut stop = Stop::default();
                let doors = visit.add_moves(site.spot_of(id), *seeks_deaths, &mut stop);
                (id, stop.tidied(), doors)
            });
            (swept.collect::<Vec<_>>(), visit.sweep.steps())
        };
        // A sample shows early what would take minutes.
        if ids.len() > BATCH * BATCH {
            let stride = ids.len() / BATCH;
            let sample: Vec<_> = ids.iter().copied().skip(stride / 2).step_by(stride).collect();
            check_steps(site.terrain.size, sweep(&sample).1.map(|steps| steps * stride as u64))?;
        }
        let batches: Vec<_> = if ids.len() > BATCH {
            ids.par_chunks(BATCH).map(sweep).collect()
        } else {
            vec![sweep(ids)]
        };
        for (stops, steps) in batches {
            self.count_steps(steps)?;
            for (id, stop, doors) in stops {
                self.stops[id] = self.with_doors(stop, doors);
            }
        }
        Ok(())
    }

    /// Takes away the direct moves from one platform to another.
    pub fn ban(&mut self, [from, to]: [Platform; 2]) {
        let terrain = &self.site.terrain;
        let parts: Vec<_> = terrain.platforms_at(to.y, to.standing).collect();
        for id in terrain.platforms_at(from.y, from.standing) {
            self.stops[id].next.retain(|next| !parts.contains(next));
        }
    }

    fn with_doors(&mut self, mut stop: Stop, doors: Vec<DoorEntry>) -> Stop {
        stop.next.extend(doors.into_iter().map(|(group, left)| self.hub_for(group, left)));
        stop.tidied()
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

    fn places_after(&mut self, stop: usize, target: usize) -> Vec<Place> {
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
        places.extend(spots.into_iter().flat_map(|spot| visit.places_after(spot, target)));
        self.steps += visit.sweep.steps().unwrap_or_default();
        places
    }

    fn place_on(&self, stop: usize) -> Option<Place> {
        let [x, y] = self.site.feet_on(stop)?;
        Some(Place::standing(Cell::new(x as usize, (y - 1.0) as usize), [x, y]))
    }

    fn footings(&self, stop: usize) -> Vec<Footing> {
        Vec::from_iter(self.site.terrain.platforms.get(stop).map(Platform::footing))
    }

    fn stop_at(&self, tile: Cell) -> Option<usize> {
        self.site.terrain.platform_of(tile)
    }
}
