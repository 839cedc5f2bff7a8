//! Plays the path of a link by the rules of the movement model.

use mazekit::maze::Cell;
use mazekit::platforms::{AirMove, Link, LinkKind, Waypoint};
use mazekit::tiles::{Device, Tile};
use proptest::prelude::*;

use crate::simulation::World;

const SLACK: f64 = 1e-5;

/// What the body has done since it last stood or held on.
struct Flight {
    summit: f64,
    moves: Vec<AirMove>,
    /// How far a wall jump still pushes it; below 0 to the left.
    push: f64,
}

impl Flight {
    fn from(y: f64) -> Self {
        Self { summit: y, moves: Vec::new(), push: 0.0 }
    }

    /// Checks that the body has the move that brings it to a point.
    fn allow(
        &mut self,
        world: &World<'_>,
        [from, to]: [Waypoint; 2],
        is_just_off_the_edge: bool,
    ) -> Result<(), TestCaseError> {
        let movement = world.movement;
        if to.is_climbing {
            *self = Self::from(to.y);
        }
        self.summit = self.summit.min(to.y);
        let is_free = self.push.abs() < SLACK;
        prop_assert!(
            is_free || matches!(to.air_move, None | Some(AirMove::Door)),
            "a move while pushed"
        );
        if let Some(AirMove::WallJump(_)) = to.air_move {
            let ways = [1.0, -1.0].into_iter().filter(|way| (to.x - from.x) * way > -SLACK);
            let way = ways.into_iter().find(|way| world.is_at_wall(from.x, from.y, -way));
            let push = movement.wall_jump.zip(way).ok_or(TestCaseError::fail("no wall"))?;
            self.push = push.0 * push.1;
        }
        if to.air_move == Some(AirMove::Door) {
            // A flight may end just as it leaves the door's row.
            let doors = [-1e-3, 1e-3]
                .into_iter()
                .flat_map(|by| world.devices_at(from.x, from.y + by, SLACK));
            let mut exits = doors.flat_map(|(tile, _)| world.exits_of(tile));
            let is_there = |exit: Cell| world.touches(to.x, to.y, exit, SLACK);
            prop_assert!(
                exits.any(is_there) && !world.collides([to.x; 2], [to.y; 2], SLACK),
                "no door"
            );
            (self.summit, self.push) = (to.y, 0.0);
        } else if let Some(AirMove::Spring(rise)) = to.air_move {
            let in_the_floor = world
                .devices_at(from.x, from.y + 1e-3, SLACK)
                .filter(|&(tile, _)| world.map.tile(tile) == Tile::Solid);
            let mut devices = world.devices_at(from.x, from.y, SLACK).chain(in_the_floor);
            prop_assert!(devices.any(|(_, own)| *own == Device::Spring(rise)), "no spring");
        } else if let Some(rise) = to.air_move.and_then(AirMove::rise) {
            let is_full = (rise - movement.jump_height).abs() < SLACK;
            let is_hop = rise < movement.jump_height && rise.fract() == 0.0 && !movement.fixed_jump;
            prop_assert!(!movement.no_jump && (is_full || is_hop), "no such jump");
        }
        let is_late = matches!(to.air_move, Some(AirMove::CoyoteJump(_)));
        prop_assert!(!is_late || is_just_off_the_edge && self.moves.is_empty(), "too late to jump");
        self.moves.extend(to.air_move);
        let jumps = self.moves.iter().filter(|own| matches!(own, AirMove::Jump(_))).count();
        let dashes = self.moves.iter().filter(|&&own| own == AirMove::Dash).count();
        prop_assert!(jumps <= movement.air_jumps as usize && dashes <= 1, "too many moves");
        Ok(())
    }

    /// Checks that a stretch of some duration keeps to the push of a wall jump.
    fn obey(
        &mut self,
        world: &World<'_>,
        [from, to]: [Waypoint; 2],
        duration: f64,
    ) -> Result<(), TestCaseError> {
        let (way, near) = (self.push.signum(), [to.y - 1e-3, to.y + 1e-3]);
        let is_at_wall =
            |x: f64, ys| world.overlaps([x + way * 1e-3; 2], ys, SLACK, |tile| tile == Tile::Solid);
        if self.push.abs() >= SLACK && !is_at_wall(from.x, [from.y - 1e-3, from.y + 1e-3]) {
            prop_assert!(((to.x - from.x) * way - duration).abs() < 1e-4, "steering while pushed");
            let left = if is_at_wall(to.x, near) { 0.0 } else { self.push.abs() - duration };
            self.push = way * left.max(0.0);
        } else {
            self.push = 0.0;
        }
        Ok(())
    }
}

fn replay_ride(world: &World<'_>, [from, to]: [Waypoint; 2]) -> Result<f64, TestCaseError> {
    let half = world.movement.body_width / 2.0 + SLACK;
    let track = |y: f64| {
        let under = (to.x - half).floor() as i64..(to.x + half).ceil() as i64;
        under.filter(move |&x| world.is_track(x, y as i64))
    };
    let (rows, ys) = ((to.y - from.y).abs(), [from.y.min(to.y), from.y.max(to.y)]);
    prop_assert!((to.x - from.x).abs() < SLACK && rows <= 1.0, "no ride");
    prop_assert!(!world.collides([to.x; 2], ys, SLACK), "a ride collides");
    let is_joined = track(from.y).any(|a| track(to.y).any(|b| a.abs_diff(b) <= 1));
    prop_assert!(is_joined, "off the track");
    Ok(rows)
}

fn replay_on_foot(world: &World<'_>, link: &Link) -> Result<f64, TestCaseError> {
    let &[from, to] = link.path() else { return Err(TestCaseError::fail("more than one stretch")) };
    if link.kind() == LinkKind::Ride {
        return replay_ride(world, [from, to]);
    }
    if let (LinkKind::Crawl, Some(height)) = (link.kind(), world.movement.crouch) {
        let mut movement = world.movement.clone();
        movement.body_height = height;
        let (crouched, swept) =
            (World { movement: &movement, ..*world }, [from.x.min(to.x), from.x.max(to.x)]);
        prop_assert!(
            (to.y - from.y).abs() < SLACK && !crouched.collides(swept, [to.y; 2], SLACK),
            "no crawl"
        );
        for x in (0..=100).map(|percent| from.x + (to.x - from.x) * f64::from(percent) / 100.0) {
            let is_solid = |tile| tile == Tile::Solid;
            let is_held = crouched.overlaps([x; 2], [to.y + height.min(0.5); 2], -SLACK, is_solid)
                || crouched.meets_one_way([x; 2], to.y as i64, -SLACK)
                || crouched.is_on_track(x, to.y);
            prop_assert!(is_held, "crawling on air");
        }
        return Ok(swept[1] - swept[0]);
    }
    let [upper, lower] = [from.y.min(to.y), from.y.max(to.y)];
    prop_assert!((to.x - from.x).abs() < SLACK && lower - upper <= world.movement.step, "no step");
    prop_assert!(!world.collides([to.x; 2], [upper, lower], SLACK), "a step collides");
    let mut passed = upper as i64..lower as i64;
    prop_assert!(!passed.any(|row| world.meets_one_way([to.x; 2], row, SLACK)), "through a floor");
    Ok(0.0)
}

/// Plays a link as a game would, and returns how long it took.
pub fn replay(world: &World<'_>, link: &Link) -> Result<f64, TestCaseError> {
    const SAMPLES: u32 = 50;
    let (movement, path) = (world.movement, link.path());
    let (mut top, mut is_falling, mut total) = (path[0].y - link.rise(), false, 0.0);
    if path[1].is_on_foot {
        return replay_on_foot(world, link);
    }
    let mut flight = Flight::from(path[0].y);
    for (index, pair) in path.windows(2).enumerate() {
        let (from, to) = (pair[0], pair[1]);
        flight.allow(world, [from, to], link.rise() <= 0.0 && total <= movement.coyote + SLACK)?;
        prop_assert!(
            index == 0 || !matches!(to.air_move, Some(AirMove::Spring(_))),
            "a spring in the air"
        );
        if to.air_move == Some(AirMove::Door) {
            (top, is_falling) = (to.y, false);
            continue;
        }
        if to.air_move == Some(AirMove::Dash) {
            let swept = [from.x.min(to.x), from.x.max(to.x)];
            prop_assert!(
                (to.y - from.y).abs() < SLACK && swept[1] - swept[0] <= movement.dash + SLACK,
                "no dash"
            );
            prop_assert!(!world.collides(swept, [to.y; 2], SLACK), "a dash collides");
            (top, is_falling, total) = (to.y, false, total + (swept[1] - swept[0]) / 3.0);
            continue;
        }
        top = to.air_move.and_then(AirMove::rise).map_or(top, |rise| from.y - rise);
        let falls = !to.is_climbing && to.air_move.is_none() && to.y >= from.y;
        if falls && !is_falling {
            let has_bumped =
                world.overlaps([from.x - 1e-3, from.x + 1e-3], [from.y - 0.01; 2], SLACK, |tile| {
                    tile == Tile::Solid
                });
            prop_assert!(
                (from.y - top).abs() < SLACK || has_bumped || world.holds_ladder(from.x, from.y),
                "a fall starts in mid-air"
            );
            top = from.y;
        }
        is_falling = falls;
        let reach =
            |y: f64| if falls { movement.fall_reach(y - top) } else { movement.reach(y - top) };
        let [start, end] = [from.y, to.y].map(reach);
        let duration = if to.is_climbing {
            (to.x - from.x).abs() + (to.y - from.y).abs()
        } else {
            (end - start).abs()
        };
        prop_assert!((to.x - from.x).abs() <= duration + SLACK, "too fast");
        flight.obey(world, [from, to], duration)?;
        total += duration;
        let x_at = |share: f64| from.x + share * (to.x - from.x);
        for share in (0..=SAMPLES).map(|sample| f64::from(sample) / f64::from(SAMPLES)) {
            let time = start + share * (end - start);
            let flown = top + if falls { world.drop_after(time) } else { world.rise_within(time) };
            let y = if to.is_climbing { from.y + share * (to.y - from.y) } else { flown };
            prop_assert!(
                !world.collides([x_at(share); 2], [y, y], SLACK),
                "a collision at {},{}",
                x_at(share),
                y
            );
            prop_assert!(!to.is_climbing || world.holds_ladder(x_at(share), y), "climbing on air");
        }
        if falls {
            prop_assert!(
                to.y - flight.summit <= movement.max_fall.unwrap_or(f64::INFINITY) + SLACK,
                "a fatal fall"
            );
            let dropped = i64::from(index == 0 && movement.drop_through);
            for row in (from.y - SLACK).ceil() as i64 + dropped..(to.y - SLACK).ceil() as i64 {
                let x = x_at((reach(row as f64) - start) / (end - start));
                prop_assert!(
                    !world.meets_one_way([x, x], row, SLACK),
                    "falls through a one-way tile"
                );
            }
        }
    }
    Ok(total)
}
