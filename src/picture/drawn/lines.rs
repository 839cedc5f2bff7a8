//! Measures the level strokes of some ink: how thick they are, where they end, and into how many
//! equal steps their rows fall. The upright ones are measured on the transposed ink.

use std::ops::Range;

use crate::maze::Size;
use crate::support::bit_grid::BitGrid;

/// No two lines of a grid are closer, in pixels.
pub(super) const LEAST_STEP: f64 = 1.9;
/// With this few steps, labels can outweigh the walls.
const FEW_STEPS: usize = 6;
const MOST_COUNTS: usize = 40;
/// So many strokes tell a pitch as well as all would.
const MOST_STROKES: usize = 128;

/// The middles of the first and the last line of a grid, along one axis.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Span {
    pub start: f64,
    pub end: f64,
}

impl Span {
    /// Between strokes whose outer edges are these.
    pub fn within(edges: &Range<usize>, thickness: f64) -> Self {
        Self {
            start: edges.start as f64 + thickness / 2.0,
            end: edges.end as f64 - thickness / 2.0,
        }
    }

    pub fn len(self) -> f64 {
        self.end - self.start
    }
}

/// The edges between ink and paper that run along the top of one row.
#[derive(Debug, Clone, Copy)]
struct Edges {
    y: usize,
    longest: usize,
    /// The sum of the squares of their lengths, in which walls count for more than letters.
    weight: f64,
}

pub(super) struct Lines {
    /// The rows that have ink.
    pub rows: Range<usize>,
    /// The usual thickness of the inner strokes, and of all if that is another.
    pub thicknesses: Vec<usize>,
    /// How many of the strokes a column crosses, on average.
    pub crossings: usize,
    /// From the top, those with ink below and those with ink above.
    tops: Vec<Edges>,
    bottoms: Vec<Edges>,
}

impl Lines {
    /// There is no ink outside `rows`.
    pub fn measure(ink: &BitGrid, rows: Range<usize>) -> Self {
        let mut lines = Self {
            rows: rows.clone(),
            thicknesses: Vec::new(),
            crossings: 0,
            tops: Vec::new(),
            bottoms: Vec::new(),
        };
        let blank = vec![0; ink.stride()];
        let row = |y: usize| if rows.contains(&y) { ink.row(y) } else { &blank };
        let mut pairs = BitGrid::new(Size::new(ink.size().width, 1));
        let mut inner = vec![0.0; rows.len() + 1];
        let mut all = vec![0.0; rows.len() + 1];
        for y in (rows.start..=rows.end).filter(|&y| row(y) != row(y.wrapping_sub(1))) {
            let above = row(y.wrapping_sub(1));
            let below = row(y);
            lines.bottoms.extend(Edges::of(y, edges(&mut pairs, above, below)));
            let tops = edges(&mut pairs, below, above).inspect(|run| {
                let depth = depth_below(ink, run, y);
                let weight = (run.len() as f64).powi(2);
                all[depth] += weight;
                lines.crossings += run.len();
                inner[depth] +=
                    if y > rows.start + 1 && y + depth + 1 < rows.end { weight } else { 0.0 };
            });
            lines.tops.extend(Edges::of(y, tops));
        }
        lines.crossings /= ink.size().width;
        lines.thicknesses = [inner, all].iter().filter_map(|weights| median(weights)).collect();
        lines.thicknesses.dedup();
        if lines.thicknesses.is_empty() {
            lines.thicknesses.push(1);
        }
        lines
    }

    /// From the top of the first stroke to the bottom of the last. The ends of upright ones do not count.
    pub fn outer(&self, thickness: usize) -> Option<Range<usize>> {
        self.between(&self.tops, &self.bottoms, thickness + 2)
    }

    /// From the bottom of the first stroke to the top of the last.
    pub fn inner(&self, thickness: usize) -> Option<Range<usize>> {
        self.between(&self.bottoms, &self.tops, thickness / 2)
    }

    /// As [`Self::inner`], without the notches that openings cut into a margin of ink.
    pub fn inner_past_notches(&self, notch: usize) -> Option<Range<usize>> {
        self.between(&self.bottoms, &self.tops, notch + 2)
    }

    /// How wide the first gap in the ink is, from the top.
    pub fn first_gap(&self) -> Option<usize> {
        self.bottoms.first().map(|edges| edges.longest)
    }

    fn between(&self, first: &[Edges], last: &[Edges], shortest: usize) -> Option<Range<usize>> {
        let is_long = |edges: &&Edges| edges.longest >= shortest;
        Some(first.iter().find(is_long)?.y..last.iter().rfind(is_long)?.y)
            .filter(|rows| !rows.is_empty() && self.rows.contains(&rows.start))
    }

    /// The middles of the strokes well inside a span, and their weights.
    pub fn strokes(&self, span: Span, thickness: f64) -> Vec<(f64, f64)> {
        let middles =
            self.tops.iter().map(|edges| (edges.y as f64 + thickness / 2.0, edges.weight));
        let margin = thickness / 2.0 + 1.0;
        middles.filter(|&(y, _)| span.start + margin < y && y < span.end - margin).collect()
    }

    /// The numbers of equal steps on whose ends most of the strokes in a span lie, the least first.
    pub fn counts(&self, span: Span, thickness: f64) -> Vec<usize> {
        let strokes = heaviest(self.strokes(span, thickness));
        let fits = |&count: &usize| {
            let step = span.len() / count as f64;
            agree(&strokes, |y| off_step((y - span.start) / step))
        };
        (1..=most_steps(span, thickness)).filter(fits).take(MOST_COUNTS).collect()
    }

    /// Some of those, after all the small numbers.
    pub fn or_few(counts: &[usize], span: Span, thickness: f64) -> impl Iterator<Item = usize> {
        let many = counts.iter().copied().filter(|&count| count > FEW_STEPS);
        (1..=most_steps(span, thickness).min(FEW_STEPS)).chain(many)
    }
}

pub(super) fn most_steps(span: Span, thickness: f64) -> usize {
    (span.len() / LEAST_STEP.max(thickness / 2.0)) as usize
}

/// The strokes that [`agree`] needs, the heaviest first.
pub(super) fn heaviest(mut strokes: Vec<(f64, f64)>) -> Vec<(f64, f64)> {
    strokes.sort_by(|a, b| b.1.total_cmp(&a.1));
    strokes.truncate(MOST_STROKES);
    strokes
}

/// How far a positive number is from a whole one.
#[inline]
pub(super) fn off_step(steps: f64) -> f64 {
    (steps - f64::from((steps + 0.5) as u32)).abs()
}

/// Whether most strokes lie on a line. By chance, their `offset` from one is a quarter.
pub(super) fn agree(strokes: &[(f64, f64)], offset: impl Fn(f64) -> f64) -> bool {
    let agreement = |strokes: &[(f64, f64)]| {
        let mut agreeing = 0.0;
        let mut all = 0.0;
        for &(y, weight) in strokes {
            agreeing += weight * (1.0 - 4.0 * offset(y));
            all += weight;
        }
        agreeing / all
    };
    // Of many, the first few rule out most pitches.
    (strokes.len() < MOST_STROKES || agreement(&strokes[..16]) > 0.2) && agreement(strokes) > 0.45
}

impl Edges {
    fn of(y: usize, runs: impl Iterator<Item = Range<usize>>) -> Option<Self> {
        let add = |edges: Self, run: Range<usize>| Self {
            y,
            longest: edges.longest.max(run.len()),
            weight: edges.weight + (run.len() as f64).powi(2),
        };
        Some(runs.fold(Self { y, longest: 0, weight: 0.0 }, add)).filter(|edges| edges.longest > 0)
    }
}

/// The runs of two pixels or more that have ink in one row and none in another. `pairs` is scratch.
fn edges<'a>(
    pairs: &'a mut BitGrid,
    inked: &[u64],
    blank: &[u64],
) -> impl Iterator<Item = Range<usize>> + use<'a> {
    let mut next = 0;
    for ((pair, inked), blank) in pairs.row_mut(0).iter_mut().zip(inked).zip(blank).rev() {
        let edge = inked & !blank;
        *pair = edge & (edge >> 1 | next << 63);
        next = edge;
    }
    pairs.runs(0..1, 0..pairs.size().width, true).map(|run| run.start..run.end + 1)
}

/// How thick a stroke is. Of three places along it, one will have no wall hanging from it.
fn depth_below(ink: &BitGrid, run: &Range<usize>, top: usize) -> usize {
    let columns = [29, 47, 79].map(|percent| run.start + run.len() * percent / 100);
    (top..ink.size().height).take_while(|&y| columns.iter().all(|&x| ink.get(x, y))).count()
}

/// The place in which half of the weight is reached.
fn median(weights: &[f64]) -> Option<usize> {
    let mut left = weights.iter().sum::<f64>() / 2.0;
    weights.iter().position(|&weight| {
        left -= weight;
        weight > 0.0 && left <= 0.0
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::drawn::sketch::{MAZE, Sketch};

    #[test]
    fn the_strokes_give_the_thickness_and_the_rows() {
        let lines = Sketch::thin(MAZE).sheet.down;
        let span = Span::within(&lines.rows, 2.0);
        assert_eq!(lines.thicknesses, [2]);
        assert_eq!(span, Span { start: 1.0, end: 61.0 });
        assert_eq!(lines.counts(span, 2.0)[..2], [3, 6]);
    }
}
