//! Writes `links`: single spaces, and a line feed after each row.

use std::io::{self, Write};

use crate::analyze::paths::with_listed_path;
use crate::format::heading::write_notes;
use crate::maze::{Cell, Maze, Shape, Ways};

/// Text is handed on once there is this much.
const FLUSH_AT: usize = 16 << 10;

pub(in crate::format) fn write(out: &mut impl Write, maze: &Maze) -> io::Result<()> {
    let grid = maze.grid();
    match grid.shape() {
        Shape::Square => write_notes(out, maze.notes())?,
        shape => {
            write_notes(out, &with_listed_path(maze))?;
            match grid.dimensions()[..] {
                [_, _, levels] => writeln!(out, "@{shape} {levels}")?,
                _ => writeln!(out, "@{shape}")?,
            }
        }
    }
    let mut text = Vec::with_capacity(FLUSH_AT.min(3 * grid.area() + 1));
    for y in 0..grid.size().height {
        let cells = 0..grid.row_len(y);
        if maze.is_square() {
            spell_row(maze.as_slice()[y * cells.len()..][cells].iter().copied(), &mut text);
        } else {
            spell_row(cells.map(|x| maze.number(Cell::new(x, y))), &mut text);
        }
        if text.len() >= FLUSH_AT {
            out.write_all(&text)?;
            text.clear();
        }
    }
    out.write_all(&text)
}

/// Appends a row, which is not empty, as text: single spaces and a line feed.
pub(crate) fn spell_row(row: impl ExactSizeIterator<Item: Into<Ways>>, text: &mut Vec<u8>) {
    /// The digits of each number below 100 and a space, and their count in the last byte.
    static SPELLED: [[u8; 4]; 100] = {
        let mut table = [[0; 4]; 100];
        let mut number = 0;
        while number < 100 {
            let tens = b'0' + number / 10;
            let units = b'0' + number % 10;
            table[number as usize] =
                if number < 10 { [units, b' ', 0, 2] } else { [tens, units, b' ', 3] };
            number += 1;
        }
        table
    };
    let mut end = text.len();
    text.resize(end + 3 * row.len() + 1, 0);
    for number in row.map(|own| own.into().bits()) {
        if let Some(spelled) = SPELLED.get(usize::from(number)) {
            // The next cell overwrites the count.
            text[end..end + 4].copy_from_slice(spelled);
            end += usize::from(spelled[3]);
        } else {
            end += insert(number, text, end);
        }
    }
    text.truncate(end - 1);
    text.push(b'\n');
}

/// Puts a long number and a space at a place, and keeps the room after it. Returns their length.
#[cold]
fn insert(number: u16, text: &mut Vec<u8>, at: usize) -> usize {
    let digits = format!("{number} ");
    text.resize(text.len() + digits.len(), 0);
    text[at..][..digits.len()].copy_from_slice(digits.as_bytes());
    digits.len()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::input::scanner::parse_row;
    use crate::maze::Links;

    #[test]
    fn long_numbers_make_their_own_room() {
        let mut text = Vec::new();
        spell_row([65535, 7, 100, 99].into_iter().map(Ways), &mut text);
        assert_eq!(text, b"65535 7 100 99\n");
    }

    proptest! {
        #![proptest_config(crate::support::testing::seeded(512))]

        #[test]
        fn rows_are_spelled_plainly_and_read_back(values in prop::collection::vec(0..16u8, 1..600)) {
            let row: Vec<_> = values.iter().copied().map(Links::from_low_bits).collect();
            let plain = values.iter().map(u8::to_string).collect::<Vec<_>>().join(" ");
            let mut text = Vec::new();
            let mut parsed = Vec::new();
            spell_row(row.iter().copied(), &mut text);
            prop_assert_eq!(text, format!("{plain}\n").into_bytes());
            prop_assert!(parse_row(plain.as_bytes(), &mut parsed));
            prop_assert_eq!(parsed, row);
        }
    }
}
