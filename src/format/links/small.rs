//! The fast path for a stream of small mazes as `maze-gen` prints them.
//!
//! Short rows cost more to begin than to read. So a maze is parsed and validated as if it were one
//! long row. Anything unusual is left to the reader of rows, which a property test holds this equal to.

use super::LinksReader;
use crate::input::scanner::parse_row;
use crate::input::{Input, Numbering};
use crate::maze::{Direction, Links, Size, validate};

const MOST_BYTES: usize = 4096;
/// A line of two numbers may be a size.
const LEAST_WIDTH: usize = 3;
const SEPARATOR: &[u8] = b"---\n";

impl LinksReader {
    /// Takes all the rows of a maze and the separator after them, or else nothing.
    pub(super) fn take_small_maze(&mut self, input: &mut Input<'_>) -> bool {
        let is_usual = self.numbering == Numbering::default()
            && self.grid.heading.problems.count() == 0
            && input.scanner.is_between_lines()
            && input.options.other_shape().is_none();
        let Some(text) = rows_ahead(input.source.ready()).filter(|_| is_usual) else {
            return false;
        };
        let Some(size) = parse(text, &mut self.joined_rows, &mut self.sample) else {
            self.sample.clear();
            return false;
        };
        let Self { grid, row, sample, .. } = self;
        (grid.width, grid.height) = (size.width, size.height);
        (grid.first_line, grid.held_rows) = (input.source.next_line_number(), Some(0..size.height));
        grid.openings.add(&sample[..size.width], Direction::North);
        row.positions.clear();
        row.links.extend_from_slice(&sample[sample.len() - size.width..]);
        row.line = grid.first_line + size.height - 1;
        input.source.skip(text.len() + SEPARATOR.len(), size.height + 1);
        true
    }
}

/// The lines up to a separator that is near.
fn rows_ahead(ahead: &[u8]) -> Option<&[u8]> {
    let ahead = ahead.first()?.is_ascii_digit().then(|| &ahead[..ahead.len().min(MOST_BYTES)])?;
    let (rows, rest) = ahead.split_at(memchr::memchr(b'-', ahead)?);
    (rest.starts_with(SEPARATOR) && rows.ends_with(b"\n")).then_some(rows)
}

/// Replaces `cells` with those of a valid maze that is closed to the east and the west.
fn parse(text: &[u8], joined: &mut Vec<u8>, cells: &mut Vec<Links>) -> Option<Size> {
    let first_line = &text[..memchr::memchr(b'\n', text)?];
    let width = 1 + count(first_line, |&byte| byte == b' ');
    let size = Size::new(width, count(text, |&byte| byte == b'\n'));
    joined.clear();
    joined.extend(text.iter().map(|&byte| if byte == b'\n' { b' ' } else { byte }));
    if width < LEAST_WIDTH || !parse_row(joined, cells) || cells.len() != size.area() {
        return None;
    }
    let (mut end, mut is_sound) = (0, true);
    for row in cells.chunks_exact(width) {
        // Each line must end where the digits of so many cells do.
        end += 2 * width + count(row, |links| links.bits() >= 10);
        is_sound &= (text.get(end - 1) == Some(&b'\n')) & !row[0].has(Direction::West);
    }
    // All the rows but the first are checked against those above them, and then the first alone.
    let agrees = validate::agrees(&cells[..cells.len() - width], &cells[width..])
        && validate::agrees(&[], &cells[..cells.len().min(width + 1)]);
    (is_sound && agrees && !cells[cells.len() - 1].has(Direction::East)).then_some(size)
}

/// The sum is narrow, which makes for better vector code. It fits, since a maze is so small.
#[inline]
fn count<T>(items: &[T], test: impl Fn(&T) -> bool) -> usize {
    items.iter().map(|item| u16::from(test(item))).sum::<u16>().into()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::format::{Reader, Writer};
    use crate::generate::{Algorithm, Generator};
    use crate::input::{Format, ReadOptions};
    use crate::maze::Size;

    fn read(text: &str) -> String {
        let options = ReadOptions { format: Some(Format::Links), ..ReadOptions::default() };
        let mut reader = Reader::new(text.as_bytes(), options).unwrap();
        let readings: Vec<_> = std::iter::from_fn(|| reader.read()).collect();
        format!("{readings:?} {:?}", reader.finish())
    }

    proptest! {
        #![proptest_config(crate::support::testing::seeded(2000))]

        #[test]
        fn a_small_maze_reads_as_its_rows_do(
            (width, height, seed, openings) in (1..9usize, 1..7usize, any::<u64>(), any::<bool>()),
            heading in prop::sample::select(&["", "title: a\n", "goal: 3,2\n", "4 3\n"][..]),
            slips in prop::collection::vec((any::<prop::sample::Index>(), "[ \n0-9]{0,2}"), 0..3),
        ) {
            let generator = Generator::new(Algorithm::Kruskal, Size::new(width, height));
            let (maze, mut rows) = (generator.openings(openings).generate(seed).unwrap(), Vec::new());
            Writer::new(Format::Links).write_maze(&mut rows, &maze).unwrap();
            let mut rows = String::from_utf8(rows).unwrap();
            for (place, typed) in slips {
                let place = place.index(rows.len().max(2) - 1);
                rows.replace_range(place..rows.len().min(place + 1), &typed);
            }
            // Only the usual separator allows the fast path.
            let stream = |separator| format!("{heading}{rows}\n{separator}\n").replace("\n\n-", "\n-").repeat(2);
            prop_assert_eq!(read(&stream("---")), read(&stream("----")));
        }
    }
}
