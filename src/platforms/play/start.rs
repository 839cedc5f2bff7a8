//! Where the body can be once it has left a start.

use crate::maze::Cell;
use crate::platforms::survey::Fall;
use crate::platforms::terrain::Terrain;
use crate::platforms::{EndError, Foothold, Graph};
use crate::tiles::TileMap;

#[derive(Debug, Clone)]
pub(super) struct Start {
    /// `None` for a guess that lies above the map.
    pub tile: Option<Cell>,
    /// At least one. A straight drop comes first.
    pub landings: Vec<Foothold>,
    /// `None` if the body begins on a platform.
    pub fall: Option<Fall>,
}

impl Start {
    pub fn far_left(graph: &Graph) -> Option<Self> {
        let foothold = graph.far_left()?;
        let floor = graph.platforms()[foothold.platform()];
        let tile = floor.y().checked_sub(1).map(|y| Cell::new(floor.x0(), y));
        Some(Self { tile, landings: vec![foothold], fall: None })
    }

    pub fn at(map: &TileMap, graph: &Graph, tile: Cell) -> Result<Self, EndError> {
        // The middle of a tile that is cut into an even number of parts is the left edge of one.
        let x = tile.x as f64 + if map.notes().divide().is_multiple_of(2) { 0.0 } else { 0.5 };
        let centred = |Foothold { platform, .. }| Foothold {
            platform,
            x: graph.platforms()[platform].standing.nearest_to(x),
        };
        let below = match graph.foothold_below(map, tile).map(centred) {
            Ok(floor) if graph.platforms()[floor.platform()].y() == tile.y + 1 => {
                return Ok(Self { tile: Some(tile), landings: vec![floor], fall: None });
            }
            Ok(floor) => Some(floor),
            Err(EndError::NoFloor(_)) => None,
            Err(error) => return Err(error),
        };
        let terrain = Terrain::new(map, graph.movement());
        let fall = Fall::from_row(&terrain, x, tile.y);
        let mut landings = fall.map_or(Vec::new(), |fall| fall.landings(&terrain));
        // The map may have been changed since the graph was built.
        landings.retain(|landing| landing.platform() < graph.platforms().len());
        landings.splice(..0, below);
        if landings.is_empty() {
            Err(EndError::NoFloor(tile))
        } else {
            Ok(Self { tile: Some(tile), landings, fall })
        }
    }
}
