//! What the body may use in a flight, beyond a plain jump or fall.

use crate::platforms::terrain::Terrain;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::platforms) struct Abilities {
    /// These two are used up.
    pub jumps: u32,
    pub can_dash: bool,
    pub uses_walls: bool,
    pub uses_springs: bool,
    pub uses_doors: bool,
}

impl Abilities {
    pub const NONE: Self = Self {
        jumps: 0,
        can_dash: false,
        uses_walls: false,
        uses_springs: false,
        uses_doors: false,
    };

    pub fn of(Terrain { movement, springs, doors, .. }: &Terrain) -> Self {
        Self {
            jumps: if movement.no_jump { 0 } else { movement.air_jumps },
            can_dash: movement.dash > 0.0,
            uses_walls: movement.wall_jump.is_some() && !movement.no_jump,
            uses_springs: springs.is_some(),
            uses_doors: doors.is_some(),
        }
    }

    /// From none to all, in the order of the kinds of link that they add.
    pub fn tiers(self) -> Vec<Self> {
        let springs = Self { uses_doors: false, ..self };
        let dash = Self { uses_springs: false, ..springs };
        let walls = Self { can_dash: false, ..dash };
        let jumps = Self { uses_walls: false, ..walls };
        let mut tiers = vec![Self::NONE, jumps, walls, dash, springs, self];
        tiers.dedup();
        tiers
    }

    /// Whether any of them can begin in the midst of a flight.
    pub(super) fn act_in_flight(self) -> bool {
        Self { uses_springs: false, ..self } != Self::NONE
    }

    /// These and all that can be left of them, each before any that it leads to.
    pub(super) fn remainders(self) -> impl Iterator<Item = Self> {
        let both = move |jumps| [true, false].map(|can_dash| Self { jumps, can_dash, ..self });
        (0..=self.jumps).rev().flat_map(both).filter(move |&own| self.include(own))
    }

    /// Whether as much is left as in `other`, in the same flight.
    pub(super) fn include(self, other: Self) -> bool {
        self.jumps >= other.jumps && (self.can_dash || !other.can_dash)
    }
}
