//! Says of a goal that is missed where it is, and how near the body gets.

use super::ends::{Goal, foot_of};
use super::start::Start;
use super::{Ends, Miss};
use crate::maze::Cell;
use crate::platforms::{Graph, Place};
use crate::tiles::{TileMap, bottom_middle};

impl Miss {
    /// For the first of some goals. There is no graph for a level that is seen from above.
    /// `closest` gives the place in reach that is nearest to any of some points.
    pub(crate) fn of(
        map: &TileMap,
        graph: Option<&Graph>,
        start: Place,
        ends: &[&[Cell]],
        floors: &[Cell],
        closest: impl Fn(&[[f64; 2]]) -> Option<[f64; 2]>,
    ) -> Self {
        let from_above = |tiles: &&[Cell]| Goal {
            place: bottom_middle(tiles),
            tiles: tiles.to_vec(),
            footholds: Vec::new(),
        };
        let goals = graph.map_or_else(
            || ends.iter().map(from_above).collect(),
            |graph| Ends::goals_of(map, graph, ends, floors),
        );
        let floors_of = |goal: &Goal| {
            goal.footholds.iter().filter_map(|&end| Some(graph?.point(end))).collect::<Vec<_>>()
        };
        let mut points = Vec::new();
        for goal in &goals {
            points.extend(floors_of(goal));
            points.extend(goal.footholds.is_empty().then(|| foot_of(goal.place)));
        }
        let landing = graph
            .and_then(|graph| Some(graph.point(Start::of(map, graph, start).ok()?.landings[0])));
        let start = landing.unwrap_or(foot_of(start.tile));
        let blocks = |&tile| map.size().contains(tile) && map.tile(tile).blocks();
        Self {
            start,
            goal: goals[0].place,
            is_buried: !goals[0].tiles.is_empty() && goals[0].tiles.iter().all(blocks),
            floor: floors_of(&goals[0]).first().copied(),
            closest: closest(&points).unwrap_or(start),
        }
    }
}
