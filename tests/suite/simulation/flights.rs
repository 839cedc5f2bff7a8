//! Follows falls, jumps and climbs from frame to frame, with every move that the body has left.

use std::collections::BTreeSet;

use mazekit::maze::Cell;
use mazekit::platforms::Movement;
use mazekit::tiles::Tile;

use super::{FRAME, STEPS, TINY, World, place};

/// A move in the air is tried in one of so many frames.
const FRAMES_A_MOVE: i32 = 9;

/// Where some flights ended: x in steps with the row stood on, or with the half tiles held at.
#[derive(Default)]
pub(super) struct Outcome {
    pub landings: BTreeSet<(i32, usize)>,
    pub holds: BTreeSet<(i32, i32)>,
    /// The wall jumps that were tried: x in steps, y in half tiles, the way, and what was left.
    pub wall_jumps: BTreeSet<(i32, i32, i32, u32, bool)>,
    /// The tiles of the doors that were touched.
    pub doors: BTreeSet<(usize, usize)>,
    /// A tile to look out for, until the body has overlapped it.
    pub untouched: Option<Cell>,
}

/// What the body may still do in a flight, and the highest that it has been before its last move.
#[derive(Clone, Copy)]
pub(super) struct Left {
    pub jumps: u32,
    pub dash: bool,
    /// How long it may still jump as from the ground.
    pub coyote: f64,
    pub summit: f64,
    pub uses_walls: bool,
    /// The steps that a wall jump still forces on it; below 0 they are to the left.
    pub push: i32,
}

impl World<'_> {
    /// One frame: the places that the body can be at after passing from one height to another.
    fn frame(&self, steps: &[i32], ys: [f64; 2], is_clear: impl Fn([f64; 2]) -> bool) -> Vec<i32> {
        let moves =
            steps.iter().flat_map(|&step| [step - 1, step, step + 1].map(|next| (step, next)));
        let swept = |(step, next): (i32, i32)| [place(step.min(next)), place(step.max(next))];
        let mut next: Vec<_> = moves
            .filter(|&step| !self.collides(swept(step), ys, TINY) && is_clear(swept(step)))
            .map(|(_, next)| next)
            .collect();
        next.sort_unstable();
        next.dedup();
        next
    }

    /// The same for a body that a wall jump may still push, which is then at one place.
    fn pushed_frame(
        &self,
        steps: &[i32],
        ys: [f64; 2],
        left: &mut Left,
        is_clear: impl Fn([f64; 2]) -> bool,
    ) -> Vec<i32> {
        let mut next = self.frame(steps, ys, is_clear);
        if let (&[step], way @ (-1 | 1)) = (steps, left.push.signum()) {
            let meets_wall =
                self.overlaps([place(step + way); 2], ys, TINY, |tile| tile == Tile::Solid);
            left.push = if meets_wall { 0 } else { left.push - way };
            next.retain(|&own| own == if meets_wall { step } else { step + way });
        }
        next
    }

    fn gravity(&self) -> f64 {
        8.0 * self.movement.jump_height / self.movement.jump_distance.powi(2)
    }

    /// How far below its apex a jump is, some time before.
    pub fn rise_within(&self, time: f64) -> f64 {
        self.gravity() * time * time / 2.0
    }

    pub fn drop_after(&self, time: f64) -> f64 {
        let gravity = self.gravity() * self.movement.fall_gravity;
        let speeding_up =
            self.movement.max_fall_speed.map_or(time, |most| time.min(most / gravity));
        gravity * speeding_up * (time - speeding_up / 2.0)
    }

    /// Whether one ladder leads from a height to another that is near. Only from a ladder's top
    /// can the body set out without overlapping it.
    fn can_climb(&self, step: i32, from: f64, to: f64) -> bool {
        let x = place(step);
        let is_on_ladder = |share: f64| {
            self.overlaps([x, x], [from + share * (to - from); 2], TINY, |tile| {
                tile == Tile::Ladder
            })
        };
        [if to > from { 0.01 } else { 0.0 }, 0.01, 0.5, 0.99].into_iter().all(is_on_ladder)
            && self.holds_ladder(x, to)
            && !self.collides([x, x], [from.min(to), from.max(to)], TINY)
    }

    pub(super) fn look_out(&self, steps: &[i32], y: f64, outcome: &mut Outcome) {
        let touched = steps.iter().flat_map(|&step| self.devices_at(place(step), y, TINY));
        outcome.doors.extend(touched.map(|(tile, _)| (tile.x, tile.y)));
        outcome.untouched.take_if(|&mut tile| {
            steps.iter().any(|&step| self.touches(place(step), y, tile, TINY))
        });
    }

    fn catch(&self, steps: &[i32], y: f64, outcome: &mut Outcome) {
        self.look_out(steps, y, outcome);
        for &step in steps.iter().filter(|&&step| {
            self.overlaps([place(step); 2], [y, y], TINY, |tile| tile == Tile::Ladder)
        }) {
            let halves = [(2.0 * y).floor(), (2.0 * y).ceil()].into_iter();
            outcome.holds.extend(
                halves
                    .filter(|half| self.can_climb(step, y, half / 2.0))
                    .map(|half| (step, half as i32)),
            );
        }
    }

    /// Tries each move that is left, some time into a leg of a flight.
    fn act(&self, steps: &[i32], y: f64, time: f64, left: Left, outcome: &mut Outcome) {
        let after = Left { coyote: 0.0, summit: left.summit.min(y), ..left };
        let is_late = left.coyote > 0.0 && time <= left.coyote;
        let jumps = if is_late { Some(left.jumps) } else { left.jumps.checked_sub(1) };
        if steps.is_empty() || y > self.map.size().height as f64 || left.push != 0 {
            return;
        }
        for (jumps, rise) in jumps
            .into_iter()
            .flat_map(|jumps| self.rises().into_iter().map(move |rise| (jumps, rise)))
        {
            self.jump(steps.to_vec(), y, rise, Left { jumps, ..after }, outcome);
        }
        if let Some(push) = self.movement.wall_jump.filter(|_| left.uses_walls) {
            for (&step, way) in steps.iter().flat_map(|step| [(step, -1), (step, 1)]) {
                if self.is_at_wall(place(step), y, f64::from(-way))
                    && outcome.wall_jumps.insert((
                        step,
                        (2.0 * y) as i32,
                        way,
                        left.jumps,
                        left.dash,
                    ))
                {
                    let left = Left { push: way * (push / FRAME).ceil() as i32, ..after };
                    for rise in self.rises() {
                        self.jump(vec![step], y, rise, left, outcome);
                    }
                }
            }
        }
        if left.dash {
            let frames = (self.movement.dash / FRAME + TINY) as usize;
            let steps =
                (0..frames).fold(steps.to_vec(), |steps, _| self.frame(&steps, [y, y], |_| true));
            self.catch(&steps, y, outcome);
            self.fall(steps, y, false, Left { dash: false, ..after }, outcome);
        }
    }

    pub(super) fn fall(
        &self,
        mut steps: Vec<i32>,
        top: f64,
        drops_through: bool,
        left: Left,
        outcome: &mut Outcome,
    ) {
        let mut left = Left { summit: left.summit.min(top), ..left };
        let deepest = (self.map.size().height as f64)
            .min(left.summit + self.movement.max_fall.unwrap_or(f64::INFINITY));
        for frame in 0.. {
            let [from, to] = [frame, frame + 1].map(|frame| top + self.drop_after(place(frame)));
            if steps.is_empty() || from > deepest + TINY {
                return;
            }
            // Levels are small and jumps slow, so a frame crosses the top of at most one row.
            let row = Some((from - TINY).ceil())
                .filter(|&row| row < to - TINY && row >= 0.0 && !(drops_through && frame == 0));
            if let Some(row) =
                row.filter(|&row| row <= deepest + TINY && (row as usize) < self.map.size().height)
            {
                let lands = |&step: &i32| {
                    !self.collides([place(step); 2], [from, row], TINY)
                        && self.stands(step, row as usize)
                };
                outcome
                    .landings
                    .extend(steps.iter().copied().filter(lands).map(|step| (step, row as usize)));
            }
            steps = self.pushed_frame(&steps, [from, to], &mut left, |xs| {
                row.is_none_or(|row| !self.meets_one_way(xs, row as i64, TINY))
            });
            if to <= deepest {
                self.catch(&steps, to, outcome);
                if frame % FRAMES_A_MOVE == 0 {
                    self.act(&steps, to, place(frame + 1), left, outcome);
                }
            }
        }
    }

    pub(super) fn jump(
        &self,
        mut steps: Vec<i32>,
        y: f64,
        rise: f64,
        mut left: Left,
        outcome: &mut Outcome,
    ) {
        let (apex, duration) = (y - rise, self.movement.reach(rise));
        let frames = (duration / FRAME) as i32;
        for frame in 0..=frames {
            let [from, to] = [frame, frame + 1]
                .map(|frame| apex + self.rise_within((duration - place(frame)).max(0.0)));
            let ceiling =
                (from - self.movement.body_height + TINY).floor() + self.movement.body_height;
            let bumps = |&step: &i32| {
                let x = [place(step); 2];
                to < ceiling - TINY
                    && self.overlaps(x, [ceiling - 0.01; 2], TINY, |tile| tile == Tile::Solid)
            };
            self.fall(steps.iter().copied().filter(bumps).collect(), ceiling, false, left, outcome);
            // The last frame is shorter than the others, too short for a step.
            steps = if frame < frames {
                self.pushed_frame(&steps, [to, from], &mut left, |_| true)
            } else {
                self.frame(&steps, [to, from], |[from, to]| to - from < TINY)
            };
            self.catch(&steps, to, outcome);
            if (frame + 1) % FRAMES_A_MOVE == 0 {
                self.act(&steps, to, 0.0, left, outcome);
            }
        }
        self.fall(steps, apex, false, left, outcome);
    }

    pub(super) fn rises(&self) -> Vec<f64> {
        let Movement { jump_height, no_jump, fixed_jump, .. } = *self.movement;
        let hops = (1..jump_height.ceil() as i32).map(f64::from).filter(|_| !fixed_jump);
        hops.chain([jump_height]).filter(|_| !no_jump).collect()
    }

    pub(super) fn climb(&self, left: Left, outcome: &mut Outcome) {
        let mut done = BTreeSet::new();
        while let Some(&(_, half)) = outcome.holds.difference(&done).next() {
            let y = f64::from(half) / 2.0;
            let steps: Vec<_> = outcome
                .holds
                .difference(&done)
                .filter(|hold| hold.1 == half)
                .map(|hold| hold.0)
                .collect();
            for &step in &steps {
                done.insert((step, half));
                let halves = [half - 1, half + 1].into_iter();
                outcome.holds.extend(
                    halves
                        .filter(|&next| self.can_climb(step, y, f64::from(next) / 2.0))
                        .map(|next| (step, next)),
                );
            }
            self.look_out(&steps, y, outcome);
            self.fall(steps, y, false, left, outcome);
        }
    }

    /// Comes out of each door that has been touched, in the middle of its tile if it fits there.
    pub(super) fn go_through_doors(&self, left: Left, outcome: &mut Outcome) {
        for (x, y) in outcome.doors.clone() {
            for exit in self.exits_of(Cell::new(x, y)) {
                let (step, y) = (exit.x as i32 * STEPS + STEPS / 2, exit.y as f64 + 1.0);
                if !self.collides([place(step); 2], [y, y], TINY) {
                    self.look_out(&[step], y, outcome);
                    self.fall(vec![step], y, false, left, outcome);
                }
            }
        }
    }
}
