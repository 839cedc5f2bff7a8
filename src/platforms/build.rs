//! Finds the links of each platform: one sweep for its falls, and one for each jump height.

use super::cheapest::Cheapest;
use super::climbs::Climber;
use super::ladders::Ladders;
use super::span::{EPSILON, Span};
use super::sweep::{Landing, Sweep};
use super::terrain::Terrain;
use super::trace::Tracer;
use super::{Link, LinkKind};
use crate::bit_grid::BitGrid;

/// The best flight so far to one platform.
#[derive(Debug, Clone, Copy)]
struct Flight {
    /// 0 for a fall.
    rise: f64,
    stage: usize,
    /// How much of the platform it can land on.
    leeway: f64,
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
            let kind = if rise > 0.0 { LinkKind::Jump } else { LinkKind::Fall };
            links.push(Link { from, to, kind, rise, cost, path });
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

    /// Marks every tile that the body can overlap in one move from any of some platforms.
    pub fn touched_from(mut self, platforms: impl Iterator<Item = usize>) -> BitGrid {
        let terrain = self.terrain;
        let mut touched = BitGrid::new(terrain.size);
        let mut mark = |rows: std::ops::Range<usize>, span: Span| {
            rows.for_each(|y| terrain.columns_under(span).for_each(|x| touched.set(x, y)));
        };
        let mut held =
            vec![false; self.climber.as_ref().map_or(0, |climber| climber.ladders.rungs.len())];
        for platform in platforms {
            let (y, standing) =
                (terrain.platforms[platform].y as f64, terrain.platforms[platform].standing);
            mark(terrain.rows_passed(y, y), standing);
            self.fly(platform);
            if let Some(climber) = &mut self.climber {
                climber.explore();
                for &index in climber
                    .rungs_reached()
                    .iter()
                    .filter(|&&rung| !std::mem::replace(&mut held[rung], true))
                {
                    let rung = climber.ladders.rungs[index];
                    mark(terrain.rows_passed(rung.y, rung.y), rung.berth.allowed);
                    self.sweep.fall(rung.berth.allowed, rung.y, false);
                }
            }
            self.sweep
                .passages(0)
                .for_each(|(stage, rows)| mark(rows, self.sweep.stages[stage].span));
        }
        touched
    }

    fn fly(&mut self, from: usize) {
        let Terrain { platforms, movement, .. } = self.terrain;
        let (y, standing) = (platforms[from].y as f64, platforms[from].standing);
        self.sweep.clear();
        self.flights.clear();
        self.climber.iter_mut().for_each(|climber| climber.begin(from));
        for rise in std::iter::once(0.0).chain(movement.rises()) {
            let first = self.sweep.stages.len();
            if rise > 0.0 {
                self.sweep.jump(standing, y, rise);
            } else {
                self.sweep.fall(standing, y, movement.drop_through);
            }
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
