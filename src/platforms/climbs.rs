//! The moves that use ladders: a search over rungs, with climbs and falls between them.
//!
//! Among 90 ladders, keeping the hops is 28 times as fast, and keeping the falls 2.7 times.

use rustc_hash::FxHashMap;

use super::cheapest::Cheapest;
use super::ladders::{Ladders, Rung};
use super::reads::Reads;
use super::sweep::{Skips, Sweep, first_touch};
use super::terrain::{Targets, Terrain};
use super::trace::Tracer;
use super::trip::{Flight, Trip};
use super::window::Window;
use super::{Link, LinkKind};
use crate::maze::Cell;

/// A fall may pass a few rungs of a ladder between two looks at it: as many as one row has.
const RUNGS_A_ROW: usize = 4;

/// How the body came to a rung.
#[derive(Debug, Clone, Copy)]
enum Arrival {
    OnFoot,
    /// At this stage of a flight from the platform.
    Caught {
        stage: usize,
    },
    Climbed {
        from: usize,
    },
    Fell {
        from: usize,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Target {
    Platform(usize),
    Rung(usize),
}

/// What the fall from a rung is swept for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Search,
    Trace,
}

/// Somewhere that letting go of a rung leads.
#[derive(Debug, Clone, Copy)]
struct Hop {
    target: Target,
    cost: f64,
    stage: usize,
}

pub(super) struct Climber<'a> {
    terrain: &'a Terrain,
    ladders: &'a Ladders,
    /// For the falls from rungs, apart from the platform's own flights.
    sweep: Sweep<'a>,
    /// For each rung, once it has been needed.
    hops: Vec<Option<Box<[Hop]>>>,
    rungs: Cheapest<Arrival>,
    /// For each platform that is reached, the rung that is left for it.
    exits: Cheapest<usize>,
    /// Many links share their falls from rungs.
    falls: FxHashMap<(usize, Target), Flight>,
    /// If they are kept: for each rung, what its hops depend on.
    reads: Option<FxHashMap<usize, Reads>>,
}

impl<'a> Climber<'a> {
    /// `tier` is the rarest move that the body makes when it has let go.
    pub fn new(terrain: &'a Terrain, ladders: &'a Ladders, tier: LinkKind) -> Self {
        let count = ladders.rungs.len();
        let rungs = Cheapest::new(count);
        let exits = Cheapest::new(terrain.platforms.len());
        Self {
            terrain,
            ladders,
            sweep: Sweep::up_to(terrain, tier),
            hops: vec![None; count],
            rungs,
            exits,
            falls: FxHashMap::default(),
            reads: None,
        }
    }

    pub fn sweep(&self) -> &Sweep<'a> {
        &self.sweep
    }

    pub fn keep_reads(&mut self) {
        self.reads = Some(FxHashMap::default());
    }

    /// Adds what the last search depends on.
    pub fn add_reads(&self, reads: &mut Reads) {
        let known = self.rungs.used.iter().filter_map(|rung| self.reads.as_ref()?.get(rung));
        known.for_each(|own| reads.add_all(own));
    }

    /// Starts a search with the ladders that can be taken on foot from a platform, and those that its
    /// flights catch.
    pub fn begin(&mut self, platform: usize, flights: &Sweep<'_>) {
        self.rungs.clear();
        self.exits.clear();
        let platform = &self.terrain.platforms[platform];
        for rung in self.ladders.at_height(self.terrain, platform.standing, platform.y as f64) {
            self.rungs.enqueue(rung, 0.0, 0.0, Arrival::OnFoot);
        }
        for (rung, Hop { cost, stage, .. }) in catches(self.terrain, self.ladders, flights) {
            self.rungs.enqueue(rung, cost, 0.0, Arrival::Caught { stage });
        }
    }

    /// Finishes the search, and returns the platforms that it reached.
    pub fn explore(&mut self) -> &[usize] {
        let rungs = &self.ladders.rungs;
        while let Some((from, cost)) = self.rungs.pop()
            && self.sweep.steps().is_some()
        {
            for next in self.ladders.neighbours(from) {
                self.rungs.enqueue(
                    next,
                    cost + (rungs[next].y - rungs[from].y).abs(),
                    0.0,
                    Arrival::Climbed { from },
                );
            }
            let hops = self.hops[from].take().unwrap_or_else(|| self.let_go(from, Purpose::Search));
            for hop in &hops {
                match hop.target {
                    Target::Platform(platform) => {
                        _ = self.exits.offer(platform, cost + hop.cost, from);
                    }
                    Target::Rung(rung) => {
                        self.rungs.enqueue(rung, cost + hop.cost, 0.0, Arrival::Fell { from });
                    }
                }
            }
            self.hops[from] = Some(hops);
        }
        &self.exits.used
    }

    /// Sweeps the fall from a rung. Of each other ladder only the first and last catch are kept:
    /// those between add no place that climbing does not reach.
    fn let_go(&mut self, rung: usize, purpose: Purpose) -> Box<[Hop]> {
        let Rung { ladder, y, endpoint, .. } = self.ladders.rungs[rung];
        let may_skip = purpose == Purpose::Search && !self.sweep.moves_in_the_air();
        self.sweep.skips = if may_skip { Skips::Ladders } else { Skips::Nothing };
        self.sweep.let_go(endpoint.allowed, y);
        if let (Some(all), Purpose::Search) = (&mut self.reads, purpose) {
            // Where a ladder begins and ends decides its number, and so decides ties.
            let mut reads = Reads::of(self.terrain, &self.sweep);
            let (x, rows) = self.ladders.tiles_of(rung);
            reads.add(&Window { columns: x..x + 1, rows }.grown(0, 1, self.terrain.size));
            all.insert(rung, reads);
        }
        let ladder_of = |rung: usize| self.ladders.rungs[rung].ladder;
        let caught = catches(self.terrain, self.ladders, &self.sweep);
        let mut caught: Vec<_> = caught.filter(|&(rung, _)| ladder_of(rung) != ladder).collect();
        caught.sort_by_key(|&(rung, _)| rung);
        let stretches = caught.chunk_by(|a, b| {
            self.sweep.has_skipped_to(b.1.stage) && ladder_of(a.0) == ladder_of(b.0)
                || b.0 - a.0 <= RUNGS_A_ROW
                    && (a.0..b.0).all(|rung| self.ladders.rungs[rung].way_down.is_some())
        });
        let ends = stretches.flat_map(|stretch| [stretch[0].1, stretch[stretch.len() - 1].1]);
        let mut landings: Vec<_> = self
            .sweep
            .landings
            .iter()
            .map(|landing| Hop {
                target: Target::Platform(landing.platform),
                cost: self.sweep.time_of(landing.stage),
                stage: landing.stage,
            })
            .collect();
        landings.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        // A ladder that the body overlaps already is taken without falling at all.
        let beside = self.ladders.at_height(self.terrain, endpoint.allowed, y);
        let crossings = beside.filter(|&rung| ladder_of(rung) != ladder).map(|rung| {
            let cost =
                (self.ladders.rungs[rung].endpoint.comfortable.lo - endpoint.comfortable.lo).abs();
            Hop { target: Target::Rung(rung), cost, stage: 0 }
        });
        crossings.chain(landings).chain(ends).collect()
    }

    /// The link for a platform that the search reached. `flights` are those from its start.
    pub fn link(
        &mut self,
        from: usize,
        to: usize,
        flights: &Sweep<'_>,
        tracer: &mut Tracer,
    ) -> Option<Link> {
        let (_, exit) = self.exits.get(to)?;
        let mut trip = self.trip_to(from, exit, flights, tracer)?;
        trip.fly(self.fall(exit, Target::Platform(to), tracer)?);
        Some(trip.into_link(from, to))
    }

    /// Finishes the search, and returns the move that touches a target from the nearest of some
    /// rungs, each of which touches one or falls past one.
    pub fn finish(
        &mut self,
        from: usize,
        targets: &Targets,
        rungs: &[usize],
        flights: &Sweep<'_>,
        tracer: &mut Tracer,
    ) -> Option<(Link, Cell)> {
        self.explore();
        let costs = rungs.iter().filter_map(|&rung| Some((rung, self.rungs.get(rung)?.0)));
        let (rung, _) = costs.min_by(|a, b| a.1.total_cmp(&b.1))?;
        let terrain = self.terrain;
        let Rung { y, endpoint, .. } = self.ladders.rungs[rung];
        let mut trip = self.trip_to(from, rung, flights, tracer)?;
        let touch = if let Some(touch) =
            targets.touched(terrain, &terrain.pass_at(endpoint.allowed, y)).next()
        {
            trip.climb_to(
                touch.endpoint(terrain, endpoint.allowed).allowed.nearest_to(trip.end().x),
                y,
            );
            touch
        } else {
            self.let_go(rung, Purpose::Trace);
            let (stage, touch) = first_touch(terrain, &self.sweep, targets)?;
            let ends = [endpoint, touch.endpoint(terrain, self.sweep.stages[stage].span)];
            trip.fly(&Flight::traced(&self.sweep, stage, ends, tracer));
            touch
        };
        Some((trip.into_link(from, from), touch.tile))
    }

    /// The way from a platform to a rung that the search reached.
    fn trip_to(
        &mut self,
        from: usize,
        exit: usize,
        flights: &Sweep<'_>,
        tracer: &mut Tracer,
    ) -> Option<Trip> {
        let mut trip = Trip::default();
        let mut chain = Vec::new();
        let mut next = Some(exit);
        while let Some(rung) = next.take() {
            let (_, arrival) = self.rungs.get(rung)?;
            if let Arrival::Climbed { from } | Arrival::Fell { from } = arrival {
                next = Some(from);
            }
            chain.push((rung, arrival));
        }
        let rungs = &self.ladders.rungs;
        let start = self.terrain.platforms[from].endpoint();
        for (rung, arrival) in chain.into_iter().rev() {
            let Rung { y, endpoint, .. } = rungs[rung];
            match arrival {
                Arrival::OnFoot => {
                    let x =
                        endpoint.allowed.clipped(start.allowed).nearest_to(endpoint.comfortable.lo);
                    trip = Trip::starting_at(x, y);
                }
                Arrival::Caught { stage } => {
                    trip.fly(&Flight::traced(flights, stage, [start, endpoint], tracer));
                }
                Arrival::Climbed { from } => {
                    let way = rungs[from.min(rung)].way_down?;
                    let last = trip.end();
                    trip.climb_to(way.nearest_to(last.x), last.y);
                }
                Arrival::Fell { from } => trip.fly(self.fall(from, Target::Rung(rung), tracer)?),
            }
            trip.climb_to(trip.end().x, y);
        }
        Some(trip)
    }

    /// The flight from letting go of a rung to somewhere that it leads.
    fn fall(&mut self, rung: usize, target: Target, tracer: &mut Tracer) -> Option<&Flight> {
        if !self.falls.contains_key(&(rung, target)) {
            let hop = *self.let_go(rung, Purpose::Trace).iter().find(|hop| hop.target == target)?;
            let end = match target {
                Target::Platform(platform) => self.terrain.platforms[platform].endpoint(),
                Target::Rung(rung) => self.ladders.rungs[rung].endpoint,
            };
            let ends = [self.ladders.rungs[rung].endpoint, end];
            self.falls.insert((rung, target), Flight::traced(&self.sweep, hop.stage, ends, tracer));
        }
        self.falls.get(&(rung, target))
    }
}

/// Each rung that can be caught at a stage, and the hop to it.
fn catches<'a>(
    terrain: &'a Terrain,
    ladders: &'a Ladders,
    sweep: &'a Sweep<'_>,
) -> impl Iterator<Item = (usize, Hop)> {
    ladders.caught(terrain, sweep).map(|(rung, stage)| {
        let cost = sweep.time_of(stage) + (ladders.rungs[rung].y - sweep.stages[stage].y).abs();
        (rung, Hop { target: Target::Rung(rung), cost, stage })
    })
}
