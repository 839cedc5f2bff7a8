//! What is done to a finished maze: braiding, and cutting an entrance and an exit.

use super::dice::Dice;
use super::observer::{Observer, open};
use crate::maze::{Maze, Ways};

/// Removes `share` of the dead ends, each by opening one more of its walls.
///
/// As in the book, a wall that parts two dead ends is preferred. Both count towards the share.
pub(super) fn braid(maze: &mut Maze, share: f64, dice: &mut Dice, observer: &mut impl Observer) {
    let is_dead_end = |maze: &Maze, cell| maze.open_ways(cell).count() == 1;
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

/// Opens the border where its picture is highest and furthest left, and where it is lowest and
/// furthest right. False if it has no two such places with a cell behind them.
pub(super) fn cut_openings(maze: &mut Maze, observer: &mut impl Observer) -> bool {
    /// Places in the picture that are this many to a unit apart differ, and closer ones are rounding.
    const FINENESS: f64 = 1e4;
    let border = || {
        maze.ways_out(|cell| maze.grid().ways(cell)).filter_map(|(cell, way)| {
            let middle = maze.grid().tiling().side(cell, way)?.at(0.5);
            let [x, y] = middle.map(|place| (FINENESS * place).round() as i64);
            Some(([y, x], (cell, way)))
        })
    };
    let first = border().min_by_key(|&(place, _)| place);
    let last = border().max_by_key(|&(place, _)| place);
    let Some((first, last)) = first.zip(last).filter(|(first, last)| first != last) else {
        return false;
    };
    for (_, (cell, way)) in [first, last] {
        open(maze, cell, way, observer);
    }
    true
}
