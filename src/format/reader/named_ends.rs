//! Places the ends that an object or some code names beside its grid.
//!
//! Two numbers may be x and y, or a row and a column. They are read only if one order is all that
//! puts every end on the map's floor, or if the order changes nothing.

use crate::format::found::{Found, FoundTiles};
use crate::input::literal::{NamedEnd, Place};
use crate::input::{Notices, Problem, Subject, advice};
use crate::maze::notes::Note;
use crate::maze::{Cell, Notes};
use crate::support::text::quoted;

pub(super) fn add(found: &mut Found, ends: &[NamedEnd], notices: &mut Notices) {
    if ends.is_empty() {
        return;
    }
    let is_floor = |cell: Cell| match &*found {
        Found::Maze(maze, _) => maze.grid().contains(cell),
        Found::Tiles(FoundTiles { layers, .. }) => {
            layers[0].map.size().contains(cell) && !layers[0].map.tile(cell).blocks()
        }
    };
    let in_order = |is_row_first: bool| {
        let cell_of = |end: &NamedEnd| match end.place {
            Place::Pair(Cell { x, y }) if is_row_first => Some(Cell::new(y, x)),
            Place::Pair(cell) | Place::Exact(cell) => Some(cell),
            Place::Unreadable => None,
        };
        ends.iter()
            .map(|end| cell_of(end).filter(|&cell| is_floor(cell)))
            .collect::<Option<Vec<_>>>()
    };
    let starts = ends.iter().filter(|end| end.subject == Subject::Start).count();
    let cells = match [false, true].map(in_order) {
        _ if starts > 1 => Err("is not the only start"),
        [Some(one), Some(other)] if one != other => Err("may be x and y, or a row and a column"),
        [Some(cells), _] | [_, Some(cells)] => Ok(cells),
        [None, None] => Err("cannot be read as an open place of the map"),
    };
    match cells {
        Ok(cells) => add_notes(found, ends, cells),
        Err(fault) => {
            for NamedEnd { subject, key, position, .. } in ends {
                let problem = Problem::at(*position, format!("{} {fault}", quoted(key)));
                notices.doubt(problem.about(*subject).advising(advice::GIVE_ENDS));
            }
        }
    }
}

fn add_notes(found: &mut Found, ends: &[NamedEnd], cells: Vec<Cell>) {
    let mut notes = Notes::default();
    for (end, cell) in ends.iter().zip(cells) {
        notes.push(if end.subject == Subject::Start {
            Note::Start(cell)
        } else {
            Note::Goal(cell)
        });
    }
    let own = match found {
        Found::Maze(maze, _) => maze.notes_mut(),
        Found::Tiles(FoundTiles { heading, .. }) => {
            notes.push(Note::InTiles);
            &mut heading.notes
        }
    };
    *own = std::mem::take(own).over(&notes);
}
