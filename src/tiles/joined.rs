//! Tiles that lie side by side, and so are one thing.

use std::collections::BTreeSet;

use crate::maze::{Cell, Direction, Size};

/// Takes the first of some tiles and all that are joined to it by their sides, in reading order.
pub(crate) fn take_joined(size: Size, left: &mut BTreeSet<(usize, usize)>) -> Option<Vec<Cell>> {
    let (y, x) = left.pop_first()?;
    let mut joined = vec![Cell::new(x, y)];
    let mut done = 0;
    while let Some(&tile) = joined.get(done) {
        let beside = Direction::ALL.into_iter().filter_map(|way| size.neighbour(tile, way));
        joined.extend(beside.filter(|next| left.remove(&next.reading_order())));
        done += 1;
    }
    joined.sort_by_key(|tile| tile.reading_order());
    Some(joined)
}
