//! Puts the ends that the options give in the place of a map's own.

use std::collections::HashSet;

use super::reading::Provenance;
use crate::analyze::{End, NoPath};
use crate::input::{EndMark, Notices, Problem, ReadError, ReadOptions, advice};
use crate::map::Map;
use crate::maze::Cell;
use crate::maze::notes::Note;
use crate::support::text::quoted;
use crate::tiles::legend::Symbols;

const IN_CELLS: &str = ", in cells, since the map has a maze's shape";

/// `symbols` are what the input's tile maps are written in.
pub(super) fn mark(
    map: &mut Map,
    options: &ReadOptions,
    symbols: &Symbols,
    provenance: &mut Provenance,
    notices: &mut Notices,
) -> Result<(), ReadError> {
    let is_halved = provenance.is_halved(map);
    let is_in_tiles = provenance.tiles.is_some() || !matches!(map, Map::Maze(_));
    let cells_of = |end: End, mark: EndMark| match mark {
        EndMark::At(cell) => check_place(end, cell, map, is_halved).map(|()| vec![cell]),
        EndMark::Character(character) => {
            marked_cells(end, character, map, is_in_tiles.then_some(symbols))
        }
    };
    let starts = options.start.map(|mark| cells_of(End::Start, mark)).transpose()?;
    let mut goals = Vec::new();
    for &mark in &options.goals {
        goals.extend(cells_of(End::Goal, mark)?);
    }
    // Odd places are the tiles that cells stand on, so they may well have been counted in the file.
    let marks = || options.start.iter().chain(&options.goals);
    let is_odd =
        |mark: &EndMark| matches!(mark, EndMark::At(Cell { x, y }) if x % 2 == 1 && y % 2 == 1);
    if options.view.is_none() && is_halved && marks().count() > 1 && marks().all(is_odd) {
        let message = "the map has a maze's shape, so the ends may count cells or tiles";
        notices.doubt(Problem::new(message).advising("give --as maze or --as tiles"));
    }
    let notes = map.notes_mut();
    if let Some(cells) = starts {
        if let [_, second, ..] = cells[..] {
            notices.doubt(
                Problem::new(format!("a second start, at {second}; keep one")).in_cell(second),
            );
        }
        notes.retain(|note| !matches!(note, Note::Start(_)));
        notes.push(Note::Start(cells[0]));
        provenance.guessed_ends.start = false;
    }
    if !goals.is_empty() {
        notes.retain(|note| !matches!(note, Note::Goal(_)));
        let mut known = HashSet::new();
        for cell in goals.into_iter().filter(|&cell| known.insert(cell)) {
            notes.push(Note::Goal(cell));
        }
        provenance.guessed_ends.goal = false;
    }
    Ok(())
}

/// At least one. `symbols` are given if the map was written in tiles.
fn marked_cells(
    end: End,
    character: char,
    map: &Map,
    symbols: Option<&Symbols>,
) -> Result<Vec<Cell>, ReadError> {
    let notes = map.notes();
    let label = character.to_string();
    // The reader of tiles has made ends of the characters, and that of drawings of some letters.
    let own_end = match (symbols, character) {
        (Some(symbols), _) => symbols.has(character).then_some(end),
        (None, 'S') => Some(End::Start),
        (None, 'G' | 'E' | 'F') => Some(End::Goal),
        (None, _) => None,
    };
    let labelled = notes.labels().filter(|&(_, text)| text == label).map(|(cell, _)| cell);
    let mut cells: Vec<_> = labelled.collect();
    match own_end.filter(|_| cells.is_empty()) {
        Some(End::Start) => cells.extend(notes.starts()),
        Some(End::Goal) => cells.extend(notes.goals()),
        None => {}
    }
    if cells.is_empty() {
        let message = format!("the {end} is to be at {}, which the map lacks", quoted(&label));
        return Err(ReadError::Refused(Problem::new(message)));
    }
    Ok(cells)
}

fn check_place(end: End, cell: Cell, map: &Map, is_halved: bool) -> Result<(), ReadError> {
    let grid = map.grid();
    if grid.contains(cell) {
        return Ok(());
    }
    let problem = Problem::new(NoPath::Outside { end, cell, grid: grid.to_string() }.to_string());
    Err(ReadError::Refused(if is_halved {
        problem.followed_by(IN_CELLS).advising(advice::COUNT_TILES)
    } else {
        problem
    }))
}
