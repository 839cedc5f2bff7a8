//! The underscore style, in which a line holds a row's south and east walls:
//!
//! ```text
//!  _____
//! | |_  |
//! |_____|
//! ```

use crate::format::slips::border::{self, Openings, falls_apart};
use crate::input::{Notices, Position, Problem, ReadError, Source};
use crate::maze::{Direction, Maze, Size};
use crate::support::geometry::gcd;

pub(super) fn is_top(line: &str) -> bool {
    line.contains('_') && line.chars().all(|c| matches!(c, '_' | '.' | ',') || c.is_whitespace())
}

pub(super) fn read(
    source: &mut Source<'_>,
    cell: Option<Size>,
    notices: &mut Notices,
) -> Result<Maze, ReadError> {
    let mut lines: Vec<(Vec<u8>, usize)> = Vec::new();
    while let Some(line) = source.line()? {
        let text = line.text().into_owned();
        if text.trim().is_empty() {
            continue;
        }
        if !lines.is_empty() && !text.contains('|') {
            source.unread();
            break;
        }
        let number = line.position.line;
        if let Some((column, odd)) = text.chars().enumerate().find(|&(_, c)| !"_| .,".contains(c)) {
            let message = format!("'{}' has no place in a drawing of _ and |", odd.escape_debug());
            return Err(Problem::at(Position::new(number, column + 1), message).into());
        }
        lines.push((text.into_bytes(), number));
    }
    let bars = || {
        lines
            .iter()
            .flat_map(|(text, number)| memchr::memchr_iter(b'|', text).map(move |x| (x, *number)))
    };
    let first_floor =
        lines.iter().filter_map(|(text, _)| memchr::memchr(b'_', text)).min().unwrap_or(0);
    let left = bars().map(|(x, _)| x).min().unwrap_or(0);
    let left = if left > first_floor + 1 { first_floor.saturating_sub(1) } else { left };
    let dots = lines.iter().flat_map(|(text, _)| memchr::memchr_iter(b'.', text));
    let largest =
        bars().map(|(x, _)| x).chain(dots).fold(0, |pitch, x| gcd(pitch, x.abs_diff(left)));
    let pitch = cell
        .map_or(if largest % 2 == 0 { 2 } else { largest }, |cell| cell.width.saturating_add(1))
        .max(2);
    if let Some((x, line)) = bars().find(|&(x, _)| !(x - left).is_multiple_of(pitch)) {
        let message = format!("this wall is out of step with cells {} wide", pitch - 1);
        return Err(Problem::at(Position::new(line, x + 1), message)
            .advising("mend it, or use --cell WxH")
            .into());
    }
    let size =
        Size::new(bars().map(|(x, _)| (x - left) / pitch).max().unwrap_or(0), lines.len() - 1);
    if size.area() == 0 {
        return Err(Problem::at(
            Position::new(lines[0].1, 1),
            "the drawing has no whole cell; is it cut short?",
        )
        .into());
    }
    let mut maze = Maze::new(size)?;
    for cell in size.cells() {
        let west = left + cell.x * pitch;
        let sides = [
            (Direction::North, cell.y, west + pitch / 2, b'_'),
            (Direction::South, cell.y + 1, west + pitch / 2, b'_'),
            (Direction::West, cell.y + 1, west, b'|'),
            (Direction::East, cell.y + 1, west + pitch, b'|'),
        ];
        for (way, line, column, wall) in sides {
            if lines[line].0.get(column) != Some(&wall) {
                maze.link(cell, way);
            }
        }
    }
    notices.slip(doubt(&maze, &lines, left + size.width * pitch));
    Ok(maze)
}

/// Each wall is written once, so any rows fit together. Only the border and a repeat show a slip.
fn doubt(maze: &Maze, lines: &[(Vec<u8>, usize)], east: usize) -> Option<Problem> {
    let openings = Openings::of(maze);
    let short_line = || {
        let (text, number) = lines[1..].iter().find(|(text, _)| text.len() <= east)?;
        openings.doubt_of_short_line(Position::new(*number, text.len() + 1), false)
    };
    let repeat = || {
        let pair =
            lines.windows(2).find(|pair| pair[0].0 == pair[1].0 && pair[0].0.contains(&b'_'))?;
        // In a narrow maze with loops, two rows may be alike by chance.
        let is_unlikely = maze.size().width > 6 && maze.passage_count() >= maze.size().area();
        let message = "this line is the same as the one above; is it doubled?";
        (is_unlikely || falls_apart(maze))
            .then(|| Problem::at(Position::new(pair[1].1, 1), message))
    };
    border::doubt(maze, lines[0].1, lines[lines.len() - 1].1).or_else(short_line).or_else(repeat)
}
