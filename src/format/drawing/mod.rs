//! `drawing`: a maze as people print it, with `+---+`, box characters or underscores.
//!
//! Corners vary from program to program, so a wall is read at the middle of its edge. Only where
//! an edge has no middle, at a cell size of 0, do the junctions' arms give the walls.

mod glyph;
mod lattice;
mod sheet;
mod tracer;
mod underscore;

use self::glyph::Glyph;
use self::lattice::Lattice;
use self::sheet::SheetLine;
use self::tracer::Tracer;
use super::Context;
use super::error::{Problem, ReadError};
use super::heading::Heading;
use super::source::{Source, text_of};
use crate::maze::Maze;

/// Whether a line could be the top of a drawing in lines, as opposed to blocks.
pub(super) fn is_top(line: &str) -> bool {
    let line = sheet::plain(line);
    let boxes = line.chars().filter(|&c| glyph::box_arms(c).is_some()).count();
    sheet::post_of(&line).is_some() && line.contains(['-', '=', ' '])
        || underscore::is_top(&line)
        || 2 * boxes > line.chars().filter(|c| !c.is_whitespace()).count()
}

/// Whether lines of full blocks are thin walls around wide cells, and not a tile map, judged by
/// their first `columns`.
pub(super) fn is_in_blocks(lines: &[impl AsRef<str>], columns: usize, has_cell_size: bool) -> bool {
    if has_cell_size || !lines[0].as_ref().contains('█') {
        return lines[0].as_ref().contains('█');
    }
    let lines: Vec<_> = lines.iter().map(|line| SheetLine::new(line.as_ref(), 0, None)).collect();
    let ends = lines.iter().flat_map(|line| {
        let is_end =
            |x: usize| line.at(x.wrapping_sub(1)) != Glyph::Block || line.at(x + 1) != Glyph::Block;
        line.columns(|glyph| glyph == Glyph::Block).filter(move |&x| x < columns && is_end(x))
    });
    let rows = (0..lines.len()).filter(|&y| lines[y].has_junctions());
    // Cells of 1x1 are the format `blocks`, which also has items.
    match ends.fold(0, lattice::gcd) {
        2 => {
            rows.fold(0, lattice::gcd) % 2 == 1
                && lines.get(2).is_some_and(|line| !line.has_junctions())
        }
        pitch => pitch > 2,
    }
}

pub(super) fn read(context: &mut Context<'_>, is_first: bool) -> Result<Option<Maze>, ReadError> {
    let source = &mut context.source;
    let mut heading = Heading::default();
    if !read_heading(source, &mut heading)? {
        return match heading.expect_nothing() {
            // Programs print a remark after a drawing as often as before it.
            Err(ReadError::Malformed(remark)) if !is_first => {
                let line = remark.iter().next().and_then(Problem::line).unwrap_or(1);
                let message = format!("the text from line {line} on is no drawing and is left out");
                context.warnings.push(Problem::new(message));
                Ok(None)
            }
            other => other.map(|()| None),
        };
    }
    let maze = if underscore::is_top(&sheet::plain(&text_of(source.next_filled_line()?))) {
        underscore::read(source, context.options.cell)?
    } else {
        let lines = sheet::read(source)?;
        let (lattice, doubt) = Lattice::find(&lines, context.options.cell)?;
        context.warnings.extend(doubt);
        Tracer::new(&lines, lattice)?.trace(&mut heading.problems)
    };
    let notes = heading.finish(maze.size())?.over(maze.notes());
    Ok(Some(maze.with_notes(notes)))
}

/// Whatever stands above a drawing is its heading, with or without words in it.
fn read_heading(source: &mut Source<'_>, heading: &mut Heading) -> Result<bool, ReadError> {
    let is_drawn = |line: &str| is_top(line) || line.contains(['|', '█']);
    while heading.read(source, |line, _| !is_drawn(line) && !line.contains('\x1b'))? {
        let Some(line) = source.line()? else { break };
        let text = sheet::plain(&line.text());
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
