//! What the body can do. Units are tiles, and time is counted in tiles walked at full speed.

use std::marker::PhantomData;
use std::sync::Arc;

use super::Upgrades;
use crate::support::text::Decimal;
use crate::tiles::{Device, TileMap};

/// Far beyond any game, and low enough that every jump height can be swept.
const MAX_JUMP_HEIGHT: f64 = 1000.0;
const MAX_JUMP_DISTANCE: f64 = 100_000.0;
const MAX_BODY_SIDE: f64 = 1000.0;
const MAX_FALL_SPEED: f64 = 1000.0;
const MAX_FALL_GRAVITY: f64 = 100.0;
/// A move in the air is tried at every height that a flight passes, so the work grows with the
/// square of each of these.
const MAX_AIR_JUMPS: u32 = 8;
const MAX_AIR_JUMP_HEIGHT: f64 = 100.0;
/// Of the heights that a jump may aim for, about so many are tried in the air.
const MOST_RISES: usize = 6;
/// As a multiple of the running speed.
pub(super) const DASH_SPEED: f64 = 3.0;
/// Places are printed to four decimals, so a length near that could not be replayed.
const MIN_LENGTH: f64 = 0.01;

/// The unit of a [`Movement`]: the game's tiles, also where a map is divided.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum WholeTiles {}

/// The unit of a sweep: one map's own tiles. Only [`Movement::on`] makes such a movement.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Parts {}

/// How the body moves. The default jumps 3 high and 5 far, with a body of 0.8 by 0.9.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Movement<Unit = WholeTiles> {
    /// The highest ledge that it can get onto.
    pub jump_height: f64,
    /// How far a full jump carries it over level ground, if it falls as it rises.
    pub jump_distance: f64,
    /// Gravity on the way down, as a multiple of that on the way up.
    pub fall_gravity: f64,
    /// The width of its collision box.
    pub body_width: f64,
    /// The height of its collision box.
    pub body_height: f64,
    /// The longest drop that it survives, from the top of its flight.
    pub max_fall: Option<f64>,
    /// It may drop through a one-way platform that it stands on.
    pub drop_through: bool,
    /// It never jumps. The height and the distance of a jump still give the curve of its falls.
    pub no_jump: bool,
    /// Every jump aims for the full height.
    pub fixed_jump: bool,
    /// It never falls faster than this many times its running speed.
    pub max_fall_speed: Option<f64>,
    /// It may still jump for this long after it walks off an edge.
    pub coyote: f64,
    /// How many more times it may jump in one flight.
    pub air_jumps: u32,
    /// It may jump off a solid tile that its side touches, and then moves away for this long.
    pub wall_jump: Option<f64>,
    /// How far it may move sideways without falling, once in a flight.
    pub dash: f64,
    /// The highest step that it walks up or down.
    pub step: f64,
    /// It may be only this high while it is on foot.
    pub crouch: Option<f64>,
    /// Springs send it so many times as high as the map says, since its gravity is another.
    pub(crate) spring_factor: f64,
    /// What a game's items can make of it.
    pub(crate) upgrades: Option<Arc<Upgrades>>,
    pub(crate) unit: PhantomData<Unit>,
}

impl Default for Movement {
    fn default() -> Self {
        Self {
            jump_height: 3.0,
            jump_distance: 5.0,
            fall_gravity: 1.0,
            body_width: 0.8,
            body_height: 0.9,
            max_fall: None,
            drop_through: false,
            no_jump: false,
            fixed_jump: false,
            max_fall_speed: None,
            coyote: 0.0,
            air_jumps: 0,
            wall_jump: None,
            dash: 0.0,
            step: 0.0,
            crouch: None,
            spring_factor: 1.0,
            upgrades: None,
            unit: PhantomData,
        }
    }
}

/// A movement that makes no sense, or none on this map.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum MovementError {
    /// A length is outside its range, or is not a number.
    #[error("the {name} must be from {} to {} tiles, not {value}", Decimal(*least), Decimal(*most))]
    OutOfRange {
        /// Which length.
        name: &'static str,
        /// What it was.
        value: f64,
        /// The least that it may be.
        least: f64,
        /// The most that it may be.
        most: f64,
    },
    /// The body does not fit between the map's edges.
    #[error("the body is {} wide, which is wider than the map's {map_width} tiles", Decimal(*body_width))]
    BodyTooWide {
        /// The body's width.
        body_width: f64,
        /// The map's.
        map_width: usize,
    },
    /// The top falling speed is outside its range, or is not a number.
    #[error(
        "the top falling speed must be from {MIN_LENGTH} to {MAX_FALL_SPEED} times the running speed, not {0}"
    )]
    FallSpeedOutOfRange(f64),
    /// The gravity of a fall is outside its range, or is not a number.
    #[error(
        "the gravity of a fall must be from {MIN_LENGTH} to {MAX_FALL_GRAVITY} times that of a rise, not {0}"
    )]
    FallGravityOutOfRange(f64),
    /// More jumps in the air than can be swept.
    #[error("{0} air jumps are over the limit of {MAX_AIR_JUMPS}")]
    TooManyAirJumps(u32),
    /// The graph would take minutes or gigabytes.
    #[error(
        "on this map the movement takes more than {limit} {what}, which is the limit; give a lower or shorter jump, fewer moves in the air, or a smaller divide"
    )]
    TooMuchWork {
        /// What there is too much of.
        what: &'static str,
        /// How much of it there may be.
        limit: u64,
    },
}

impl<Unit> Movement<Unit> {
    /// How far the body can move sideways while it rises the last `drop` tiles of a jump.
    #[inline]
    pub fn reach(&self, drop: f64) -> f64 {
        self.jump_distance / 2.0 * (drop.max(0.0) / self.jump_height).sqrt()
    }

    /// How far it can move sideways while it falls `drop` tiles from rest.
    #[inline]
    pub fn fall_reach(&self, drop: f64) -> f64 {
        let Some(speed) = self.max_fall_speed else { return self.reach(drop / self.fall_gravity) };
        let steady = self.drop_to_top_speed();
        self.reach(drop.min(steady) / self.fall_gravity) + (drop - steady).max(0.0) / speed
    }

    /// The inverse of [`Self::fall_reach`].
    pub(super) fn drop_after(&self, time: f64) -> f64 {
        let speeding_up = time.min(self.reach(self.drop_to_top_speed() / self.fall_gravity));
        let steady = (time - speeding_up) * self.max_fall_speed.unwrap_or(0.0);
        self.fall_gravity * self.curve(speeding_up) + steady
    }

    /// How far the body is below the top of its arc, some time after it or, if below 0, before it.
    pub(super) fn below_top(&self, time: f64) -> f64 {
        if time < 0.0 { self.curve(time) } else { self.drop_after(time) }
    }

    fn curve(&self, time: f64) -> f64 {
        self.jump_height * (2.0 * time / self.jump_distance).powi(2)
    }

    /// From there on a fall is a straight line.
    pub(super) fn drop_to_top_speed(&self) -> f64 {
        let drop = |speed: f64| (speed * self.jump_distance).powi(2) / (16.0 * self.jump_height);
        self.max_fall_speed.map_or(f64::INFINITY, drop) / self.fall_gravity
    }
}

impl Movement<Parts> {
    /// The heights that a jump may aim for: each multiple of some `rows` below the jump height, then
    /// that.
    pub(super) fn jumps(&self, rows: usize) -> impl DoubleEndedIterator<Item = f64> + use<> {
        let end = if self.no_jump || self.fixed_jump { 1 } else { self.rises(rows) };
        let lower = (1..end).map(move |step| (step * rows) as f64);
        lower.chain((!self.no_jump).then_some(self.jump_height))
    }

    /// Those that are tried in the air, from the highest.
    pub(super) fn further_jumps(&self, rows: usize) -> impl Iterator<Item = f64> + use<> {
        self.jumps(rows).rev().step_by(self.rises(rows).div_ceil(MOST_RISES))
    }

    fn rises(&self, rows: usize) -> usize {
        (self.jump_height / rows as f64).ceil() as usize
    }
}

impl Movement {
    /// With a jump that is lower and shorter by some percent. At 100 it has none.
    pub(crate) fn shrunk(&self, percent: i32) -> Self {
        let shrunk = |length: f64| (length * f64::from(100 - percent) / 100.0).max(MIN_LENGTH);
        if percent == 0 {
            return self.clone();
        }
        Self {
            jump_height: shrunk(self.jump_height),
            jump_distance: shrunk(self.jump_distance),
            no_jump: self.no_jump || percent == 100,
            ..self.clone()
        }
    }

    /// The same in a map's own tiles. Every field is named, so that a new length is not forgotten.
    pub(crate) fn on(&self, map: &TileMap) -> Movement<Parts> {
        let divide = map.notes().divide() as f64;
        let scaled = |tiles: f64| tiles * divide;
        Movement {
            jump_height: scaled(self.jump_height),
            jump_distance: scaled(self.jump_distance),
            body_width: scaled(self.body_width),
            body_height: scaled(self.body_height),
            max_fall: self.max_fall.map(scaled),
            coyote: scaled(self.coyote),
            wall_jump: self.wall_jump.map(scaled),
            dash: scaled(self.dash),
            step: scaled(self.step),
            crouch: self.crouch.map(scaled),
            fall_gravity: self.fall_gravity,
            drop_through: self.drop_through,
            no_jump: self.no_jump,
            fixed_jump: self.fixed_jump,
            max_fall_speed: self.max_fall_speed,
            air_jumps: self.air_jumps,
            spring_factor: self.spring_factor,
            upgrades: None,
            unit: PhantomData,
        }
    }

    /// Whether it makes sense on a map, and the map's springs too.
    pub(crate) fn check_on(&self, map: &TileMap) -> Result<(), MovementError> {
        let divide = map.notes().divide();
        self.check(divide)?;
        if self.on(map).body_width > map.size().width as f64 {
            let map_width = map.size().width / divide;
            return Err(MovementError::BodyTooWide { body_width: self.body_width, map_width });
        }
        check_springs(map)
    }

    /// The limits count parts of tiles, since the work does.
    pub(crate) fn check(&self, divide: usize) -> Result<(), MovementError> {
        if let Some(speed) =
            self.max_fall_speed.filter(|speed| !(MIN_LENGTH..=MAX_FALL_SPEED).contains(speed))
        {
            return Err(MovementError::FallSpeedOutOfRange(speed));
        }
        if !(MIN_LENGTH..=MAX_FALL_GRAVITY).contains(&self.fall_gravity) {
            return Err(MovementError::FallGravityOutOfRange(self.fall_gravity));
        }
        if self.air_jumps > MAX_AIR_JUMPS {
            return Err(MovementError::TooManyAirJumps(self.air_jumps));
        }
        let has_air_moves =
            self.air_jumps > 0 || self.dash > 0.0 || self.coyote > 0.0 || self.wall_jump.is_some();
        let ranges = [
            ("jump height", self.jump_height, MIN_LENGTH, MAX_JUMP_HEIGHT),
            ("jump distance", self.jump_distance, MIN_LENGTH, MAX_JUMP_DISTANCE),
            ("body's width", self.body_width, MIN_LENGTH, MAX_BODY_SIDE),
            ("body's height", self.body_height, MIN_LENGTH, MAX_BODY_SIDE),
            ("coyote time", self.coyote, 0.0, MAX_JUMP_DISTANCE),
            ("push of a wall jump", self.wall_jump.unwrap_or(0.0), 0.0, MAX_JUMP_DISTANCE),
            ("dash", self.dash, 0.0, MAX_JUMP_DISTANCE),
            (
                "jump height of a body with moves in the air",
                if has_air_moves { self.jump_height } else { MIN_LENGTH },
                MIN_LENGTH,
                MAX_AIR_JUMP_HEIGHT,
            ),
            ("step", self.step, 0.0, MAX_JUMP_HEIGHT),
            ("crouching height", self.crouch.unwrap_or(MIN_LENGTH), MIN_LENGTH, MAX_BODY_SIDE),
            (
                "longest fall",
                self.max_fall.unwrap_or(0.0),
                0.0,
                crate::support::limits::MAX_CELLS as f64,
            ),
        ];
        ranges.into_iter().try_for_each(|(name, value, least, most)| {
            let most = most / divide as f64;
            let error = MovementError::OutOfRange { name, value, least, most };
            (least..=most).contains(&value).then_some(()).ok_or(error)
        })
    }
}

fn check_springs(map: &TileMap) -> Result<(), MovementError> {
    let least = MIN_LENGTH;
    let most = MAX_JUMP_HEIGHT / map.notes().divide() as f64;
    map.devices().try_for_each(|(_, device)| match *device {
        Device::Spring(value) if !(least..=most).contains(&value) => {
            Err(MovementError::OutOfRange { name: "height of a spring", value, least, most })
        }
        _ => Ok(()),
    })
}
