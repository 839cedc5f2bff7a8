//! The body as an engine gives it, in pixels and seconds.

use std::collections::BTreeMap;

use crate::maze::Size;
use crate::support::names::named_enum;

/// In pixels. Every jump gives the same curve of a fall, so a body that has none need not name one.
const ANY_JUMP: f64 = 64.0;

const TOO_WEAK: &str =
    "with fps, the speeds count frames, and gravity stops this jump in its first";

named_enum! {
    /// The keys of `[body]`, and then those of `[movement]`.
    pub(crate) enum Quantity {
        Width = "width",
        Height = "height",
        Gravity = "gravity",
        JumpSpeed = "jump-speed",
        RunSpeed = "run-speed",
        JumpHeight = "jump-height",
        JumpDistance = "jump-distance",
        FallGravity = "fall-gravity",
        Fps = "fps",
        MaxFall = "max-fall",
        DropThrough = "drop-through",
        NoJump = "no-jump",
        FixedJump = "fixed-jump",
        MaxFallSpeed = "max-fall-speed",
        Coyote = "coyote",
        AirJumps = "air-jumps",
        WallJump = "wall-jump",
        Dash = "dash",
        Step = "step",
        Crouch = "crouch",
    }
}

use Quantity::{Gravity, JumpDistance, JumpHeight, JumpSpeed, RunSpeed};

/// The quantities that are given. A switch is 0 or 1.
#[derive(Debug, Clone, PartialEq, Default)]
pub(crate) struct Physics(pub BTreeMap<Quantity, f64>);

/// Quantities that make no sense together, and the one to blame.
#[derive(Debug)]
#[cfg_attr(
    not(feature = "game-file"),
    allow(dead_code, reason = "only a game file's error reads it")
)]
pub(crate) struct Conflict(pub Quantity, pub String);

/// A jump over level ground, in pixels and the game's unit of time.
struct Leap {
    height: f64,
    time: f64,
}

impl Physics {
    pub(super) fn get(&self, quantity: Quantity) -> Option<f64> {
        self.0.get(&quantity).copied()
    }

    pub(super) fn has(&self, quantity: Quantity) -> bool {
        self.0.contains_key(&quantity)
    }

    /// Whether they speak of a jump, and so of a view from the side.
    pub fn has_jump(&self) -> bool {
        self.first_of(&[Gravity, JumpHeight]).is_some()
    }

    fn is_on(&self, switch: Quantity) -> bool {
        self.get(switch).is_some_and(|value| value > 0.0)
    }

    fn first_of(&self, quantities: &[Quantity]) -> Option<Quantity> {
        quantities.iter().copied().find(|&own| self.has(own))
    }

    /// These with a body of some pixels, as far as they give none.
    pub fn with_body(&self, body: Option<[f64; 2]>) -> Self {
        let sides = [Quantity::Width, Quantity::Height].into_iter().zip(body.into_iter().flatten());
        Self(sides.chain(self.0.clone()).collect())
    }

    /// These with the quantities of one more table in place of their own.
    pub fn with(&self, table: &Self) -> Result<Self, Conflict> {
        if let Some(length) = table.first_of(&[JumpHeight, JumpDistance]) {
            let is_fixed_twice =
                [JumpDistance, Gravity, RunSpeed].iter().all(|&own| table.has(own));
            if table.has(JumpSpeed) || is_fixed_twice {
                let others = if is_fixed_twice { "gravity and run-speed" } else { "jump-speed" };
                let length = if is_fixed_twice { JumpDistance } else { length };
                let message =
                    format!("{length} stands in place of {others}; give one or the other");
                return Err(Conflict(length, message));
            }
        }
        let mut all = self.clone();
        if let Some(speed) = table.first_of(&[Gravity, JumpSpeed, RunSpeed]) {
            if self.has(JumpSpeed) || table.has(JumpSpeed) {
                all.0.retain(|&own, _| own != JumpHeight && own != JumpDistance);
            } else if self.has(JumpDistance) && !table.has(JumpDistance) {
                let message =
                    format!("{speed} does not change a jump in pixels; give jump-distance too");
                return Err(Conflict(speed, message));
            }
        }
        all.0.extend(&table.0);
        all.check()?;
        Ok(all)
    }

    fn check(&self) -> Result<(), Conflict> {
        self.jump()?;
        if let Some(own) = self.first_of(&[Quantity::MaxFallSpeed, Quantity::Coyote])
            && !self.has(RunSpeed)
        {
            return Err(Conflict(own, format!("{own} needs run-speed")));
        }
        if self.has(Quantity::FallGravity) && self.gravity().is_none() {
            let message = "fall-gravity is in the unit of gravity, so it needs that, or run-speed beside a jump in pixels";
            return Err(Conflict(Quantity::FallGravity, message.into()));
        }
        Ok(())
    }

    /// As it is given, or as the jump and the running speed make it.
    pub fn gravity(&self) -> Option<f64> {
        self.get(Gravity).or_else(|| {
            let time = self.get(JumpDistance)? / self.get(RunSpeed)?;
            Some(8.0 * self.get(JumpHeight)? / (time * time))
        })
    }

    /// How many times as high one speed sends the body as under other physics.
    pub fn lightness_against(&self, other: &Self) -> f64 {
        other.gravity().zip(self.gravity()).map_or(1.0, |(others, own)| others / own)
    }

    /// A game that counts frames may add gravity before each move or after it. Before gives the
    /// lower jump, so that is taken. `None` if the body then never rises.
    fn leap(&self, speed: f64, gravity: f64) -> Option<Leap> {
        let lost_frames = if self.has(Quantity::Fps) { 1.0 } else { 0.0 };
        let height = speed * speed / (2.0 * gravity) - lost_frames * speed / 2.0;
        (height > 0.0).then_some(Leap { height, time: 2.0 * speed / gravity - lost_frames })
    }

    /// How many pixels the body rises that leaves the ground at some speed.
    #[cfg(feature = "game-file")]
    pub fn rise_at(&self, speed: f64) -> Option<f64> {
        Some(self.leap(speed, self.gravity()?)?.height)
    }

    /// The height and the distance of a full jump in pixels, as far as they are given.
    pub(super) fn jump(&self) -> Result<[Option<f64>; 2], Conflict> {
        let lengths @ [height, distance] = [JumpHeight, JumpDistance].map(|own| self.get(own));
        let Some(given) = self.first_of(&[Gravity, JumpSpeed, RunSpeed]) else {
            return Ok(lengths);
        };
        if height.is_some() && distance.is_some() {
            return Ok(lengths);
        }
        let needed = |quantity: Quantity| {
            let message = format!(
                "{quantity} is missing; a jump takes gravity, jump-speed and run-speed together, or jump-height and jump-distance"
            );
            self.get(quantity).ok_or(Conflict(given, message))
        };
        let gravity = needed(Gravity)?;
        let any_height = height.or(self.is_on(Quantity::NoJump).then_some(ANY_JUMP));
        let leap = match any_height {
            Some(height) if !self.has(JumpSpeed) => {
                Leap { height, time: (8.0 * height / gravity).sqrt() }
            }
            _ => self.leap(needed(JumpSpeed)?, gravity).ok_or(Conflict(given, TOO_WEAK.into()))?,
        };
        let run = needed(RunSpeed)? * leap.time;
        Ok([height.or(Some(leap.height)), distance.or(Some(run))])
    }
}

/// The moves that a game's items give, each as the quantities that it changes.
#[derive(Debug, PartialEq)]
pub(crate) struct Upgrades {
    pub base: Physics,
    pub abilities: Vec<Physics>,
    pub tile: Option<Size>,
}
