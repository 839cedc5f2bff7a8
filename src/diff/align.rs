//! Which row and which column of an old level is which of a new one.
//!
//! An editor's origin says so outright. Otherwise the rows are lined up as `diff` lines up text, and
//! so are the columns. Each needs the other done first, so one of them starts from some guesses.

use std::hash::{DefaultHasher, Hash, Hasher};

use similar::{Algorithm, capture_diff_slices};

use super::Terrain;
use crate::maze::Cell;
use crate::support::text::{counted, listed};

/// Lining up takes time with the square of the lines that differ.
const MOST_LINES: usize = 20_000;
/// Tiles that may be looked at, over all the guesses. The two edges are always tried.
const BUDGET: usize = 20_000_000;

/// Lines that follow one another in both levels.
#[derive(Debug, Clone, Copy)]
struct Run {
    old: usize,
    new: usize,
    len: usize,
}

/// The rows, or the columns.
#[derive(Debug, Clone)]
pub(crate) struct Lines {
    /// In order. None is empty.
    runs: Vec<Run>,
    /// How many the old level has, and the new.
    counts: [usize; 2],
}

impl Lines {
    /// The old level's first line is the new one's at `shift`.
    fn shifted(counts: [usize; 2], shift: i64) -> Self {
        let old = usize::try_from(shift.saturating_neg()).unwrap_or(0);
        let new = usize::try_from(shift).unwrap_or(0);
        let len = counts[0].saturating_sub(old).min(counts[1].saturating_sub(new));
        Self { runs: Vec::from_iter((len > 0).then_some(Run { old, new, len })), counts }
    }

    /// Lines that are not equal are paired with those that stand in their place.
    fn matched(old: &[u64], new: &[u64]) -> Self {
        let counts = [old.len(), new.len()];
        if old.len() == new.len() || old.len().max(new.len()) > MOST_LINES {
            return Self::shifted(counts, 0);
        }
        let steps = capture_diff_slices(Algorithm::Myers, old, new);
        let runs = steps.iter().map(|step| {
            let [old, new] = [step.old_range(), step.new_range()];
            Run { old: old.start, new: new.start, len: old.len().min(new.len()) }
        });
        Self { runs: runs.filter(|run| run.len > 0).collect(), counts }
    }

    /// Each line that both have, by its number in the old level and in the new.
    pub fn pairs(&self) -> impl Iterator<Item = [usize; 2]> + Clone {
        self.runs
            .iter()
            .flat_map(|&Run { old, new, len }| (0..len).map(move |nth| [old + nth, new + nth]))
    }

    /// Whether none is gained or lost.
    pub fn is_in_step(&self) -> bool {
        self.counts == [self.runs.iter().map(|run| run.len).sum::<usize>(); 2]
    }

    fn new_of(&self, old: usize) -> Option<usize> {
        let run = self.runs[..self.runs.partition_point(|run| run.old <= old)].last()?;
        (old - run.old < run.len).then(|| run.new + old - run.old)
    }

    pub fn is_gained(&self, new: usize) -> bool {
        let earlier = &self.runs[..self.runs.partition_point(|run| run.new <= new)];
        earlier.last().is_none_or(|run| new - run.new >= run.len)
    }

    /// The first and the number of each stretch of lines that only the old level has, or only the new.
    fn gaps(&self, of_new: bool) -> Vec<[usize; 2]> {
        let runs = self.runs.iter().map(|run| [if of_new { run.new } else { run.old }, run.len]);
        let mut gaps = Vec::new();
        let mut end = 0;
        for [start, len] in runs.chain([[self.counts[usize::from(of_new)], 0]]) {
            gaps.extend((start > end).then_some([end, start - end]));
            end = start + len;
        }
        gaps
    }
}

pub(crate) struct Alignment {
    pub columns: Lines,
    pub rows: Lines,
}

/// Columns or rows.
#[derive(Clone, Copy, PartialEq)]
enum Axis {
    X,
    Y,
}

impl Axis {
    fn other(self) -> Self {
        if self == Self::X { Self::Y } else { Self::X }
    }

    fn count(self, level: &Terrain<'_>) -> usize {
        if self == Self::X { level.size.width } else { level.size.height }
    }

    /// Lines up its lines, by their tiles in the lines `across` them that both levels have.
    fn matched(self, levels: [&Terrain<'_>; 2], across: &Lines) -> Lines {
        let [old, new] = [0, 1].map(|side| {
            let hash_of = |line| {
                let mut hasher = DefaultHasher::new();
                for other in across.pairs().map(|pair| pair[side]) {
                    let cell = if self == Self::X {
                        Cell::new(line, other)
                    } else {
                        Cell::new(other, line)
                    };
                    levels[side].look(cell).hash(&mut hasher);
                }
                hasher.finish()
            };
            (0..self.count(levels[side])).map(hash_of).collect::<Vec<_>>()
        });
        Lines::matched(&old, &new)
    }
}

impl Alignment {
    pub(super) fn of(old: &Terrain<'_>, new: &Terrain<'_>) -> Self {
        let levels = [old, new];
        let counts = |axis: Axis| levels.map(|level| axis.count(level));
        let shifted = |x, y| Self {
            columns: Lines::shifted(counts(Axis::X), x),
            rows: Lines::shifted(counts(Axis::Y), y),
        };
        let [was, is] = levels.map(|level| level.place(Cell::new(0, 0)));
        // A format may have lost the origin of a level that is otherwise the same.
        let have_origins = levels.iter().all(|level| level.map.notes().origin().is_some());
        if was != is && (have_origins || old.size != new.size) {
            return shifted(was.x.saturating_sub(is.x), was.y.saturating_sub(is.y));
        }
        let mut best = shifted(0, 0);
        if old.size == new.size {
            return best;
        }
        let mut fewest = best.misfits(levels);
        let most_guesses = (BUDGET / (old.size.area() + new.size.area())).max(2);
        for guessed in [Axis::X, Axis::Y] {
            let [before, after] = counts(guessed).map(|count| count as i64);
            let gain = after - before;
            let between = (1..gain.abs()).map(|nth| nth * gain.signum());
            let shifts = [0].into_iter().chain((gain != 0).then_some(gain)).chain(between);
            for shift in shifts.take(most_guesses) {
                if fewest == 0 {
                    return best;
                }
                let guess = Lines::shifted(counts(guessed), shift);
                let found = guessed.other().matched(levels, &guess);
                for own in [guess, guessed.matched(levels, &found)] {
                    let [columns, rows] = if guessed == Axis::X {
                        [own, found.clone()]
                    } else {
                        [found.clone(), own]
                    };
                    let alignment = Self { columns, rows };
                    let misfits = alignment.misfits(levels);
                    if misfits < fewest {
                        fewest = misfits;
                        best = alignment;
                    }
                }
            }
        }
        best
    }

    /// The tiles that differ, and those that are left unpaired although there is room for them.
    fn misfits(&self, [old, new]: [&Terrain<'_>; 2]) -> usize {
        let in_row = |[old_y, y]: [usize; 2]| {
            let fits = |&[old_x, x]: &[usize; 2]| {
                old.look(Cell::new(old_x, old_y)) == new.look(Cell::new(x, y))
            };
            self.columns.pairs().filter(fits).count()
        };
        let room = old.size.width.min(new.size.width) * old.size.height.min(new.size.height);
        room - self.rows.pairs().map(in_row).sum::<usize>()
    }

    /// Where a whole tile of the old level is in the new one.
    pub fn new_of(&self, old: Cell) -> Option<Cell> {
        Some(Cell::new(self.columns.new_of(old.x)?, self.rows.new_of(old.y)?))
    }

    /// The lines that are gained and lost, in words. It is empty if there are none.
    pub(super) fn describe(&self, old: &Terrain<'_>, new: &Terrain<'_>) -> String {
        let mut parts = Vec::new();
        for (lines, noun, axis) in [(&self.columns, "column", 'x'), (&self.rows, "row", 'y')] {
            for (level, verb, of_new) in [(new, "gained", true), (old, "lost", false)] {
                for [first, count] in lines.gaps(of_new) {
                    let place = level.place(Cell::new(first, first));
                    let at = if axis == 'x' { place.x } else { place.y };
                    parts.push(format!("{} {verb} at {axis}={at}", counted(count, noun)));
                }
            }
        }
        listed(parts, ", ", 4)
    }
}
