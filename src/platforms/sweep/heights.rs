//! The heights at which a flight is looked at, and at which the body tries a further move.
//!
//! What limits a move is a floor that the feet must clear or a ceiling that the head must. So the
//! heights that matter are where either crosses a row boundary, and the top of a jump.

use super::tiers;
use crate::platforms::LinkKind;
use crate::platforms::span::{ceil, floor, is_whole};
use crate::platforms::terrain::Terrain;

/// A jump that is lower passes too few rows, so moves are tried at half rows too.
const LOW_JUMP: f64 = 2.0;
/// A crossing of the head that is so little above one of the feet adds next to nothing.
const NEAR: f64 = 0.125;

#[derive(Debug, Clone, Copy)]
pub(super) struct Heights {
    body: f64,
    /// Two where a flight may catch a ladder, a wall or a door, or is low.
    per_row: f64,
    /// Its inverse.
    gap: f64,
    /// Above the map there is nothing to cross, but a move may be made there.
    highest: f64,
    tries_halves: bool,
    tries_head: bool,
}

impl Heights {
    pub fn new(terrain: &Terrain) -> Self {
        let (movement, tiers) = (&terrain.movement, tiers(terrain));
        let has = |kinds: &[LinkKind]| kinds.iter().any(|kind| tiers.contains(kind));
        let moves_in_air = has(&[LinkKind::AirJump, LinkKind::Dash]) || movement.coyote > 0.0;
        let tries_halves = moves_in_air && movement.jump_height < LOW_JUMP;
        let catches = terrain.has_ladders || has(&[LinkKind::WallJump, LinkKind::Door]);
        let per_row = if catches || tries_halves { 2.0 } else { 1.0 };
        Self {
            body: movement.body_height,
            per_row,
            gap: 1.0 / per_row,
            highest: if moves_in_air { f64::MIN } else { 0.0 },
            tries_halves,
            tries_head: movement.body_height.fract() < 1.0 - NEAR,
        }
    }

    /// The next at which a rising body is looked at.
    #[inline]
    pub fn above(self, y: f64, apex: f64) -> f64 {
        let feet = (ceil(y * self.per_row) - 1) as f64 * self.gap;
        let crossing = feet.max((ceil(y - self.body) - 1) as f64 + self.body);
        if y <= self.highest { apex } else { crossing.max(apex) }
    }

    #[inline]
    pub fn below(self, y: f64, deepest: f64) -> f64 {
        let feet = (floor(y * self.per_row) + 1) as f64 * self.gap;
        feet.min((floor(y - self.body) + 1) as f64 + self.body).max(self.highest).min(deepest)
    }

    /// Whether a jump or a dash is tried at a height, other than the top of a jump.
    #[inline]
    pub fn suits_a_move(self, y: f64) -> bool {
        is_whole(y) || self.tries_halves && is_whole(2.0 * y) || self.suits_the_head(y)
    }

    /// The same for a wall jump. The side of a single tile is touched at few heights.
    #[inline]
    pub fn suits_a_wall(self, y: f64) -> bool {
        is_whole(2.0 * y) || self.suits_the_head(y)
    }

    #[inline]
    fn suits_the_head(self, y: f64) -> bool {
        self.tries_head && is_whole(y - self.body)
    }
}
