//! The squares that the algorithms carve. A margin of switched-off cells spares them bounds checks.

use super::carver::{Carver, Spot};
use super::dice::Dice;
use super::observer::Observer;
use crate::maze::{Cell, Direction, Links, Mask, Maze, Size, Way, Ways};
use crate::support::limits::{self, TooLarge};

/// On, and not yet part of the maze.
const FRESH: u8 = 0x10;
const VISITED: u8 = 0x20;
/// Two bits that an algorithm may use to remember a direction.
const ARROW_SHIFT: u8 = 6;

pub(super) struct Canvas<'a, O> {
    size: Size,
    /// The width plus one column of margin, which serves both sides.
    stride: usize,
    offsets: [isize; 4],
    /// The links in the low four bits, then `FRESH` or `VISITED`; with neither, the cell is off.
    cells: Vec<u8>,
    observer: &'a mut O,
}

impl<'a, O: Observer> Canvas<'a, O> {
    pub fn new(size: Size, mask: Option<&Mask>, observer: &'a mut O) -> Result<Self, TooLarge> {
        limits::check_size(size)?;
        let stride = size.width + 1;
        let mut cells = limits::filled(stride * (size.height + 2), 0)?;
        for (y, row) in cells.chunks_mut(stride).skip(1).take(size.height).enumerate() {
            for (x, cell) in row[..size.width].iter_mut().enumerate() {
                *cell = if mask.is_none_or(|mask| mask.is_on(Cell::new(x, y))) { FRESH } else { 0 };
            }
        }
        Ok(Self {
            size,
            stride,
            offsets: Direction::ALL.map(|way| way.offset(stride)),
            cells,
            observer,
        })
    }

    pub fn into_maze(self) -> Maze {
        let Self { size, stride, mut cells, .. } = self;
        for y in 0..size.height {
            cells.copy_within((y + 1) * stride..(y + 1) * stride + size.width, y * size.width);
        }
        cells.truncate(size.area());
        Maze::from_cells(size, cells.into_iter().map(Links::from_low_bits).collect())
    }

    pub fn spot(&self, cell: Cell) -> Spot {
        Spot::at((cell.y + 1) * self.stride + cell.x)
    }

    /// It cannot panic, so a call whose result is not used costs nothing.
    #[inline]
    pub fn cell(&self, spot: Spot) -> Cell {
        let stride = self.stride.max(1);
        Cell::new(spot.index() % stride, (spot.index() / stride).saturating_sub(1))
    }

    #[inline]
    pub fn ahead(&self, spot: Spot, way: Direction, steps: usize) -> Spot {
        spot.moved(self.offsets[way as usize] as i32 * steps as i32)
    }

    #[inline]
    fn neighbours_with(&self, spot: Spot, flag: u8) -> Ways {
        // Spelled out, since the compiler does not always inline an array's `map`.
        let at = |way| u32::from(self.cells[self.ahead(spot, way, 1).index()] & flag);
        let flags = at(Direction::North)
            + 2 * at(Direction::East)
            + 4 * at(Direction::South)
            + 8 * at(Direction::West);
        Links::from_low_bits((flags / u32::from(flag)) as u8).into()
    }

    #[inline]
    fn open(&mut self, spot: Spot, links: Links) {
        let cell = &mut self.cells[spot.index()];
        *cell = *cell & !FRESH | VISITED | links.bits();
    }
}

impl<O: Observer> Carver for Canvas<'_, O> {
    const OWN_WALLS: usize = 2;

    fn len(&self) -> usize {
        self.cells.len()
    }

    fn nth(&self, number: usize) -> Spot {
        self.spot(self.size.cell(number))
    }

    fn area(&self) -> usize {
        self.size.area()
    }

    fn middle(&self) -> Spot {
        self.spot(Cell::new(self.size.width / 2, self.size.height / 2))
    }

    /// A random walk along a strip takes quadratic time, nearly all of it on far excursions that
    /// change nothing. After 16 widths out and 16 back, the column in which it returns depends on
    /// the excursion by less than one part in 2^64, so a fence there leaves the maze uniform.
    fn horizon(&self) -> usize {
        16 * self.size.width * self.stride
    }

    /// More rounds would change the maze of each seed.
    #[inline]
    fn round_bits(&self) -> u32 {
        0
    }

    #[inline]
    fn is_on(&self, spot: Spot) -> bool {
        self.cells[spot.index()] & (FRESH | VISITED) != 0
    }

    #[inline]
    fn is_fresh(&self, spot: Spot) -> bool {
        self.cells[spot.index()] & FRESH != 0
    }

    #[inline]
    fn beside(&self, spot: Spot, way: Way) -> Spot {
        self.ahead(spot, way.direction(), 1)
    }

    #[inline]
    fn fresh_neighbours(&self, spot: Spot) -> Ways {
        self.neighbours_with(spot, FRESH)
    }

    #[inline]
    fn visited_neighbours(&self, spot: Spot) -> Ways {
        self.neighbours_with(spot, VISITED)
    }

    #[inline]
    fn own_wall(&self, spot: Spot, nth: usize) -> Option<Way> {
        Some([Direction::East, Direction::South][nth].into())
            .filter(|&way| self.is_on(self.beside(spot, way)))
    }

    #[inline]
    fn around(&self, spot: Spot) -> impl Iterator<Item = Spot> {
        self.offsets.into_iter().map(move |offset| spot.moved(offset as i32))
    }

    #[inline]
    fn pick(ways: Ways, dice: &mut Dice) -> Way {
        dice.one_of(ways.links()).into()
    }

    #[inline]
    fn stray(&self, _: Spot, dice: &mut Dice) -> Way {
        dice.direction().into()
    }

    #[inline]
    fn visit(&mut self, spot: Spot) {
        self.open(spot, Links::NONE);
    }

    #[inline]
    fn carve(&mut self, spot: Spot, way: Way) -> (Spot, Way) {
        let next = self.beside(spot, way);
        let back = way.direction().opposite();
        self.open(spot, way.direction().into());
        self.open(next, back.into());
        if O::IS_PRESENT {
            let changed = [spot, next].map(|spot| {
                (
                    self.size.index(self.cell(spot)),
                    Links::from_low_bits(self.cells[spot.index()]).into(),
                )
            });
            self.observer.step(changed.into_iter());
        }
        (next, back.into())
    }

    #[inline]
    fn arrow(&self, spot: Spot) -> Way {
        Way(self.cells[spot.index()] >> ARROW_SHIFT)
    }

    #[inline]
    fn set_arrow(&mut self, spot: Spot, way: Way) {
        let cell = &mut self.cells[spot.index()];
        *cell = *cell & !(3 << ARROW_SHIFT) | way.0 << ARROW_SHIFT;
    }
}
