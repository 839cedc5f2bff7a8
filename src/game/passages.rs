//! The ways from one level of a game into another.

use std::collections::BTreeMap;

use super::area::Area;
use crate::maze::Cell;
use crate::platforms::Site;

/// A way from one level into another.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Passage {
    /// The exit, or a tile at the edge.
    pub from: Site,
    /// Where the body comes out.
    pub to: Site,
    /// It is no exit, but an edge.
    pub is_edge: bool,
    /// What the player must hold to get through it once in its level, such as `3 coin`.
    pub needs: Vec<String>,
}

/// The ways out of the levels of one map.
pub(super) fn passages(
    number: usize,
    area: &Area,
    exits: &BTreeMap<usize, Vec<Site>>,
) -> Vec<Passage> {
    let props = area.map.props();
    let site = |tile| Site { level: number, tile };
    let by_exits = exits.iter().map(|(&nth, sites)| {
        let needs = props[nth].script.terms.needs.iter().map(ToString::to_string).collect();
        Passage { from: site(props[nth].place), to: sites[0], is_edge: false, needs }
    });
    let mut passages: Vec<_> = by_exits.collect();
    let bare = area.map.with_only(std::iter::empty());
    for room in area.levels.iter().map(|level| &level.room) {
        let across = room
            .rows
            .clone()
            .map(|y| [room.columns.end - 1, room.columns.end].map(|x| Cell::new(x, y)));
        let down = room
            .columns
            .clone()
            .map(|x| [room.rows.end - 1, room.rows.end].map(|y| Cell::new(x, y)));
        let is_open = |tiles: &[Cell; 2]| {
            tiles.iter().all(|&tile| bare.size().contains(tile) && !bare.tile(tile).blocks())
        };
        let mut gaps: Vec<_> = across.chain(down).filter(is_open).collect();
        gaps.dedup_by_key(|&mut [_, beyond]| area.number_at(beyond));
        gaps.retain(|&[inside, beyond]| area.number_at(inside) != area.number_at(beyond));
        passages.extend(gaps.into_iter().map(|[from, to]| Passage {
            from: site(from),
            to: site(to),
            is_edge: true,
            needs: Vec::new(),
        }));
    }
    passages
}
