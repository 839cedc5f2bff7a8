//! The grid that the algorithms carve. A margin of switched-off cells spares them bounds checks.

use super::dice::Dice;
use crate::limits::{self, TooLarge};
use crate::maze::{Cell, Direction, Links, Mask, Maze, Size};

/// An index into a [`Canvas`]. Spots compare in reading order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Spot(u32);

impl Spot {
    pub fn at(index: usize) -> Self {
        Self(index as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// On, and not yet part of the maze.
const FRESH: u8 = 0x10;
const VISITED: u8 = 0x20;
/// Two bits that an algorithm may use to remember a direction.
const ARROW_SHIFT: u8 = 6;

pub(super) struct Canvas {
    size: Size,
    /// The width plus one column of margin, which serves both sides.
    stride: usize,
    offsets: [isize; 4],
    /// The links in the low four bits, then `FRESH` or `VISITED`; with neither, the cell is off.
    cells: Vec<u8>,
}

impl Canvas {
    pub fn new(size: Size, mask: Option<&Mask>) -> Result<Self, TooLarge> {
        limits::check_size(size)?;
        let stride = size.width + 1;
        let mut cells = limits::filled(stride * (size.height + 2), 0)?;
        for (y, row) in cells.chunks_mut(stride).skip(1).take(size.height).enumerate() {
            for (x, cell) in row[..size.width].iter_mut().enumerate() {
                *cell = if mask.is_none_or(|mask| mask.is_on(Cell::new(x, y))) { FRESH } else { 0 };
            }
        }
        Ok(Self { size, stride, offsets: Direction::ALL.map(|way| way.offset(stride)), cells })
    }

    pub fn into_maze(self) -> Maze {
        let Self { size, stride, mut cells, .. } = self;
        for y in 0..size.height {
            cells.copy_within((y + 1) * stride..(y + 1) * stride + size.width, y * size.width);
        }
        cells.truncate(size.area());
        Maze::from_cells(size, cells.into_iter().map(Links::from_low_bits).collect())
    }

    /// One more than the largest index of a spot.
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn spot(&self, cell: Cell) -> Spot {
        Spot::at((cell.y + 1) * self.stride + cell.x)
    }

    /// Every spot in reading order, those that are off included.
    pub fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        (self.stride..self.len() - self.stride).map(Spot::at)
    }

    /// How far apart, in spots, two places in a strip must be to have no bearing on each other.
    ///
    /// A random walk along a strip takes quadratic time, nearly all of it on far excursions that
    /// change nothing. After 16 widths out and 16 back, the column in which it returns depends on
    /// the excursion by less than one part in 2^64, so a fence there leaves the maze uniform.
    pub fn horizon(&self) -> usize {
        16 * self.size.width * self.stride
    }

    #[inline]
    pub fn beside(&self, spot: Spot, way: Direction) -> Spot {
        self.ahead(spot, way, 1)
    }

    #[inline]
    pub fn ahead(&self, spot: Spot, way: Direction, steps: usize) -> Spot {
        Spot(spot.0.wrapping_add_signed(self.offsets[way as usize] as i32 * steps as i32))
    }

    #[inline]
    pub fn is_on(&self, spot: Spot) -> bool {
        self.cells[spot.index()] & (FRESH | VISITED) != 0
    }

    #[inline]
    pub fn is_fresh(&self, spot: Spot) -> bool {
        self.cells[spot.index()] & FRESH != 0
    }

    #[inline]
    pub fn fresh_neighbours(&self, spot: Spot) -> Links {
        self.neighbours_with(spot, FRESH)
    }

    #[inline]
    pub fn visited_neighbours(&self, spot: Spot) -> Links {
        self.neighbours_with(spot, VISITED)
    }

    #[inline]
    fn neighbours_with(&self, spot: Spot, flag: u8) -> Links {
        let [north, east, south, west] =
            Direction::ALL.map(|way| u32::from(self.cells[self.beside(spot, way).index()] & flag));
        Links::from_low_bits(((north + 2 * east + 4 * south + 8 * west) / u32::from(flag)) as u8)
    }

    #[inline]
    pub fn visit(&mut self, spot: Spot) {
        self.open(spot, Links::NONE);
    }

    /// Links a cell to its neighbour, marks both as visited and returns the neighbour.
    #[inline]
    pub fn carve(&mut self, spot: Spot, way: Direction) -> Spot {
        let next = self.beside(spot, way);
        self.open(spot, way.into());
        self.open(next, way.opposite().into());
        next
    }

    #[inline]
    fn open(&mut self, spot: Spot, links: Links) {
        let cell = &mut self.cells[spot.index()];
        *cell = *cell & !FRESH | VISITED | links.bits();
    }

    /// Carves to a random unvisited neighbour, if there is one.
    #[inline]
    pub fn advance(&mut self, spot: Spot, dice: &mut Dice) -> Option<Spot> {
        let ways = self.fresh_neighbours(spot);
        (ways != Links::NONE).then(|| self.carve(spot, dice.one_of(ways)))
    }

    #[inline]
    pub fn arrow(&self, spot: Spot) -> Direction {
        Direction::ALL[usize::from(self.cells[spot.index()] >> ARROW_SHIFT)]
    }

    #[inline]
    pub fn set_arrow(&mut self, spot: Spot, way: Direction) {
        let cell = &mut self.cells[spot.index()];
        *cell = *cell & !(3 << ARROW_SHIFT) | (way as u8) << ARROW_SHIFT;
    }
}
