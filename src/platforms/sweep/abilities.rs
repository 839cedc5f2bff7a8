//! What the body may use in a flight, beyond a plain jump or fall.

use crate::platforms::terrain::Terrain;
use crate::platforms::{LinkKind, Movement, Parts};

/// The moves that a flight uses up.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::platforms) struct Abilities {
    pub jumps: u32,
    pub can_dash: bool,
}

impl Abilities {
    pub const NONE: Self = Self { jumps: 0, can_dash: false };

    pub fn of(movement: &Movement<Parts>) -> Self {
        let jumps = if movement.no_jump { 0 } else { movement.air_jumps };
        Self { jumps, can_dash: movement.dash > 0.0 }
    }

    /// These and all that can be left of them, each before any that it leads to.
    pub fn remainders(self) -> impl Iterator<Item = Self> {
        let both = |jumps| [true, false].map(|can_dash| Self { jumps, can_dash });
        (0..=self.jumps).rev().flat_map(both).filter(move |&own| self.include(own))
    }

    /// Whether as much is left as in `other`.
    #[inline]
    pub fn include(self, other: Self) -> bool {
        self.jumps >= other.jumps && (self.can_dash || !other.can_dash)
    }
}

/// The plain moves, then each further kind that this body has on this map. They are swept in this
/// order, so that a link needs no more than it must.
pub(in crate::platforms) fn tiers(terrain: &Terrain) -> Vec<LinkKind> {
    let movement = &terrain.movement;
    let abilities = Abilities::of(movement);
    let kinds = [
        (LinkKind::Climb, true),
        (LinkKind::AirJump, abilities.jumps > 0),
        (LinkKind::Dash, abilities.can_dash),
        (LinkKind::WallJump, movement.wall_jump.is_some() && !movement.no_jump),
        (LinkKind::Spring, terrain.springs.is_some()),
        (LinkKind::Door, terrain.doors.is_some()),
    ];
    kinds.into_iter().filter_map(|(kind, is_there)| is_there.then_some(kind)).collect()
}
