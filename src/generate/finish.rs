//! What is done to a finished maze: braiding, and cutting an entrance and an exit.

use super::dice::Dice;
use super::observer::{Observer, open};
use crate::maze::{Direction, Maze, Network, Ways};

/// Removes `share` of the dead ends, each by opening one more of its walls.
///
/// As in the book, a wall that parts two dead ends is preferred. Both count towards the share.
pub(super) fn braid<N: Network>(
    maze: &mut N,
    share: f64,
    dice: &mut Dice,
    observer: &mut impl Observer,
) {
    let is_dead_end = |maze: &N, cell| maze.open_ways(cell).count() == 1;
    let dead_ends = maze.cells().filter(|&cell| is_dead_end(maze, cell));
    let mut dead_ends: Vec<u32> = dead_ends.map(|cell| maze.slot(cell) as u32).collect();
    dice.shuffle(&mut dead_ends);
    let mut to_remove = (dead_ends.len() as f64 * share).round() as usize;
    for slot in dead_ends {
        if to_remove == 0 {
            return;
        }
        let cell = maze.place(slot as usize);
        let beyond =
            |way| maze.beyond(cell, way).map(|(next, _)| next).filter(|&next| maze.includes(next));
        let walls =
            (maze.all_ways(cell) & !maze.open_ways(cell)).filter(|way| beyond(way).is_some());
        if walls == Ways::NONE || !is_dead_end(maze, cell) {
            continue;
        }
        let shared = walls.filter(|way| beyond(way).is_some_and(|next| is_dead_end(maze, next)));
        let preferred = if to_remove > 1 { shared } else { walls & !shared };
        let way = dice.any_of(if preferred == Ways::NONE { walls } else { preferred });
        open(maze, cell, way, observer);
        to_remove = to_remove.saturating_sub(1 + usize::from(shared.has(way)));
    }
}

/// Opens the border at its first and last stretch that has a cell behind it: without a mask,
/// above the top left cell and below the bottom right one. False if the mask leaves no such two.
pub(super) fn cut_openings(maze: &mut Maze, observer: &mut impl Observer) -> bool {
    let places: Vec<(_, Direction)> =
        maze.size().border().filter(|&(cell, _)| maze.includes(cell)).collect();
    let [first, .., last] = places[..] else { return false };
    for (cell, way) in [first, last] {
        open(maze, cell, way.into(), observer);
    }
    true
}
