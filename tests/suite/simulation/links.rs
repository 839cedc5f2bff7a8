//! The platforms of a level, and where the moves from each of them lead.

use std::collections::BTreeMap;

use mazekit::maze::Cell;
use mazekit::platforms::{LinkKind, Movement};
use mazekit::tiles::{Device, Tile};

use super::flights::{Left, Outcome};
use super::{Ledge, STEPS, TINY, World, place};

impl World<'_> {
    fn all_steps(&self) -> std::ops::RangeInclusive<i32> {
        0..=self.map.size().width as i32 * STEPS
    }

    fn steps_on(&self, (y, x0, x1): Ledge) -> impl Iterator<Item = i32> {
        let over = move |step: i32| {
            self.columns(place(step), place(step), TINY)
                .any(|x| (x0 as i64..=x1 as i64).contains(&x))
        };
        self.all_steps().filter(move |&step| over(step) && self.stands(step, y))
    }

    /// Every platform in reading order, found by walking.
    pub fn ledges(&self) -> Vec<Ledge> {
        let mut ledges = Vec::new();
        for y in 0..self.map.size().height {
            let steps: Vec<_> = self.all_steps().filter(|&step| self.stands(step, y)).collect();
            for walk in steps.chunk_by(|a, b| a + 1 == *b) {
                let row = y as i64;
                let columns = self.columns(place(walk[0]), place(walk[walk.len() - 1]), TINY);
                let tiles: Vec<_> = columns
                    .filter(|&x| self.tile(x, row) == Tile::Solid || self.is_one_way(x, row))
                    .collect();
                ledges.push((y, tiles[0] as usize, tiles[tiles.len() - 1] as usize));
            }
        }
        ledges
    }

    /// Whether a lift carries the body from one platform to another, a row above or below.
    #[allow(dead_code, reason = "the benchmark shares this file")]
    pub fn rides(&self, from: Ledge, to: Ledge) -> bool {
        let track = |step: i32, (y, x0, x1): Ledge| {
            let under = self.columns(place(step), place(step), TINY);
            under.filter(move |&x| {
                (x0 as i64..=x1 as i64).contains(&x) && self.is_track(x, y as i64)
            })
        };
        let touch = |step| track(step, from).any(|a| track(step, to).any(|b| a.abs_diff(b) <= 1));
        from.0.abs_diff(to.0) == 1
            && self.steps_on(from).any(|step| self.stands(step, to.0) && touch(step))
    }

    /// The platforms that one move from a platform reaches, each with the least that it needs.
    pub fn links_from(&self, ledges: &[Ledge], from: usize) -> BTreeMap<usize, LinkKind> {
        let mut links = BTreeMap::new();
        let record = |outcome: &Outcome, kind| {
            for &(step, y) in &outcome.landings {
                let under = self.columns(place(step), place(step), TINY);
                let to = ledges.iter().position(|&(row, x0, x1)| {
                    row == y && under.start <= x1 as i64 && (x0 as i64) < under.end
                });
                links.entry(to.expect("a landing is on a platform")).or_insert(kind);
            }
        };
        self.moves_from(ledges[from], Outcome::default(), record);
        links.remove(&from);
        links
    }

    /// Whether one move from a platform overlaps a tile.
    #[allow(dead_code, reason = "the benchmark shares this file")]
    pub fn touches_from(&self, ledge: Ledge, tile: Cell) -> bool {
        let watching = Outcome { untouched: Some(tile), ..Outcome::default() };
        self.moves_from(ledge, watching, |_, _| {}).untouched.is_none()
    }

    /// Tries the falls, the jumps and the climbs, and shows the outcome so far after each.
    fn moves_from(
        &self,
        ledge: Ledge,
        mut outcome: Outcome,
        mut record: impl FnMut(&Outcome, LinkKind),
    ) -> Outcome {
        let (standing, y) = (self.steps_on(ledge).collect::<Vec<_>>(), ledge.0 as f64);
        self.look_out(&standing, y, &mut outcome);
        let (first, last) = (standing[0], standing[standing.len() - 1]);
        let off_the_ends = [first - 1, last + 1]
            .into_iter()
            .filter(|&step| !self.collides([place(step); 2], [y, y], TINY));
        let falling: Vec<_> = off_the_ends.chain(standing.iter().copied()).collect();
        let on_foot = standing.iter().filter(|&&step| {
            self.overlaps([place(step); 2], [y, y + 0.01], TINY, |tile| tile == Tile::Ladder)
        });
        outcome.holds.extend(on_foot.map(|&step| (step, 2 * y as i32)));
        let Movement { drop_through, coyote, air_jumps, dash, wall_jump, .. } = *self.movement;
        let plain = Left {
            jumps: 0,
            dash: false,
            coyote: 0.0,
            summit: f64::MAX,
            uses_walls: false,
            push: 0,
        };
        let in_the_air = Left { jumps: air_jumps, dash: dash > 0.0, ..plain };
        let tiers = [
            Some((plain, LinkKind::Fall)),
            (air_jumps > 0).then_some((Left { jumps: air_jumps, ..plain }, LinkKind::AirJump)),
            (dash > 0.0).then_some((in_the_air, LinkKind::Dash)),
            wall_jump.map(|_| (Left { uses_walls: true, ..in_the_air }, LinkKind::WallJump)),
        ];
        for (left, kind) in tiers.into_iter().flatten() {
            self.fall(falling.clone(), y, drop_through, left, &mut outcome);
            record(&outcome, kind);
            if coyote > 0.0 {
                self.fall(falling.clone(), y, false, Left { coyote, ..left }, &mut outcome);
            }
            for rise in self.rises() {
                self.jump(standing.clone(), y, rise, left, &mut outcome);
            }
            record(&outcome, kind.max(LinkKind::Jump));
            self.climb(left, &mut outcome);
            record(&outcome, kind.max(LinkKind::Climb));
        }
        for (tile, device) in self.map.devices() {
            if let Device::Spring(rise) = *device {
                let inside =
                    standing.iter().filter(|&&step| self.touches(place(step), y, tile, 1e-3));
                self.jump(inside.copied().collect(), y, rise, in_the_air, &mut outcome);
                self.climb(plain, &mut outcome);
                record(&outcome, LinkKind::Spring);
            }
        }
        self.go_through_doors(plain, &mut outcome);
        record(&outcome, LinkKind::Door);
        outcome
    }
}
