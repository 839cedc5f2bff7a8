//! Whether each item can be touched, and whether the body lives on afterwards.
//!
//! A flight that touches an item is taken up again from just the places that have touched it.

use super::Survey;
use super::stop::Stop;
use crate::platforms::span::Span;
use crate::platforms::stage::Stage;
use crate::platforms::sweep::{Sweep, first_touch};
use crate::platforms::terrain::{Pass, Touch};

/// From the worst to the best.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::platforms) enum Fate {
    Untouched,
    /// It is touched only on the way to death.
    Deadly,
    Taken,
}

impl Survey {
    /// The fate of each item, in reading order. Only death follows on the doomed platforms.
    pub fn fates(&self, is_doomed: impl Fn(usize) -> bool) -> Vec<Fate> {
        let terrain = &self.terrain;
        let platforms = 0..self.terrain.platforms.len();
        let mut lives = self.leads_to_goal_or(platforms.clone().filter(|&id| !is_doomed(id)));
        platforms.for_each(|id| lives[id] = !is_doomed(id));
        let mut fates = vec![Fate::Untouched; self.item_count];
        let mut stop = Stop::new(terrain, self.ladders.as_ref(), self.fall);
        let mut onward = Sweep::new(terrain);
        for &from in &self.near_items {
            stop.visit(from);
            for pass in stop.passes() {
                for touch in self.items.touched(terrain, &pass) {
                    if fates[touch.id] == Fate::Taken {
                        continue;
                    }
                    let survives = pass.stage.map_or(lives[from], |stage| {
                        let span = self.after(touch, &stop.sweep, stage);
                        let rest = Pass { span, ..pass.clone() };
                        onward.resume(&stop.sweep, stage, span);
                        self.goals.touched(terrain, &rest).next().is_some()
                            || self.ends_well(&onward, &lives)
                    });
                    fates[touch.id] = if survives { Fate::Taken } else { Fate::Deadly };
                }
            }
        }
        fates
    }

    /// Where the body can be at a stage, having touched a tile since the stage before.
    fn after(&self, touch: Touch, sweep: &Sweep<'_>, stage: usize) -> Span {
        let Stage { span, room, time, parent, .. } = sweep.stages[stage];
        let before = sweep.stages[parent].span.clipped(room);
        let reach = time - sweep.stages[parent].time;
        let over = touch.endpoint(&self.terrain, span).allowed;
        let (first, detour) = before.meet(over).map_or_else(
            || {
                let nearest = over.nearest_to(before.middle());
                (Span::point(nearest), (before.nearest_to(nearest) - nearest).abs())
            },
            |common| (common, 0.0),
        );
        first.widened((reach - detour).max(0.0)).clipped(room)
    }

    fn ends_well(&self, flight: &Sweep<'_>, lives: &[bool]) -> bool {
        let terrain = &self.terrain;
        let first_rung = self.terrain.platforms.len();
        let mut rungs = self.ladders.iter().flat_map(|ladders| ladders.caught(terrain, flight));
        flight.landings.iter().any(|landing| lives[landing.platform])
            || rungs.any(|(rung, _)| lives[first_rung + rung])
            || first_touch(terrain, flight, &self.goals).is_some()
    }
}
