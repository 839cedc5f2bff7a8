//! The movement that some physics make, and what a game's items change of it.

use super::Movement;
use super::physics::{Physics, Quantity, Upgrades};
use crate::maze::Size;

impl Physics {
    /// In whole tiles of so many pixels, with the default for what is not given. `None` if a
    /// length is given and the tile is not.
    pub fn movement(&self, tile: Option<Size>) -> Option<Movement> {
        let mut own = Movement::default();
        let across = |pixels: f64| Some(pixels / tile?.width as f64);
        let up = |pixels: f64| Some(pixels / tile?.height as f64);
        let run_speed = self.get(Quantity::RunSpeed).unwrap_or(1.0);
        for (&quantity, &value) in &self.0 {
            match quantity {
                Quantity::Width => own.body_width = across(value)?,
                Quantity::Height => own.body_height = up(value)?,
                Quantity::FallGravity => own.fall_gravity = value / self.gravity()?,
                Quantity::MaxFall => own.max_fall = Some(up(value)?),
                Quantity::DropThrough => own.drop_through = value > 0.0,
                Quantity::NoJump => own.no_jump = value > 0.0,
                Quantity::FixedJump => own.fixed_jump = value > 0.0,
                Quantity::MaxFallSpeed => {
                    own.max_fall_speed = Some(up(value)? / across(run_speed)?);
                }
                Quantity::Coyote => {
                    own.coyote =
                        across(value * self.get(Quantity::Fps).unwrap_or(1.0) * run_speed)?;
                }
                Quantity::AirJumps => own.air_jumps = value as u32,
                Quantity::WallJump => own.wall_jump = Some(across(value)?),
                Quantity::Dash => own.dash = across(value)?,
                Quantity::Step => own.step = up(value)?,
                Quantity::Crouch => own.crouch = Some(up(value)?),
                Quantity::Gravity
                | Quantity::JumpSpeed
                | Quantity::RunSpeed
                | Quantity::JumpHeight
                | Quantity::JumpDistance
                | Quantity::Fps => {}
            }
        }
        let [height, distance] = self.jump().unwrap_or_default();
        own.jump_height = height.map_or(Some(own.jump_height), up)?;
        own.jump_distance = distance.map_or(Some(own.jump_distance), across)?;
        Some(own)
    }
}

impl Movement {
    /// With what some abilities change, in their order. The rest stays, whoever has set it.
    #[allow(clippy::float_cmp, reason = "what is not changed is worked out the same way")]
    pub(crate) fn with_abilities(&self, abilities: &[usize]) -> Self {
        let mut own = self.clone();
        let Some(Upgrades { base, abilities: tables, tile }) = self.upgrades.as_deref() else {
            return own;
        };
        let physics = abilities
            .iter()
            .fold(base.clone(), |so_far, &nth| so_far.with(&tables[nth]).unwrap_or(so_far));
        let Some((old, new)) = base.movement(*tile).zip(physics.movement(*tile)) else {
            return own;
        };
        macro_rules! take_changes {
            ($($field:ident)*) => { $(if new.$field != old.$field { own.$field = new.$field; })* };
        }
        take_changes!(jump_height jump_distance fall_gravity max_fall drop_through no_jump fixed_jump);
        take_changes!(max_fall_speed coyote air_jumps wall_jump dash step crouch);
        own.spring_factor *= physics.lightness_against(base);
        own
    }

    /// Whether an ability leaves the body every move that it had, whichever others it has.
    pub(crate) fn only_gains_by(&self, ability: usize) -> bool {
        let count = self.upgrades.as_ref().map_or(0, |own| own.abilities.len());
        // Of two that set one key the later holds, so pairs show all that can happen.
        let beside = |other: usize| {
            let both = self.with_abilities(&[ability.min(other), ability.max(other)]);
            both.includes(&self.with_abilities(&[other]))
        };
        self.with_abilities(&[ability]).includes(self) && (0..count).all(beside)
    }

    /// Whether it differs from another only by more moves in the air.
    fn includes(&self, other: &Self) -> bool {
        let with_more = Self {
            air_jumps: self.air_jumps.max(other.air_jumps),
            dash: self.dash.max(other.dash),
            coyote: self.coyote.max(other.coyote),
            wall_jump: other.wall_jump.or(self.wall_jump),
            ..other.clone()
        };
        *self == with_more
    }

    /// Whether it can jump off walls, or can come to.
    pub(crate) fn may_wall_jump(&self) -> bool {
        let mut abilities = self.upgrades.iter().flat_map(|own| &own.abilities);
        self.wall_jump.is_some() || abilities.any(|own| own.has(Quantity::WallJump))
    }
}
