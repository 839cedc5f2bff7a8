//! Whether there is no way out of a map.

use crate::analyze::evidence::{Verdict, fail, none_of};
use crate::maze::{Blanks, Cell, Direction, Maze};
use crate::support::bit_grid::BitGrid;

pub(super) fn check_closed(maze: &Maze) -> Verdict {
    if let Some(blanks) = maze.blanks() {
        return check_floor(maze, blanks);
    }
    let name = |(cell, out)| (cell, format!("{} of {}", maze.way_name(cell, out), maze.name(cell)));
    none_of(|| maze.gaps().map(name), "opening")
}

/// For a maze whose cells are the open tiles of a map.
fn check_floor(maze: &Maze, blanks: &Blanks) -> Verdict {
    let outside = outside_of(maze, blanks);
    let is_outside = |tile: Cell| outside.get(tile.x, tile.y);
    let floor = || maze.cells().filter(|&tile| !is_outside(tile));
    if floor().next().is_none() {
        return fail("its walls enclose no floor", []);
    }
    let leaks = |tile: Cell| {
        let leads_out = move |&way: &Direction| {
            maze.beyond(tile, way.into()).is_none_or(|(next, _)| is_outside(next))
        };
        Direction::ALL
            .into_iter()
            .filter(leads_out)
            .map(move |way| (tile, format!("{way} of {tile}")))
    };
    none_of(|| floor().flat_map(leaks), "opening")
}

/// The blank tiles from which a straight line of others leads off the map, as around an outline.
fn outside_of(maze: &Maze, blanks: &Blanks) -> BitGrid {
    let size = maze.size();
    let mut outside = BitGrid::new(size);
    for (edge, out) in size.border().filter(|&(edge, out)| maze.beyond(edge, out.into()).is_none())
    {
        let inward =
            std::iter::successors(Some(edge), |&tile| size.neighbour(tile, out.opposite()));
        for tile in inward.take_while(|&tile| blanks.has(tile) && maze.includes(tile)) {
            outside.set(tile.x, tile.y);
        }
    }
    outside
}
