//! Makes mazes on the grids that are not plain squares.

use super::cuts::{Cuts, Removal};
use super::dice::Dice;
use super::observer::{Absent, Observer, open};
use super::table::Table;
use super::weave::WeaveCarver;
use super::{Algorithm, GenerateError, Generator, binary_tree, cull, finish, kruskal, sidewinder};
use crate::maze::grid::UP;
use crate::maze::{Cell, Direction, Grid, Mask, Network, Shape, ShapedMaze, Size, Way};
use crate::support::limits::TooLarge;

/// More tries a cell than this find no room for a further crossing.
const MOST_TRIES: f64 = 100.0;

impl Algorithm {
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

impl Generator {
    /// The maze that a seed gives on a grid, whose size counts in place of the generator's.
    ///
    /// # Errors
    /// If the algorithm or an option does not suit the shape, or a mask has another size.
    pub fn generate_on(&self, grid: &Grid, seed: u64) -> Result<ShapedMaze, GenerateError> {
        self.make_on(grid, seed, &mut Absent)
    }

    pub(super) fn make_on(
        &self,
        grid: &Grid,
        seed: u64,
        observer: &mut impl Observer,
    ) -> Result<ShapedMaze, GenerateError> {
        self.check_on(grid)?;
        let (mask, mut dice) = (self.mask.as_ref(), Dice::new(seed));
        let mut maze = if matches!(self.algorithm, Algorithm::BinaryTree | Algorithm::Sidewinder) {
            self.cut_rows(grid, &mut dice, observer)?
        } else {
            self.carve_table(grid, &mut dice, observer)?
        };
        maze.set_mask(mask.map(|mask| |cell| mask.is_on(cell)));
        if self.braid > 0.0 {
            finish::braid(&mut maze, self.braid, &mut dice, observer);
        }
        if self.has_openings {
            cut_openings(&mut maze, observer)?;
        }
        cull::cull(&mut maze, self.cull, observer);
        maze.set_mask(None::<fn(Cell) -> bool>);
        Ok(maze)
    }

    fn check_on(&self, grid: &Grid) -> Result<(), GenerateError> {
        let (shape, mask) = (grid.shape(), self.mask.as_ref().map(Mask::size));
        if !self.algorithm.suits(shape) {
            Err(GenerateError::Unsuited(self.algorithm, shape))
        } else if mask.is_some() && !matches!(shape, Shape::Hex | Shape::Triangle | Shape::Weave) {
            Err(GenerateError::ShapeTakesNoMask(shape))
        } else if let Some(mask) = mask.filter(|&mask| mask != grid.size()) {
            Err(GenerateError::MaskOfOtherSize(mask, grid.size()))
        } else if !(0.0..=MOST_TRIES).contains(&self.crossings) {
            Err(GenerateError::CrossingsOutOfRange(self.crossings))
        } else {
            self.resized(grid.size()).check()
        }
    }

    fn carve_table(
        &self,
        grid: &Grid,
        dice: &mut Dice,
        observer: &mut impl Observer,
    ) -> Result<ShapedMaze, TooLarge> {
        let mut table = Table::new(grid, self.mask.as_ref(), observer)?;
        let may_be_apart = self.mask.is_some() || grid.pieces(None) > 1;
        if grid.shape() != Shape::Weave {
            self.walk(&mut table, may_be_apart, dice);
            return Ok(table.into_maze());
        }
        let mut weave = WeaveCarver(table);
        if self.algorithm == Algorithm::Kruskal {
            let sets = weave.lay_crossings(
                grid.size(),
                (self.crossings * grid.area() as f64).round() as usize,
                dice,
            );
            kruskal::carve(&mut weave, sets, dice);
        } else {
            self.walk(&mut weave, may_be_apart, dice);
        }
        Ok(weave.0.into_maze())
    }

    /// The two algorithms cut each row as they do among squares. A link out of the row may also go
    /// up a level, and on a cylinder each row begins at a column of its own.
    fn cut_rows(
        &self,
        grid: &Grid,
        dice: &mut Dice,
        observer: &mut impl Observer,
    ) -> Result<ShapedMaze, TooLarge> {
        let (Size { width, height }, mut maze) = (grid.size(), ShapedMaze::new(grid.clone())?);
        let is_tree = self.algorithm == Algorithm::BinaryTree;
        let is_southward = is_tree && self.bias.ways()[0] == Direction::South;
        let vertical = match (is_southward, grid.shape()) {
            (false, _) => Direction::North.into(),
            (true, Shape::Hex) => Way(3),
            (true, _) => Direction::South.into(),
        };
        let mut cuts = Cuts { east: vec![false; width - 1], vertical: vec![false; width] };
        for y in 0..height {
            let first = Cell::new(0, y);
            let is_out = |way| {
                (way == vertical || way == UP && grid.shape() == Shape::Levels)
                    && grid.step(first, way).is_some()
            };
            let ways_out = grid.ways(first).filter(is_out);
            if is_tree {
                binary_tree::cut_row(&mut cuts, self.bias, ways_out.count() == 0, dice);
            } else {
                sidewinder::cut_row(&mut cuts, ways_out.count() == 0, dice);
            }
            let shift = if grid.shape() == Shape::Cylinder { dice.below(width) } else { 0 };
            let cell = |x: usize| Cell::new((x + shift) % width, y);
            for removal in cuts.in_order(self.algorithm) {
                let (x, way) = match removal {
                    Removal::Vertical(x) => (x, dice.way(ways_out)),
                    Removal::East(x) => {
                        let leads_on = |&way: &Way| {
                            grid.step(cell(x), way).is_some_and(|(to, _)| to == cell(x + 1))
                        };
                        (
                            x,
                            grid.ways(cell(x))
                                .iter()
                                .find(leads_on)
                                .expect("the cells of a row are neighbours"),
                        )
                    }
                };
                open(&mut maze, cell(x), way, observer);
            }
        }
        Ok(maze)
    }
}

/// Opens the border where its picture is highest and furthest left, and where lowest and furthest right.
fn cut_openings(maze: &mut ShapedMaze, observer: &mut impl Observer) -> Result<(), GenerateError> {
    let grid = maze.grid();
    let sides = maze.cells().flat_map(|cell| grid.ways(cell).iter().map(move |way| (cell, way)));
    let border =
        sides.filter(|&(cell, way)| grid.step(cell, way).is_none()).filter_map(|(cell, way)| {
            let [x, y] =
                grid.tiling().side(cell, way)?.at(0.5).map(|place| (1e4 * place).round() as i64);
            Some(((y, x), cell, way))
        });
    let mut border: Vec<_> = border.collect();
    border.sort_by_key(|&(place, ..)| place);
    let [first, .., last] = border[..] else {
        return Err(if maze.has_mask() {
            GenerateError::NoRoomForOpenings
        } else {
            GenerateError::NoBorder(grid.shape())
        });
    };
    for (_, cell, way) in [first, last] {
        open(maze, cell, way, observer);
    }
    Ok(())
}
