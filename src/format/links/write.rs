//! Writes `links`: single spaces, and a line feed after each row.

use std::io::{self, Write};

use crate::format::heading::write_notes;
use crate::maze::{Links, Maze};

pub(in crate::format) fn write(out: &mut impl Write, maze: &Maze) -> io::Result<()> {
    write_notes(out, maze.notes())?;
    let mut text = Vec::new();
    maze.rows().try_for_each(|row| {
        text.clear();
        spell_row(row, &mut text);
        out.write_all(&text)
    })
}

/// Appends a row as text: single spaces and a line feed.
pub(crate) fn spell_row(row: &[Links], text: &mut Vec<u8>) {
    const SPELLED: [[u8; 4]; 16] = {
        let mut table = [[b' '; 4]; 16];
        let mut value = 0;
        while value < 16 {
            table[value as usize] = if value < 10 {
                [b'0' + value, b' ', b' ', 2]
            } else {
                [b'1', b'0' + value - 10, b' ', 3]
            };
            value += 1;
        }
        table
    };
    let mut end = text.len();
    text.resize(end + 3 * row.len() + 1, 0);
    for links in row {
        // The fourth byte is the length; the next cell overwrites it.
        let spelled = &SPELLED[links.index()];
        text[end..end + 4].copy_from_slice(spelled);
        end += usize::from(spelled[3]);
    }
    text.truncate(end - 1);
    text.push(b'\n');
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::format::scanner::parse_row;

    proptest! {
        #![proptest_config(crate::support::testing::seeded(512))]

        #[test]
        fn rows_are_spelled_plainly_and_read_back(values in prop::collection::vec(0..16u8, 1..600)) {
            let row: Vec<_> = values.iter().copied().map(Links::from_low_bits).collect();
            let plain = values.iter().map(u8::to_string).collect::<Vec<_>>().join(" ");
            let (mut text, mut parsed) = (Vec::new(), Vec::new());
            spell_row(&row, &mut text);
            prop_assert_eq!(text, format!("{plain}\n").into_bytes());
            prop_assert!(parse_row(plain.as_bytes(), &mut parsed));
            prop_assert_eq!(parsed, row);
        }
    }
}
