//! Tests for a maze generator of your own. Put yours in place of [`sidewinder`].
//!
//! Run them with `cargo test --example check_generator`.

use std::error::Error;

use mazekit::analyze::Batch;
use mazekit::generate::Algorithm;
use mazekit::maze::{Cell, Direction, Maze, Size};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// The generator under test.
fn sidewinder(size: Size, seed: u64) -> Result<Maze, Box<dyn Error>> {
    let (mut maze, mut random) = (Maze::new(size)?, Xoshiro256PlusPlus::seed_from_u64(seed));
    for y in 0..size.height {
        let mut run_start = 0;
        for x in 0..size.width {
            let is_last = x + 1 == size.width;
            if y > 0 && (is_last || random.random()) {
                maze.link(Cell::new(random.random_range(run_start..=x), y), Direction::North);
                run_start = x + 1;
            } else if !is_last {
                maze.link(Cell::new(x, y), Direction::East);
            }
        }
    }
    Ok(maze)
}

/// It fails, and names the cells at fault, if a maze is not perfect.
fn batch() -> Result<Batch, Box<dyn Error>> {
    let mut batch = Batch::default();
    for seed in 0..50 {
        batch.add(&sidewinder(Size::new(15, 15), seed)?)?;
    }
    Ok(batch)
}

fn main() -> Result<(), Box<dyn Error>> {
    let fitting: Vec<Algorithm> =
        batch()?.identify().iter().filter(|own| own.fits).map(|own| own.algorithm).collect();
    println!("The mazes could have come from: {fitting:?}");
    Ok(())
}

#[cfg(test)]
mod tests {
    use mazekit::analyze::Claim;

    use super::*;

    #[test]
    fn each_maze_is_closed_and_obeys_the_rule_of_its_algorithm() -> Result<(), Box<dyn Error>> {
        for seed in 0..100 {
            let maze = sidewinder(Size::new(8, 5), seed)?;
            Claim::Closed.check(&maze)?;
            Claim::Signature(Algorithm::Sidewinder).check(&maze)?;
        }
        Ok(())
    }

    #[test]
    fn its_choices_are_fair() -> Result<(), Box<dyn Error>> {
        let likeness = batch()?.test(Algorithm::Sidewinder, None).ok_or("no mazes")?;
        assert_eq!(likeness.objection, None);
        Ok(())
    }
}
