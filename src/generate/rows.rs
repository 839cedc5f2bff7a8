//! Runs the algorithms that work a row at a time, in memory independent of the height.

use super::binary_tree::{self, Bias};
use super::cuts::Cuts;
use super::dice::Dice;
use super::eller::Eller;
use super::sidewinder;
use crate::maze::{Direction, Links, Size};

pub(super) enum Cutter {
    BinaryTree(Bias),
    Sidewinder,
    Eller(Eller),
}

impl Cutter {
    /// The way in which it leaves a row.
    pub fn vertical(&self) -> Direction {
        match self {
            Self::BinaryTree(bias) => bias.ways()[0],
            Self::Sidewinder => Direction::North,
            Self::Eller(_) => Direction::South,
        }
    }
}

/// A maze that is made as its rows are asked for.
///
/// ```
/// use mazekit::generate::{Algorithm, Generator};
/// use mazekit::maze::Size;
///
/// let generator = Generator::new(Algorithm::Sidewinder, Size::new(4, 3));
/// let mut rows = generator.rows(7)?.expect("it streams");
/// assert_eq!(rows.next_row(), generator.generate(7)?.rows().next());
/// # Ok::<(), mazekit::generate::GenerateError>(())
/// ```
pub struct Rows {
    cutter: Cutter,
    size: Size,
    dice: Dice,
    has_openings: bool,
    /// The row that is handed out next.
    y: usize,
    cuts: Cuts,
    /// The links across the line above row `y`.
    north: Vec<bool>,
    row: Vec<Links>,
}

impl Rows {
    pub(super) fn new(cutter: Cutter, size: Size, dice: Dice, has_openings: bool) -> Self {
        let Size { width, .. } = size;
        let cuts = Cuts { east: vec![false; width - 1], vertical: vec![false; width] };
        let north = vec![false; width];
        let row = vec![Links::NONE; width];
        let mut rows = Self { cutter, size, dice, has_openings, y: 0, cuts, north, row };
        if rows.carves_north() {
            rows.cut(0);
        }
        rows
    }

    /// `None` after the last.
    pub fn next_row(&mut self) -> Option<&[Links]> {
        let y = self.y;
        let Size { width, height } = self.size;
        if y == height {
            return None;
        }
        if self.carves_north() {
            // The row's south links are known only once the next row is cut.
            self.start_row();
            self.cuts.vertical.fill(false);
            if y + 1 < height {
                self.cut(y + 1);
            }
        } else {
            self.cut(y);
            self.start_row();
        }
        add(&mut self.row, &self.cuts.vertical, Direction::South);
        self.north.copy_from_slice(&self.cuts.vertical);
        self.row[0] |= Links::when(self.has_openings && y == 0, Direction::North);
        self.row[width - 1] |= Links::when(self.has_openings && y + 1 == height, Direction::South);
        self.y += 1;
        Some(&self.row)
    }

    pub(super) fn into_dice(self) -> Dice {
        self.dice
    }

    fn carves_north(&self) -> bool {
        self.cutter.vertical() == Direction::North
    }

    fn cut(&mut self, y: usize) {
        let is_edge = y == if self.carves_north() { 0 } else { self.size.height - 1 };
        let cuts = &mut self.cuts;
        let dice = &mut self.dice;
        match &mut self.cutter {
            Cutter::BinaryTree(bias) => binary_tree::cut_row(cuts, *bias, is_edge, dice),
            Cutter::Sidewinder => sidewinder::cut_row(cuts, is_edge, dice),
            Cutter::Eller(eller) => eller.cut_row(cuts, is_edge, dice),
        }
    }

    fn start_row(&mut self) {
        self.row.fill(Links::NONE);
        add(&mut self.row, &self.north, Direction::North);
        add(&mut self.row, &self.cuts.east, Direction::East);
        add(&mut self.row[1..], &self.cuts.east, Direction::West);
    }
}

fn add(row: &mut [Links], cuts: &[bool], way: Direction) {
    row.iter_mut().zip(cuts).for_each(|(links, &cut)| *links |= Links::when(cut, way));
}
