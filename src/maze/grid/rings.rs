//! Rings of cells round one, each a whole multiple of the ring inside it. A polar grid is one
//! set of them, and a sphere two.

use crate::maze::{Cell, Way, Ways};

pub(super) const INWARD: Way = Way(0);
pub(super) const CLOCKWISE: Way = Way(1);
pub(super) const ANTICLOCKWISE: Way = Way(2);
/// The first of a cell's ways outward. The others follow it, clockwise.
pub(super) const OUTWARD: Way = Way(3);
/// A cell's number has 16 bits.
pub(super) const MOST_OUTWARD: usize = 13;

pub(super) const LEVEL_WAYS: Ways = Ways(CLOCKWISE.bit() | ANTICLOCKWISE.bit());

/// The cells of each, from the centre. A cell's y is its ring.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Rings(pub Vec<usize>);

impl Rings {
    /// Each ring splits its cells as needed to keep them about as wide as they are deep.
    pub fn fitting(count: usize, circumference: impl Fn(usize) -> f64) -> Self {
        let mut cells = vec![1];
        for ring in 1..count {
            let inner = cells[ring - 1];
            cells.push(inner * (circumference(ring) / inner as f64).round().max(1.0) as usize);
        }
        Self(cells)
    }

    /// How many ways a cell of a ring has outward. On the rim that is one.
    pub fn fan(&self, ring: usize) -> usize {
        self.0.get(ring + 1).map_or(1, |outer| outer / self.0[ring])
    }

    pub fn ways(&self, ring: usize) -> Ways {
        let outward = Ways(((1 << self.fan(ring)) - 1) << OUTWARD.0);
        let round = if self.0[ring] > 1 { LEVEL_WAYS } else { Ways::NONE };
        if ring > 0 { outward | round | INWARD } else { outward }
    }

    pub fn beyond(&self, Cell { x, y: ring }: Cell, way: Way) -> Option<(Cell, Way)> {
        let count = self.0[ring];
        match way {
            INWARD => {
                let fan = self.fan(ring - 1);
                Some((Cell::new(x / fan, ring - 1), Way(OUTWARD.0 + (x % fan) as u8)))
            }
            CLOCKWISE => Some((Cell::new((x + 1) % count, ring), ANTICLOCKWISE)),
            ANTICLOCKWISE => Some((Cell::new((x + count - 1) % count, ring), CLOCKWISE)),
            _ if ring + 1 == self.0.len() => None,
            _ => Some((
                Cell::new(x * self.fan(ring) + usize::from(way.0 - OUTWARD.0), ring + 1),
                INWARD,
            )),
        }
    }

    pub fn way_name(&self, ring: usize, way: Way) -> String {
        match way {
            INWARD => "inward".into(),
            CLOCKWISE => "clockwise".into(),
            ANTICLOCKWISE => "anticlockwise".into(),
            _ if self.fan(ring) == 1 => "outward".into(),
            _ => format!("outward (bit {})", way.bit()),
        }
    }

    /// The shares of a full turn between which a cell lies.
    pub fn span(&self, Cell { x, y: ring }: Cell) -> [f64; 2] {
        [x, x + 1].map(|x| x as f64 / self.0[ring] as f64)
    }

    /// The same for the side that a way inward or outward goes through.
    pub fn span_of_side(&self, cell: Cell, way: Way) -> [f64; 2] {
        match self.beyond(cell, way) {
            Some((outer, _)) if way != INWARD => self.span(outer),
            _ => self.span(cell),
        }
    }

    /// The share of a turn at which a path leaves a cell.
    pub fn turn_of(&self, cell: Cell, way: Way) -> f64 {
        if LEVEL_WAYS.has(way) {
            return self.span(cell)[usize::from(way == CLOCKWISE)];
        }
        let [from, to] = self.span_of_side(cell, way);
        f64::midpoint(from, to)
    }

    /// How far round a path runs in a cell. One that ends there runs to its middle.
    pub fn span_of_trail(&self, cell: Cell, ways: Ways) -> [f64; 2] {
        let [first, last] = self.span(cell);
        let turns = ways.iter().map(|way| self.turn_of(cell, way));
        let turns = turns.chain((ways.count() == 1).then_some(f64::midpoint(first, last)));
        turns.fold([last, first], |[least, most], turn| [least.min(turn), most.max(turn)])
    }
}

pub(super) fn is_straight(pair: Ways) -> bool {
    pair == LEVEL_WAYS || pair.has(INWARD) && pair & LEVEL_WAYS == Ways::NONE
}
