//! Picks the part of a picture that is the maze: all of one ink, or that without a caption or a frame.

use super::{Outcome, grids};
use crate::input::Problem;
use crate::picture::drawn::area::Area;
use crate::picture::drawn::ink::Ink;
use crate::picture::drawn::layout::Sheet;
use crate::picture::drawn::misfit::Misfit;
use crate::picture::drawn::reading::{Given, Reading};
use crate::picture::drawn::trace::Scan;
use crate::picture::pixels::Pixels;

/// `earlier` is what came nearest in the likelier inks.
pub(super) fn best(pixels: &Pixels, ink: &Ink, given: Given, earlier: Option<&Misfit>) -> Outcome {
    let mask = ink.mask(pixels);
    let mut best = None::<Reading>;
    let mut nearest = None::<Misfit>;
    for area in Area::all(&mask) {
        let sheet = Sheet::new(&mask, &area);
        let mut reading = match grids::best(Scan { pixels, ink, sheet: &sheet }, given) {
            Ok(reading) => reading,
            Err(misfit) => {
                nearest = Misfit::nearer(nearest, misfit);
                continue;
            }
        };
        if area.drops_marks {
            // A corner of a maze that nearly fits may fit a grid of its own.
            if nearest.iter().chain(earlier).any(|misfit| misfit.dwarfs(reading.maze.grid())) {
                continue;
            }
            reading
                .notices
                .remark(Problem::new("what is drawn beside or below the maze is left out"));
        }
        if best.as_ref().is_none_or(|larger| is_cleaner(&reading, larger)) {
            best = Some(reading);
        }
        if best.as_ref().is_some_and(|best| best.is_plausible(false) && best.census.pieces == 1) {
            break;
        }
    }
    best.ok_or(nearest)
}

/// In a larger area, a title may have passed for labels or for a piece of the maze.
fn is_cleaner(reading: &Reading, larger: &Reading) -> bool {
    reading.census.pieces <= 1 && (larger.census.pieces > 1 || 2 * reading.marks < larger.marks)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::drawn::sketch::{MAZE, Sketch};

    #[test]
    fn a_caption_is_left_out_with_a_remark() {
        let sketch = Sketch::thin(&format!("{MAZE}\n\n\n ## #"));
        let reading = best(&sketch.pixels, &sketch.ink, Given::default(), None).unwrap();
        assert_eq!((reading.census.cells, reading.notices.len()), (12, 1));
    }
}
