//! Carves the grids that are not plain squares, whose neighbours lie at no fixed distances.

use super::cuts::{Cuts, Removal};
use super::dice::Dice;
use super::observer::{Observer, open};
use super::table::Table;
use super::weave::WeaveCarver;
use super::{Algorithm, Generator, binary_tree, kruskal, sidewinder};
use crate::maze::grid::UP;
use crate::maze::{Cell, Direction, Maze, Shape, Size, Way};
use crate::support::limits::TooLarge;

impl Generator {
    pub(super) fn carve_table(
        &self,
        dice: &mut Dice,
        observer: &mut impl Observer,
    ) -> Result<Maze, TooLarge> {
        if matches!(self.algorithm, Algorithm::BinaryTree | Algorithm::Sidewinder) {
            return self.cut_rows(dice, observer);
        }
        let grid = &self.grid;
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
    fn cut_rows(&self, dice: &mut Dice, observer: &mut impl Observer) -> Result<Maze, TooLarge> {
        let grid = &self.grid;
        let Size { width, height } = grid.size();
        let mut maze = Maze::new(grid.clone())?;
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
