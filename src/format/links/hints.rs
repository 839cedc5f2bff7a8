//! Finds another way to read a grid of numbers, when it fails as given.

use crate::analyze::Claim;
use crate::input::{Numbering, Problem};
use crate::maze::{Direction, Links, Maze, Size, validate};
use crate::support::text::listed;

/// Each other numbering under which the numbers are a valid maze, with that maze.
pub(crate) fn other_readings(
    numbers: &[Links],
    width: usize,
    given: Numbering,
) -> impl Iterator<Item = (Numbering, Maze)> {
    Numbering::all().filter(move |&numbering| numbering != given).filter_map(move |numbering| {
        let table = numbering.table();
        let mut cells = Vec::new();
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
pub(crate) fn has_plausible_border(maze: &Maze, is_whole: bool) -> bool {
    let has_passages = maze.cells().any(|cell| maze.passages(cell) != Links::NONE);
    has_passages && openings(maze, is_whole) <= 2.max(maze.size().border().count() / 8)
}

/// The maze with its walls and its passages swapped, if only then it hangs together.
pub(super) fn as_wall_bits(maze: &Maze) -> Option<Maze> {
    let cells = maze.as_slice().iter().map(|&links| !links).collect();
    let inverse = Maze::from_cells(maze.size(), cells);
    let is_connected = |own: &Maze| Claim::Connected.check(own).is_ok();
    (is_connected(&inverse) && !is_connected(maze)).then_some(inverse)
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
    let mut found: Vec<(Numbering, Maze)> = Vec::new();
    for (numbering, maze) in plausible {
        if found.iter().all(|(_, earlier)| *earlier != maze) {
            found.push((numbering, maze));
        }
    }
    let fewest = found.iter().map(|(_, maze)| openings(maze, is_whole)).min()?;
    found.retain(|(_, maze)| openings(maze, is_whole) == fewest);
    let ((first, _), others) = found.split_first()?;
    let mut advice = first.advice();
    if !others.is_empty() {
        let flags = others.iter().map(|(other, _)| format!("--bits {other}"));
        advice.extend(["; it is another valid maze with ", &listed(flags, " or ", 3)]);
    }
    Some(Problem::new(format!("the grid is valid {}", first.manner())).advising(advice))
}
