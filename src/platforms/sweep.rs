//! Finds everywhere that one fall or jump can go, without simulating it.
//!
//! The rows that the body overlaps change only when its feet or its head cross a row boundary.
//! So the sweep carries the x positions that it can be at, as spans. From one crossing to the
//! next it widens each span by the reach and clips it to the free stretch that it is in. At a
//! crossing it splits off what bumps its head or lands.

use std::ops::Range;

use super::Platform;
use super::span::{EPSILON, Span, ceil, floor};
use super::terrain::Terrain;

/// Where the body can be at one moment of a flight.
#[derive(Debug, Clone, Copy)]
pub(super) struct Stage {
    pub span: Span,
    /// The stretch that it stayed in since the stage before.
    pub room: Span,
    pub y: f64,
    /// Since take-off.
    pub time: f64,
    /// The stage before; the first stage of a flight names itself.
    pub parent: usize,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Landing {
    pub stage: usize,
    pub platform: usize,
}

pub(super) struct Sweep<'a> {
    terrain: &'a Terrain,
    /// Of every flight since the last `clear`.
    pub stages: Vec<Stage>,
    /// Of the last flight.
    pub landings: Vec<Landing>,
    /// The fronts that fell as far as can be survived, or out of the map.
    pub lowest: Vec<Front>,
    /// The first stage of each flight, and the height that it aims for.
    take_offs: Vec<(usize, f64)>,
}

/// A stretch of a flight, or a place where the body stays.
#[derive(Debug, Clone)]
pub(super) struct Pass {
    /// The rows that the body overlaps.
    pub rows: Range<usize>,
    /// Where it can be meanwhile.
    pub span: Span,
    /// The stage that the stretch ends at.
    pub stage: Option<usize>,
}

/// The stages of one moment, which lie side by side in `stages`, from left to right.
type Front = Range<usize>;

impl<'a> Sweep<'a> {
    pub fn new(terrain: &'a Terrain) -> Self {
        Self {
            terrain,
            stages: Vec::new(),
            landings: Vec::new(),
            lowest: Vec::new(),
            take_offs: Vec::new(),
        }
    }

    pub fn clear(&mut self) {
        self.stages.clear();
        self.lowest.clear();
        self.take_offs.clear();
    }

    /// Falls from rest, from anywhere in `span` that has nothing under it.
    pub fn fall(&mut self, span: Span, y: f64, drops_through: bool) {
        let front = self.take_off(span, y, 0.0);
        self.fall_from_rest(front, drops_through);
    }

    /// A jump from a platform, or with a `rise` of 0 a fall from it.
    pub fn leave(&mut self, platform: &Platform, rise: f64) {
        let (movement, y) = (&self.terrain.movement, platform.y as f64);
        if rise > 0.0 {
            let front = self.take_off(platform.standing, y, rise);
            self.ascend(front, y, y - rise, movement.reach(rise));
        } else {
            self.fall(platform.standing, y, movement.drop_through);
        }
    }

    /// The height that a stage's flight aims for; 0 for a fall.
    pub fn rise_of(&self, stage: usize) -> f64 {
        self.take_offs[self.take_offs.partition_point(|&(first, _)| first <= stage) - 1].1
    }

    /// The height at which the body is, or would be, at rest on the arc that a stage lies on.
    pub fn top_of(&self, stage: usize) -> f64 {
        let earlier =
            |&stage: &usize| Some(self.stages[stage].parent).filter(|&parent| parent != stage);
        let heights = std::iter::successors(Some(stage), earlier).map(|stage| self.stages[stage].y);
        let (highest, take_off) =
            heights.fold((f64::MAX, 0.0), |(highest, _), y| (highest.min(y), y));
        let Stage { y, parent, .. } = self.stages[stage];
        if y < self.stages[parent].y { take_off - self.rise_of(stage) } else { highest }
    }

    /// Flies on from a stage of another sweep, but only from the places in `span`.
    pub fn resume(&mut self, other: &Self, stage: usize, span: Span) {
        let (Stage { y, parent, .. }, top) = (other.stages[stage], other.top_of(stage));
        let (front, movement) = (self.take_off(span, y, 0.0), &self.terrain.movement);
        if y < other.stages[parent].y {
            self.ascend(front, y, top, movement.reach(y - top));
        } else {
            self.descend(front, y, top, -movement.fall_reach(y - top), false);
        }
    }

    /// Rises from `y` towards `apex`, which it would come to at the time `whole_rise`, and falls.
    fn ascend(&mut self, mut front: Front, mut y: f64, apex: f64, whole_rise: f64) {
        let (movement, stops) = (&self.terrain.movement, self.terrain.stops_per_row());
        let body = movement.body_height;
        while y > apex + EPSILON && !front.is_empty() {
            let head = ceil(y - body);
            if head == floor(y - body) && head > 0 {
                let bumped = self.bump(front.clone(), head as usize - 1);
                self.fall_from_rest(bumped, false);
            }
            let crossing = ((ceil(y * stops) - 1) as f64 / stops).max((head - 1) as f64 + body);
            // Above the map there is nothing to cross.
            let next = if y <= 0.0 { apex } else { crossing.max(apex) };
            front = self.pass(
                front,
                self.terrain.rows_passed(next, y),
                next,
                whole_rise - movement.reach(next - apex),
            );
            y = next;
        }
        self.fall_from_rest(front, false);
    }

    /// The stages that some travel led to, each with the rows that the body overlapped on the way.
    pub fn passages(&self, first: usize) -> impl Iterator<Item = (usize, Range<usize>)> {
        (first..self.stages.len()).filter_map(|index| {
            let (to, from) = (self.stages[index].y, self.stages[self.stages[index].parent].y);
            ((to - from).abs() > EPSILON)
                .then(|| (index, self.terrain.rows_passed(to.min(from), to.max(from))))
        })
    }

    pub fn passes(&self) -> impl Iterator<Item = Pass> {
        self.passages(0).map(|(stage, rows)| Pass {
            rows,
            span: self.stages[stage].span,
            stage: Some(stage),
        })
    }

    fn take_off(&mut self, span: Span, y: f64, rise: f64) -> Front {
        self.landings.clear();
        let first = self.stages.len();
        self.take_offs.push((first, rise));
        self.stages.push(Stage { span, room: span, y, time: 0.0, parent: first });
        first..first + 1
    }

    fn fall_from_rest(&mut self, front: Front, drops_through: bool) {
        if let Some(&Stage { y, time, .. }) = self.stages.get(front.clone()).and_then(<[_]>::first)
        {
            self.descend(front, y, y, time, drops_through);
        }
    }

    /// Falls on from `y`, having been at rest at `top` at the time `start`, until everything has
    /// landed, been hurt or left the map.
    fn descend(
        &mut self,
        mut front: Front,
        mut y: f64,
        top: f64,
        start: f64,
        mut drops_through: bool,
    ) {
        let Terrain { movement, size, .. } = self.terrain;
        let stops = self.terrain.stops_per_row();
        let body = movement.body_height;
        let deepest =
            (size.height as f64 + body).min(top + movement.max_fall.unwrap_or(f64::INFINITY));
        while !front.is_empty() {
            let row = floor(y);
            if row == ceil(y) && (0..size.height as i64).contains(&row) {
                self.land(front.clone(), row as usize);
                if self.terrain.row_has_one_way[row as usize] && !drops_through {
                    front = self.miss_one_way_tiles(front, row as usize);
                }
            }
            if y > deepest - EPSILON {
                return self.lowest.push(front);
            }
            drops_through = false;
            let crossing =
                ((floor(y * stops) + 1) as f64 / stops).min((floor(y - body) + 1) as f64 + body);
            let next = crossing.max(0.0).min(deepest);
            front = self.pass(
                front,
                self.terrain.rows_passed(y, next),
                next,
                start + movement.fall_reach(next - top),
            );
            y = next;
        }
    }

    /// Moves a front through a band of rows, to the height `y` at `time`.
    #[inline]
    fn pass(&mut self, front: Front, rows: Range<usize>, y: f64, time: f64) -> Front {
        let (terrain, first) = (self.terrain, self.stages.len());
        for parent in front {
            let Stage { span, time: before, .. } = self.stages[parent];
            let reach = time - before;
            for room in terrain.rooms(&terrain.blocked, rows.clone(), span.widened(reach)) {
                if let Some(inside) = span.meet(room) {
                    self.push(
                        first,
                        Stage { span: inside.widened(reach).clipped(room), room, y, time, parent },
                    );
                }
            }
        }
        first..self.stages.len()
    }

    fn miss_one_way_tiles(&mut self, front: Front, row: usize) -> Front {
        let terrain = self.terrain;
        self.narrow(front, |span| terrain.rooms(&terrain.one_way, row..row + 1, span))
    }

    /// The part of a front whose head meets a solid tile in `row`. Brushing a corner is no bump.
    fn bump(&mut self, front: Front, row: usize) -> Front {
        let terrain = self.terrain;
        self.narrow(front, |span| {
            let ceilings =
                terrain.solid.runs(row..row + 1, terrain.columns_under(span.widened(1.0)), true);
            ceilings
                .map(|columns| terrain.touching(&columns))
                .filter(move |&under| span.enters(under))
        })
    }

    /// The parts of a front that lie in some rooms, at the same moment.
    fn narrow<I: Iterator<Item = Span>>(
        &mut self,
        front: Front,
        rooms: impl Fn(Span) -> I,
    ) -> Front {
        let first = self.stages.len();
        for parent in front {
            let stage = self.stages[parent];
            for room in rooms(stage.span) {
                if let Some(span) = stage.span.meet(room) {
                    self.push(first, Stage { span, room, parent, ..stage });
                }
            }
        }
        first..self.stages.len()
    }

    fn land(&mut self, front: Front, row: usize) {
        for stage in front {
            let platforms = self.terrain.platforms_at(row, self.stages[stage].span);
            self.landings.extend(platforms.map(|platform| Landing { stage, platform }));
        }
    }

    /// Adds a stage to the front that begins at `first`, dropping spans that others cover. Spans
    /// that merely overlap stay apart, so that each has one way back.
    #[inline]
    fn push(&mut self, first: usize, stage: Stage) {
        let covers = |outer: Span, inner: Span| {
            outer.lo <= inner.lo + EPSILON && outer.hi >= inner.hi - EPSILON
        };
        loop {
            match self.stages[first..] {
                [.., last] if covers(last.span, stage.span) => return,
                [.., last] if covers(stage.span, last.span) => {}
                [.., before, last]
                    if before.span.hi >= stage.span.lo
                        && covers(Span::new(before.span.lo, stage.span.hi), last.span) => {}
                _ => return self.stages.push(stage),
            }
            self.stages.pop();
        }
    }
}
