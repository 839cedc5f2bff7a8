//! Each level under each set of terrain and moves that occurs, cut into regions.
//!
//! A region is a strongly connected part of a level's stops: the body can go from any to any other.

use std::convert::Infallible;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::above::Floor;
use super::held::Setup;
use super::quest::{Quest, What};
use crate::maze::Cell;
use crate::platforms::{
    CheckError, Contact, Detail, Footing, Ground, Place, Survey, Target, Touched,
};
use crate::support::components::components;

/// A level may be built so often, and as often again for each thing that changes it.
const FREE_BOARDS: usize = 4;
/// What all further boards may take, in steps of a sweep.
pub(super) const MAX_FURTHER_WORK: u64 = 40_000_000;
/// What a board counts for at least, for the sake of its memory.
const LEAST_WORK: u64 = 2000;
/// A step among things that change the level takes so many plain ones, since each is looked for.
const WORK_OF_A_FLIGHT: u64 = 4;

pub(super) struct Region {
    stops: Vec<usize>,
    pub next: Vec<usize>,
    /// Each with its stop, by target. Those at rest come first.
    pub touches: Vec<(Touched, usize)>,
    pub has_footing: bool,
    pub can_die: bool,
    /// It has one of the floors that win.
    pub wins: bool,
}

/// A region of a board.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Spot {
    pub board: usize,
    pub region: usize,
}

struct Board {
    level: usize,
    ground: Box<dyn Ground>,
    /// It is beyond the allowance of its level, so all that is swept on it counts.
    is_charged: bool,
    regions: Vec<Rc<Region>>,
    /// For each stop.
    region_of: Vec<usize>,
    /// By the stop and the target.
    places: FxHashMap<(usize, usize), Rc<[Place]>>,
}

impl Board {
    /// Makes regions of the stops that are new.
    fn absorb(&mut self, winning_floors: &[Cell]) {
        let stops = self.ground.stops();
        let known = self.region_of.len();
        let next =
            |stop: usize| stops[stop].next.iter().copied().filter(|&to| to >= known).collect();
        let Ok(groups) = components(known..stops.len(), |stop| Ok::<_, Infallible>(next(stop)));
        let winning: Vec<_> =
            winning_floors.iter().filter_map(|&tile| self.ground.stop_at(tile)).collect();
        self.region_of.resize(stops.len(), 0);
        for mut group in groups {
            let own = self.regions.len();
            group.sort_unstable();
            for &stop in &group {
                self.region_of[stop] = own;
            }
            let next =
                group.iter().flat_map(|&stop| &stops[stop].next).map(|&to| self.region_of[to]);
            let mut next: Vec<_> = next.filter(|&to| to != own).collect();
            next.sort_unstable();
            next.dedup();
            let touches = group
                .iter()
                .flat_map(|&stop| stops[stop].touches.iter().map(move |&own| (own, stop)));
            let mut touches: Vec<_> = touches.collect();
            touches.sort_unstable();
            self.regions.push(Rc::new(Region {
                next,
                touches,
                has_footing: group.iter().any(|&stop| !self.ground.footings(stop).is_empty()),
                can_die: group.iter().any(|&stop| stops[stop].can_die),
                wins: winning.iter().any(|stop| group.contains(stop)),
                stops: group,
            }));
        }
    }
}

pub(super) struct Boards<'a> {
    quest: Rc<Quest<'a>>,
    all: Vec<Board>,
    numbers: FxHashMap<Setup, usize>,
    /// For each level, how many more boards cost nothing.
    allowances: Vec<usize>,
    further_work: u64,
}

impl<'a> Boards<'a> {
    pub fn new(quest: Rc<Quest<'a>>) -> Self {
        let abilities = quest.counters.iter().filter(|counter| counter.ability.is_some()).count();
        let allowances = quest.by_stage.iter().map(|ids| {
            let features = quest.features[ids.clone()].iter();
            let changing =
                features.filter(|own| own.asks().next().is_some() || !own.counters().is_empty());
            FREE_BOARDS * (1 + 2 * abilities + changing.count().min(64))
        });
        let allowances = allowances.collect();
        Self { quest, all: Vec::new(), numbers: FxHashMap::default(), allowances, further_work: 0 }
    }

    /// The number of the board for a setup. `None` if too many have been built.
    pub fn board(&mut self, setup: Setup) -> Result<Option<usize>, CheckError> {
        if let Some(&number) = self.numbers.get(&setup) {
            return Ok(Some(number));
        } else if self.further_work > MAX_FURTHER_WORK {
            return Ok(None);
        }
        let level = setup.level;
        let ground = self.ground(&setup)?;
        let is_charged = self.allowances[level] == 0;
        if is_charged {
            self.further_work += ground.work().max(LEAST_WORK);
        } else {
            self.allowances[level] -= 1;
        }
        let mut board = Board {
            level,
            ground,
            is_charged,
            regions: Vec::new(),
            region_of: Vec::new(),
            places: FxHashMap::default(),
        };
        board.absorb(&self.quest.stages[level].winning_floors);
        self.all.push(board);
        self.numbers.insert(setup, self.all.len() - 1);
        Ok(Some(self.all.len() - 1))
    }

    fn ground(&self, setup: &Setup) -> Result<Box<dyn Ground>, CheckError> {
        let Quest { stages, features, options, .. } = &*self.quest;
        let level = setup.level;
        let stage = &stages[level];
        let targets = self.quest.by_stage[level].clone().filter_map(|id| {
            let feature = &features[id];
            let contact = match feature.what {
                What::Fixture if !feature.is_lock() || !setup.present.contains(&id) => return None,
                What::Fixture if feature.prop?.meaning.tile().blocks() => Contact::Lock,
                _ if setup.barriers.binary_search(&id).is_ok() => Contact::Barrier,
                _ => Contact::Overlap,
            };
            Some(Target { id, tiles: &feature.tiles, contact })
        });
        let targets: Vec<_> = targets.collect();
        let map = stage.map.with_only(setup.present.iter().filter_map(|&id| features[id].prop));
        let movement = stage.movement.with_abilities(&setup.abilities).shrunk(stage.shrink);
        let blame = |error| CheckError::Movement { level, error };
        if options.is_from_above {
            return Ok(Box::new(
                Floor::new(&map, &movement, &targets, options.respawns).map_err(blame)?,
            ));
        }
        let detail = match stage.bans {
            _ if options.respawns => Detail::Deaths,
            [] => Detail::Reach,
            _ => Detail::EveryMove,
        };
        let mut survey = Survey::new(&map, &movement, &targets, detail).map_err(blame)?;
        stage.bans.iter().for_each(|&ends| survey.ban(ends));
        Ok(Box::new(survey))
    }

    pub fn level(&self, board: usize) -> usize {
        self.all[board].level
    }

    pub fn region(&self, spot: Spot) -> Rc<Region> {
        Rc::clone(&self.all[spot.board].regions[spot.region])
    }

    /// Those with a footing.
    pub fn spots_of(&self, board: usize) -> Vec<Spot> {
        let regions = self.all[board].regions.iter().enumerate();
        regions
            .filter(|(_, own)| own.has_footing)
            .map(|(region, _)| Spot { board, region })
            .collect()
    }

    pub fn enter(&mut self, board: usize, places: &[Place]) -> Result<Spot, CheckError> {
        let level = self.all[board].level;
        let stop = self
            .charging(board, |ground| ground.enter(places))
            .map_err(|error| CheckError::Movement { level, error })?;
        let own = &mut self.all[board];
        if stop >= own.region_of.len() {
            own.absorb(&[]);
        }
        Ok(Spot { board, region: own.region_of[stop] })
    }

    pub fn places_after(&mut self, board: usize, stop: usize, target: usize) -> Rc<[Place]> {
        if !self.all[board].places.contains_key(&(stop, target)) {
            let places = self.charging(board, |ground| ground.places_after(stop, target));
            self.all[board].places.insert((stop, target), places.into());
        }
        Rc::clone(&self.all[board].places[&(stop, target)])
    }

    fn charging<T>(&mut self, board: usize, work: impl FnOnce(&mut dyn Ground) -> T) -> T {
        let Board { ground, is_charged, .. } = &mut self.all[board];
        let before = ground.work();
        let result = work(&mut **ground);
        if *is_charged {
            self.further_work += WORK_OF_A_FLIGHT * (ground.work() - before);
        }
        result
    }

    pub fn place_in(&self, spot: Spot) -> Option<Place> {
        let Board { ground, regions, .. } = &self.all[spot.board];
        regions[spot.region].stops.iter().find_map(|&stop| ground.place_on(stop))
    }

    pub fn footings(&self, spot: Spot) -> Vec<Footing> {
        let Board { ground, regions, .. } = &self.all[spot.board];
        regions[spot.region].stops.iter().flat_map(|&stop| ground.footings(stop)).collect()
    }

    /// The region whose footing a tile is.
    pub fn spot_at(&self, board: usize, tile: Cell) -> Option<Spot> {
        let own = &self.all[board];
        Some(Spot { board, region: own.region_of[own.ground.stop_at(tile)?] })
    }
}
