//! The style in which each cell has a box of its own, so that every inner wall is drawn twice:
//!
//! ```text
//! +---++---+
//! |        |
//! +---++---+
//! ```

use super::glyph::Glyph;
use super::sheet::SheetLine;
use crate::input::Problem;

/// The columns of a box, if a top line has corners side by side at even steps.
pub(super) fn box_width(top: &SheetLine) -> Option<usize> {
    let corners: Vec<_> = top.columns(Glyph::marks_a_column).collect();
    let &left = corners.first()?;
    let width = corners.get(1)? - corners[0] + 1;
    let is_even = corners
        .iter()
        .enumerate()
        .all(|(nth, &x)| x == left + nth / 2 * width + nth % 2 * (width - 1));
    let is_boxed =
        top.at(left) == Glyph::Post || top.text.matches("┐┌").count() == corners.len() / 2 - 1;
    (width >= 3 && corners.len() >= 4 && corners.len() % 2 == 0 && is_even && is_boxed)
        .then_some(width)
}

/// The same drawing with each wall once.
pub(super) fn unboxed(
    lines: &[SheetLine],
    width: usize,
    post: Option<char>,
) -> Result<Vec<SheetLine>, Problem> {
    let left = lines[0].columns(Glyph::is_structure).next().unwrap_or(0);
    let right = lines[0].columns(Glyph::is_structure).next_back().unwrap_or(0);
    let height =
        (1..lines.len()).find(|&y| lines[y].has_junctions()).map_or(lines.len(), |y| y + 1);
    let is_second_column = |x: usize| x > left && x < right && (x - left).is_multiple_of(width);
    let one_sided = |line: &SheetLine, x| {
        Problem::at(
            line.position(x),
            "this wall is drawn for only one of the two cells that it parts",
        )
    };
    if !lines.len().is_multiple_of(height) {
        let message = format!(
            "the drawing does not end on a whole box of {height} lines; is a line missing?"
        );
        return Err(Problem::at(lines[lines.len() - 1].position(left), message));
    }
    let mut single = Vec::new();
    for (y, line) in lines.iter().enumerate() {
        let is_wall = |line: &SheetLine, x| line.at(x).is_structure();
        if y > 0 && y.is_multiple_of(height) {
            let mut middles = (left + width / 2..right).step_by(width);
            match middles.find(|&x| is_wall(line, x) != is_wall(&lines[y - 1], x)) {
                Some(x) => return Err(one_sided(line, x)),
                None => continue,
            }
        }
        let is_inside = (1..height - 1).contains(&(y % height));
        let mut seams = (left..right).filter(|&x| is_inside && is_second_column(x));
        if let Some(x) = seams.find(|&x| is_wall(line, x) != is_wall(line, x - 1)) {
            return Err(one_sided(line, x));
        }
        let kept = line.text.chars().enumerate().filter(|&(x, _)| !is_second_column(x));
        let mut line = SheetLine::new(
            &kept.map(|(_, character)| character).collect::<String>(),
            line.number,
            post,
        );
        // The corner of one box says nothing of the walls of the others that meet there.
        let corners = (left..right).step_by(width - 1).take((right + 1 - left) / width + 1);
        if !is_inside {
            for x in corners {
                if let Some(glyph) = line.glyphs.get_mut(x) {
                    *glyph = Glyph::Post;
                }
            }
        }
        single.push(line);
    }
    Ok(single)
}
