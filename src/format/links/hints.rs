//! Finds another way to read a grid of numbers, when it fails as given.

use crate::format::Numbering;
use crate::maze::{Direction, Links, Maze, Size, validate};

/// Each other numbering under which the numbers are a valid maze, with that maze.
pub(crate) fn other_readings(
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

/// Names the flag that reads a numbering. Two of them are also the usual one, seen another way.
pub(crate) fn advice(numbering: Numbering) -> String {
    let usual = Numbering::default();
    let bits = format!("--bits {numbering}");
    let turned = |how: &str, flag: &str| {
        format!("{how}: read it with {flag}, or with {bits} if it is {}", numbering.describe())
    };
    if numbering == usual.turned(Direction::flipped) {
        turned("upside down", "--flip")
    } else if numbering == usual.turned(Direction::transposed) {
        turned("transposed", "--transpose")
    } else {
        format!("under {}: read it with {bits}", numbering.describe())
    }
}

fn openings(maze: &Maze, is_whole: bool) -> usize {
    maze.openings().filter(|&(_, out)| is_whole || out != Direction::South).count()
}

/// A small grid is valid under some numbering by chance, but then its border is full of holes.
pub(crate) fn has_plausible_border(maze: &Maze, is_whole: bool) -> bool {
    let has_passages = maze.cells().any(|cell| maze.passages(cell) != Links::NONE);
    has_passages && openings(maze, is_whole) <= 2.max(maze.size().border().count() / 8)
}

/// A hint for a grid with one-sided links. `is_whole` is false if these are only its first rows.
pub(super) fn for_one_sided(
    numbers: &[Links],
    width: usize,
    given: Numbering,
    is_whole: bool,
) -> Option<String> {
    let plausible = other_readings(numbers, width, given)
        .filter(|(_, maze)| has_plausible_border(maze, is_whole));
    let (numbering, _) = plausible.min_by_key(|(_, maze)| openings(maze, is_whole))?;
    Some(format!("the grid is valid {}", advice(numbering)))
}
