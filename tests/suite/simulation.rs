//! The movement model as a plain frame-by-frame simulation, sharing no code with the sweep.
//!
//! In each frame the body steps left, steps right or keeps its x, and every choice is followed.
//! It errs only on the safe side, so whatever it reaches can truly be reached.

use std::collections::{BTreeMap, BTreeSet};

use mazekit::maze::Cell;
use mazekit::platforms::{LinkKind, Movement};
use mazekit::tiles::{Device, Tile, TileMap};

/// Steps in a tile. A frame is the time of one step.
const STEPS: i32 = 20;
const FRAME: f64 = 1.0 / STEPS as f64;
const TINY: f64 = 1e-6;

/// A move in the air is tried in one of so many frames.
const FRAMES_A_MOVE: i32 = 9;

/// A platform's `y`, `x0` and `x1`.
pub type Ledge = (usize, usize, usize);

pub struct World<'a> {
    pub map: &'a TileMap,
    pub movement: &'a Movement,
}

/// Where some flights ended: x in steps with the row stood on, or with the half tiles held at.
#[derive(Default)]
struct Outcome {
    landings: BTreeSet<(i32, usize)>,
    holds: BTreeSet<(i32, i32)>,
    /// The wall jumps that were tried: x in steps, y in half tiles, the way, and what was left.
    wall_jumps: BTreeSet<(i32, i32, i32, u32, bool)>,
    /// The tiles of the doors that were touched.
    doors: BTreeSet<(usize, usize)>,
    /// A tile to look out for, until the body has overlapped it.
    untouched: Option<Cell>,
}

/// What the body may still do in a flight, and the highest that it has been before its last move.
#[derive(Clone, Copy)]
struct Left {
    jumps: u32,
    dash: bool,
    /// How long it may still jump as from the ground.
    coyote: f64,
    summit: f64,
    uses_walls: bool,
    /// The steps that a wall jump still forces on it; below 0 they are to the left.
    push: i32,
}

fn place(step: i32) -> f64 {
    f64::from(step) * FRAME
}

impl World<'_> {
    fn tile(&self, x: i64, y: i64) -> Tile {
        let size = self.map.size();
        match (usize::try_from(x), usize::try_from(y)) {
            (Ok(x), Ok(y)) if x < size.width && y < size.height => self.map.tile(Cell::new(x, y)),
            (Ok(x), _) if x < size.width => Tile::Open,
            _ => Tile::Solid,
        }
    }

    fn columns(&self, left: f64, right: f64, slack: f64) -> std::ops::Range<i64> {
        let half = self.movement.body_width / 2.0 - slack;
        (left - half).floor() as i64..(right + half).ceil() as i64
    }

    /// Whether the body, anywhere in these ranges of x and y, overlaps a tile that passes the test.
    pub fn overlaps(
        &self,
        [left, right]: [f64; 2],
        [upper, lower]: [f64; 2],
        slack: f64,
        test: impl Fn(Tile) -> bool,
    ) -> bool {
        let mut rows = (upper - self.movement.body_height + slack).floor() as i64
            ..(lower - slack).ceil() as i64;
        rows.any(|y| self.columns(left, right, slack).any(|x| test(self.tile(x, y))))
    }

    pub fn collides(&self, xs: [f64; 2], ys: [f64; 2], slack: f64) -> bool {
        self.overlaps(xs, ys, slack, |tile| matches!(tile, Tile::Solid | Tile::Hazard))
    }

    fn is_one_way(&self, x: i64, y: i64) -> bool {
        self.tile(x, y) == Tile::OneWay
            || self.tile(x, y) == Tile::Ladder && self.tile(x, y - 1) != Tile::Ladder
    }

    /// Whether feet that come down to row `y` meet a one-way top.
    pub fn meets_one_way(&self, [left, right]: [f64; 2], y: i64, slack: f64) -> bool {
        self.columns(left, right, slack).any(|x| self.is_one_way(x, y))
    }

    /// Whether the body is on a ladder, or on top of one.
    pub fn holds_ladder(&self, x: f64, y: f64) -> bool {
        self.overlaps([x, x], [y - 2.0 * TINY, y + 2.0 * TINY], TINY, |tile| tile == Tile::Ladder)
    }

    pub fn is_track(&self, x: i64, y: i64) -> bool {
        let is_here = |tile: Cell| (tile.x as i64, tile.y as i64) == (x, y);
        self.map.devices().any(|(tile, device)| *device == Device::Lift && is_here(tile))
    }

    #[allow(dead_code, reason = "the benchmark shares this file")]
    pub fn is_on_track(&self, x: f64, y: f64) -> bool {
        self.columns(x, x, -TINY).any(|x| self.is_track(x, y as i64))
    }

    /// The devices that the body at a place overlaps.
    pub fn devices_at(&self, x: f64, y: f64, slack: f64) -> impl Iterator<Item = (Cell, &Device)> {
        self.map.devices().filter(move |&(tile, _)| self.touches(x, y, tile, slack))
    }

    /// The tiles that the door on a tile leads to. Doors are taken to be a tile each.
    pub fn exits_of(&self, door: Cell) -> Vec<Cell> {
        let leads = |own: &Device, tile: Cell| match own {
            Device::DoorTo(exit) => *exit == tile,
            Device::Door(_) => tile != door && self.map.devices().any(|other| other == (tile, own)),
            _ => false,
        };
        let own = || self.map.devices().filter(|&(tile, _)| tile == door);
        self.map.size().cells().filter(|&tile| own().any(|(_, own)| leads(own, tile))).collect()
    }

    /// Whether the body's side, on the left for a `way` below 0, is against a solid tile of the map.
    pub fn is_at_wall(&self, x: f64, y: f64, way: f64) -> bool {
        let beyond = x + way * (self.movement.body_width / 2.0 + 1e-3);
        (0.0..self.map.size().width as f64).contains(&beyond)
            && self.overlaps([x + way * 1e-3; 2], [y, y], TINY, |tile| tile == Tile::Solid)
    }

    fn stands(&self, step: i32, y: usize) -> bool {
        let (x, row) = (place(step), y as i64);
        let supports = |x| self.tile(x, row) == Tile::Solid || self.is_one_way(x, row);
        let supports = |x| supports(x) || self.is_track(x, row);
        self.columns(x, x, TINY).any(supports) && !self.collides([x, x], [y as f64; 2], TINY)
    }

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
        let speeding_up =
            self.movement.max_fall_speed.map_or(time, |most| time.min(most / self.gravity()));
        self.rise_within(speeding_up) + self.gravity() * speeding_up * (time - speeding_up)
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

    /// Whether the body at a place overlaps one tile.
    pub fn touches(&self, x: f64, y: f64, tile: Cell, slack: f64) -> bool {
        let row = tile.y as f64;
        self.columns(x, x, slack).contains(&(tile.x as i64))
            && y - slack > row
            && y - self.movement.body_height + slack < row + 1.0
    }

    fn look_out(&self, steps: &[i32], y: f64, outcome: &mut Outcome) {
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

    fn fall(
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

    fn jump(&self, mut steps: Vec<i32>, y: f64, rise: f64, mut left: Left, outcome: &mut Outcome) {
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

    fn rises(&self) -> Vec<f64> {
        let Movement { jump_height, no_jump, fixed_jump, .. } = *self.movement;
        let hops = (1..jump_height.ceil() as i32).map(f64::from).filter(|_| !fixed_jump);
        hops.chain([jump_height]).filter(|_| !no_jump).collect()
    }

    fn climb(&self, left: Left, outcome: &mut Outcome) {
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
    fn go_through_doors(&self, left: Left, outcome: &mut Outcome) {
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
