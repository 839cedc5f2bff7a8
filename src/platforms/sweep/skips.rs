//! Takes a long fall beside ladders and lifts in one step, where every row on the way is the same.

use super::{Front, Stage, Sweep};
use crate::platforms::span::{EPSILON, GRIP, Span, floor, is_whole};

/// Fewer rows are as quickly passed one by one.
const FEWEST: f64 = 4.0;

/// What a fall may pass unseen. Of the places where it could catch that or land on it, the first
/// and the last are still found.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::platforms) enum Skips {
    Nothing,
    Ladders,
    /// That of the lift which the body has left.
    OwnTrack,
    LaddersAndTracks,
}

impl Sweep<'_> {
    /// A move in the air is tried at every height, so then none may be skipped.
    pub fn moves_in_the_air(&self) -> bool {
        self.tiers.iter().any(|kind| kind.is_in_the_air())
    }

    pub fn has_skipped_to(&self, stage: usize) -> bool {
        let Stage { y, parent, .. } = self.stages[stage];
        y - self.stages[parent].y > FEWEST - EPSILON
    }

    /// A height far below to which a fall comes through uniform rows, with nothing new in reach.
    #[inline]
    pub(super) fn skip(&self, front: &Front, y: f64, top: f64, deepest: f64) -> Option<f64> {
        let terrain = self.terrain;
        let movement = &terrain.movement;
        if self.skips == Skips::Nothing || !is_whole(y) || y < movement.body_height {
            return None;
        }
        let uniform_rows = terrain.uniform_rows.as_ref()?;
        let rows = terrain.rows_passed(y, y + 1.0);
        let fallen = movement.fall_reach(y - top);
        let mut end = floor(deepest).min(terrain.size.height as i64) as f64 - 1.0;
        for &Stage { span, .. } in &self.stages[front.clone()] {
            if end < y + FEWEST {
                return None;
            }
            let near = span.widened(movement.fall_reach(end - top) - fallen);
            let mut rooms = terrain.rooms(&terrain.blocked, rows.clone(), near);
            let room = rooms.find(|room| room.meet(span).is_some())?.clipped(near);
            let around = terrain.columns_under(room.widened(1.0));
            end = end.min(uniform_rows.end_below(rows.start, &around) as f64 - 1.0);
            if end >= y + FEWEST
                && let Some(gap) = self.gap_to_a_hold(span, room, y)
            {
                end = end.min(floor(top + movement.drop_after(fallen + gap)) as f64 - 1.0);
            }
        }
        (end >= y + FEWEST).then_some(end)
    }

    /// How far it is from a span to the nearest ladder or track in its room that must be seen.
    fn gap_to_a_hold(&self, span: Span, room: Span, y: f64) -> Option<f64> {
        let terrain = self.terrain;
        let row = floor(y) as usize;
        let is_own = |id| self.origin.is_some_and(|origin| terrain.are_one(origin, id));
        let (skips_ladders, skips_tracks) = match self.skips {
            Skips::OwnTrack => (false, terrain.platforms_at(row, span).all(is_own)),
            skips => (true, skips == Skips::LaddersAndTracks),
        };
        let in_hand = terrain.columns_under(span.widened(-2.0 * GRIP));
        let grids =
            [(Some(&terrain.ladder), skips_ladders), (terrain.track.as_ref(), skips_tracks)];
        let columns = grids.into_iter().filter_map(|(grid, is_skipped)| {
            let runs = grid?.runs(row..row + 1, terrain.columns_under(room.widened(GRIP)), true);
            let in_hand = &in_hand;
            Some(runs.flatten().filter(move |x| !(is_skipped && in_hand.contains(x))))
        });
        let gaps = columns.flatten().map(|x| -span.clipped(terrain.touching(&(x..x + 1))).len());
        gaps.reduce(f64::min).map(|gap| gap.max(0.0))
    }
}
