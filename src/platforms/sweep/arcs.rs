//! Carries a front along one arc, from each crossing of a row boundary to the next.

use std::ops::Range;

use super::covered::Motion;
use super::{Front, Landing, Stage, Sweep};
use crate::platforms::span::{EPSILON, Span, ceil, floor, is_whole};
use crate::platforms::terrain::Terrain;

impl Sweep<'_> {
    /// Rises from `y` towards `apex`, which it would come to at the time `whole_rise`, and falls.
    pub(super) fn ascend(&mut self, mut front: Front, mut y: f64, apex: f64, whole_rise: f64) {
        let movement = &self.terrain.movement;
        let start = y;
        let is_further = !self.current_leg().sources.is_empty();
        while y > apex + EPSILON && !front.is_empty() {
            // Other jumps to this apex begin at these heights.
            if is_further && (y >= start || is_whole(y - apex)) {
                front = self.uncovered(front, Motion::Rise { apex });
            }
            if let Some(bumped) = self.bump(front.clone(), y) {
                self.fall_from_rest(bumped, false);
            }
            let next = self.heights.above(y, apex);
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

    /// How far the current leg is followed, if it falls from `top`.
    pub(super) fn deepest_from(&self, top: f64) -> f64 {
        let Terrain { movement, size, .. } = self.terrain;
        let survived = top + movement.max_fall.unwrap_or(f64::INFINITY);
        (size.height as f64 + movement.body_height).min(survived).min(self.current_leg().deepest)
    }

    pub(super) fn fall_from_rest(&mut self, front: Front, drops_through: bool) {
        if self.current_leg().air_move.is_some() {
            self.come_to_rest(front);
        } else if let Some(&Stage { y, time, .. }) =
            self.stages.get(front.clone()).and_then(<[_]>::first)
        {
            self.descend(front, y, y, time, drops_through);
        }
    }

    /// Falls on from `y`, having been at rest at `top` at the time `start`, until everything has
    /// landed, been hurt or left the map.
    pub(super) fn descend(
        &mut self,
        mut front: Front,
        mut y: f64,
        top: f64,
        start: f64,
        mut drops_through: bool,
    ) {
        let movement = &self.terrain.movement;
        let deepest = self.deepest_from(top);
        let is_further = !self.current_leg().sources.is_empty();
        while !front.is_empty() {
            if is_further && is_whole(y) {
                front = self.uncovered(front, Motion::Fall { top });
            }
            front = self.land(front, y, std::mem::take(&mut drops_through));
            if y > deepest - EPSILON {
                return self.lowest.push(front);
            }
            // Of rows that are skipped, the last stands for all.
            let next = self.skip(&front, y, top, deepest).unwrap_or(self.heights.below(y, deepest));
            front = self.pass(
                front,
                self.terrain.rows_passed(y.max(next - 1.0), next),
                next,
                start + movement.fall_reach(next - top),
            );
            y = next;
        }
    }

    /// Moves a front through a band of rows, to the height `y` at `time`.
    #[inline]
    pub(super) fn pass(&mut self, front: Front, rows: Range<usize>, y: f64, time: f64) -> Front {
        let terrain = self.terrain;
        let first = self.stages.len();
        if self.is_full() {
            return first..first;
        }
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

    /// The part of a rising front whose head meets a solid tile, if there is one. Brushing a corner
    /// is no bump.
    #[inline]
    pub(super) fn bump(&mut self, front: Front, y: f64) -> Option<Front> {
        let terrain = self.terrain;
        let head = y - self.terrain.movement.body_height;
        let below = Some(ceil(head)).filter(|&row| row == floor(head) && row > 0)? as usize;
        let bumped = self.narrow(front, |span| {
            let near = terrain.columns_under(span.widened(1.0));
            let ceilings = terrain.solid.runs(below - 1..below, near, true);
            ceilings
                .map(|columns| terrain.touching(&columns))
                .filter(move |&under| span.enters(under))
        });
        (!bumped.is_empty()).then_some(bumped)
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

    /// Notes where a falling front can land, and returns the part that no one-way tile holds up.
    #[inline]
    pub(super) fn land(&mut self, front: Front, y: f64, drops_through: bool) -> Front {
        let terrain = self.terrain;
        let row = floor(y);
        if row != ceil(y) || !(0..terrain.size.height as i64).contains(&row) {
            return front;
        }
        let row = row as usize;
        for stage in front.clone() {
            let platforms = terrain.platforms_at(row, self.stages[stage].span);
            self.landings.extend(platforms.map(|platform| Landing { stage, platform }));
        }
        if drops_through || !terrain.row_has_one_way[row] {
            return front;
        }
        self.narrow(front, |span| terrain.rooms(&terrain.one_way, row..row + 1, span))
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
