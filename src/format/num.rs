//! `num`, from the mms simulator: `X Y N E S W` a line, where 1 is a wall and y points up.

use std::borrow::Cow;
use std::io::{self, Write};

use super::container::{Container, Layout};
use super::found::Next;
use super::grid;
use super::heading::Heading;
use super::slips::border::{Openings, falls_apart};
use super::title::{is_number, is_title};
use super::wall_bits::{self, Place};
use crate::input::lines::{is_empty, is_separator};
use crate::input::scanner::numbers_of;
use crate::input::{Input, Position, Problem};
use crate::maze::{Cell, Direction, Links, Maze, Size};
use crate::support::limits;

/// One line of the file.
struct Entry {
    /// With y still pointing up.
    cell: Cell,
    links: Links,
    position: Position,
}

/// A line's cell, with y still pointing up, and its links.
fn parse_line(line: &str) -> Option<(Cell, Links)> {
    if line.matches(['(', '[']).count() > 2 {
        return None;
    }
    let numbers: Vec<_> = numbers_of(line).take(7).collect::<Option<_>>()?;
    let [x, y, walls @ ..] = <[i64; 6]>::try_from(numbers).ok()?;
    let cell = Cell::new(x.try_into().ok()?, y.try_into().ok()?);
    walls
        .iter()
        .all(|wall| matches!(wall, 0 | 1))
        .then(|| (cell, Links::from_fn(|way| walls[way as usize] == 0)))
}

pub(super) fn has_signs(container: &Container<'_>) -> bool {
    container.text(&[Layout::Numbers]).is_some_and(|text| {
        lists_cells(text.body()) && (!grid::is_in(text) || text.is_read_by(read))
    })
}

fn lists_cells(lines: &[Cow<'_, str>]) -> bool {
    let mut cells: Vec<Cell> =
        lines.iter().filter_map(|line| parse_line(line)).map(|(cell, _)| cell).collect();
    let listed = cells.len();
    cells.sort_by_key(|cell| cell.reading_order());
    cells.dedup();
    let has_origin = cells.first().is_some_and(|cell| cell.x == 0 || cell.y == 0);
    has_origin && 4 * listed >= 3 * lines.len() && (cells.len() >= 4 || cells.len() == listed)
}

pub(super) fn read(input: &mut Input<'_>) -> Next {
    let mut heading = Heading::default();
    let is_header = |line: &str, below: &str| {
        is_title(line, below, is_number) || !line.contains(|c: char| c.is_ascii_digit())
    };
    if !heading.read(&mut input.source, is_header)? {
        return heading.expect_nothing().map(|()| None);
    }
    let mut entries: Vec<Entry> = Vec::new();
    let mut size = Size::new(0, 0);
    let mut after_gap = false;
    while let Some(line) = input.source.line()? {
        let text = line.text();
        if is_separator(&text) {
            break;
        }
        if let Some((cell, links)) = parse_line(&text) {
            if std::mem::take(&mut after_gap)
                && entries.first().is_some_and(|first| first.cell == cell)
            {
                input.source.unread();
                break;
            }
            size = Size::new(size.width.max(cell.x + 1), size.height.max(cell.y + 1));
            limits::check_size(size)?;
            limits::reserve(&mut entries, 1)?;
            entries.push(Entry { cell, links, position: line.position });
        } else if is_empty(&text) {
            after_gap = true;
        } else {
            let message = "expected X Y N E S W: a cell counted from 0, then 0 or 1 for each wall";
            heading.problems.add(|| Problem::at(line.position, message));
        }
    }
    std::mem::take(&mut heading.problems).into_result()?;
    entries.sort_by_key(|entry| (size.height - entry.cell.y, entry.cell.x));
    check_each_cell_is_listed_once(&entries, size)?;
    let cells: Vec<_> = entries.iter().map(|entry| entry.links).collect();
    wall_bits::check(size, &cells, &mut heading.problems, |cell| {
        Place::Text(entries[size.index(cell)].position)
    });
    let notes = heading.finish(size)?;
    let maze = Maze::from_cells(size, cells).with_notes(notes);
    if let Some(side) = lost_side(&maze) {
        let last = entries.iter().map(|entry| entry.position).max();
        let message = format!("the {side} side of the maze is open, as if the file were cut short");
        input.notices.slip(Problem::at(last, message).about_border());
    }
    Ok(Some(maze.into()))
}

/// The side at which cells seem to be missing. Programs list them by columns or by rows, in either
/// direction.
pub(super) fn lost_side(maze: &Maze) -> Option<Direction> {
    let openings = Openings::of(maze);
    let size = maze.size();
    // A simulator's maze is closed, so a way out and no way in is a lost column too.
    let is_lost = |side| {
        side == Direction::East
            && (size.width == 1 && size.height > 1 || openings.total() == openings.on(side))
            && openings.on(side) > 0
    };
    let is_open = |&side: &Direction| is_lost(side) || openings.is_torn(side, || falls_apart(maze));
    Direction::ALL.into_iter().find(is_open)
}

/// `entries` are in reading order.
fn check_each_cell_is_listed_once(entries: &[Entry], size: Size) -> Result<(), Problem> {
    if let Some([first, second]) = entries.windows(2).find(|pair| pair[0].cell == pair[1].cell) {
        let Cell { x, y } = first.cell;
        let message = format!("X {x} Y {y} is already on line {}", first.position.line);
        return Err(Problem::at(second.position, message));
    }
    let mut listed = entries.iter().map(|entry| entry.cell);
    let mut all = size.cells().map(|cell| Cell::new(cell.x, size.height - 1 - cell.y));
    match all.find(|&cell| listed.next() != Some(cell)) {
        Some(Cell { x, y }) => {
            let last = entries.iter().map(|entry| entry.position).max();
            Err(Problem::at(
                last,
                format!("the {size} maze has no line for X {x} Y {y}; is the file cut short?"),
            ))
        }
        None => Ok(()),
    }
}

pub(super) fn write(out: &mut impl Write, maze: &Maze) -> io::Result<()> {
    let Size { width, height } = maze.size();
    for (x, y) in (0..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
        let links = maze.links(Cell::new(x, height - 1 - y));
        let [north, east, south, west] = Direction::ALL.map(|way| u8::from(!links.has(way)));
        writeln!(out, "{x} {y} {north} {east} {south} {west}")?;
    }
    Ok(())
}
