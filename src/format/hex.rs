//! `hex`, from the 42 school's A-Maze-ing: a hex digit of wall bits a cell, then optionally an
//! entry, an exit and a path.

use std::borrow::Cow;
use std::io::{self, Write};

use super::container::{Container, Layout, is_numeric};
use super::found::Next;
use super::grid;
use super::heading::Heading;
use super::slips::border;
use super::slips::widths::Widths;
use super::title::is_title;
use super::wall_bits::{self, Place};
use crate::input::lines::{is_separator, is_words, split_note};
use crate::input::{Input, Position, Problem, ReadError, Source};
use crate::maze::notes::{Note, parse_path, spell_path};
use crate::maze::{Cell, Direction, Links, Maze, Size, Way};
use crate::support::limits;

/// Whether a line is a row, allowing for a typo.
fn is_row(line: &str) -> bool {
    let line = line.trim();
    let digits = line.bytes().filter(u8::is_ascii_hexdigit).count();
    let typos = (digits / 8).max(usize::from(digits > 1));
    digits > 0
        && digits + typos >= line.len()
        && line.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && !is_name(line)
}

/// A word such as `Cave` or `Beach`. Rows keep to one case.
fn is_name(line: &str) -> bool {
    matches!(line.trim().as_bytes(), [b'A'..=b'Z', rest @ ..] if rest.len() >= 2 && rest.iter().all(u8::is_ascii_lowercase))
}

fn links(digit: char) -> Option<Links> {
    digit.to_digit(16).map(|walls| !Links::from_low_bits(walls as u8))
}

pub(super) fn has_signs(container: &Container<'_>) -> bool {
    let picture = container.text(&[Layout::Picture]).filter(|text| !text.options.has_legend());
    container.text(&[Layout::Numbers]).or(picture).is_some_and(|text| is_in(&text.sample))
}

/// A maze with a closed bottom left corner has a letter in it, which a grid of numbers has not.
fn is_in(lines: &[Cow<'_, str>]) -> bool {
    let start = lines.iter().take(3).position(|line| is_row(line)).unwrap_or(0);
    let rows: Vec<_> =
        lines[start..].iter().map(|line| line.trim()).take_while(|line| is_row(line)).collect();
    let Some(first) = rows.first() else { return false };
    if !lines[..start].iter().all(|line| is_words(line)) {
        return false;
    }
    let after = lines.get(start + rows.len());
    let has_trailer = after.is_some_and(|line| {
        line.split('#').next().is_some_and(|place| place.parse::<Cell>().is_ok())
            && line.contains(',')
    });
    let has_letters = rows
        .iter()
        .any(|row| row.bytes().any(|byte| byte.is_ascii_hexdigit() && byte.is_ascii_alphabetic()));
    let is_wide =
        first.len() >= 3 && rows.len() >= 2 && !rows.iter().all(|row| grid::is_packed(row));
    let digits = || rows.iter().flat_map(|row| row.bytes());
    let is_marked = lines
        .iter()
        .take(200)
        .all(|line| line.trim().bytes().all(|digit| b"01SGE".contains(&digit)))
        && lines.iter().any(|line| line.contains('S'));
    if is_marked || 10 * digits().filter(|&digit| digit > b'1').count() < digits().count() {
        return false;
    }
    let is_plain_column = first.len() == 1 && rows.iter().any(|row| row.len() > 1);
    let is_all_rows =
        after.is_none_or(|line| is_words(line) || !is_numeric(line) && rows.len() > 1);
    let is_plainly_hex = has_letters && is_wide;
    (is_plainly_hex || (has_letters || is_wide) && (has_trailer || is_all_rows)) && !is_plain_column
}

pub(super) fn read(input: &mut Input<'_>) -> Next {
    let source = &mut input.source;
    let mut heading = Heading::default();
    let is_heading = |line: &str, below: &str| {
        is_title(line, below, is_row) || line.trim().parse::<Size>().is_ok()
    };
    if !heading.read(source, is_heading)? {
        return heading.expect_nothing().map(|()| None);
    }
    let mut cells = Vec::new();
    let mut starts = Vec::<Position>::new();
    let mut widths = Widths::default();
    let mut width = 0;
    let mut after_gap = false;
    while let Some(line) = source.line()? {
        let text = line.text();
        let row = text.trim();
        if row.is_empty() {
            after_gap = true;
            continue;
        }
        let is_next_maze =
            std::mem::take(&mut after_gap) && !continues(&cells[cells.len() - width..], row);
        if !cells.is_empty()
            && (is_next_maze
                || is_separator(row)
                || row.contains([',', ':'])
                || row.split(' ').any(is_name))
        {
            source.unread();
            break;
        }
        let start = Position { column: 1 + text.len() - text.trim_start().len(), ..line.position };
        let y = starts.len();
        let found = row.chars().count();
        if y == 0 {
            width = found;
        }
        limits::reserve_row(&mut cells, width)?;
        let position = |x| Position { column: start.column + x, ..start };
        for (x, digit) in row.chars().enumerate() {
            cells.push(links(digit).unwrap_or_else(|| {
                let cell = Cell::new(x, y);
                let message =
                    format!("cell {cell} is '{}', which is not a hex digit", digit.escape_debug());
                heading.problems.add(|| Problem::at(position(x), message).in_cell(cell));
                Links::NONE
            }));
        }
        if !widths.check(found, position, &mut heading.problems) {
            cells.resize((y + 1) * width, Links::NONE);
        }
        starts.push(start);
    }
    let size = Size::new(width, starts.len());
    widths.settle_blame(&mut heading.problems);
    if heading.problems.count() == 0 {
        wall_bits::check(size, &cells, &mut heading.problems, |cell| {
            Place::Text(Position { column: starts[cell.y].column + cell.x, ..starts[cell.y] })
        });
    }
    read_trailer(source, &mut heading)?;
    let notes = heading.finish(size)?;
    let maze = Maze::from_cells(size, cells).with_notes(notes);
    input.notices.slip(border::doubt(&maze, starts[0].line, starts[size.height - 1].line));
    Ok(Some(maze.into()))
}

/// Whether a blank line before `row` is a stray one: passages run into it from both sides.
fn continues(above: &[Links], row: &str) -> bool {
    let south = above.iter().map(|links| links.has(Direction::South));
    let north =
        row.chars().map(|digit| links(digit).is_some_and(|links| links.has(Direction::North)));
    south.clone().any(|link| link) && south.eq(north)
}

/// The entry, the exit, and a path on any number of lines.
fn read_trailer(source: &mut Source<'_>, heading: &mut Heading) -> Result<(), ReadError> {
    let mut places = 0;
    let mut path: Option<(Vec<Way>, Position)> = None;
    while let Some(line) = source.line()? {
        let text = line.text();
        let position = line.position;
        let text = text.split('#').next().unwrap_or_default().trim();
        let is_end =
            |name: &str| ["entry", "exit"].iter().any(|end| end.eq_ignore_ascii_case(name.trim()));
        let text = text
            .split_once(['=', ':'])
            .filter(|&(name, _)| is_end(name))
            .map_or(text, |(_, place)| place);
        if text.is_empty() {
            continue;
        }
        if is_separator(text) {
            break;
        }
        let problem = match (text.parse::<Cell>(), parse_path(text)) {
            (Ok(cell), _) if places < 2 => {
                heading
                    .add(if places == 0 { Note::Start(cell) } else { Note::Goal(cell) }, position);
                places += 1;
                continue;
            }
            (_, Ok(steps)) if places == 2 => {
                path.get_or_insert((Vec::new(), position)).0.extend(steps);
                continue;
            }
            _ if is_row(text)
                || text.split(' ').any(is_name)
                || split_note(text).is_some()
                || places == 0 && !text.contains(',') =>
            {
                source.unread();
                break;
            }
            (Err(error), _) if places < 2 => format!("bad {}: {error}", ["entry", "exit"][places]),
            (_, Err(error)) => format!("bad path: {error}"),
            (_, Ok(_)) => "a path needs an entry and an exit above it".into(),
        };
        heading.problems.add(|| Problem::at(position, problem));
    }
    if let Some((steps, position)) = path {
        heading.add(Note::Path(steps), position);
    }
    Ok(())
}

/// Writes the trailer if the maze has a start and a goal.
pub(super) fn write(out: &mut impl Write, maze: &Maze) -> io::Result<()> {
    // Short rows are written together.
    let width = maze.size().width;
    let mut text = Vec::new();
    for rows in maze.as_slice().chunks(width * (4096 / width).max(1)) {
        text.resize(rows.len() + rows.len() / width, b'\n');
        for (line, row) in text.chunks_exact_mut(width + 1).zip(rows.chunks_exact(width)) {
            for (digit, &links) in line.iter_mut().zip(row) {
                *digit = b"0123456789ABCDEF"[(!links).index()];
            }
        }
        out.write_all(&text)?;
    }
    let notes = maze.notes();
    if let (Some(entry), Some(exit)) = (notes.start(), notes.goals().next()) {
        write!(out, "\n{},{}\n{},{}\n", entry.x, entry.y, exit.x, exit.y)?;
        if let Some(path) = notes.path() {
            writeln!(out, "{}", spell_path(path))?;
        }
    }
    Ok(())
}
