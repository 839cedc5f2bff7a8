//! Marching squares that keeps only the corners.
//!
//! One pass down the map finds each corner from the four tiles around it, and joins it to the last
//! corner on its row and the last in its column. Following those joins gives the rings.
//!
//! Where two wall tiles meet only diagonally, two corners share one place. If the tiles are of
//! different pieces, each ring turns to stay with its own tile. If they are of one piece, the rings
//! turn the other way and stay with the two open tiles, which lie in different gaps: so no ring
//! ever visits a place twice, as the OGC's rules for polygons demand.

use std::hint::select_unpredictable;

use super::Corner;
use super::runs::Runs;
use crate::support::bit_grid::{BitGrid, ones, shifted};
use crate::support::groups::Groups;

#[derive(Debug, Clone)]
pub(super) struct Outlines {
    corners: Vec<Corner>,
    /// For each piece, its outer ring and then its holes, as ranges of `corners`.
    rings: Groups<(u32, u32)>,
}

impl Outlines {
    /// `pieces` gives the piece of each run.
    pub fn trace(runs: &Runs, pieces: &[u32], piece_count: usize) -> Self {
        const VISITED: u32 = u32::MAX;
        let piece_at = |x: usize, y: usize| pieces[runs.at(x, y)];
        let Joined { places, mut next, .. } = join_corners(&runs.tiles, piece_at);
        let mut corners = Vec::with_capacity(places.len());
        let mut rings = Vec::new();
        for first in 0..places.len() {
            if next[first] == VISITED {
                continue;
            }
            // A ring is first met at its top left. The outer ring leaves that corner to the east,
            // with its tile below; a hole leaves it to the south, with a tile of the piece above.
            let Corner { x, y } = places[first];
            let is_hole = places[next[first] as usize].x == x;
            let start = corners.len() as u32;
            let mut at = first;
            while next[at] != VISITED {
                corners.push(places[at]);
                at = std::mem::replace(&mut next[at], VISITED) as usize;
            }
            rings.push((
                piece_at(x as usize, y as usize - usize::from(is_hole)),
                (start, corners.len() as u32),
            ));
        }
        Self {
            corners,
            rings: Groups::new(
                piece_count,
                rings.iter().map(|&(piece, ring)| (piece as usize, ring)),
            ),
        }
    }

    /// From the rings of each piece in turn.
    pub fn of(pieces: impl ExactSizeIterator<Item = Vec<Vec<Corner>>>) -> Self {
        let count = pieces.len();
        let mut corners = Vec::new();
        let mut rings = Vec::new();
        for (piece, own) in pieces.enumerate() {
            for ring in own {
                let start = corners.len() as u32;
                corners.extend(ring);
                rings.push((piece, (start, corners.len() as u32)));
            }
        }
        Self { corners, rings: Groups::new(count, rings.iter().copied()) }
    }

    /// The outer ring comes first.
    pub fn rings(&self, piece: usize) -> impl Iterator<Item = &[Corner]> {
        self.rings[piece].iter().map(|&(start, end)| &self.corners[start as usize..end as usize])
    }
}

/// Every corner in reading order, with the corner that follows it on its ring.
struct Joined {
    places: Vec<Corner>,
    next: Vec<u32>,
    /// For each column, the last corner in it.
    last_in_column: Vec<u32>,
}

impl Joined {
    /// Adds a corner whose level arm points west or east, and whose upright arm north or south.
    /// `tiles` are those to its north-west and south-west.
    #[inline]
    fn add(&mut self, place: Corner, has_west_arm: bool, has_north_arm: bool, tiles: [bool; 2]) {
        let new = self.places.len() as u32;
        self.places.push(place);
        let above = std::mem::replace(&mut self.last_in_column[place.x as usize], new);
        // The wall is on the right hand: below an edge that runs east, west of one that runs south.
        // An arm that points ahead is joined later. Which case it is cannot be foreseen.
        let arms =
            [(has_west_arm, new.wrapping_sub(1), tiles[1]), (has_north_arm, above, tiles[0])];
        self.next.push(new);
        let mut onward = new;
        for (has_arm, other, comes_in) in arms {
            self.next[select_unpredictable(has_arm & comes_in, other, new) as usize] = new;
            onward = select_unpredictable(has_arm & !comes_in, other, onward);
        }
        self.next[new as usize] = onward;
    }
}

fn join_corners(tiles: &BitGrid, piece_at: impl Fn(usize, usize) -> u32) -> Joined {
    let mut count = 0;
    for_each_word(tiles, |_, _, around| {
        count += (turns(around).count_ones() + 2 * saddles(around).count_ones()) as usize;
    });
    let places = Vec::with_capacity(count);
    let next = Vec::with_capacity(count);
    let mut joined = Joined { places, next, last_in_column: vec![0; tiles.size().width + 1] };
    for_each_word(tiles, |first_x, y, around| {
        let saddles = saddles(around);
        for bit in ones(turns(around) | saddles) {
            let [north_west, north_east, south_west, _] = around.map(|word| word >> bit & 1 == 1);
            let x = first_x + bit;
            let place = Corner { x: x as u32, y: y as u32 };
            let west = [north_west, south_west];
            if saddles >> bit & 1 == 0 {
                joined.add(place, north_west != south_west, north_west != north_east, west);
                continue;
            }
            let (upper, lower) = if north_west { (x - 1, x) } else { (x, x - 1) };
            let west_turns_north = north_west != (piece_at(upper, y - 1) == piece_at(lower, y));
            // The corner with the north arm must see the column before the other replaces its end.
            let above = joined.last_in_column[x];
            joined.add(place, true, west_turns_north, west);
            let first = std::mem::replace(&mut joined.last_in_column[x], above);
            joined.add(place, false, !west_turns_north, west);
            if !west_turns_north {
                joined.last_in_column[x] = first;
            }
        }
    });
    joined
}

/// Visits the places between tiles, 64 at a time, with the first one's x, their y, and the tiles
/// to their north-west, north-east, south-west and south-east.
#[inline]
pub(super) fn for_each_word(tiles: &BitGrid, mut visit: impl FnMut(usize, usize, [u64; 4])) {
    let height = tiles.size().height;
    let outside = vec![0; tiles.stride()];
    for y in 0..=height {
        let above = if y > 0 { tiles.row(y - 1) } else { &outside };
        let below = if y < height { tiles.row(y) } else { &outside };
        for word in 0..tiles.stride() {
            visit(
                64 * word,
                y,
                [shifted(above, word), above[word], shifted(below, word), below[word]],
            );
        }
    }
}

/// Places with one wall tile around them, or three.
#[inline]
pub(super) fn turns([a, b, c, d]: [u64; 4]) -> u64 {
    a ^ b ^ c ^ d
}

/// Places where two wall tiles meet only diagonally.
#[inline]
fn saddles([a, b, c, d]: [u64; 4]) -> u64 {
    (a ^ b) & (a ^ c) & (c ^ d)
}
