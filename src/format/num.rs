//! `num`, from the mms simulator: `X Y N E S W` a line, where 1 is a wall and y points up.

use std::io::{self, Write};

use super::Context;
use super::error::{Position, Problem, ReadError};
use super::heading::{Heading, is_empty, is_separator};
use super::links::first_lines::is_title;
use super::links::scanner::numbers_of;
use super::wall_bits::{self, Place};
use crate::limits;
use crate::maze::{Cell, Direction, Links, Maze, Size};

/// A line's cell, with y still pointing up, and its links.
pub(super) fn parse_line(line: &str) -> Option<(Cell, Links)> {
    let numbers: Vec<_> = numbers_of(line).take(7).collect::<Option<_>>()?;
    let [x, y, walls @ ..] = <[i64; 6]>::try_from(numbers).ok()?;
    let cell = Cell::new(x.try_into().ok()?, y.try_into().ok()?);
    walls
        .iter()
        .all(|wall| matches!(wall, 0 | 1))
        .then(|| (cell, Links::from_fn(|way| walls[way as usize] == 0)))
}

pub(super) fn read(context: &mut Context<'_>) -> Result<Option<Maze>, ReadError> {
    let mut heading = Heading::default();
    let is_header = |line: &str, below: &str| {
        is_title(line, below) || !line.contains(|c: char| c.is_ascii_digit())
    };
    if !heading.read(&mut context.source, is_header)? {
        return heading.expect_nothing().map(|()| None);
    }
    let mut entries: Vec<(Cell, Links, Position)> = Vec::new();
    let mut size = Size::new(0, 0);
    let mut after_gap = false;
    while let Some(line) = context.source.line()? {
        let text = line.text();
        if is_separator(&text) {
            break;
        }
        if let Some((cell, links)) = parse_line(&text) {
            if std::mem::take(&mut after_gap)
                && entries.first().is_some_and(|&(first, ..)| first == cell)
            {
                context.source.unread();
                break;
            }
            size = Size::new(size.width.max(cell.x + 1), size.height.max(cell.y + 1));
            limits::check_size(size)?;
            limits::reserve(&mut entries, 1)?;
            entries.push((cell, links, line.position));
        } else if is_empty(&text) {
            after_gap = true;
        } else {
            let message = "expected X Y N E S W: a cell counted from 0, then 0 or 1 for each wall";
            heading.problems.add(|| Problem::at(line.position, message));
        }
    }
    std::mem::take(&mut heading.problems).into_result()?;
    entries.sort_by_key(|&(cell, ..)| (size.height - cell.y, cell.x));
    check_each_cell_is_listed_once(&entries, size)?;
    let cells: Vec<_> = entries.iter().map(|&(_, links, _)| links).collect();
    wall_bits::check(size, &cells, &mut heading.problems, |cell| {
        Place::Text(entries[size.index(cell)].2)
    });
    let notes = heading.finish(size)?;
    let maze = Maze::from_cells(size, cells).with_notes(notes);
    if maze.openings().filter(|&(_, out)| out == Direction::East).count() > 2 {
        context
            .warnings
            .push(Problem::new("the east side of the maze is open; is the file cut short?"));
    }
    Ok(Some(maze))
}

/// `entries` are in reading order.
fn check_each_cell_is_listed_once(
    entries: &[(Cell, Links, Position)],
    size: Size,
) -> Result<(), Problem> {
    if let Some([(cell, _, first), (.., second)]) =
        entries.windows(2).find(|pair| pair[0].0 == pair[1].0)
    {
        let message = format!("X {} Y {} is already on line {}", cell.x, cell.y, first.line);
        return Err(Problem::at(*second, message));
    }
    let mut listed = entries.iter().map(|&(cell, ..)| cell);
    let mut all = size.cells().map(|cell| Cell::new(cell.x, size.height - 1 - cell.y));
    match all.find(|&cell| listed.next() != Some(cell)) {
        Some(Cell { x, y }) => {
            let last = entries.iter().map(|&(.., position)| position).max();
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
