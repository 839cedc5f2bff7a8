//! Tells a title and a `WIDTH HEIGHT` line from the first row of a grid of numbers.

use super::LinksReader;
use super::shaped::ShapeLine;
use crate::format::title::{is_as_wide, is_number, is_title};
use crate::input::lines::{text_of, tokens_of};
use crate::input::scanner::numbers_of;
use crate::input::{Input, Numbering, ReadError};
use crate::maze::{Direction, Links, Shape, Size, validate};
use crate::support::limits;

impl LinksReader {
    /// Reads the notes, titles and size above a maze. False if the input ends first.
    pub(super) fn read_heading(&mut self, input: &mut Input<'_>) -> Result<bool, ReadError> {
        let source = &mut input.source;
        let is_title = |line: &str, below: &str| {
            is_title(line, below, is_number)
                && !ShapeLine::is_in(line)
                && !is_linked_to(line, below)
        };
        while self.grid.heading.read(source, is_title)? {
            let Some(line) = source.piece()? else { break };
            if self.grid.shape.is_none()
                && line.bytes.contains(&b'@')
                && let Some(shape) = ShapeLine::parse(&line.text(), Some(line.position))
            {
                self.grid.shape = Some(shape).filter(|line| {
                    line.shape != Shape::Square || input.options.other_shape().is_some()
                });
                continue;
            }
            let is_square = self.grid.shape.is_none() && input.options.other_shape().is_none();
            if is_square
                && self.grid.declared.is_none()
                && line.bytes.len() < 80
                && tokens_of(&line.text()).nth(2).is_none()
            {
                let text = line.text().into_owned();
                let position = line.position;
                let has_gap = source.is_at_blank_line()?;
                let below = text_of(source.next_filled_line()?);
                if let Some(size) = declared_size(&text, &below, has_gap, self.numbering) {
                    limits::check_row(size.width)?;
                    self.grid.declared = Some((size, position));
                    continue;
                }
            }
            source.unread();
            let heading = &self.grid.heading;
            if is_square
                && heading.has_bare_title
                && let Some(title) = heading.notes.title()
            {
                input.notices.slip(ShapeLine::doubt(title, heading.first_position()));
            }
            return Ok(true);
        }
        Ok(self.grid.shape.is_some())
    }
}

/// A line's numbers as links; whatever is not from 0 to 15 counts as a closed cell.
pub(super) fn links_of(line: &str, numbering: Numbering) -> Vec<Links> {
    let small = |number: Option<i64>| Links::from_bits(number?.try_into().ok()?);
    numbers_of(line)
        .map(|number| small(number).map_or(Links::NONE, |bits| numbering.decode(bits)))
        .collect()
}

/// Whether a line with some numbers is the row that passages from the one below lead to.
fn is_linked_to(line: &str, below: &str) -> bool {
    is_as_wide(line, below)
        && !line.trim_start().starts_with("# ")
        && tokens_of(line).any(is_number)
        && links_of(below, Numbering::default()).iter().any(|links| links.has(Direction::North))
}

/// The size that a line declares, if it is two numbers that cannot be the first row. `below` is
/// the next line that is not blank.
fn declared_size(line: &str, below: &str, has_gap: bool, numbering: Numbering) -> Option<Size> {
    let row = links_of(line, numbering);
    let next_row = links_of(below, numbering);
    let opens_a_list = below.trim_start().starts_with('[');
    let is_a_row_below = opens_a_list || numbers_of(below).next().flatten().is_some();
    if line.contains(['[', '(']) || !is_a_row_below {
        return None;
    }
    let fits = |size: &Size| size.area() > 0 && (next_row.len() == size.width || opens_a_list);
    if let Ok(size) = line.trim().parse::<Size>() {
        return Some(size).filter(fits);
    }
    let [Some(width), Some(height)] = numbers_of(line).collect::<Vec<_>>()[..] else { return None };
    let size = Size::new(width.try_into().ok()?, height.try_into().ok()?);
    let is_too_large = size.width.max(size.height) > 15;
    let is_a_maze = !is_too_large && validate::agrees(&[], &row);
    if next_row.len() == 2 && !opens_a_list {
        let joins = row
            .iter()
            .zip(&next_row)
            .all(|(a, b)| a.has(Direction::South) == b.has(Direction::North));
        return (!(is_a_maze && (joins || has_gap)) && fits(&size)).then_some(size);
    }
    // A size that does not fit is still one, to be reported as wrong, if it could be nothing else.
    (fits(&size) || is_too_large || !is_a_maze && next_row.len() == size.height).then_some(size)
}
