//! The legs that begin on a spring or behind a door.

use std::ops::Range;

use super::{Leg, Pass, Source, Stage, Sweep};
use crate::platforms::AirMove;
use crate::platforms::terrain::Exit;

impl Sweep<'_> {
    pub(super) fn jump_from_springs(&mut self) {
        let terrain = self.terrain;
        let (Some(springs), Some(id)) = (&terrain.springs, self.origin) else { return };
        let platform = terrain.platforms[id];
        let y = platform.y as f64;
        for (rise, span) in springs.on(terrain, &platform) {
            let air_move = Some(AirMove::Spring(rise));
            let front =
                self.take_off(span, y, Leg { air_move, ..Leg::first(rise, self.abilities) });
            self.ascend(front, y, y - rise, terrain.movement.reach(rise));
        }
    }

    /// Comes out of every door that is joined to one which some legs touch, the quickest way.
    pub(super) fn go_through_doors(&mut self, legs: &[usize]) {
        let terrain = self.terrain;
        let Some(doors) = &terrain.doors else { return };
        let highest = doors.rows.start as f64;
        let lowest = doors.rows.end as f64 + terrain.movement.body_height;
        let mut entries = Vec::new();
        for stage in legs.iter().flat_map(|&leg| self.stages_at_doors(leg)) {
            let Stage { span, y, parent, .. } = self.stages[stage];
            let before = self.stages[parent].y;
            if y.max(before) <= highest || y.min(before) >= lowest {
                continue;
            }
            let rows = terrain.rows_passed(y.min(before), y.max(before));
            if !doors.tiles.has_any_in(rows.clone()) {
                continue;
            }
            for touch in doors.tiles.touched(terrain, &Pass { rows, span, stage: None }) {
                entries.push((
                    touch.id,
                    self.source(stage, touch.endpoint(terrain, span).comfortable),
                ));
            }
        }
        entries.sort_by(|a, b| a.1.time.total_cmp(&b.1.time));
        for (door, entry) in entries {
            let left = self.leg_of(entry.stage).left;
            if !self.doors_entered.insert((door, left)) {
                continue;
            }
            for exit in doors.exits_of(door) {
                if self.exits_taken.insert((exit, left)) {
                    self.come_out(entry, exit);
                }
            }
        }
    }

    /// Where it begins is left out of a further leg, so that a door does not lead straight on.
    fn stages_at_doors(&self, leg: usize) -> Range<usize> {
        let stages = self.stages_of(leg);
        stages.start + usize::from(!self.legs[leg].sources.is_empty())..stages.end
    }

    fn come_out(&mut self, entry: Source, exit: &Exit) {
        let Some((place, y)) = exit.place(self.terrain) else { return };
        let leg = Leg {
            air_move: Some(AirMove::Door),
            sources: self.add_source(entry),
            elapsed: entry.time,
            ..Leg::first(0.0, self.leg_of(entry.stage).left)
        };
        let front = self.take_off(place, y, leg);
        self.come_to_rest(front);
    }
}
