//! Carves a grid of any shape. Most cells are of a few kinds, whose neighbours a small table gives.
//! For the others it asks the grid.

use super::carver::{Carver, Spot};
use super::dice::Dice;
use super::observer::Observer;
use crate::maze::{Cell, Grid, Mask, Maze, Way, Ways};
use crate::support::limits::{self, TooLarge};

/// A cell's state has one of these two unless it is off, then its kind, then its arrow.
const FRESH: u8 = 1;
const VISITED: u8 = 2;
const KIND_SHIFT: u8 = 2;
const ARROW_SHIFT: u8 = 4;

/// No cell of a kind has more.
const WAYS: usize = 6;
const OWN_WALLS: usize = 4;

#[derive(Default, Clone, Copy)]
struct Kind {
    /// Those that lead to a cell.
    ways: Ways,
    offsets: [i32; WAYS],
    backs: [u8; WAYS],
    /// Through the walls that it stands for.
    own: [Option<Way>; OWN_WALLS],
}

pub(super) struct Table<'a, O> {
    grid: &'a Grid,
    kinds: [Kind; 4],
    states: Vec<u8>,
    pub links: Vec<Ways>,
    observer: &'a mut O,
}

impl Kind {
    fn of(grid: &Grid, cell: Cell) -> Self {
        let mut kind = Self::default();
        for way in grid.ways(cell).iter() {
            if let Some((next, back)) = grid.step(cell, way) {
                kind.ways = kind.ways | way;
                kind.offsets[way.index()] = grid.index(next) as i32 - grid.index(cell) as i32;
                kind.backs[way.index()] = back.0;
            }
        }
        let mut own = kind.ways.iter().filter(|way| way.0 < kind.backs[way.index()]);
        Self { own: std::array::from_fn(|_| own.next()), ..kind }
    }
}

impl<'a, O: Observer> Table<'a, O> {
    pub fn new(grid: &'a Grid, mask: Option<&Mask>, observer: &'a mut O) -> Result<Self, TooLarge> {
        let mut kinds = [Kind::default(); 4];
        let mut states = limits::filled(grid.area(), 0)?;
        for y in 0..grid.size().height {
            let row = &mut states[grid.index(Cell::new(0, y))..][..grid.row_len(y)];
            grid.tiling().kinds(y, row);
            for (number, kind) in
                (1..).zip(&mut kinds[1..]).filter(|(_, kind)| kind.ways == Ways::NONE)
            {
                *kind = memchr::memchr(number, row)
                    .map(|x| Kind::of(grid, Cell::new(x, y)))
                    .unwrap_or_default();
            }
            for (x, state) in row.iter_mut().enumerate() {
                *state = *state << KIND_SHIFT
                    | if mask.is_none_or(|mask| mask.is_on(Cell::new(x, y))) { FRESH } else { 0 };
            }
        }
        Ok(Self { grid, kinds, states, links: limits::filled(grid.area(), Ways::NONE)?, observer })
    }

    pub fn into_maze(self) -> Maze {
        Maze::from_numbers(self.grid.clone(), self.links)
    }

    #[inline]
    fn kind(&self, spot: Spot) -> Option<&Kind> {
        let kind = usize::from(self.states[spot.index()] >> KIND_SHIFT & 3);
        (kind > 0).then(|| &self.kinds[kind])
    }

    /// For a way that leads to a cell.
    #[inline]
    fn step(&self, spot: Spot, way: Way) -> (Spot, Way) {
        match self.kind(spot) {
            Some(kind) => (spot.moved(kind.offsets[way.index()]), Way(kind.backs[way.index()])),
            None => self.odd_step(spot, way),
        }
    }

    #[cold]
    fn odd_step(&self, spot: Spot, way: Way) -> (Spot, Way) {
        self.ask(self.grid.cell(spot.index()), way).expect("the way leads to a cell")
    }

    fn ask(&self, cell: Cell, way: Way) -> Option<(Spot, Way)> {
        self.grid
            .tiling()
            .beyond(cell, way)
            .map(|(next, back)| (Spot::at(self.grid.index(next)), back))
    }

    /// A call here would cost a quarter of the backtracker's time.
    #[inline(always)]
    #[allow(clippy::inline_always, reason = "measured")]
    fn neighbours_with(&self, spot: Spot, flags: u8) -> Ways {
        let Some(kind) = self.kind(spot) else { return self.odd_neighbours(spot, flags) };
        let found = kind.offsets.map(|offset| {
            let state = self.states[spot.moved(offset).index()] & flags;
            u32::from(if flags == FRESH { state } else { u8::from(state != 0) })
        });
        // Summed in pairs, so that no load waits for another.
        let bits = (found[0] + 2 * found[1])
            + 4 * (found[2] + 2 * found[3])
            + 16 * (found[4] + 2 * found[5]);
        Ways(bits as u16) & kind.ways
    }

    #[cold]
    fn odd_neighbours(&self, spot: Spot, flags: u8) -> Ways {
        let cell = self.grid.cell(spot.index());
        let has = |(next, _): (Spot, Way)| self.states[next.index()] & flags != 0;
        self.grid.tiling().ways(cell).filter(|way| self.ask(cell, way).is_some_and(has))
    }

    /// The ways that lead to a cell that is on.
    pub fn neighbours(&self, spot: Spot) -> Ways {
        self.neighbours_with(spot, FRESH | VISITED)
    }

    /// Tells of a step that has changed some cells.
    #[inline]
    pub fn tell(&mut self, spots: &[Spot]) {
        self.observer.step(spots.iter().map(|spot| (spot.index(), self.links[spot.index()])));
    }

    #[inline]
    pub fn open(&mut self, spot: Spot, ways: Ways) {
        let state = &mut self.states[spot.index()];
        *state = *state & !FRESH | VISITED;
        self.links[spot.index()] = self.links[spot.index()] | ways;
    }
}

impl<O: Observer> Carver for Table<'_, O> {
    const OWN_WALLS: usize = OWN_WALLS;

    fn len(&self) -> usize {
        self.states.len()
    }

    fn nth(&self, number: usize) -> Spot {
        Spot::at(number)
    }

    fn area(&self) -> usize {
        self.states.len()
    }

    #[inline]
    fn is_on(&self, spot: Spot) -> bool {
        self.states[spot.index()] & (FRESH | VISITED) != 0
    }

    #[inline]
    fn is_fresh(&self, spot: Spot) -> bool {
        self.states[spot.index()] & FRESH != 0
    }

    #[inline]
    fn beside(&self, spot: Spot, way: Way) -> Spot {
        self.step(spot, way).0
    }

    #[inline(always)]
    #[allow(clippy::inline_always, reason = "as `neighbours_with`")]
    fn fresh_neighbours(&self, spot: Spot) -> Ways {
        self.neighbours_with(spot, FRESH)
    }

    #[inline]
    fn visited_neighbours(&self, spot: Spot) -> Ways {
        self.neighbours_with(spot, VISITED)
    }

    /// A wall belongs to the side from which it has the lower bit, which spreads them evenly.
    fn own_wall(&self, spot: Spot, nth: usize) -> Option<Way> {
        let is_own = |&way: &Way| {
            let (next, back) = self.step(spot, way);
            (way, spot) < (back, next)
        };
        let Some(kind) = self.kind(spot) else {
            return self.neighbours(spot).iter().filter(is_own).nth(nth);
        };
        kind.own[nth].filter(|&way| self.is_on(self.beside(spot, way)))
    }

    #[inline]
    fn pick(ways: Ways, dice: &mut Dice) -> Way {
        dice.way(ways)
    }

    #[inline]
    fn stray(&self, spot: Spot, dice: &mut Dice) -> Way {
        dice.way(self.neighbours(spot))
    }

    fn visit(&mut self, spot: Spot) {
        self.open(spot, Ways::NONE);
    }

    #[inline]
    fn carve(&mut self, spot: Spot, way: Way) -> (Spot, Way) {
        let (next, back) = self.step(spot, way);
        self.open(spot, way.into());
        self.open(next, back.into());
        self.tell(&[spot, next]);
        (next, back)
    }

    /// Each place is written once, since the next step waits for it.
    #[inline]
    fn descend(&mut self, spot: Spot, way: Way) -> Spot {
        let (next, back) = self.step(spot, way);
        self.links[spot.index()] = self.links[spot.index()] | way;
        self.links[next.index()] = back.into();
        let state = &mut self.states[next.index()];
        *state = *state & 3 << KIND_SHIFT | VISITED | back.0 << ARROW_SHIFT;
        self.tell(&[spot, next]);
        next
    }

    #[inline]
    fn arrow(&self, spot: Spot) -> Way {
        Way(self.states[spot.index()] >> ARROW_SHIFT)
    }

    #[inline]
    fn set_arrow(&mut self, spot: Spot, way: Way) {
        let state = &mut self.states[spot.index()];
        *state = *state & ((1 << ARROW_SHIFT) - 1) | way.0 << ARROW_SHIFT;
    }
}
