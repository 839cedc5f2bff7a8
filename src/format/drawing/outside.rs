//! Finds the blank space around a drawing of a masked maze, which was read as open cells.

use crate::analyze::blank::Space;
use crate::maze::{Cell, Direction, Maze};
use crate::support::union_find::UnionFind;

/// Cells that are joined by passages.
#[derive(Debug, Default, Clone, Copy)]
struct Region {
    cells: usize,
    openings: usize,
    /// Between two of its cells, or in the border. Blank space has neither.
    has_own_walls: bool,
    has_blank_corners: bool,
}

/// Closes the cells that lie outside the outline, as a mask does.
///
/// Such space has no walls in it, and nothing drawn at some corner; or it is a notch one cell
/// wide. Without posts a blank corner may be a gap in the border, so it takes more to be sure.
pub(super) fn close_outside(maze: &mut Maze, is_blank: impl Fn(Cell) -> bool, has_posts: bool) {
    let size = maze.size();
    let has_blank_corner = |Cell { x, y }| {
        [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]
            .iter()
            .any(|&(x, y)| is_blank(Cell::new(x, y)))
    };
    let is_ragged = maze.openings().any(|(cell, _)| has_blank_corner(cell));
    if !(is_ragged || has_posts && size.cells().any(has_blank_corner)) {
        return;
    }
    let sides = || {
        let sides =
            size.cells().flat_map(|cell| [(cell, Direction::East), (cell, Direction::South)]);
        sides.filter_map(|(cell, way)| {
            Some((
                size.index(cell),
                size.index(size.neighbour(cell, way)?),
                maze.links(cell).has(way),
            ))
        })
    };
    let mut sets = UnionFind::new(size.area());
    sides().filter(|&(.., is_open)| is_open).for_each(|(a, b, _)| _ = sets.union(a, b));
    let (labels, count) = sets.into_labels();
    let label = |cell| labels[size.index(cell)] as usize;
    let mut regions = vec![Region::default(); count];
    for cell in size.cells() {
        regions[label(cell)].cells += 1;
        regions[label(cell)].has_blank_corners |= has_blank_corner(cell);
    }
    for (cell, out) in size.border() {
        let region = &mut regions[label(cell)];
        let is_open = maze.links(cell).has(out);
        region.openings += usize::from(is_open);
        region.has_own_walls |= !is_open;
    }
    for (a, b, is_open) in sides() {
        regions[labels[a] as usize].has_own_walls |= !is_open && labels[a] == labels[b];
    }
    let is_space = |region: &Region| {
        !region.has_own_walls && region.has_blank_corners && (has_posts || region.openings > 0)
    };
    let inside = regions.iter().enumerate().filter(|(_, region)| !is_space(region));
    let Some((main, _)) =
        inside.max_by_key(|(_, region)| region.cells).filter(|(_, main)| main.cells > 1)
    else {
        return;
    };
    let has_space = regions.iter().any(is_space);
    let is_outside = |label: usize| {
        let region = &regions[label];
        is_space(region)
            || has_space && label != main && !region.has_own_walls && region.openings > 0
    };
    if has_posts || maze.openings().filter(|&(cell, _)| !is_outside(label(cell))).count() <= 2 {
        close(maze, |index| is_outside(labels[index] as usize));
    }
}

/// The blank space of a maze that is said to be masked. No post stands in the midst of it.
pub(super) fn space_of(maze: &Maze, is_blank: impl Fn(Cell) -> bool) -> Option<Space> {
    let space = Space::apart_from(maze)?;
    let size = maze.size();
    let is_amid = |Cell { x, y }| {
        let around = [(x - 1, y - 1), (x, y - 1), (x - 1, y), (x, y)];
        around.into_iter().all(|(x, y)| space.is_blank[size.index(Cell::new(x, y))])
    };
    let mut corners = size.cells().filter(|corner| corner.x > 0 && corner.y > 0);
    corners.all(|corner| is_blank(corner) || !is_amid(corner)).then_some(space)
}

/// Closes some cells, by their numbers in reading order.
pub(super) fn close(maze: &mut Maze, is_blank: impl Fn(usize) -> bool) {
    let size = maze.size();
    for cell in size.cells().filter(|&cell| is_blank(size.index(cell))) {
        for way in Direction::ALL {
            maze.unlink(cell, way);
        }
    }
}
