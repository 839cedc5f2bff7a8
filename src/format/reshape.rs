//! Makes shaped mazes of what was read as squares: by joining edges, or by stacking levels.

use crate::analyze::paths::with_listed_path;
use crate::input::{Problem, Problems, ReadError};
use crate::maze::grid::{DOWN, UP};
use crate::maze::notes::Note;
use crate::maze::{Cell, Direction, Grid, GridError, Links, Maze, Notes, Shape, Size, Way, Ways};
use crate::support::text::quoted;

impl From<GridError> for ReadError {
    fn from(error: GridError) -> Self {
        Self::Refused(Problem::new(error.to_string()))
    }
}

/// A maze with its edges joined. A gap on either side opens a seam, since the book always prints
/// its west wall. Where the cells are the open tiles of a map, two of them at a seam are joined.
pub(crate) fn wrapped(maze: &Maze, shape: Shape) -> Result<Maze, ReadError> {
    let grid = Grid::of_size(shape, maze.size(), 1)?;
    let mut shaped = maze.clone().on(grid).with_notes(with_listed_path(maze));
    for (cell, out) in maze.size().border().filter(|&(cell, _)| maze.includes(cell)) {
        let beyond = shaped.grid().step(cell, out.into());
        if beyond.is_some_and(|(next, _)| {
            if maze.has_mask() { maze.includes(next) } else { maze.links(cell).has(out) }
        }) {
            shaped.link(cell, out);
        }
    }
    Ok(shaped)
}

/// The two faces of a strip that is drawn with one under the other, a blank row apart.
pub(in crate::format) fn faces_of(maze: &Maze) -> Option<[Maze; 2]> {
    let face = Size::new(maze.size().width, maze.size().height / 2);
    if maze.size().height.is_multiple_of(2) {
        return None;
    }
    let between = maze.rows().nth(face.height)?;
    let is_blank = |links: &Links| links.has(Direction::East) && links.has(Direction::West);
    // In a maze of one face, such a row would be a corridor with many ways out.
    let exits = between.iter().filter(|links| links.count() > 2).count();
    (face.height > 0 && exits <= 2 && between.iter().all(is_blank))
        .then(|| [0, face.height + 1].map(|top| part(maze, Cell::new(0, top), face)))
}

/// A strip of two faces, which must agree about their seams.
pub(in crate::format) fn strip([front, back]: &[Maze; 2]) -> Result<Maze, ReadError> {
    let Size { width, height } = front.size();
    let side = |face: &Maze, way: Direction| -> Vec<_> {
        face.rows()
            .map(|row| row[if way == Direction::East { row.len() - 1 } else { 0 }].has(way))
            .collect()
    };
    let meet = |west, east| side(west, Direction::East) == side(east, Direction::West);
    if back.size() != front.size() || !meet(front, back) || !meet(back, front) {
        let message = "these two drawings do not fit together as the faces of one strip; if they are two mazes, put --- between them";
        return Err(Problem::new(message).into());
    }
    let cells = front.rows().zip(back.rows()).flat_map(|(west, east)| [west, east].concat());
    let mut notes = front.notes().clone();
    let moved = back.notes().moved(|Cell { x, y }| Cell::new(width + x, y), <[_]>::to_vec);
    moved.iter().filter(|note| note.cell().is_some()).for_each(|note| notes.push(note.clone()));
    notes.retain(|note| !matches!(note, Note::Path(_)));
    let both = Maze::from_cells(Size::new(2 * width, height), cells.collect());
    wrapped(&both.with_notes(notes), Shape::Mobius)
}

/// A box of a maze, with its notes. The first has those that are about no place too.
fn part(maze: &Maze, corner: Cell, size: Size) -> Maze {
    let within = |Cell { x, y }| Cell::new(x.wrapping_sub(corner.x), y.wrapping_sub(corner.y));
    let mut notes = maze.notes().clone();
    notes.retain(|note| {
        let is_general = corner == Cell::default() && !note.is_spatial();
        note.cell().map_or(is_general, |cell| size.contains(within(cell)))
    });
    let rows = maze.rows().skip(corner.y).take(size.height);
    let cells = rows.flat_map(|row| &row[corner.x..][..size.width]).copied().collect();
    Maze::from_cells(size, cells).with_notes(notes.moved(within, <[_]>::to_vec))
}

/// The levels of a drawing that has stairs and shows several side by side, a blank column apart.
pub(in crate::format) fn side_by_side(maze: &Maze) -> Option<Vec<Maze>> {
    let Size { width: whole, height } = maze.size();
    let has_stairs = maze.notes().labels().any(|(_, text)| split_stairs(text).0 != Ways::NONE);
    if !has_stairs {
        return None;
    }
    let is_blank = |x: usize| {
        let sides = [Links::NONE, Links::from(Direction::North) | Direction::South];
        sides.iter().any(|&links| (0..height).all(|y| maze.links(Cell::new(x, y)) == links))
    };
    let fits = |&width: &usize| {
        (whole + 1) % (width + 1) == 0 && (width..whole).step_by(width + 1).all(is_blank)
    };
    let width = (1..=whole / 2).find(fits)?;
    let level = |left| part(maze, Cell::new(left, 0), Size::new(width, height));
    Some((0..whole).step_by(width + 1).map(level).collect())
}

/// One maze of some levels, the lowest first, whose labels `U`, `D` and `B` are stairs up, down
/// and both ways.
pub(in crate::format) fn stack(levels: &[Maze]) -> Result<Maze, ReadError> {
    let size = levels[0].size();
    if let Some((number, other)) = levels.iter().enumerate().find(|(_, level)| level.size() != size)
    {
        return Err(Problem::new(format!(
            "level {number} is {}, but level 0 is {size}",
            other.size()
        ))
        .into());
    }
    let grid = Grid::of_size(
        Shape::Levels,
        Size::new(size.width, size.height * levels.len()),
        levels.len(),
    )?;
    let mut numbers: Vec<Ways> =
        levels.iter().flat_map(Maze::as_slice).map(|&links: &Links| links.into()).collect();
    let mut notes = Notes::default();
    for (level, maze) in levels.iter().enumerate() {
        let lifted = with_listed_path(maze)
            .moved(|Cell { x, y }| Cell::new(x, level * size.height + y), <[_]>::to_vec);
        for note in lifted.iter() {
            match note {
                Note::Label(cell, text) => {
                    let (stairs, rest) = split_stairs(text);
                    numbers[grid.index(*cell)] = numbers[grid.index(*cell)] | stairs;
                    if let Some(note) = Note::of_label(*cell, rest) {
                        notes.push(note);
                    }
                }
                Note::Title(_) if level > 0 => {}
                note => notes.push(note.clone()),
            }
        }
    }
    let mut problems = Problems::default();
    for (cell, way) in grid
        .cells()
        .flat_map(|cell| [(cell, UP), (cell, DOWN)])
        .filter(|&(cell, way)| numbers[grid.index(cell)].has(way))
    {
        if !grid.step(cell, way).is_some_and(|(next, back)| numbers[grid.index(next)].has(back)) {
            problems.add(|| one_sided_stairs(size, cell, way));
        }
    }
    problems.into_result()?;
    Ok(Maze::from_numbers(grid, numbers).with_notes(notes))
}

/// Whether a drawing's labels are stairs, with nothing else but its ends.
pub(in crate::format) fn has_only_stairs(maze: &Maze) -> bool {
    let labels = || maze.notes().labels().map(|(_, text)| split_stairs(text));
    labels().all(|(_, rest)| matches!(rest, "" | "S" | "G"))
        && labels().any(|(stairs, _)| stairs.count() == 1)
}

/// The stairs that a label ends in, and the rest of it.
fn split_stairs(label: &str) -> (Ways, &str) {
    let both = Ways::from(UP) | DOWN;
    let marks = [
        ("UD", both),
        ("DU", both),
        ("B", both),
        ("↕", both),
        ("U", UP.into()),
        ("↑", UP.into()),
        ("D", DOWN.into()),
        ("↓", DOWN.into()),
    ];
    let split = |(mark, stairs)| Some((stairs, label.strip_suffix(mark)?.trim_end()));
    marks.into_iter().find_map(split).unwrap_or((Ways::NONE, label))
}

fn one_sided_stairs(level_size: Size, cell: Cell, way: Way) -> Problem {
    let (own, theirs, side) = if way == UP { ("up", "D", "above") } else { ("down", "U", "below") };
    let level = cell.y / level_size.height;
    let theirs = quoted(theirs);
    Problem::new(format!(
        "one-sided stairs: cell {cell} on level {level} leads {own}, but no cell {side} it is marked {theirs} or 'B'; levels come lowest first"
    ))
    .in_cell(cell)
}
