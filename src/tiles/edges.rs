//! What lies beyond the edges of a map, as tiles around it.

use super::{Tile, TileMap};
use crate::maze::notes::Note;
use crate::maze::{Cell, Size};
use crate::support::bit_grid::BitGrid;
use crate::support::limits::TooLarge;

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Edge {
    Open,
    Goal,
    Solid,
}

/// `None` for an edge that is as usual.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, serde::Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub(crate) struct Edges {
    pub left: Option<Edge>,
    pub top: Option<Edge>,
    pub right: Option<Edge>,
    pub bottom: Option<Edge>,
}

impl Edges {
    /// With open sides, unless they are given. Seen from above, all four are sides.
    pub fn around_a_scene(self, is_from_above: bool) -> Self {
        let open = |edge: Option<Edge>| edge.or(Some(Edge::Open));
        let all = Self {
            left: open(self.left),
            top: open(self.top),
            right: open(self.right),
            bottom: open(self.bottom),
        };
        all.without(Edge::Solid, if is_from_above { Edge::Solid } else { Edge::Open })
    }

    /// With `None` for one kind of edge at the sides, and for one above and below.
    pub fn without(self, beside: Edge, above_and_below: Edge) -> Self {
        let unless = |edge: Option<Edge>, usual| edge.filter(|&own| own != usual);
        Self {
            left: unless(self.left, beside),
            top: unless(self.top, above_and_below),
            right: unless(self.right, beside),
            bottom: unless(self.bottom, above_and_below),
        }
    }
}

impl TileMap {
    /// The map with a whole tile more beyond each edge that is given. An open edge gets `room`
    /// tiles, enough for the body to go round what is at the edge. Places count as before.
    pub(crate) fn with_edges(&self, edges: Edges, room: usize) -> Result<Self, TooLarge> {
        let edges = [edges.left, edges.top, edges.right, edges.bottom];
        let tiles =
            edges.map(|edge| edge.map_or(0, |own| if own == Edge::Open { room } else { 1 }));
        let margins @ [left, top, right, bottom] = tiles.map(|own| own * self.notes.divide());
        let mut map = Self { margins, ..self.padded(margins)? };
        let [x, y] = self.notes.origin().unwrap_or_default();
        if left + top > 0 {
            map.notes.retain(|note| !matches!(note, Note::Origin(_)));
            map.notes.push(Note::Origin([x - tiles[0] as i64, y - tiles[1] as i64]));
        }
        let Size { width, height } = map.size;
        let strips = [
            (0..left, 0..height),
            (0..width, 0..top),
            (width - right..width, 0..height),
            (0..width, height - bottom..height),
        ];
        // In a corner, a wall comes before a goal.
        for wanted in [Edge::Solid, Edge::Goal] {
            for ((columns, rows), _) in strips.iter().zip(edges).filter(|own| own.1 == Some(wanted))
            {
                let strip =
                    rows.clone().flat_map(|y| columns.clone().map(move |x| Cell::new(x, y)));
                if wanted == Edge::Solid {
                    strip.for_each(|tile| map.set_tile(tile, Tile::Solid));
                } else {
                    map.add_goal(strip.filter(|&tile| map.tile(tile) == Tile::Open).collect());
                }
            }
        }
        Ok(map)
    }

    /// The same map with so many open tiles to its left, above it, to its right and below it.
    pub(crate) fn padded(&self, [left, top, right, bottom]: [usize; 4]) -> Result<Self, TooLarge> {
        let Size { width, height } = self.size;
        let mut map = Self::new(Size::new(left + width + right, top + height + bottom))?;
        let moved = |Cell { x, y }| Cell::new(x + left, y + top);
        let all_moved = |tiles: &Vec<Cell>| tiles.iter().copied().map(moved).collect();
        for (y, row) in self.rows().enumerate() {
            map.row_mut(top + y)[left..left + width].copy_from_slice(row);
        }
        for (y, run) in self.undersides.iter().flat_map(BitGrid::all_runs) {
            run.for_each(|x| map.add_underside(moved(Cell::new(x, y))));
        }
        Ok(Self {
            items: self.items.moved(moved),
            notes: self.notes.moved(moved, <[_]>::to_vec),
            wide_goals: self.wide_goals.iter().map(all_moved).collect(),
            other_starts: all_moved(&self.other_starts),
            tile_pixels: self.tile_pixels,
            body: self.body,
            props: self.props.moved(moved),
            ..map
        })
    }
}
