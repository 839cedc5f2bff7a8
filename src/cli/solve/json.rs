//! A path as JSON.

use std::io::{self, Write};

use serde::Serialize;

use crate::analyze::Walk;
use crate::cli::Origin;
use crate::maze::notes::{spell_path, spell_route};
use crate::maze::{Cell, Maze};
use crate::table::json::{Lazy, write_line};

#[derive(Serialize)]
struct Object<Cells> {
    map: usize,
    start: [usize; 2],
    goal: [usize; 2],
    length: Option<usize>,
    path: Option<String>,
    cells: Option<Cells>,
    #[serde(flatten)]
    weighted: Option<Weighted>,
    unit: &'static str,
    shape: &'static str,
    crossings: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<[i64; 2]>,
}

#[derive(Serialize)]
struct Weighted {
    cost: Option<usize>,
}

/// Without a walk, the ends are those that were tried.
pub(super) fn write(
    out: &mut impl Write,
    origin: Origin<'_>,
    maze: &Maze,
    unit: &'static str,
    [start, goal]: [Cell; 2],
    walk: Option<&Walk>,
) -> io::Result<()> {
    let pair = |cell: Cell| [cell.x, cell.y];
    let spelled = |walk: &Walk| {
        if maze.is_square() { spell_path(walk.steps()) } else { spell_route(walk.cells(maze)) }
    };
    let object = Object {
        map: origin.number,
        start: pair(start),
        goal: pair(walk.map_or(goal, Walk::end)),
        length: walk.map(|walk| walk.steps().len()),
        path: walk.map(spelled),
        cells: walk.map(|walk| Lazy(move || walk.cells(maze).map(pair))),
        weighted: maze.notes().has_weights().then_some(Weighted { cost: walk.map(Walk::cost) }),
        unit,
        shape: maze.shape().name(),
        crossings: maze.crossings(),
        origin: origin.corner,
    };
    write_line(out, &object)
}
