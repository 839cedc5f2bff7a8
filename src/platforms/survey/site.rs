//! The terrain that is surveyed, and its targets.

use super::ground::{Contact, Target};
use crate::maze::Cell;
use crate::platforms::Movement;
use crate::platforms::ladders::{Ladders, Rung};
use crate::platforms::terrain::{Targets, Terrain};
use crate::tiles::TileMap;

pub(super) struct Site {
    /// The barriers block it.
    pub terrain: Terrain,
    /// The same without them, if there are any.
    open: Option<Terrain>,
    pub ladders: Option<Ladders>,
    pub overlaps: Targets,
    pub barriers: Targets,
    pub locks: Targets,
}

impl Site {
    pub fn new(map: &TileMap, movement: &Movement, targets: &[Target<'_>]) -> Self {
        let tiles_of = |contact: Contact| {
            let own = targets.iter().filter(move |target| target.contact == contact);
            let tiles = own.flat_map(|target| target.tiles.iter().map(|&tile| (target.id, tile)));
            tiles.filter(|&(_, tile)| map.size().contains(tile))
        };
        let barriers: Vec<Cell> = tiles_of(Contact::Barrier).map(|(_, tile)| tile).collect();
        let watched: Vec<Cell> = targets.iter().flat_map(|target| target.tiles).copied().collect();
        let terrain = Terrain::barred(map, movement, &barriers, &watched);
        Self {
            open: (!barriers.is_empty()).then(|| Terrain::new(map, movement)),
            ladders: Ladders::new(&terrain),
            terrain,
            overlaps: Targets::new(map.size(), tiles_of(Contact::Overlap)),
            barriers: Targets::new(map.size(), tiles_of(Contact::Barrier)),
            locks: Targets::new(map.size(), tiles_of(Contact::Lock)),
        }
    }

    pub fn open(&self) -> &Terrain {
        self.open.as_ref().unwrap_or(&self.terrain)
    }

    pub fn rungs(&self) -> &[Rung] {
        self.ladders.as_ref().map_or(&[], |ladders| &ladders.rungs)
    }
}
