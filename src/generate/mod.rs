//! The algorithms of *Mazes for Programmers*.
//!
//! One seed gives the same maze on every platform and in every later release.
//!
//! ```
//! use mazekit::generate::{Algorithm, Generator};
//! use mazekit::maze::Size;
//!
//! let wilson = Generator::new(Algorithm::Wilson, Size::new(8, 4));
//! assert_eq!(wilson.generate(7)?, wilson.generate(7)?);
//! # Ok::<(), mazekit::generate::GenerateError>(())
//! ```

mod aldous_broder;
mod backtracker;
mod binary_tree;
mod canvas;
mod carver;
mod cull;
mod cuts;
mod dice;
mod division;
mod eller;
mod finish;
mod growing_tree;
mod houston;
mod hunt_and_kill;
mod kruskal;
mod observer;
mod pick;
mod pieces;
mod prim;
mod replay;
mod rows;
mod shaped;
mod sidewinder;
mod steps;
mod table;
mod true_prim;
mod variants;
mod walks;
mod weave;
mod wilson;

pub use binary_tree::Bias;
pub use pick::Pick;
pub use rows::Rows;
pub use steps::Steps;

use self::canvas::Canvas;
pub(crate) use self::dice::Dice;
use self::observer::{Absent, Observer};
use self::rows::Cutter;
use self::variants::Variant;
use crate::maze::{Grid, Mask, Maze, Shape, Size};
use crate::support::limits::{self, TooLarge};
use crate::support::names::{self, named_enum};
use crate::support::text::listed;

named_enum! {
    /// A way to make a perfect maze.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Algorithm {
        /// A depth-first walk: long winding passages.
        #[default]
        Backtracker = "backtracker" | "recursive-backtracker" | "recursive-backtracking"
            | "backtracking" | "depth-first" | "depth-first-search" | "dfs",
        /// Each cell links one of two ways.
        BinaryTree = "binary-tree" | "binarytree" | "binary",
        /// Runs to the east, each with one way north.
        Sidewinder = "sidewinder",
        /// A random walk; unbiased.
        AldousBroder = "aldous-broder" | "aldousbroder",
        /// Loop-erased random walks; unbiased.
        Wilson = "wilson" | "wilsons",
        /// Walks, each begun at the first free cell beside the maze.
        HuntAndKill = "hunt-and-kill" | "huntandkill" | "hunt-kill",
        /// Walls removed in random order.
        Kruskal = "kruskal" | "kruskals" | "randomized-kruskal",
        /// Grows at a random cell of the frontier.
        Prim = "prim" | "prims" | "randomized-prim" | "modified-prim",
        /// Grows from a random active cell.
        SimplePrim = "simple-prim" | "simple-prims" | "simplified-prim" | "simplified-prims",
        /// Grows from the cheapest of randomly weighted cells.
        TruePrim = "true-prim" | "true-prims",
        /// Grows from the active cell that a [`Pick`] chooses.
        GrowingTree = "growing-tree" | "growingtree",
        /// Joins sets of cells, a row at a time.
        Eller = "eller" | "ellers",
        /// Walls with one gap, ever smaller.
        Division = "division" | "recursive-division",
        /// Aldous-Broder for a third of the cells, then Wilson's; slightly biased.
        Houston = "houston" | "houstons",
    }
}

impl Algorithm {
    /// Whether it can leave cells out. The others depend on whole rows.
    pub fn honours_masks(self) -> bool {
        !matches!(self, Self::BinaryTree | Self::Sidewinder | Self::Eller | Self::Division)
    }

    /// Whether it can make a maze of a shape.
    pub fn suits(self, shape: Shape) -> bool {
        match self {
            Self::BinaryTree | Self::Sidewinder => {
                matches!(shape, Shape::Square | Shape::Hex | Shape::Levels | Shape::Cylinder)
            }
            Self::Eller | Self::Division => shape == Shape::Square,
            _ => true,
        }
    }
}

/// More tries a cell than this find no room for a further crossing.
const MOST_TRIES: f64 = 100.0;

/// Why a maze could not be made.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// A side of 0, or a mask that is all off.
    #[error("a maze needs at least one cell")]
    Empty,
    /// The maze is over a limit.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// The algorithm depends on whole rows.
    #[error("{0} cannot honour a mask; backtracker, wilson, kruskal and the other walks can")]
    MaskNotHonoured(Algorithm),
    /// The share to braid is not from 0 to 1.
    #[error("the share of dead ends to braid must be from 0 to 1, not {0}")]
    BraidOutOfRange(f64),
    /// Openings were asked for, but the mask keeps the maze off the border.
    #[error("the mask leaves no room in the border for an entrance and an exit")]
    NoRoomForOpenings,
    /// The algorithm depends on rows that the shape does not have.
    #[error("{0} cannot make a {1} maze; these can: {all}", all = suiting(*.1))]
    Unsuited(Algorithm, Shape),
    /// A mask was given for a shape that has none.
    #[error("a {0} maze cannot have a mask; square, hex, triangle and weave can")]
    ShapeTakesNoMask(Shape),
    /// The sizes of the mask and of the grid.
    #[error("the mask is {0}, but the grid is {1}")]
    MaskOfOtherSize(Size, Size),
    /// Openings were asked for, but the grid has no two places for them.
    #[error("this {0} maze has no border in which to cut an entrance and an exit")]
    NoBorder(Shape),
    /// The tries for crossings are not from 0 to 100 a cell.
    #[error("the tries for crossings must be from 0 to 100 a cell, not {0}")]
    CrossingsOutOfRange(f64),
}

fn suiting(shape: Shape) -> String {
    listed(names::all().filter(|algorithm: &Algorithm| algorithm.suits(shape)), ", ", usize::MAX)
}

/// An algorithm, a grid and options: everything about a maze but its seed.
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct Generator {
    algorithm: Algorithm,
    grid: Grid,
    mask: Option<Mask>,
    bias: Bias,
    pick: Pick,
    rooms: usize,
    braid: f64,
    cull: usize,
    crossings: f64,
    has_openings: bool,
    variant: Variant,
}

impl Generator {
    /// Makes perfect mazes on one grid, with no openings. A [`Size`] is a grid of squares.
    pub fn new(algorithm: Algorithm, grid: impl Into<Grid>) -> Self {
        Self {
            algorithm,
            grid: grid.into(),
            mask: None,
            bias: Bias::default(),
            pick: Pick::default(),
            rooms: 0,
            braid: 0.0,
            cull: 0,
            crossings: 1.0,
            has_openings: false,
            variant: Variant::default(),
        }
    }

    /// Carves only the cells that are on, and a grid of squares takes the mask's size. The others keep their walls.
    /// A mask in several pieces gives a perfect maze in each.
    pub fn mask(self, mask: Mask) -> Self {
        let grid = if self.grid.shape() == Shape::Square { mask.size().into() } else { self.grid };
        Self { grid, mask: Some(mask), ..self }
    }

    /// Sets the bias of [`Algorithm::BinaryTree`].
    pub fn bias(self, bias: Bias) -> Self {
        Self { bias, ..self }
    }

    /// Sets how [`Algorithm::GrowingTree`] picks cells.
    pub fn pick(self, pick: Pick) -> Self {
        Self { pick, ..self }
    }

    /// Lets [`Algorithm::Division`] leave a region that is under `side` by `side` cells whole, one
    /// time in four. Such a room has loops.
    pub fn rooms(self, side: usize) -> Self {
        Self { rooms: side, ..self }
    }

    /// Removes this share of the dead ends, from 0 to 1, which makes loops.
    pub fn braid(self, share: f64) -> Self {
        Self { braid: share, ..self }
    }

    /// Closes every dead end, so many times over. This comes last, so the way between the openings
    /// stays. So does the last passage of each piece.
    pub fn cull(self, rounds: usize) -> Self {
        Self { cull: rounds, ..self }
    }

    /// Sets how often, for each cell, [`Algorithm::Kruskal`] tries to lay a crossing in a weave.
    /// The default is 1.
    pub fn crossings(self, tries: f64) -> Self {
        Self { crossings: tries, ..self }
    }

    /// Cuts an entrance at the top left and an exit at the bottom right.
    pub fn openings(self, has_openings: bool) -> Self {
        Self { has_openings, ..self }
    }

    /// The maze that a seed gives.
    ///
    /// # Errors
    /// If the size is empty or over the limits, or the options do not go together.
    pub fn generate(&self, seed: u64) -> Result<Maze, GenerateError> {
        Ok(self.generate_masked(seed)?.without_mask())
    }

    /// The same maze, which still knows the cells that are off and leaves them out of measures.
    pub(crate) fn generate_masked(&self, seed: u64) -> Result<Maze, GenerateError> {
        self.make(seed, &mut Absent)
    }

    fn make(&self, seed: u64, observer: &mut impl Observer) -> Result<Maze, GenerateError> {
        self.check()?;
        let mut dice = Dice::new(seed);
        let mut maze = if self.grid.shape() != Shape::Square {
            self.carve_table(&mut dice, observer)?
        } else if self.carves_transposed() {
            limits::check_size(self.grid.size())?;
            let maze = self.carve(self.grid.size().transposed(), &mut dice, observer)?;
            observer.transpose(maze.size());
            maze.transposed()
        } else {
            self.carve(self.grid.size(), &mut dice, observer)?
        };
        if let Some(mask) = &self.mask {
            maze = maze.with_mask(|cell| mask.is_on(cell));
        }
        if self.braid > 0.0 {
            finish::braid(&mut maze, self.braid, &mut dice, observer);
        }
        if self.has_openings && !finish::cut_openings(&mut maze, observer) {
            return Err(match self.mask {
                Some(_) => GenerateError::NoRoomForOpenings,
                None => GenerateError::NoBorder(maze.shape()),
            });
        }
        cull::cull(&mut maze, self.cull, observer);
        Ok(maze)
    }

    #[cfg(feature = "statistics")]
    pub(crate) fn resized(&self, size: Size) -> Self {
        Self { grid: size.into(), ..self.clone() }
    }

    /// The same maze a row at a time, in memory independent of the height. `None` unless the
    /// algorithm is binary tree, sidewinder or Eller's, on squares, with no braiding and no culling.
    ///
    /// # Errors
    /// As for [`Self::generate`].
    pub fn rows(&self, seed: u64) -> Result<Option<Rows>, GenerateError> {
        self.check()?;
        if self.grid.shape() != Shape::Square || self.braid > 0.0 || self.cull > 0 {
            return Ok(None);
        }
        let size = self.grid.size();
        Ok(self
            .cutter(size)
            .map(|cutter| Rows::new(cutter, size, Dice::new(seed), self.has_openings)))
    }

    fn check(&self) -> Result<(), GenerateError> {
        let is_all_off = |mask: &Mask| !mask.size().cells().any(|cell| mask.is_on(cell));
        let shape = self.grid.shape();
        let size = self.grid.size();
        let takes_masks =
            matches!(shape, Shape::Square | Shape::Hex | Shape::Triangle | Shape::Weave);
        if !self.algorithm.suits(shape) {
            Err(GenerateError::Unsuited(self.algorithm, shape))
        } else if self.mask.is_some() && !takes_masks {
            Err(GenerateError::ShapeTakesNoMask(shape))
        } else if let Some(mask) = self.mask.as_ref().filter(|mask| mask.size() != size) {
            Err(GenerateError::MaskOfOtherSize(mask.size(), size))
        } else if !(0.0..=MOST_TRIES).contains(&self.crossings) {
            Err(GenerateError::CrossingsOutOfRange(self.crossings))
        } else if size.area() == 0 || self.mask.as_ref().is_some_and(is_all_off) {
            Err(GenerateError::Empty)
        } else if self.mask.is_some() && !self.algorithm.honours_masks() {
            Err(GenerateError::MaskNotHonoured(self.algorithm))
        } else if !(0.0..=1.0).contains(&self.braid) {
            Err(GenerateError::BraidOutOfRange(self.braid))
        } else {
            Ok(limits::check_row(size.width)?)
        }
    }

    /// The random walks are fenced in along the rows, so they carve a wide maze as a tall one.
    fn carves_transposed(&self) -> bool {
        let wanders = matches!(
            self.algorithm,
            Algorithm::AldousBroder | Algorithm::Wilson | Algorithm::Houston
        );
        let is_wide = self.grid.size().width > self.grid.size().height;
        self.mask.is_none() && (self.variant.is_transposed || (wanders && is_wide))
    }

    fn cutter(&self, size: Size) -> Option<Cutter> {
        match self.algorithm {
            Algorithm::BinaryTree => Some(Cutter::BinaryTree(self.bias)),
            Algorithm::Sidewinder => Some(Cutter::Sidewinder),
            Algorithm::Eller => {
                Some(Cutter::Eller(eller::Eller::new(size.width, self.variant.descent)))
            }
            _ => None,
        }
    }

    fn carve<O: Observer>(
        &self,
        size: Size,
        dice: &mut Dice,
        observer: &mut O,
    ) -> Result<Maze, TooLarge> {
        limits::check_size(size)?;
        if let Some(cutter) = self.cutter(size) {
            let vertical = cutter.vertical();
            let mut rows = Rows::new(cutter, size, dice.clone(), false);
            let mut cells = Vec::new();
            limits::reserve(&mut cells, size.area())?;
            while let Some(row) = rows.next_row() {
                cells.extend_from_slice(row);
            }
            let maze = Maze::from_cells(size, cells);
            if O::IS_PRESENT {
                replay::rows(&maze, self.algorithm, vertical, observer)?;
            }
            *dice = rows.into_dice();
            return Ok(maze);
        }
        if self.algorithm == Algorithm::Division {
            return self.divide(size, dice, observer);
        }
        let mut canvas = Canvas::new(size, self.mask.as_ref(), observer)?;
        self.walk(&mut canvas, self.mask.is_some(), dice);
        Ok(canvas.into_maze())
    }

    fn divide<O: Observer>(
        &self,
        size: Size,
        dice: &mut Dice,
        observer: &mut O,
    ) -> Result<Maze, TooLarge> {
        let absent = &mut Absent;
        let mut walls = Vec::new();
        let mut canvas = Canvas::new(size, None, absent)?;
        division::carve(&mut canvas, size, self.variant.cut, self.rooms, dice, |wall| {
            if O::IS_PRESENT {
                walls.push(wall);
            }
        });
        if O::IS_PRESENT {
            replay::division(size, &walls, observer);
        }
        Ok(canvas.into_maze())
    }
}
