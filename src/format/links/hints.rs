//! Finds another way to read a grid of numbers, when it fails as given.

use crate::format::advice::Advice;
use crate::format::{Numbering, Problem};
use crate::maze::{Direction, Links, Maze, Size, validate};

/// Each other numbering under which the numbers are a valid maze, with that maze.
pub(in crate::format) fn other_readings(
    numbers: &[Links],
    width: usize,
    given: Numbering,
) -> impl Iterator<Item = (Numbering, Maze)> {
    Numbering::all().filter(move |&numbering| numbering != given).filter_map(move |numbering| {
        let (table, mut cells) = (numbering.table(), Vec::new());
        for row in numbers.chunks_exact(width) {
            let start = cells.len();
            cells.extend(row.iter().map(|number| table[number.index()]));
            if !validate::agrees(&cells[start.saturating_sub(width)..start], &cells[start..]) {
                return None;
            }
        }
        Some((numbering, Maze::from_cells(Size::new(width, cells.len() / width), cells)))
    })
}

fn openings(maze: &Maze, is_whole: bool) -> usize {
    maze.openings().filter(|&(_, out)| is_whole || out != Direction::South).count()
}

/// A small grid is valid under some numbering by chance, but then its border is full of holes.
pub(in crate::format) fn has_plausible_border(maze: &Maze, is_whole: bool) -> bool {
    let has_passages = maze.cells().any(|cell| maze.passages(cell) != Links::NONE);
    has_passages && openings(maze, is_whole) <= 2.max(maze.size().border().count() / 8)
}

/// A hint for a grid with one-sided links. `is_whole` is false if these are only its first rows.
pub(super) fn for_one_sided(
    numbers: &[Links],
    width: usize,
    given: Numbering,
    is_whole: bool,
) -> Option<Problem> {
    let plausible = other_readings(numbers, width, given)
        .filter(|(_, maze)| has_plausible_border(maze, is_whole));
    let (numbering, _) = plausible.min_by_key(|(_, maze)| openings(maze, is_whole))?;
    let message = format!("the grid is valid {}", numbering.manner());
    Some(Problem::new(message).advising(Advice::Renumber(numbering)))
}
