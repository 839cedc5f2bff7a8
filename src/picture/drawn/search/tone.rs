//! Picks between light walls and dark ones. Between thick walls, the passages draw a maze too.

use super::Outcome;
use crate::input::Problem;
use crate::maze::Size;
use crate::picture::drawn::ink::Ink;
use crate::picture::drawn::misfit::Misfit;
use crate::picture::drawn::reading::{Census, Reading};
use crate::picture::pixels::Pixels;

// How much each sign says that a reading is the wrong way round.
const HINT: usize = 2;
const STRONG_HINT: usize = 3;
const PROOF: usize = 8;
/// Further pieces say no more.
const TELLING_PIECES: usize = 3;

/// The likelier of a reading and its inverse. It is in doubt if the other is nearly as likely.
pub(super) fn likelier(pixels: &Pixels, mut both: [(Reading, &Ink); 2]) -> Reading {
    let [(one, _), (other, _)] = &both;
    let walled_in = [one.is_walled_in(other), other.is_walled_in(one)];
    let [odd, odder] = both.each_ref().map(|(reading, ink)| oddness(reading, ink, pixels));
    let has_one_border = walled_in[0] != walled_in[1];
    if has_one_border && walled_in[1] || !has_one_border && odd > odder {
        both.reverse();
    }
    let [(mut likelier, _), (other, _)] = both;
    let least_lead = if likelier.census.pieces > 1 { 2 * HINT } else { HINT };
    if !has_one_border && (odd.abs_diff(odder) < least_lead || other.rivals(&likelier)) {
        likelier.notices.doubt(either_color());
    }
    likelier
}

/// Judges an unusual reading whose inverse fits no grid.
pub(super) fn unopposed(mut reading: Reading, nearest: Option<Misfit>) -> Outcome {
    if !reading.is_convincing() && nearest.as_ref().is_some_and(Misfit::is_near_miss) {
        return Err(nearest);
    }
    let Census { pieces, openings, .. } = reading.census;
    if pieces > 2 && openings > 0 || pieces > 1 && openings > 2 {
        reading.notices.doubt(either_color());
    }
    Ok(reading)
}

fn either_color() -> Problem {
    Problem::new("either colour could be the walls").advising("give --ink dark or --ink light")
}

fn oddness(reading: &Reading, ink: &Ink, pixels: &Pixels) -> usize {
    let Census { cells, pieces, openings, .. } = reading.census;
    let Size { width, height } = pixels.size;
    let corners = [(0, 0), (width, 0), (0, height), (width, height)];
    let has_no_margin = corners.iter().all(|&(x, y)| ink.is_like(pixels.color(x, y)));
    let signs = [
        (!ink.is_dark(), HINT),
        (has_no_margin, STRONG_HINT),
        (reading.layout.is_heavy(), STRONG_HINT),
        (openings == 1, HINT),
        // Read the wrong way round, each spur of the border is a piece with its own way out,
        // and each island of wall is a piece with none.
        (pieces > 1 && openings >= pieces.min(TELLING_PIECES), HINT),
        (pieces > 1, HINT * pieces.saturating_sub(1).min(TELLING_PIECES)),
        (reading.maze.grid().area() == 1, PROOF),
        // The lone posts of a braid pass for closed cells, and wide passages for filled ones.
        (cells < reading.maze.grid().area(), STRONG_HINT),
        (reading.is_cramped && !reading.is_bare, STRONG_HINT),
    ];
    signs.into_iter().filter(|&(is_there, _)| is_there).map(|(_, weight)| weight).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::drawn::reading::Given;
    use crate::picture::drawn::search::areas;
    use crate::picture::drawn::sketch::{MAZE, Sketch};

    /// The size that wins, and whether it is in doubt.
    fn choice(sketch: &Sketch) -> (Size, bool) {
        let inverse = Ink { color: sketch.ink.paper, paper: sketch.ink.color, ..sketch.ink };
        let read = |ink| (areas::best(&sketch.pixels, ink, Given::default(), None).unwrap(), ink);
        let reading = likelier(&sketch.pixels, [read(&inverse), read(&sketch.ink)]);
        (reading.layout.size, !reading.notices.is_empty())
    }

    #[test]
    fn the_tone_whose_border_is_a_wall_wins() {
        for sketch in [Sketch::blocks(MAZE), Sketch::blocks(MAZE).inverted()] {
            assert_eq!(choice(&sketch), (Size::new(4, 3), false));
        }
    }

    #[test]
    fn two_whole_borders_are_a_doubt() {
        let ring = "#########\n#       #\n# ### # #\n#   # # #\n# # ### #\n#       #\n#########";
        assert!(choice(&Sketch::blocks(ring)).1);
    }
}
