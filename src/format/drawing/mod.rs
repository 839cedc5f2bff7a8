//! `drawing`: a maze as people print it, with `+---+`, box characters or underscores.
//!
//! Corners vary from program to program, so a wall is read at the middle of its edge. Only where
//! an edge has no middle, at a cell size of 0, do the junctions' arms give the walls.

mod boxed;
mod exact;
mod glyph;
mod lattice;
mod marks;
mod outside;
mod sheet;
mod slanted;
mod slips;
mod tracer;
mod underscore;

use std::borrow::Cow;

use self::exact::Exact;
use self::glyph::Glyph;
use self::lattice::Lattice;
use self::sheet::SheetLine;
use self::slips::Reading;
use self::tracer::Tracer;
use super::container::{Container, Layout, SAMPLE_WIDTH};
use super::found::{Found, Next};
use super::heading::Heading;
use super::reshape;
use super::title::is_title;
use crate::analyze::GuessedEnds;
use crate::input::lines::{is_separator, text_of};
use crate::input::{Input, Problem, ReadError, ReadOptions, Source};
use crate::maze::{Maze, Shape};
use crate::support::geometry::gcd;

/// Whether a line could be the top of a drawing in lines, as opposed to blocks.
fn is_top(line: &str) -> bool {
    let boxes = line.chars().filter(|&c| glyph::box_arms(c).is_some()).count();
    sheet::post_of(line).is_some() && line.contains(['-', '=', ' '])
        || underscore::is_top(line)
        || 2 * boxes > line.chars().filter(|c| !c.is_whitespace()).count()
}

/// Whether lines of full blocks are thin walls around wide cells, and not a tile map, judged by
/// their first `columns`.
fn is_in_blocks(lines: &[impl AsRef<str>], columns: usize, has_cell_size: bool) -> bool {
    if has_cell_size || !lines[0].as_ref().contains('█') {
        return lines[0].as_ref().contains('█');
    }
    let lines: Vec<_> = lines.iter().map(|line| SheetLine::new(line.as_ref(), 0, None)).collect();
    let pitch_of = |line: &SheetLine| {
        let is_end =
            |x: usize| line.at(x.wrapping_sub(1)) != Glyph::Block || line.at(x + 1) != Glyph::Block;
        let blocks = line.columns(|glyph| glyph == Glyph::Block);
        blocks.filter(|&x| x < columns && is_end(x)).fold(0, gcd)
    };
    let pitches: Vec<_> = lines.iter().map(pitch_of).collect();
    // One line that is out of step is a slip, for the reader to name.
    let pitch_without = |slip: usize| {
        let others = pitches[..slip].iter().chain(&pitches[slip + 1..]);
        others.copied().fold(0, gcd)
    };
    let has_a_slip =
        lines.len() >= 5 && (0..lines.len()).any(|slip| (3..=8).contains(&pitch_without(slip)));
    let rows = (0..lines.len()).filter(|&y| lines[y].has_junctions());
    // Cells of 1x1 are the format `blocks`, which also has items.
    match pitches.into_iter().fold(0, gcd) {
        _ if has_a_slip => true,
        2 => rows.fold(0, gcd) % 2 == 1 && lines.get(2).is_some_and(|line| !line.has_junctions()),
        pitch => pitch > 2,
    }
}

pub(super) fn has_signs(container: &Container<'_>) -> bool {
    // Labels may make such a drawing look like numbers.
    if matches!(container, Container::Text(text) if !text.options.has_legend() && slanted::are_in(text.sample.iter().take(8)))
    {
        return true;
    }
    let Some(text) = container.text(&[Layout::Picture]) else { return false };
    let lines = text.body();
    let options = text.options;
    is_slanted(options)
        || !options.has_legend()
            && (lines.iter().take(3).any(|line| is_top(line)) && has_uprights(lines)
                || is_in_blocks(lines, SAMPLE_WIDTH / 4, options.cell.is_some()))
}

fn is_slanted(options: &ReadOptions) -> bool {
    matches!(options.shape, Some(Shape::Hex | Shape::Triangle))
}

/// Whether upright walls go with the top line, which a row of `o-o` in a level does not have.
fn has_uprights(lines: &[Cow<'_, str>]) -> bool {
    lines.iter().take(6).any(|line| line.contains(|c| matches!(c, '|' | '\u{2500}'..='\u{257f}')))
        || lines.iter().take(6).step_by(2).all(|line| line.trim().starts_with('+'))
        || lines.get(1).is_some_and(|line| sheet::has_lettered_uprights(line))
}

/// The next maze. The levels of a 3d maze, and the faces of a strip, may be drawings of their own.
pub(super) fn read(input: &mut Input<'_>) -> Next {
    let earlier = input.notices.len();
    let Some((maze, guessed)) = read_one(input)? else { return Ok(None) };
    let maze = match input.options.shape {
        _ if !maze.is_square() => maze,
        Some(Shape::Levels) => {
            if let Some(levels) = reshape::side_by_side(&maze) {
                // As one square maze it looked odd.
                input.notices.truncate(earlier);
                return Ok(Some(Found::Maze(reshape::stack(&levels)?, guessed)));
            }
            let mut levels = vec![maze];
            while let Some(level) = next_part(input)? {
                levels.push(level);
            }
            reshape::stack(&levels)?
        }
        Some(Shape::Mobius) if reshape::faces_of(&maze).is_none() => match next_part(input)? {
            Some(back) => {
                input.notices.truncate(earlier);
                reshape::strip(&[maze, back])?
            }
            None => maze,
        },
        None if reshape::has_only_stairs(&maze) => {
            input.notices.truncate(earlier);
            let problem = Problem::new("U and D may be labels or stairs");
            input.notices.doubt(problem.advising("give --shape square or --shape 3d"));
            maze
        }
        _ => maze,
    };
    Ok(Some(Found::Maze(maze, guessed)))
}

/// The next drawing, unless `---` has just been read or comes first.
fn next_part(input: &mut Input<'_>) -> Result<Option<Maze>, ReadError> {
    input.is_first = false;
    let source = &mut input.source;
    if is_separator(&source.current().text()) || is_separator(&text_of(source.next_filled_line()?))
    {
        return Ok(None);
    }
    match read_one(input)? {
        Some((part, _)) if !part.is_square() => {
            Err(Problem::new("a level or a face must be a drawing of squares").into())
        }
        part => Ok(part.map(|(part, _)| part)),
    }
}

fn read_one(input: &mut Input<'_>) -> Result<Option<(Maze, GuessedEnds)>, ReadError> {
    let source = &mut input.source;
    if slanted::is_ahead(source)?
        || is_slanted(&input.options) && !source.next_filled_line()?.is_empty()
    {
        return Ok(Some((slanted::read(source, input.options.masked)?, GuessedEnds::default())));
    }
    let mut heading = Heading::default();
    if !read_heading(source, &mut heading)? {
        return heading.leave_out(input, "drawing").map(|()| None);
    }
    let top = text_of(source.next_filled_line()?).into_owned();
    let (maze, guessed) = if underscore::is_top(&top) {
        (underscore::read(source, input.options.cell, &mut input.notices)?, GuessedEnds::default())
    } else {
        read_lattice(input, &top, &mut heading)?
    };
    let notes = heading.finish(maze.size())?.over(maze.notes());
    Ok(Some((maze.with_notes(notes), guessed)))
}

/// A drawing whose walls meet at junctions.
fn read_lattice(
    input: &mut Input<'_>,
    top: &str,
    heading: &mut Heading,
) -> Result<(Maze, GuessedEnds), ReadError> {
    let Input { source, options, notices, .. } = input;
    let Heading { notes: above, problems, .. } = heading;
    let post = sheet::post_of(top);
    let box_width = boxed::box_width(&SheetLine::new(top, 0, post));
    // With cells 0 wide, corners stand side by side at any gap in the border.
    let box_width = if options.cell.is_some_and(|cell| cell.width == 0) { None } else { box_width };
    let mut lines = Vec::new();
    if let Some(mut exact) = Exact::new(top)
        && options.cell.is_none()
        && !options.masked
    {
        if let Some(maze) = exact.read(source)? {
            return Ok((maze, GuessedEnds::default()));
        }
        let numbered = exact.lines().zip(exact.first_line..);
        lines.extend(numbered.map(|(text, number)| SheetLine::new(&text, number, post)));
    }
    let mut lines = sheet::read(source, lines, box_width.is_some(), problems, notices)?;
    if let Some(width) = box_width {
        lines = boxed::unboxed(&lines, width, post)?;
    }
    let found = Lattice::find(&lines, options.cell);
    let (lattice, doubt) =
        found.map_err(|misfit| slips::second_drawing(&lines).unwrap_or(misfit))?;
    notices.doubt(doubt);
    let (mut maze, marks) = Tracer::new(&lines, lattice)?.trace(problems);
    let is_blank = |corner| lattice.junction(&lines, corner) == Glyph::Blank;
    let traced = maze.passage_count();
    if options.masked
        && let Some(space) = outside::space_of(&maze, is_blank)
    {
        outside::close(&mut maze, |index| space.is_blank[index]);
    }
    outside::close_outside(&mut maze, is_blank, lines[0].glyphs.contains(&Glyph::Post));
    let has_space = maze.passage_count() < traced;
    let (notes, guessed) = marks.into_notes(&maze, above, notices);
    *maze.notes_mut() = notes;
    if problems.count() == 0 {
        let wraps = options.shape.is_some_and(Shape::wraps);
        notices.slip(Reading { lines: &lines, lattice, maze: &maze, wraps, has_space }.doubt());
    }
    Ok((maze, guessed))
}

/// Whatever stands above a drawing is its heading, with or without words in it.
fn read_heading(source: &mut Source<'_>, heading: &mut Heading) -> Result<bool, ReadError> {
    let is_drawn = |line: &str| is_top(line) || line.contains(['|', '█']);
    while heading.read(source, |line, below| is_title(line, below, is_drawn))? {
        let Some(line) = source.line()? else { break };
        let text = line.text();
        if is_drawn(&text) {
            source.unread();
            return Ok(true);
        }
        if !text.trim().is_empty() {
            heading.add_title(&text, line.position);
        }
    }
    Ok(false)
}
