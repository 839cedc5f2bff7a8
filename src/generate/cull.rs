//! Culling: closes dead ends, round after round, which leaves a sparse maze.
//!
//! Only the cell beside a closed one can become a dead end, so no round but the first looks at all.

use super::observer::{Observer, tell};
use crate::maze::{Cell, Maze, Ways};

pub(super) fn cull(maze: &mut Maze, rounds: usize, observer: &mut impl Observer) {
    if rounds == 0 {
        return;
    }
    let dead_ends = maze.cells().filter(|&cell| maze.open_ways(cell).count() == 1);
    let mut dead_ends: Vec<u32> = dead_ends.map(|cell| maze.slot(cell) as u32).collect();
    for _ in 0..rounds {
        dead_ends.retain_mut(|slot| {
            let next = close(maze, maze.place(*slot as usize), observer);
            next.inspect(|&next| *slot = maze.slot(next) as u32)
                .is_some_and(|next| maze.open_ways(next).count() == 1)
        });
        if dead_ends.is_empty() {
            return;
        }
    }
}

/// Closes a dead end, and returns the cell that it led to. The last passage of a piece stays.
fn close(maze: &mut Maze, dead_end: Cell, observer: &mut impl Observer) -> Option<Cell> {
    let way = maze.open_ways(dead_end).iter().next()?;
    let (mut next, mut back) = maze.beyond(dead_end, way)?;
    // No passage of a weave ends at a crossing, so only the other one is left there.
    let mut crossings = Vec::new();
    while maze.is_crossed(maze.above(next)) {
        crossings.push((maze.above(next), Ways::from(!maze.open_ways(next).links())));
        (next, back) = maze.beyond(next, way)?;
    }
    let rest = Some(maze.open_ways(next) & !Ways::from(back)).filter(|&rest| rest != Ways::NONE)?;
    let changes = [(dead_end, Ways::NONE), (next, rest)];
    let changes = || changes.iter().chain(&crossings);
    changes().for_each(|&(cell, number)| maze.set_number(cell, number));
    tell(maze, changes().map(|&(cell, _)| cell), observer);
    Some(next)
}
