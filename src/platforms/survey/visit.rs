//! Everything that the body can do from one spot: a platform, a rung, or a moment of a flight.

use super::site::Site;
use crate::platforms::LinkKind;
use crate::platforms::on_foot;
use crate::platforms::span::{EPSILON, Span};
use crate::platforms::stage::Stage;
use crate::platforms::sweep::{Abilities, Moment, Skips, Sweep};
use crate::platforms::terrain::Pass;

/// A step that is too short to pass anything, and long enough to overlap it.
pub(super) const NUDGE: f64 = 1e-3;

#[derive(Debug, Clone, Copy)]
pub(super) enum Spot {
    Platform(usize),
    Rung(usize),
    Air(Moment),
}

/// The flights from the spot that was visited last. They end at doors.
pub(super) struct Visit<'a> {
    pub site: &'a Site,
    pub sweep: Sweep<'a>,
    pub spot: Spot,
    /// Where the body is before it sets out.
    pub span: Span,
    pub y: f64,
}

impl<'a> Visit<'a> {
    pub fn new(site: &'a Site) -> Self {
        Self::up_to(site, LinkKind::Spring)
    }

    /// For a body that makes no move rarer than some kind.
    pub fn up_to(site: &'a Site, rarest: LinkKind) -> Self {
        let mut sweep = Sweep::up_to(&site.terrain, rarest);
        if !sweep.moves_in_the_air() {
            sweep.skips = Skips::LaddersAndTracks;
        }
        Self { site, sweep, spot: Spot::Platform(0), span: Span::default(), y: 0.0 }
    }

    pub fn go_to(&mut self, spot: Spot) {
        self.spot = spot;
        match spot {
            Spot::Platform(id) => {
                let platform = self.site.terrain.platforms[id];
                self.span = platform.standing;
                self.y = platform.y as f64;
                self.sweep.leave(id);
            }
            Spot::Rung(id) => {
                let rung = self.site.rungs()[id];
                self.span = rung.endpoint.allowed;
                self.y = rung.y;
                self.sweep.let_go(self.span, self.y);
            }
            Spot::Air(moment) => {
                self.span = moment.span;
                self.y = moment.y;
                self.sweep.resume(&moment);
            }
        }
    }

    /// Staying at the spot, or the stretch that led to it. Then each stretch of each flight.
    pub fn passes(&self) -> impl Iterator<Item = Pass> {
        let terrain = &self.site.terrain;
        let own = match self.spot {
            Spot::Air(Moment { span, y, since, .. }) => {
                Pass { rows: terrain.rows_passed(y.min(since), y.max(since)), span, stage: Some(0) }
            }
            _ => terrain.pass_at(self.span, self.y),
        };
        std::iter::once(own).chain(self.sweep.passes())
    }

    pub fn crawl(&self) -> Option<Pass> {
        let Spot::Platform(id) = self.spot else { return None };
        self.site.terrain.crawl_from(&self.site.terrain.platforms[id])
    }

    /// The platforms that one move leads to, and the rungs, which are numbered after them.
    pub fn next(&self) -> Vec<usize> {
        let Site { terrain, ladders, .. } = self.site;
        let mut next: Vec<_> = self.sweep.landings.iter().map(|own| own.platform).collect();
        if let Spot::Platform(id) = self.spot {
            let mut walks = Vec::new();
            on_foot::add_links(terrain, id, &mut walks);
            next.extend(walks.iter().map(|link| link.to));
        }
        let Some(ladders) = ladders else { return next };
        let caught = ladders.caught(terrain, &self.sweep).map(|(rung, _)| rung);
        let mut rungs: Vec<_> =
            ladders.at_height(terrain, self.span, self.y).chain(caught).collect();
        if let Spot::Rung(own) = self.spot {
            rungs.retain(|&rung| ladders.rungs[rung].ladder != ladders.rungs[own].ladder);
            rungs.extend(ladders.neighbours(own));
        }
        next.extend(rungs.into_iter().map(|rung| terrain.platforms.len() + rung));
        next
    }

    /// The groups of the doors that it can go through, each with what the body then has left.
    pub fn doors(&self) -> Vec<(usize, Abilities)> {
        let terrain = self.site.open();
        let Some(doors) = &terrain.doors else { return Vec::new() };
        let mut entered = Vec::new();
        for pass in self.passes().filter(|pass| doors.tiles.has_any_in(pass.rows.clone())) {
            let left = self.sweep.left_at(pass.stage.unwrap_or(0));
            for door in doors.tiles.touched(terrain, &pass).map(|touch| touch.id) {
                let entry = (doors.group_of(door), left);
                if !entered.contains(&entry)
                    && doors.exits_of(door).any(|exit| exit.place(terrain).is_some())
                {
                    entered.push(entry);
                }
            }
        }
        entered
    }

    /// Whether the body can get into a hazard, out of the map, or further down than it survives.
    pub fn can_die(&self) -> bool {
        let terrain = &self.site.terrain;
        let stages = &self.sweep.stages;
        let falls_on = |&Stage { span, y, .. }: &Stage| {
            terrain.clear_parts(terrain.rows_passed(y, y + NUDGE), span).next().is_some()
        };
        let is_hurt = |(index, &Stage { span, y, parent, .. }): (usize, &Stage)| {
            self.meets_hazard(span, y, y + NUDGE)
                || y < stages[parent].y
                    && self.meets_hazard(span, y - NUDGE, y)
                    && y > self.sweep.top_of(index) + EPSILON
        };
        self.meets_hazard(self.span, self.y, self.y)
            || self.sweep.lowest.iter().any(|front| stages[front.clone()].iter().any(falls_on))
            || stages.iter().enumerate().any(is_hurt)
    }

    /// Whether a nudge from somewhere in a span ends in a hazard, with no wall in the way.
    fn meets_hazard(&self, span: Span, upper: f64, lower: f64) -> bool {
        let terrain = self.site.open();
        let near = span.widened(NUDGE);
        let rows = terrain.rows_passed(upper, lower);
        let mut insides =
            terrain.rooms(&terrain.solid, rows.clone(), near).filter_map(|room| room.meet(near));
        insides.any(|inside| {
            terrain.blocked.runs(rows.clone(), terrain.columns_under(inside), true).next().is_some()
        })
    }
}
