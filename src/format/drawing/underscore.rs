//! The underscore style, in which a line holds a row's south and east walls:
//!
//! ```text
//!  _____
//! | |_  |
//! |_____|
//! ```

use super::lattice::gcd;
use super::sheet::plain;
use crate::format::error::{Position, Problem, ReadError};
use crate::format::source::Source;
use crate::maze::{Direction, Maze, Size};

pub(super) fn is_top(line: &str) -> bool {
    line.contains('_') && line.chars().all(|c| matches!(c, '_' | '.' | ',') || c.is_whitespace())
}

pub(super) fn read(source: &mut Source<'_>, cell: Option<Size>) -> Result<Maze, ReadError> {
    let mut lines: Vec<(Vec<u8>, usize)> = Vec::new();
    while let Some(line) = source.line()? {
        let text = plain(&line.text());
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
        let message = format!(
            "this wall is out of step with cells {} wide; mend it, or use --cell WxH",
            pitch - 1
        );
        return Err(Problem::at(Position::new(line, x + 1), message).into());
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
    Ok(maze)
}
