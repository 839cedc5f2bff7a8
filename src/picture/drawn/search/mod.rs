//! Picks the reading that explains a picture best. There are four choices, each inside the last:
//!
//! 1. The ink, here. The likeliest one that gives a credible maze wins.
//! 2. Its [`tone`], if the passages are as wide as walls and so make a maze too.
//! 3. The part of the picture, in [`areas`].
//! 4. The grid, in [`grids`].

mod areas;
mod grids;
mod tone;

use super::ink::Ink;
use super::misfit::Misfit;
use super::palette;
use super::reading::{Given, Reading};
use crate::input::{Problem, ReadError, ReadOptions, Tone};
use crate::maze::Shape;
use crate::picture::pixels::{Color, Pixels};

/// Any ink makes a box or two. One that is not the likeliest must make at least this many cells.
const LEAST_CELLS: usize = 4;

/// The maze, or else what came nearest to being one.
pub(super) type Outcome = Result<Reading, Option<Misfit>>;

pub(super) fn find(pixels: &Pixels, sample: &[Vec<Color>], options: &ReadOptions) -> Outcome {
    let given = Given { shape: options.shape, cell: options.cell };
    let mut inks = palette::inks(sample);
    inks.retain(|ink| options.ink.is_none_or(|tone| ink.is_dark() == (tone == Tone::Dark)));
    let mut nearest = None::<Misfit>;
    for (rank, ink) in inks.iter().enumerate() {
        // A drawn path alone may fit a grid too, but is not the likeliest ink.
        if nearest.as_ref().is_some_and(|misfit| misfit.is_final && misfit.ink == inks[0].color) {
            break;
        }
        let reading = match areas::best(pixels, ink, given, nearest.as_ref()) {
            Ok(reading) => reading,
            Err(misfit) => {
                nearest = Misfit::nearer(nearest, misfit);
                continue;
            }
        };
        let near_miss = nearest.as_ref().filter(|misfit| misfit.is_near_miss());
        if !is_credible(&reading, ink, rank)
            || near_miss.is_some_and(|misfit| !outweighs(&reading, ink, misfit))
        {
            continue;
        }
        let inverse = inks[rank + 1..].iter().find(|other| ink.is_on(other.color));
        let Some(inverse) = inverse else { return Ok(reading) };
        if reading.is_usual(ink) {
            return Ok(reading);
        }
        return match areas::best(pixels, inverse, given, nearest.as_ref()) {
            Ok(other) => Ok(tone::likelier(pixels, [(reading, ink), (other, inverse)])),
            Err(misfit) => tone::unopposed(reading, Misfit::nearer(nearest, misfit)),
        };
    }
    Err(nearest)
}

/// Refuses the shapes that do not lie flat in one piece.
pub(super) fn check_shape(shape: Option<Shape>) -> Result<(), ReadError> {
    let Some(shape @ (Shape::Levels | Shape::Cube | Shape::Sphere)) = shape else { return Ok(()) };
    let message = format!("a picture of a {shape} maze cannot be read; print the maze as links");
    Err(ReadError::Refused(Problem::new(message)))
}

/// The less likely an ink is, the more its reading must look like a maze.
fn is_credible(reading: &Reading, ink: &Ink, rank: usize) -> bool {
    // Where nothing is painted there may be a margin, or seams between fills.
    if ink.is_unpainted() && !(reading.layout.is_in_blocks() && reading.is_plausible(false)) {
        return false;
    }
    let is_odd = reading.is_cramped || reading.layout.is_heavy();
    rank == 0 || reading.census.cells >= LEAST_CELLS && (!is_odd || reading.is_convincing())
}

/// Whether to believe a reading although a likelier ink nearly fits a grid.
fn outweighs(reading: &Reading, ink: &Ink, near_miss: &Misfit) -> bool {
    // An ink that takes in that one and more would only hide the fault.
    let hides_fault = !reading.census.is_plain()
        && near_miss.cells == reading.maze.grid().area()
        && !ink.is_on(near_miss.ink)
        && !ink.is_like(near_miss.ink);
    reading.is_convincing() && !hides_fault && !near_miss.dwarfs(reading.maze.grid())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::drawn::sketch::{BLACK, MAZE, Sketch};

    fn find_in(pixels: &Pixels, ink: Option<Tone>) -> Outcome {
        find(pixels, &palette::sample(pixels), &ReadOptions { ink, ..ReadOptions::default() })
    }

    #[test]
    fn the_walls_may_be_of_either_tone_unless_one_is_given() {
        let light = Sketch::thin(MAZE).inverted();
        assert!(find_in(&light.pixels, None).unwrap().is_whole());
        assert!(find_in(&light.pixels, Some(Tone::Dark)).is_err());
    }

    #[test]
    fn no_other_ink_hides_a_broken_wall() {
        let misfit = find_in(&Sketch::broken().pixels, None).err().flatten().unwrap();
        assert_eq!((misfit.ink, misfit.cells), (BLACK, 12), "{misfit}");
    }
}
