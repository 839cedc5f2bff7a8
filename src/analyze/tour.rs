//! The length of the longest path of a perfect maze, in one walk along its walls.
//!
//! With a hand on the wall the walk goes down every passage and back. Between two moments of it the
//! path is as long as their two depths, less twice the least depth in between. That takes no queue
//! and no branch, so it is several times as quick as two floods. A property test holds them equal.

use crate::maze::{Direction, Links, Maze};

const SEEN: u8 = 16;

/// For the links of a cell and the way that the walk came in, the first open way from its left.
const TURNS: [[u8; 4]; 16] = {
    let mut turns = [[0; 4]; 16];
    let mut index = 4;
    while index < 64 {
        let (links, mut way) = (index / 4, (index + 3) % 4);
        while links >> way & 1 == 0 {
            way = (way + 1) % 4;
        }
        turns[links][index % 4] = way as u8;
        index += 1;
    }
    turns
};

/// The maze has no loop. `None` unless all its `passages` are joined.
pub(super) fn longest_path(maze: &Maze, passages: usize) -> Option<usize> {
    let size = maze.size();
    let mut cells: Vec<_> = maze.as_slice().iter().map(|links| links.bits()).collect();
    maze.openings().for_each(|(cell, out)| cells[size.index(cell)] &= !Links::from(out).bits());
    let Some(mut at) = cells.iter().position(|&links| links != 0) else { return Some(0) };
    let offsets = Direction::ALL.map(|way| way.offset(size.width));
    // The most so far of: a depth; that, less twice a later depth; that, plus a still later one.
    let (mut depth, mut deepest, mut turned, mut longest) = (0_i64, 0, 0, 0);
    let (mut way, mut cell, mut entered) = (0, cells[at], 0);
    for _ in 0..2 * passages {
        cells[at] = cell | SEEN;
        way = usize::from(TURNS[usize::from(cell & 15)][way] & 3);
        at = at.wrapping_add_signed(offsets[way]);
        cell = cells[at];
        let is_new = cell & SEEN == 0;
        entered += usize::from(is_new);
        depth += 2 * i64::from(is_new) - 1;
        deepest = depth.max(deepest);
        turned = (deepest - 2 * depth).max(turned);
        longest = (turned + depth).max(longest);
    }
    (entered == passages).then_some(longest as usize)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::flood::Flood;
    use super::super::paths::Connections;
    use super::*;
    use crate::generate::{Algorithm, Generator};
    use crate::maze::Size;

    proptest! {
        #![proptest_config(crate::support::testing::seeded(200))]

        #[test]
        fn the_tour_finds_the_length_that_two_floods_do(width in 1..14usize, height in 1..14usize, seed: u64) {
            let maze = Generator::new(Algorithm::Kruskal, Size::new(width, height)).generate(seed).unwrap();
            let flooded = Connections::of(&maze, &mut Flood::new(&maze)).longest.map(|own| own.reach);
            prop_assert_eq!(longest_path(&maze, maze.passage_count()), flooded);
        }
    }
}
