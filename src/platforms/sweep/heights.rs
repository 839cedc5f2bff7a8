//! The heights at which a flight is looked at, and at which the body tries a further move.
//!
//! What limits a move is a floor that the feet must clear or a ceiling that the head must. So the
//! heights that matter are where either crosses a row boundary, the top of a jump, and a few between.

use super::tiers;
use crate::platforms::LinkKind;
use crate::platforms::span::{ceil, floor, is_whole};
use crate::platforms::terrain::Terrain;
use crate::support::geometry::gcd;

/// A crossing of the head that is so little above one of the feet adds next to nothing.
const NEAR: f64 = 0.125;

#[derive(Debug, Clone, Copy)]
pub(super) struct Heights {
    body: f64,
    /// How often the feet are looked at in each row, and the inverse of that.
    per_row: f64,
    gap: f64,
    /// To a move in the air, so many rows of a divided map are one.
    air_rows: usize,
    /// How often a move is tried in each of those, and how often an air jump.
    moves_per_row: usize,
    jumps_per_row: usize,
    /// Above the map there is nothing to cross, but a move may be made there.
    highest: f64,
    tries_head: bool,
}

impl Heights {
    pub fn new(terrain: &Terrain) -> Self {
        let movement = &terrain.movement;
        let tiers = tiers(terrain);
        let has = |kinds: &[LinkKind]| kinds.iter().any(|kind| tiers.contains(kind));
        let moves_in_air = has(&[LinkKind::AirJump, LinkKind::Dash]) || movement.coyote > 0.0;
        // A low jump passes few rows.
        let air_rows = terrain.grain.air_rows;
        let jumps_per_row = match movement.jump_height / air_rows as f64 {
            _ if !moves_in_air && !has(&[LinkKind::WallJump]) => 1,
            ..1.0 => 8,
            ..2.0 => 4,
            // The top of a jump then decides how far down the body may land.
            _ if movement.max_fall.is_some() => 2,
            _ => 1,
        };
        // These happen between one crossing and the next.
        let needs_halves = terrain.has_ladders || has(&[LinkKind::Dash, LinkKind::WallJump]);
        let heights = Self {
            body: movement.body_height,
            per_row: 1.0,
            gap: 1.0,
            air_rows,
            moves_per_row: 1,
            jumps_per_row,
            highest: if moves_in_air { f64::MIN } else { 0.0 },
            tries_head: (movement.body_height / air_rows as f64).fract() < 1.0 - NEAR,
        };
        heights.at_least(jumps_per_row.max(if needs_halves { 2 } else { 1 }))
    }

    /// For a flight that is taken up again: every move is tried wherever any is looked at.
    pub fn thorough(self) -> Self {
        Self { jumps_per_row: self.moves_per_row, tries_head: true, ..self }
    }

    /// For the start of a fall, which is slow.
    pub fn finer(self) -> Self {
        self.at_least(4)
    }

    /// Every row is looked at, and every height at which a move is tried.
    fn at_least(self, moves_per_row: usize) -> Self {
        let moves_per_row = moves_per_row.max(self.moves_per_row);
        let per_row = (moves_per_row / gcd(moves_per_row, self.air_rows)) as f64;
        Self { per_row, gap: 1.0 / per_row, moves_per_row, ..self }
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

    /// Whether a kind of move is tried at a height, other than the top of a jump.
    #[inline]
    pub fn suits(self, kind: LinkKind, y: f64) -> bool {
        let per_row =
            if kind == LinkKind::AirJump { self.jumps_per_row } else { self.moves_per_row };
        let [feet, head] = [y, y - self.body].map(|height| height / self.air_rows as f64);
        is_whole(feet * per_row as f64) || self.tries_head && is_whole(head)
    }
}
