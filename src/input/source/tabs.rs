//! Turns the tabs of a picture back into the spaces that they stand for.
//!
//! Tools differ in where they put the stops, so those are taken that make the picture a rectangle.

use std::collections::BTreeMap;

use unicode_width::UnicodeWidthStr;

use crate::input::lines::{is_word, split_note};
use crate::input::{Position, Problem};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Tabs {
    /// A stop every so many columns.
    Columns(usize),
    /// A stop every so many bytes, as `unexpand` counts.
    Bytes(usize),
    /// A tab between each two characters, as a spreadsheet copies them.
    Cells,
}

impl Tabs {
    pub const USUAL: Self = Self::Columns(8);
    const STOPS: [Self; 5] =
        [Self::USUAL, Self::Columns(4), Self::Bytes(8), Self::Bytes(4), Self::Columns(2)];

    /// The stops of a picture's first lines, with a doubt if none fit. Other texts have none.
    pub fn fitted_to(lines: impl Iterator<Item = String>) -> (Option<Self>, Option<Problem>) {
        let picture: Vec<_> = lines.zip(1..).filter(|(line, _)| is_drawn(line)).collect();
        if picture.len() < 2 {
            return (None, None);
        }
        let is_cells = |line: &str| line.split('\t').all(|cell| cell.chars().nth(1).is_none());
        if picture.iter().all(|(line, _)| is_cells(line) && line.trim().contains('\t')) {
            return (Some(Self::Cells), None);
        }
        let fits = Self::STOPS.map(|tabs| (tabs, tabs.misfits(&picture)));
        let (tabs, misfits) =
            fits.into_iter().min_by_key(|(_, misfits)| misfits.len()).expect("there are stops");
        let doubt = misfits.first().map(|&line| {
            let message = "tabs leave the width of this line in doubt; replace them with spaces";
            Problem::at(Position::new(line, 1), message)
        });
        (Some(tabs), doubt)
    }

    /// The lines whose tabs make them a width that is not among the commonest or plainly meant.
    fn misfits(self, picture: &[(String, usize)]) -> Vec<usize> {
        let is_indented_alike = picture.iter().all(|(line, _)| line.starts_with('\t'));
        let is_in_doubt = |line: &str| {
            if is_indented_alike { line.trim() } else { line.trim_end() }.contains('\t')
        };
        let width = |line: &str| self.expand(line).trim_end().width();
        let mut counts = BTreeMap::new();
        for (line, _) in picture {
            let weight = if is_in_doubt(line) { 1 } else { picture.len() };
            *counts.entry(width(line)).or_insert(0) += weight;
        }
        let commonest = counts.iter().max_by_key(|&(_, count)| count).map(|(&width, _)| width);
        let is_meant =
            |width: usize| Some(width) == commonest || counts[&width] > 2 * picture.len();
        let misfits =
            picture.iter().filter(|(line, _)| is_in_doubt(line) && !is_meant(width(line)));
        misfits.map(|&(_, number)| number).collect()
    }

    pub fn expand(self, line: &str) -> String {
        if has_words(line) && !line.contains(is_wall) {
            return line.into();
        }
        let mut expanded = String::new();
        let mut pieces = line.split('\t').peekable();
        while let Some(piece) = pieces.next() {
            expanded.push_str(piece);
            let spaces = match self {
                Self::Cells => usize::from(piece.is_empty()),
                _ if pieces.peek().is_none() => 0,
                // Each piece starts at a stop.
                Self::Columns(step) => step - piece.width() % step,
                Self::Bytes(step) => step - piece.len() % step,
            };
            expanded.extend(std::iter::repeat_n(' ', spaces));
        }
        expanded
    }
}

pub(super) fn is_wall(character: char) -> bool {
    matches!(character, '|' | '#' | '%' | '*' | '\u{2500}'..='\u{259f}')
}

fn has_words(line: &str) -> bool {
    line.split_whitespace().any(is_word)
}

fn is_drawn(line: &str) -> bool {
    (line.contains(is_wall) || line.contains("+-"))
        && !line.contains(['"', '[', '{', '('])
        && !has_words(line)
        && split_note(line).is_none()
}
