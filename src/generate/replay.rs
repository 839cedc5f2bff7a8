//! Four algorithms do their work in bulk, for speed. An observer is shown it as the book does it.

use super::Algorithm;
use super::cuts::{Cuts, Removal};
use super::division::Wall;
use super::observer::{Observer, open, tell};
use crate::maze::{Cell, Direction, Links, Maze, Size};
use crate::support::limits::TooLarge;

/// A passage at a time. `vertical` is the way in which the algorithm leaves a row.
pub(super) fn rows(
    finished: &Maze,
    algorithm: Algorithm,
    vertical: Direction,
    observer: &mut impl Observer,
) -> Result<(), TooLarge> {
    let mut maze = Maze::new(finished.size())?;
    for (y, row) in finished.rows().enumerate() {
        let cuts = Cuts {
            east: row[1..].iter().map(|links| links.has(Direction::West)).collect(),
            vertical: row.iter().map(|links| links.has(vertical)).collect(),
        };
        for removal in cuts.in_order(algorithm) {
            let (x, way) = match removal {
                Removal::East(x) => (x, Direction::East),
                Removal::Vertical(x) => (x, vertical),
            };
            open(&mut maze, Cell::new(x, y), way.into(), observer);
        }
    }
    Ok(())
}

/// The first step opens the whole field, and each further one builds a wall.
pub(super) fn division(size: Size, walls: &[Wall], observer: &mut impl Observer) {
    let inward = |cell| Links::from_fn(|way| size.neighbour(cell, way).is_some());
    let mut maze = Maze::from_cells(size, size.cells().map(inward).collect());
    tell(&maze, size.cells().filter(|_| size.area() > 1), observer);
    for &Wall { first, cells, side, gap } in walls {
        let along = side.transposed().opposite();
        let line = std::iter::successors(Some(first), |&cell| size.neighbour(cell, along));
        let closed = line.take(cells).filter(|&cell| cell != gap);
        closed.clone().for_each(|cell| maze.unlink(cell, side));
        let both_sides =
            closed.flat_map(|cell| size.neighbour(cell, side).into_iter().chain([cell]));
        tell(&maze, both_sides, observer);
    }
}
