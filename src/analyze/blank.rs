//! Finds the cells of a traced grid that are only blank space: around a masked outline, or in its holes.
//!
//! In a perfect maze a wall touches every corner. Blank space has corners that none touches, and
//! no wall of its own.

use crate::maze::grid::tiling::Point;
use crate::maze::{Cell, Maze, Size, Way, Ways};
use crate::support::bit_grid::BitGrid;
use crate::support::union_find::UnionFind;

/// The corners of the grid that a wall touches.
struct Corners<'a> {
    maze: &'a Maze,
    touched: BitGrid,
}

impl<'a> Corners<'a> {
    /// No two corners are this close, in parts of a unit.
    const FINENESS: f64 = 5.0;

    fn of(maze: &'a Maze) -> Self {
        let last = Self::place(maze.grid().tiling().extent());
        let mut corners = Self { maze, touched: BitGrid::new(Size::new(last.x + 2, last.y + 2)) };
        for cell in maze.grid().cells() {
            for way in (maze.grid().ways(cell) & !maze.ways(cell)).iter() {
                for Cell { x, y } in corners.ends(cell, way) {
                    corners.touched.set(x, y);
                }
            }
        }
        corners
    }

    /// The odd offset keeps every corner clear of the boundary between two places.
    fn place(point: Point) -> Cell {
        let [x, y] = point.map(|own| (own * Self::FINENESS + 0.137_035_999) as usize);
        Cell::new(x, y)
    }

    fn ends(&self, cell: Cell, way: Way) -> impl Iterator<Item = Cell> + use<> {
        let side = self.maze.grid().tiling().side(cell, way);
        side.into_iter().flat_map(|side| [0.0, 1.0].map(|end| Self::place(side.at(end))))
    }

    fn has_bare_end(&self, cell: Cell, way: Way) -> bool {
        self.ends(cell, way).any(|Cell { x, y }| !self.touched.get(x, y))
    }
}

/// Cells that are joined by passages.
#[derive(Debug, Default, Clone, Copy)]
struct Region {
    cells: usize,
    has_bare_corner: bool,
    /// Between two of its cells, in the border, or against blank space.
    has_own_walls: bool,
    has_opening: bool,
}

/// The blank cells of a maze.
pub(crate) struct Space {
    /// In reading order.
    pub is_blank: Vec<bool>,
}

impl Space {
    /// `None` if there is none, or a passage joins it to the maze. A drawing that shows a wall
    /// between closed cells, or one of theirs in the border, leaves none blank.
    pub fn apart_from(maze: &Maze) -> Option<Self> {
        let (grid, is_closed) = (maze.grid(), |cell| maze.ways(cell) == Ways::NONE);
        let is_boxed = |cell| {
            grid.ways(cell)
                .iter()
                .any(|way| grid.step(cell, way).is_none_or(|(next, _)| is_closed(next)))
        };
        if grid.cells().any(|cell| is_closed(cell) && is_boxed(cell)) {
            return None;
        }
        let space = find(maze);
        let is_blank = |cell| space.is_blank[maze.slot(cell)];
        let mut passages = maze.joints(|cell| maze.ways(cell));
        let is_apart = passages.all(|passage| is_blank(passage.from) == is_blank(passage.to));
        (is_apart && space.is_blank.contains(&true)).then_some(space)
    }
}

pub(crate) fn find(maze: &Maze) -> Space {
    let (grid, corners) = (maze.grid(), Corners::of(maze));
    let mut is_blank = outside(&corners);
    let mut sets = UnionFind::new(grid.area());
    for passage in maze.joints(|cell| maze.ways(cell)) {
        let [from, to] = [passage.from, passage.to].map(|cell| grid.index(cell));
        _ = !is_blank[from] && !is_blank[to] && sets.union(from, to);
    }
    let (labels, count) = sets.into_labels();
    // Holes are found first, since a wall against one shows that what lies beyond it is drawn.
    for needs_bare_corner in [true, false] {
        let mut regions = vec![Region::default(); count];
        for (index, cell) in grid.cells().enumerate().filter(|&(index, _)| !is_blank[index]) {
            let region = &mut regions[labels[index] as usize];
            region.cells += 1;
            for way in grid.ways(cell).iter() {
                let next = grid.step(cell, way).map(|(next, _)| grid.index(next));
                if maze.ways(cell).has(way) {
                    region.has_opening |= next.is_none();
                    region.has_bare_corner |= corners.has_bare_end(cell, way);
                } else {
                    region.has_own_walls |=
                        next.is_none_or(|next| is_blank[next] || labels[next] == labels[index]);
                }
            }
        }
        let (is_masked, drawn) = (
            is_blank.contains(&true),
            regions.iter().filter(|region| region.has_own_walls).count(),
        );
        let is_space = |region: &Region| {
            // A hole or a notch one cell wide has no bare corner, but is likely beside other space.
            let is_likely = !needs_bare_corner && (is_masked || region.has_opening && drawn == 1);
            drawn > 0 && !region.has_own_walls && (region.has_bare_corner || is_likely)
        };
        is_blank
            .iter_mut()
            .zip(&labels)
            .for_each(|(own, &label)| *own |= is_space(&regions[label as usize]));
    }
    Space { is_blank }
}

/// The space that reaches in from the border along bare corners. It stops at an entrance, which
/// has a wall at both ends.
fn outside(corners: &Corners<'_>) -> Vec<bool> {
    let (maze, grid) = (corners.maze, corners.maze.grid());
    let mut is_outside = vec![false; grid.area()];
    let mut was_reached = is_outside.clone();
    for (first, _) in maze.gaps().filter(|&(cell, way)| corners.has_bare_end(cell, way)) {
        if std::mem::replace(&mut was_reached[grid.index(first)], true) {
            continue;
        }
        let (mut space, mut done) = (vec![first], 0);
        while let Some(&cell) = space.get(done) {
            for way in maze.ways(cell).iter().filter(|&way| corners.has_bare_end(cell, way)) {
                let next = grid.step(cell, way).map(|(next, _)| next);
                space.extend(
                    next.filter(|&next| {
                        !std::mem::replace(&mut was_reached[grid.index(next)], true)
                    }),
                );
            }
            done += 1;
        }
        for &cell in &space {
            is_outside[grid.index(cell)] = true;
        }
        // A room at the border is not blank: it has walls within it, or on the border.
        let has_own_wall = |&cell: &Cell| {
            let mut walls = (grid.ways(cell) & !maze.ways(cell)).iter();
            walls.any(|way| {
                grid.step(cell, way).is_none_or(|(next, _)| is_outside[grid.index(next)])
            })
        };
        if space.iter().any(has_own_wall) {
            for &cell in &space {
                is_outside[grid.index(cell)] = false;
            }
        }
    }
    is_outside
}
