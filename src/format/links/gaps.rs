//! What a blank line between two rows means: a stray line, or the start of another maze.

use super::first_lines::links_of;
use super::scanner::width_of;
use crate::format::Numbering;
use crate::format::heading::{is_empty, is_separator, split_note};
use crate::format::source::{lines_of, text_of};
use crate::maze::{Direction, Links};

/// How the links on the two sides of a blank line meet.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Crossing {
    /// At least one side has no link towards the other.
    None,
    Partial,
    Whole,
}

pub(super) fn crossing(above: &[Links], below: &str, numbering: Numbering) -> Crossing {
    let below = links_of(below, numbering);
    let south = || above.iter().map(|links| links.has(Direction::South));
    let north = || below.iter().map(|links| links.has(Direction::North));
    if !south().any(|link| link) || !north().any(|link| link) {
        Crossing::None
    } else if south().eq(north()) {
        Crossing::Whole
    } else {
        Crossing::Partial
    }
}

/// Whether the text, up to the next `---` or note, is rows of `width` cells that each stand
/// alone. If not, how many lines show that.
pub(super) fn is_double_spaced(ahead: &[u8], is_whole: bool, width: usize) -> Result<(), usize> {
    let mut lines = lines_of(ahead).enumerate().peekable();
    let mut after_row = false;
    while let Some((count, line)) = lines.next() {
        let text = text_of(line);
        let is_cut_short = !is_whole && lines.peek().is_none();
        if is_cut_short || is_separator(&text) || split_note(&text).is_some() {
            break;
        }
        let is_row = !is_empty(&text);
        if is_row && (after_row || width_of(line) != width) {
            return Err(count);
        }
        after_row = is_row;
    }
    Ok(())
}
