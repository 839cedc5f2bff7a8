//! Finds the links of each platform: one sweep for its falls, and one for each jump height.

use super::cheapest::Cheapest;
use super::climbs::Climber;
use super::ladders::Ladders;
use super::span::EPSILON;
use super::sweep::{Landing, Sweep};
use super::targets::{Targets, first_touch};
use super::terrain::Terrain;
use super::trace::Tracer;
use super::{Foothold, Link, LinkKind};
use crate::maze::Cell;

/// The best flight so far to one platform.
#[derive(Debug, Clone, Copy)]
struct Flight {
    /// 0 for a fall.
    rise: f64,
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
    climber: Option<Climber<'a>>,
    flights: Cheapest<Flight>,
    tracer: Tracer,
}

impl<'a> Builder<'a> {
    pub fn new(terrain: &'a Terrain, ladders: Option<&'a Ladders>) -> Self {
        Self {
            terrain,
            sweep: Sweep::new(terrain),
            climber: ladders.map(|ladders| Climber::new(terrain, ladders)),
            flights: Cheapest::new(terrain.platforms.len()),
            tracer: Tracer::default(),
        }
    }

    /// Appends the links that leave a platform, in order of where they lead.
    pub fn add_links(&mut self, from: usize, links: &mut Vec<Link>) {
        self.fly(from);
        let (first, platforms, stages) = (links.len(), &self.terrain.platforms, &self.sweep.stages);
        for &to in self.flights.used.iter().filter(|&&to| to != from) {
            let Some((cost, Flight { rise, stage, .. })) = self.flights.get(to) else { continue };
            let mut path = Vec::with_capacity(4);
            self.tracer.trace(
                stages,
                stage,
                platforms[from].berth(),
                platforms[to].berth(),
                &mut path,
            );
            links.push(Link { from, to, kind: LinkKind::of_flight(rise), rise, cost, path });
        }
        if let Some(climber) = &mut self.climber {
            let needs_a_ladder = |&to: &usize| to != from && self.flights.get(to).is_none();
            let reached: Vec<_> =
                climber.explore().iter().copied().filter(needs_a_ladder).collect();
            links.extend(
                reached
                    .into_iter()
                    .filter_map(|to| climber.link(from, to, stages, &mut self.tracer)),
            );
        }
        links[first..].sort_unstable_by_key(|link| link.to);
    }

    /// The quickest single move from a platform that touches a target: on foot if it can, else in
    /// flight, else by way of a ladder and from one of `rungs`.
    pub fn finish(&mut self, from: usize, targets: &Targets, rungs: &[usize]) -> Option<Finish> {
        let (terrain, platform) = (self.terrain, self.terrain.platforms[from]);
        let on_foot = terrain.pass_at(platform.standing, platform.y as f64);
        if let Some(touch) = targets.touched(terrain, &on_foot).next() {
            let x = touch.berth(terrain, platform.standing).comfortable.lo;
            return Some(Finish {
                from: Foothold { platform: from, x },
                tile: touch.tile,
                link: None,
            });
        }
        self.fly(from);
        let stages = &self.sweep.stages;
        let (link, tile) = if let Some((stage, touch)) = first_touch(terrain, &self.sweep, targets)
        {
            let (rise, mut path) = (self.sweep.rise_of(stage), Vec::new());
            let end = touch.berth(terrain, stages[stage].span);
            self.tracer.trace(stages, stage, platform.berth(), end, &mut path);
            let (kind, cost) = (LinkKind::of_flight(rise), stages[stage].time);
            (Link { from, to: from, kind, rise, cost, path }, touch.tile)
        } else {
            self.climber.as_mut()?.finish(from, targets, rungs, stages, &mut self.tracer)?
        };
        Some(Finish {
            from: Foothold { platform: from, x: link.takeoff() },
            tile,
            link: Some(link),
        })
    }

    fn fly(&mut self, from: usize) {
        let Terrain { platforms, movement, .. } = self.terrain;
        self.sweep.clear();
        self.flights.clear();
        self.climber.iter_mut().for_each(|climber| climber.begin(from));
        for rise in movement.rises() {
            let first = self.sweep.stages.len();
            self.sweep.leave(&platforms[from], rise);
            for &Landing { stage, platform } in &self.sweep.landings {
                let (span, cost) = (self.sweep.stages[stage].span, self.sweep.stages[stage].time);
                let leeway = span.clipped(platforms[platform].standing).len();
                // A fall is never replaced by a jump. Of equally quick flights the roomier is kept.
                let is_better = self.flights.get(platform).is_none_or(|(best_cost, best)| {
                    (rise > 0.0) == (best.rise > 0.0)
                        && (cost < best_cost - EPSILON
                            || cost < best_cost + EPSILON && leeway > best.leeway + EPSILON)
                });
                if is_better {
                    self.flights.set(platform, cost, Flight { rise, stage, leeway });
                }
            }
            self.climber.iter_mut().for_each(|climber| climber.catch(&self.sweep, first, rise));
        }
    }
}
