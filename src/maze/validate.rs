//! Whether neighbours agree about the link between them, a row at a time.

use std::fmt;

use super::{Cell, Direction, Links};

/// A cell that is open towards a neighbour that is not open towards it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct OneSided {
    pub cell: Cell,
    pub direction: Direction,
    pub neighbour: Cell,
}

impl OneSided {
    /// Says what is wrong, given the two cells' values as they were written.
    pub fn describe(&self, value: impl fmt::Display, neighbour_value: impl fmt::Display) -> String {
        let Self { cell, direction, neighbour } = self;
        format!(
            "one-sided link: cell {cell} = {value} links {direction} to {neighbour} = \
             {neighbour_value}, which does not link {}; open or close both sides",
            direction.opposite()
        )
    }
}

/// Every disagreement within row `y` and between it and the row above, which may be empty.
pub(crate) fn one_sided<'a>(
    above: &'a [Links],
    row: &'a [Links],
    y: usize,
) -> impl Iterator<Item = OneSided> + 'a {
    let compare = |cell, links: Links, direction: Direction, neighbour, theirs: Links| match (
        links.has(direction),
        theirs.has(direction.opposite()),
    ) {
        (true, false) => Some(OneSided { cell, direction, neighbour }),
        (false, true) => {
            Some(OneSided { cell: neighbour, direction: direction.opposite(), neighbour: cell })
        }
        _ => None,
    };
    row.iter().enumerate().flat_map(move |(x, &links)| {
        let cell = Cell::new(x, y);
        let north = above.get(x).and_then(|&theirs| {
            compare(cell, links, Direction::North, Cell::new(x, y - 1), theirs)
        });
        let east = row
            .get(x + 1)
            .and_then(|&theirs| compare(cell, links, Direction::East, Cell::new(x + 1, y), theirs));
        north.into_iter().chain(east)
    })
}

/// Whether [`one_sided`] would find nothing. It has no branches, so it compiles to vector code.
pub(crate) fn agrees(above: &[Links], row: &[Links]) -> bool {
    let differences = |first: &[Links], second: &[Links]| {
        first.iter().zip(second).fold(0, |any, (a, b)| any | (a.bits() >> 2 ^ b.bits()))
    };
    // South and west are two bits above north and east.
    let vertical = differences(above, row) & 1;
    let horizontal = differences(row.get(1..).unwrap_or_default(), row) & 2;
    vertical | horizontal == 0
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::support::testing::seeded(512))]

        #[test]
        fn the_quick_test_equals_the_search(columns in prop::collection::vec((0..16u8, 0..16u8), 1..4)) {
            let (above, row): (Vec<_>, Vec<_>) =
                columns.iter().map(|&(a, b)| (Links::from_low_bits(a), Links::from_low_bits(b))).unzip();
            prop_assert_eq!(agrees(&above, &row), one_sided(&above, &row, 1).next().is_none());
        }
    }
}
