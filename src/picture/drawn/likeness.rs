//! Says what a picture in which no maze was found is more like: a pixel a tile, or a drawing.

use std::collections::{BTreeMap, BTreeSet};

use super::reading::Reading;
use crate::maze::{Shape, Size};
use crate::picture::pixels::{Color, Pixels, contrast, lightness};

/// Nobody draws a maze in fewer pixels a side, and many levels have no more tiles.
const SMALL: usize = 64;
/// More are the shades of smoothing or of a photograph, and no kinds of tile.
const MOST_COLORS: usize = 32;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Likeness {
    Tiles,
    /// Such as thin lines with no margin: a map of rooms, or a drawing.
    Either,
    /// Also a photograph.
    Drawing,
}

impl Likeness {
    /// The sample has as many columns as rows, after them.
    pub fn of(pixels: &Pixels, sample: &[Vec<Color>]) -> Self {
        let size = pixels.size;
        let mut colors = BTreeMap::<Color, usize>::new();
        runs(sample).for_each(|run| *colors.entry(run[0]).or_default() += run.len());
        let is_shaded = colors.len() > MOST_COLORS;
        let paper = colors.into_iter().max_by_key(|&(_, count)| count).unwrap_or_default().0;
        let is_small =
            size.width.max(size.height) <= SMALL || size.width.min(size.height) <= SMALL / 2;
        let is_blank = |end: &Color| contrast(*end, sample[0][0]) < 4;
        let with_margin =
            sample.iter().filter(|line| line.first().into_iter().chain(line.last()).all(is_blank));
        let has_margin = 10 * with_margin.count() > 9 * sample.len();
        let has_strokes = sample.chunks(sample.len() / 2).all(|lines| has_strokes(lines, paper))
            && !is_speckled(pixels, paper);
        // What an enlarged map has in place of tiles.
        let has_blocks = runs(sample).count() > 5 * sample.len()
            && 50 * runs(sample).filter(|run| run.len() < 3).count() < runs(sample).count();
        // A dark one may be the rock round a dungeon.
        let has_paper_round =
            has_margin && lightness(sample[0][0]) > lightness([128, 128, 128, 255]);
        let is_busy = runs(sample).count() > 8 * sample.len();
        if is_shaded && (has_margin || !is_small)
            || !is_small && has_paper_round && (has_strokes || has_blocks)
        {
            Self::Drawing
        } else if is_enlarged(sample)
            || !is_small && (has_strokes || has_blocks || has_paper_round && is_busy)
        {
            Self::Either
        } else {
            Self::Tiles
        }
    }
}

/// A map of a pixel a tile may fit a grid too: as a room or two, or as a maze with cells of one tile.
pub(super) fn is_as_likely_tiles(
    reading: &Reading,
    pixels: &Pixels,
    likeness: impl Fn() -> Likeness,
) -> bool {
    let Reading { ref layout, census, marks, .. } = *reading;
    // No tiles fall by chance on slanted or curved walls, and nowhere else.
    let is_exact = layout.shape != Shape::Square && marks == 0;
    let is_sure = reading.is_crisp || reading.is_whole() && (census.loops == 0 || is_exact);
    if reading.is_cramped && !is_sure && likeness() == Likeness::Tiles {
        return true;
    }
    let Size { width, height } = pixels.size;
    let has_margin = layout
        .spans
        .iter()
        .zip([width, height])
        .all(|(span, side)| span.start > 1.0 && span.end < side as f64 - 1.0);
    let is_small = width.max(height) <= SMALL;
    let is_doubtful = layout.is_stretched
        || marks > 0
        || census.pieces != 1 && census.cells < 9
        || !reading.notices.is_empty()
        || census.loops * 3 > census.cells;
    let is_one_tile = layout.unit() < 2.5 && !(reading.is_whole() && census.openings <= 2);
    layout.shape == Shape::Square
        && !has_margin
        && layout.thickness < 2.0
        && (is_one_tile || reading.maze.grid().area() < 4 || is_small && is_doubtful)
}

fn runs(lines: &[Vec<Color>]) -> impl Iterator<Item = &[Color]> {
    lines.iter().flat_map(|line| line.chunk_by(|&a, &b| contrast(a, b) < 4))
}

/// Whether, inside any margin, all is made of blocks of one size. This needs few of them.
fn is_enlarged(lines: &[Vec<Color>]) -> bool {
    let inner = lines.chunks(1).flat_map(|line| {
        let lengths: Vec<_> = runs(line).map(<[Color]>::len).collect();
        lengths.get(1..lengths.len() - 1).unwrap_or_default().to_vec()
    });
    let lengths: BTreeSet<_> = inner.collect();
    let is_block = |&side: &usize| side >= 3 && lengths.iter().all(|len| len % side == 0);
    lengths.len() > 1 && lengths.first().is_some_and(is_block)
}

/// Whether the lines cross narrow marks with wide gaps between them.
fn has_strokes(lines: &[Vec<Color>], paper: Color) -> bool {
    let is_paper = |color: &Color| contrast(*color, paper) < 4;
    let runs = lines.iter().flat_map(|line| line.chunk_by(|a, b| is_paper(a) == is_paper(b)));
    let (gaps, marks): (Vec<_>, Vec<_>) = runs.partition(|run| is_paper(&run[0]));
    let median = |mut runs: Vec<&[Color]>| {
        runs.sort_unstable_by_key(|run| run.len());
        runs.get(runs.len() / 2).map_or(0, |run| run.len())
    };
    marks.len() >= lines.len() && median(gaps) >= 3 * median(marks)
}

/// Whether many of the marks in some rows are lone pixels, as none of a stroke is.
fn is_speckled(pixels: &Pixels, paper: Color) -> bool {
    let Size { width, height } = pixels.size;
    let is_mark = |x: usize, y: usize| contrast(pixels.color(x, y), paper) >= 4;
    let rows = (1..height).step_by(height.div_ceil(16));
    let marks = rows.flat_map(|y| (1..width).map(move |x| (x, y))).filter(|&(x, y)| is_mark(x, y));
    let mut all = 0;
    let mut lone = 0;
    for (x, y) in marks {
        all += 1;
        lone +=
            usize::from((0..9).all(|nth| nth == 4 || !is_mark(x + nth % 3 - 1, y + nth / 3 - 1)));
    }
    3 * lone > all
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::drawn::palette::sample;
    use crate::picture::drawn::sketch::{MAZE, Sketch};

    #[test]
    fn scattered_pixels_are_tiles_and_thin_lines_may_be_drawn() {
        let likeness = |pixels: &Pixels| Likeness::of(pixels, &sample(pixels));
        let bytes = (0..400_u32).map(|nth| if nth.pow(2) % 7 < 2 { 0 } else { 255 }).collect();
        assert_eq!(
            likeness(&Pixels { size: Size::new(20, 20), channels: 1, bytes }),
            Likeness::Tiles
        );
        assert_eq!(likeness(&Sketch::thin(MAZE).pixels), Likeness::Either);
    }
}
