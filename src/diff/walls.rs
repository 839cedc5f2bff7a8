//! The walls in which two mazes differ.

use super::Change;
use crate::maze::grid::sides_in_use;
use crate::maze::{Cell, Direction, Grid, Links, Maze, Shape, Ways};

/// Two mazes that have nothing to do with each other differ in about half of their inner walls. Of
/// 10x10 they seldom differ in under this share.
const UNRELATED: f64 = 0.3;
/// So few are edits, however small the maze.
const FEWEST_UNRELATED: usize = 8;
/// Squares are compared so many at a time.
const BLOCK: usize = 64;

pub(super) fn size_change(old: &Maze, new: &Maze) -> Option<Change> {
    // A weave's cells are squares, and the picture of one with no crossing shows no more.
    let shape =
        |grid: &Grid| if grid.shape() == Shape::Weave { Shape::Square } else { grid.shape() };
    let [old, new] = [old.grid(), new.grid()];
    if shape(old) != shape(new) || old.dimensions() != new.dimensions() {
        return Some(Change::size(old, new, String::new()));
    }
    let y = (0..new.size().height).find(|&y| old.row_len(y) != new.row_len(y))?;
    Some(Change::size(old, new, format!("row {y} has another number of cells")))
}

pub(super) fn changes<'a>(old: &'a Maze, new: &'a Maze) -> impl Iterator<Item = Change> + 'a {
    let area = new.grid().area();
    let may_differ = move |&start: &usize| {
        let block = start..area.min(start + BLOCK);
        !old.is_square()
            || !new.is_square()
            || old.as_slice()[block.clone()] != new.as_slice()[block]
    };
    let blocks = (0..area).step_by(BLOCK).filter(may_differ);
    let cells =
        blocks.flat_map(move |start| start..area.min(start + BLOCK)).map(|slot| new.place(slot));
    cells
        .filter(|&cell| old.number(cell) != new.number(cell))
        .flat_map(|cell| in_cell(old, new, cell))
}

fn in_cell<'a>(old: &Maze, new: &'a Maze, cell: Cell) -> impl Iterator<Item = Change> + use<'a> {
    let sides = |maze: &Maze| -> Ways {
        if maze.is_crossed(cell) { sides_in_use(maze.number(cell)) } else { maze.number(cell) }
    };
    let [was, is] = [sides(old), sides(new)];
    let is_own = move |way| {
        let beyond = new.grid().step(cell, way);
        beyond.is_none_or(|(next, back)| (new.slot(cell), way) < (new.slot(next), back))
    };
    let walls = (was & !is | is & !was).filter(is_own).iter();
    let crossing =
        (old.is_crossed(cell) || new.is_crossed(cell)).then_some(Change::Crossing { cell });
    walls.map(move |way| Change::Wall { cell, way, is_open: is.has(way) }).chain(crossing)
}

/// Among squares, each cell counts its east and its south. That is over 50 times as quick as listing
/// the changes where many differ, and a property test holds the two equal.
pub(super) fn count(old: &Maze, new: &Maze) -> usize {
    if !old.is_square() || !new.is_square() {
        return changes(old, new).count();
    }
    let differs =
        |(was, is): (&Links, &Links), side: Direction| u8::from(was.has(side) != is.has(side));
    let blocks = old.as_slice().chunks(BLOCK).zip(new.as_slice().chunks(BLOCK));
    let in_block = |(was, is): (&[Links], &[Links])| {
        let cells = was.iter().zip(is);
        cells
            .map(|cell| differs(cell, Direction::East) + differs(cell, Direction::South))
            .sum::<u8>()
    };
    let cells = || old.as_slice().iter().zip(new.as_slice());
    let width = new.size().width;
    let top = cells().take(width).map(|cell| differs(cell, Direction::North));
    let left = cells().step_by(width).map(|cell| differs(cell, Direction::West));
    blocks.map(in_block).chain(top).chain(left).map(usize::from).sum()
}

pub(super) fn are_nearly_all(walls: usize, maze: &Maze) -> bool {
    let size = maze.size();
    let inner = || match maze.shape() {
        Shape::Square => 2 * size.area() - size.width - size.height,
        _ => maze.joints(|cell| maze.all_ways(cell)).count(),
    };
    walls >= FEWEST_UNRELATED && walls as f64 >= UNRELATED * inner() as f64
}
