//! Finds the links of each platform: the best of its flights to each other, and then its climbs.

use super::cheapest::Cheapest;
use super::climbs::Climber;
use super::ladders::Ladders;
use super::on_foot::{self, crawl_to};
use super::reads::Reads;
use super::span::EPSILON;
use super::sweep::{Landing, Skips, Sweep, first_touch, tiers};
use super::terrain::{Targets, Terrain};
use super::trace::Tracer;
use super::trip::Flight;
use super::{Foothold, Link, LinkKind};
use crate::maze::Cell;

/// The best flight so far to one platform.
#[derive(Debug, Clone, Copy)]
struct Best {
    is_fall: bool,
    stage: usize,
    /// How much of the platform it can land on.
    leeway: f64,
}

/// A way to touch a tile from a platform.
pub(super) struct Finish {
    pub from: Foothold,
    pub tile: Cell,
    /// `None` if standing there is enough.
    pub link: Option<Link>,
}

pub(super) struct Builder<'a> {
    terrain: &'a Terrain,
    sweep: Sweep<'a>,
    tiers: Vec<LinkKind>,
    /// One for each tier; none on a map without ladders.
    climbers: Vec<Climber<'a>>,
    flights: Cheapest<Best>,
    tracer: Tracer,
}

impl<'a> Builder<'a> {
    pub fn new(terrain: &'a Terrain, ladders: Option<&'a Ladders>) -> Self {
        let tiers = tiers(terrain);
        let climber = |&tier| Some(Climber::new(terrain, ladders?, tier));
        Self {
            terrain,
            sweep: Sweep::up_to(terrain, tiers[0]),
            climbers: tiers.iter().filter_map(climber).collect(),
            tiers,
            flights: Cheapest::new(terrain.platforms.len()),
            tracer: Tracer::default(),
        }
    }

    /// Appends the links that leave a platform, in order of where they lead.
    pub fn add_links(&mut self, from: usize, links: &mut Vec<Link>) {
        let first = links.len();
        on_foot::add_links(self.terrain, from, links);
        (0..self.tiers.len()).for_each(|tier| self.add_tier(from, tier, links, first));
    }

    /// Makes [`Self::reads`] know the ladders.
    pub fn keep_reads(&mut self) {
        self.climbers.iter_mut().for_each(Climber::keep_reads);
    }

    /// What the links depend on that were last added, which are those from a platform.
    pub fn reads(&self, from: usize) -> Reads {
        let mut reads = Reads::of(self.terrain, &self.sweep);
        self.climbers.iter().for_each(|climber| climber.add_reads(&mut reads));
        reads.add_ground(self.terrain, &self.terrain.platforms[from]);
        if self.sweep.skips == Skips::OwnTrack {
            reads.add_whole_words(self.terrain);
        }
        if self.tiers.contains(&LinkKind::WallJump) {
            reads.add_ways_to_walls(self.terrain);
        }
        reads
    }

    /// The steps of all its sweeps so far; `None` if any has been full.
    pub fn steps(&self) -> Option<u64> {
        let sweeps = self.climbers.iter().map(Climber::sweep).chain([&self.sweep]);
        sweeps.map(Sweep::steps).sum()
    }

    pub fn steps_of_last_platform(&self) -> u64 {
        self.sweep.last_steps()
    }

    /// Adds links to the platforms that those from `first` on do not lead to.
    fn add_tier(&mut self, from: usize, tier: usize, links: &mut Vec<Link>, first: usize) {
        self.fly(from, tier);
        if self.sweep.is_full() {
            return;
        }
        let known = first..links.len();
        let platforms = &self.terrain.platforms;
        let is_new = |to: usize, links: &[Link]| {
            !self.terrain.are_one(from, to)
                && links[known.clone()].binary_search_by_key(&to, Link::to).is_err()
        };
        for &to in &self.flights.used {
            let Some((_, Best { stage, .. })) = self.flights.get(to) else { continue };
            if !is_new(to, links) {
                continue;
            }
            let ends = [platforms[from].endpoint(), platforms[to].endpoint()];
            links.push(
                Flight::traced(&self.sweep, stage, ends, &mut self.tracer).into_link(from, to),
            );
        }
        if let Some(climber) = self.climbers.get_mut(tier) {
            let needs_a_ladder = |&to: &usize| is_new(to, links) && self.flights.get(to).is_none();
            let reached: Vec<_> =
                climber.explore().iter().copied().filter(needs_a_ladder).collect();
            links.extend(
                reached
                    .into_iter()
                    .filter_map(|to| climber.link(from, to, &self.sweep, &mut self.tracer)),
            );
        }
        links[first..].sort_unstable_by_key(|link| link.to);
    }

    /// The quickest single move from a platform that touches a target: on foot if it can, else by
    /// a crawl or in flight, else by way of a ladder and from one of `rungs`.
    pub fn finish(&mut self, from: usize, targets: &Targets, rungs: &[usize]) -> Option<Finish> {
        let terrain = self.terrain;
        let platform = self.terrain.platforms[from];
        let on_foot = terrain.pass_at(platform.standing, platform.y as f64);
        if let Some(touch) = targets.touched(terrain, &on_foot).next() {
            let x = touch.endpoint(terrain, platform.standing).comfortable.lo;
            return Some(Finish {
                from: Foothold { platform: from, x },
                tile: touch.tile,
                link: None,
            });
        }
        let (link, tile) = crawl_to(terrain, from, targets).or_else(|| {
            (0..self.tiers.len()).find_map(|tier| self.finish_in_tier(from, tier, targets, rungs))
        })?;
        Some(Finish {
            from: Foothold { platform: from, x: link.takeoff() },
            tile,
            link: Some(link),
        })
    }

    fn finish_in_tier(
        &mut self,
        from: usize,
        tier: usize,
        targets: &Targets,
        rungs: &[usize],
    ) -> Option<(Link, Cell)> {
        self.fly(from, tier);
        let Self { terrain, sweep, climbers, tracer, .. } = self;
        let Some((stage, touch)) = first_touch(terrain, sweep, targets) else {
            return climbers.get_mut(tier)?.finish(from, targets, rungs, sweep, tracer);
        };
        let ends =
            [terrain.platforms[from].endpoint(), touch.endpoint(terrain, sweep.stages[stage].span)];
        Some((Flight::traced(sweep, stage, ends, tracer).into_link(from, from), touch.tile))
    }

    /// Sweeps one more tier of the flights from a platform, and keeps the best to each other.
    fn fly(&mut self, from: usize, tier: usize) {
        let platforms = &self.terrain.platforms;
        let known = if tier == 0 { 0 } else { self.sweep.landings.len() };
        if tier == 0 {
            let may_skip =
                platforms[from].is_lift && !self.tiers.iter().any(|own| own.is_in_the_air());
            self.sweep.skips = if may_skip { Skips::OwnTrack } else { Skips::Nothing };
            self.sweep.leave(from);
        } else {
            self.sweep.allow(self.tiers[tier]);
        }
        self.flights.clear();
        for &Landing { stage, platform } in &self.sweep.landings[known..] {
            let cost = self.sweep.time_of(stage);
            let is_fall = self.sweep.effort_of(stage) <= 0.0;
            let leeway = self.sweep.stages[stage].span.clipped(platforms[platform].standing).len();
            // A fall is never replaced by a jump. Of equally quick flights the roomier is kept.
            let is_better = self.flights.get(platform).is_none_or(|(best_cost, best)| {
                is_fall == best.is_fall
                    && (cost < best_cost - EPSILON
                        || cost < best_cost + EPSILON && leeway > best.leeway + EPSILON)
            });
            if is_better {
                self.flights.set(platform, cost, Best { is_fall, stage, leeway });
            }
        }
        if let Some(climber) = self.climbers.get_mut(tier) {
            climber.begin(from, &self.sweep);
        }
    }
}
