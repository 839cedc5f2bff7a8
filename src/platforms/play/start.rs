//! Where the body can be once it has left a start.

use crate::maze::Cell;
use crate::platforms::survey::landings;
use crate::platforms::{EndError, Foothold, Graph, Place};
use crate::tiles::TileMap;

#[derive(Debug, Clone)]
pub(super) struct Start {
    /// At least one. A straight drop comes first.
    pub landings: Vec<Foothold>,
}

impl Start {
    pub fn of(map: &TileMap, graph: &Graph, place: Place) -> Result<Self, EndError> {
        let Some([x, y]) = place.point else { return Self::at(map, graph, place.tile) };
        let platform = graph.platform_under([x, y]).ok_or(EndError::NoPlatforms)?;
        Ok(Self { landings: vec![Foothold { platform, x }] })
    }

    fn at(map: &TileMap, graph: &Graph, tile: Cell) -> Result<Self, EndError> {
        // The middle of a tile that is cut into an even number of parts is the left edge of one.
        let x = tile.x as f64 + if map.notes().divide().is_multiple_of(2) { 0.0 } else { 0.5 };
        let centred = |Foothold { platform, .. }| Foothold {
            platform,
            x: graph.platforms()[platform].standing.nearest_to(x),
        };
        let below = match graph.foothold_below(map, tile).map(centred) {
            Ok(floor) if graph.platforms()[floor.platform()].y() == tile.y + 1 => {
                return Ok(Self { landings: vec![floor] });
            }
            Ok(floor) => Some(floor),
            Err(EndError::NoFloor(_)) => None,
            Err(error) => return Err(error),
        };
        let landings: Vec<_> = below.into_iter().chain(landings(map, graph, tile)).collect();
        if landings.is_empty() { Err(EndError::NoFloor(tile)) } else { Ok(Self { landings }) }
    }
}
