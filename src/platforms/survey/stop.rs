//! Everything that the body can do from one stop: a platform, a rung, or a start in the air.

use crate::platforms::ladders::Ladders;
use crate::platforms::span::{EPSILON, Span};
use crate::platforms::stage::Stage;
use crate::platforms::sweep::Sweep;
use crate::platforms::terrain::{Pass, Terrain};

/// A step that is too short to pass anything, and long enough to overlap it.
const NUDGE: f64 = 1e-3;

/// Where the feet are at a start in the air.
#[derive(Debug, Clone, Copy)]
pub(in crate::platforms) struct Fall {
    pub x: f64,
    pub y: f64,
}

/// The flights from one stop. Stops are numbered through the platforms, the rungs and the fall.
pub(super) struct Stop<'a> {
    terrain: &'a Terrain,
    ladders: Option<&'a Ladders>,
    fall: Option<Fall>,
    pub sweep: Sweep<'a>,
    /// Where the body can stay.
    span: Span,
    y: f64,
    crawl: Option<Pass>,
}

impl<'a> Stop<'a> {
    pub fn new(terrain: &'a Terrain, ladders: Option<&'a Ladders>, fall: Option<Fall>) -> Self {
        Self {
            terrain,
            ladders,
            fall,
            sweep: Sweep::new(terrain),
            span: Span::default(),
            y: 0.0,
            crawl: None,
        }
    }

    pub fn count(&self) -> usize {
        let rungs = self.ladders.map_or(0, |ladders| ladders.rungs.len());
        self.terrain.platforms.len() + rungs + usize::from(self.fall.is_some())
    }

    pub fn of_fall(&self) -> Option<usize> {
        self.fall.map(|_| self.count() - 1)
    }

    /// Sweeps every flight from a stop.
    pub fn visit(&mut self, stop: usize) {
        let platforms = &self.terrain.platforms;
        self.crawl = platforms.get(stop).and_then(|platform| self.terrain.crawl_from(platform));
        if let Some(platform) = platforms.get(stop) {
            self.span = platform.standing;
            self.y = platform.y as f64;
            self.sweep.leave(stop);
        } else if let Some(fall) = self.fall
            && self.of_fall() == Some(stop)
        {
            self.span = Span::point(fall.x);
            self.y = fall.y;
            self.sweep.let_go(self.span, self.y);
        } else if let Some(ladders) = self.ladders {
            let rung = stop - platforms.len();
            self.span = ladders.rungs[rung].endpoint.allowed;
            self.y = ladders.rungs[rung].y;
            self.sweep.let_go(self.span, self.y);
        }
    }

    /// Staying, crawling, then each stretch of each flight.
    pub fn passes(&self) -> impl Iterator<Item = Pass> {
        std::iter::once(self.terrain.pass_at(self.span, self.y))
            .chain(self.crawl.clone())
            .chain(self.sweep.passes())
    }

    /// The stops on ladders that can be taken from the stop that was visited.
    pub fn rungs_in_reach(&self, stop: usize) -> Vec<usize> {
        let Some(ladders) = self.ladders else { return Vec::new() };
        let first_rung = self.terrain.platforms.len();
        let caught = ladders.caught(self.terrain, &self.sweep).map(|(rung, _)| rung);
        let mut rungs: Vec<_> =
            ladders.at_height(self.terrain, self.span, self.y).chain(caught).collect();
        if let Some(own) = stop.checked_sub(first_rung).filter(|&own| own < ladders.rungs.len()) {
            rungs.retain(|&rung| ladders.rungs[rung].ladder != ladders.rungs[own].ladder);
            rungs.extend(ladders.neighbours(own));
        }
        rungs.into_iter().map(|rung| first_rung + rung).collect()
    }

    /// Whether the body can get into a hazard, out of the map, or further down than it survives.
    pub fn can_die(&self) -> bool {
        let terrain = self.terrain;
        let stages = &self.sweep.stages;
        let falls_on = |&Stage { span, y, .. }: &Stage| {
            let mut rooms =
                terrain.rooms(&terrain.blocked, terrain.rows_passed(y, y + NUDGE), span);
            rooms.any(|room| room.meet(span).is_some())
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
        let terrain = self.terrain;
        let near = span.widened(NUDGE);
        let rows = terrain.rows_passed(upper, lower);
        terrain.rooms(&terrain.solid, rows.clone(), near).filter_map(|room| room.meet(near)).any(
            |inside| {
                terrain
                    .blocked
                    .runs(rows.clone(), terrain.columns_under(inside), true)
                    .next()
                    .is_some()
            },
        )
    }
}
