//! Picks the grid of one sheet of ink. The coarsest that fits wins, unless a finer one explains more.

use super::Outcome;
use crate::maze::Shape;
use crate::picture::drawn::layout::Layout;
use crate::picture::drawn::misfit::{Fault, Misfit};
use crate::picture::drawn::probe::{Fit, Probe};
use crate::picture::drawn::reading::{Given, Reading};
use crate::picture::drawn::trace::{Scan, is_promising, is_striking, trace};

/// A sheet with more likely cells than this is worth a quick first search.
const MANY_LIKELY_CELLS: usize = 200;
/// Open sides hide strokes, so the true grid may have up to this many times the likely cells.
const MOST_HIDDEN: usize = 16;
/// A grid of this many cells does not fit by chance, so its multiples need not be tried.
const TELLING_CELLS: usize = 36;
/// Ink that is no wall does not count if it is under one pixel in this many.
const INK_A_SPECK: usize = 200;
/// Cells that may be traced on any sheet. A larger one has a further cell for every two pixels.
const LEAST_BUDGET: usize = 100_000;
/// A trace also passes over the ink, and this many pixels of that take as long as a cell.
const PIXELS_A_CELL: usize = 256;

pub(super) fn best(scan: Scan<'_>, given: Given) -> Outcome {
    let layouts = Layout::all(scan.sheet, given.shape, given.cell);
    at_a_glance(scan, given, &layouts).map_or_else(|| Contest::new(scan, given).run(&layouts), Ok)
}

/// Each grid that is traced costs a pass over the ink. So a large maze is first looked for among
/// those that are about as fine as its strokes.
fn at_a_glance(scan: Scan<'_>, given: Given, layouts: &[Layout]) -> Option<Reading> {
    let likely = scan.sheet.likely_cells();
    if likely <= MANY_LIKELY_CELLS {
        return None;
    }
    let is_likely = |layout: &&Layout| {
        let mut probes = Probe::each(layout, &scan.sheet.ink, &[Fit::Exact, Fit::Close]);
        (likely / 2..MOST_HIDDEN * likely).contains(&layout.size.area())
            && layout.grid().is_some_and(|grid| probes.any(|probe| is_striking(&probe, &grid)))
    };
    let reading = Contest::new(scan, given).run(layouts.iter().filter(is_likely)).ok()?;
    Some(reading).filter(|own| own.is_convincing() && !own.layout.is_stretched)
}

struct Contest<'a> {
    scan: Scan<'a>,
    given: Given,
    /// How many more cells may be traced. It keeps the time linear in the pixels.
    budget: usize,
    /// How many pixels of ink may be left over unnoticed.
    specks: usize,
    best: Option<Reading>,
    nearest: Option<Misfit>,
}

/// What to do with the next layout.
enum Step {
    Try,
    Skip,
    /// No finer one can win either.
    Stop,
}

impl<'a> Contest<'a> {
    fn new(scan: Scan<'a>, given: Given) -> Self {
        let budget = LEAST_BUDGET + scan.pixels.size.area() / 2;
        let specks = scan.sheet.ink.count() / INK_A_SPECK;
        Self { scan, given, budget, specks, best: None, nearest: None }
    }

    /// The layouts come coarsest first.
    fn run<'l>(mut self, layouts: impl IntoIterator<Item = &'l Layout>) -> Outcome {
        for layout in layouts {
            match self.step(layout) {
                Step::Try => self.enter(layout),
                Step::Skip => {}
                Step::Stop => break,
            }
        }
        self.best.ok_or(self.nearest)
    }

    fn step(&self, layout: &Layout) -> Step {
        let cells = layout.size.area();
        let is_multiple_of = |coarser: usize| coarser >= TELLING_CELLS && cells > 3 * coarser;
        if let Some(best) = &self.best {
            let is_same_grid = (best.layout.shape, best.layout.size) == (layout.shape, layout.size);
            // The chords of the inmost rings may have passed for labels among arcs.
            let is_restyled = is_same_grid && layout.shape == Shape::Polar && best.marks > 0;
            let is_settled = !best.layout.is_stretched
                && (best.marks <= self.specks || is_multiple_of(best.layout.size.area()));
            if is_same_grid && best.layout.strokes == layout.strokes {
                return Step::Skip;
            } else if is_settled && !is_restyled {
                return Step::Stop;
            }
        }
        match &self.nearest {
            Some(misfit) if misfit.is_final && 2 * cells > 3 * misfit.cells => Step::Stop,
            Some(misfit)
                if misfit.is_near()
                    && misfit.shape == layout.shape
                    && is_multiple_of(misfit.cells) =>
            {
                Step::Skip
            }
            _ => Step::Try,
        }
    }

    fn enter(&mut self, layout: &Layout) {
        match self.read(layout) {
            Ok(reading) => {
                let is_excuse = self.nearest.as_ref().is_some_and(|misfit| reading.hides(misfit));
                let wins = self.best.as_ref().is_none_or(|best| reading.beats(best, self.specks));
                if wins && !is_excuse {
                    self.best = Some(reading);
                }
            }
            Err(misfit) => self.nearest = Misfit::nearer(self.nearest.take(), misfit),
        }
    }

    /// Traces a layout with the tightest fit that works.
    fn read(&mut self, layout: &Layout) -> Outcome {
        let scan = self.scan;
        let grid = layout.grid().ok_or(None)?;
        let cost = grid.area() + scan.pixels.size.area() / PIXELS_A_CELL;
        let probes = Probe::each(layout, &scan.sheet.ink, &[Fit::Exact, Fit::Close, Fit::Rough]);
        let mut nearest = None;
        for probe in probes.filter(|probe| is_promising(probe, &grid)) {
            self.budget = self.budget.checked_sub(cost).ok_or(None)?;
            let traced = match trace(scan, probe, &grid) {
                Ok(traced) => traced,
                Err(misfit) => {
                    nearest = Misfit::nearer(nearest, misfit);
                    continue;
                }
            };
            let share = traced.share;
            let is_clear = !traced.is_cramped && layout.is_ordinary();
            return Reading::of(traced, layout, self.given).map_err(|fault| {
                let mut misfit = Misfit::new(layout, &grid, scan.ink, fault, share);
                misfit.is_final = is_clear && !matches!(fault, Fault::FewWalls | Fault::Cramped);
                Some(misfit)
            });
        }
        Err(nearest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::Size;
    use crate::picture::drawn::sketch::{MAZE, Sketch};

    #[test]
    fn the_coarsest_grid_that_fits_wins_unless_a_cell_is_given() {
        let sketch = Sketch::thin(MAZE);
        let size = |cell| best(sketch.scan(), Given { shape: None, cell }).unwrap().layout.size;
        assert_eq!(size(None), Size::new(4, 3));
        assert_eq!(size(Some(Size::new(10, 10))), Size::new(8, 6));
    }

    #[test]
    fn nothing_is_traced_once_the_budget_is_spent() {
        let sketch = Sketch::thin(MAZE);
        let contest = Contest { budget: 0, ..Contest::new(sketch.scan(), Given::default()) };
        assert!(matches!(contest.run(&Layout::all(&sketch.sheet, None, None)), Err(None)));
    }
}
