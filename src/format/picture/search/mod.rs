//! Tries each likely ink, area and layout, and picks the reading that explains the picture best.

use super::area::Area;
use super::ink::Ink;
use super::layout::{Layout, Sheet};
use super::misfit::{Fault, Misfit};
use super::pixels::{Color, Pixels, contrast};
use super::probe::{Fit, Probe};
use super::reading::{Census, Reading};
use super::trace::{Scan, is_promising, is_striking, trace};
use crate::format::advice::{Advice, PictureAdvice};
use crate::format::{Problem, ReadError, ReadOptions, Tone};
use crate::maze::Size;
use crate::shapes::Shape;

/// In cells, as [`Sheet::likely_cells`] counts them.
const LARGE: usize = 200;
fn either_color() -> Problem {
    Problem::new("either colour could be the walls")
        .advising(Advice::OfPicture(PictureAdvice::GiveInk))
}

pub(super) struct Search<'a> {
    pixels: &'a Pixels,
    shape: Option<Shape>,
    cell: Option<Size>,
    tone: Option<Tone>,
    /// How many more cells may be traced on one sheet. It keeps the time linear in the pixels.
    budget: usize,
    /// The best so far, with its ink.
    nearest: Option<(Misfit, Color)>,
}

impl<'a> Search<'a> {
    pub fn new(pixels: &'a Pixels, options: &ReadOptions) -> Result<Self, ReadError> {
        let ReadOptions { shape, cell, ink: tone, .. } = *options;
        if let Some(shape @ (Shape::Levels | Shape::Cube | Shape::Sphere)) = shape {
            let message =
                format!("a picture of a {shape} maze cannot be read; print the maze as links");
            return Err(ReadError::Refused(Problem::new(message)));
        }
        Ok(Self { pixels, shape, cell, tone, budget: 0, nearest: None })
    }

    /// The maze, or else what came nearest to being one.
    pub fn run(mut self, sample: &[Vec<Color>]) -> Result<Reading, Option<Misfit>> {
        let mut inks = super::palette::inks(sample);
        inks.retain(|ink| self.tone.is_none_or(|tone| ink.is_dark() == (tone == Tone::Dark)));
        for (rank, ink) in inks.iter().enumerate() {
            // A drawn path alone may fit a grid too, but is not the likeliest ink.
            if self
                .nearest
                .as_ref()
                .is_some_and(|(misfit, color)| misfit.is_final && *color == inks[0].color)
            {
                break;
            }

            let near_miss = self.near_miss().cloned();
            let Some(reading) = self.in_ink(ink) else { continue };
            let is_paper = |other: Color| contrast(other, ink.paper) <= ink.contrast / 4;
            if let Some((misfit, other)) = near_miss {
                // An ink that takes in more than one which nearly fits would only hide the fault.
                let hides_fault = !reading.census.is_plain()
                    && misfit.cells == reading.maze.grid().area()
                    && !is_paper(other)
                    && contrast(other, ink.color) > ink.contrast / 4;
                let is_detail =
                    misfit.is_surely_drawn() && misfit.cells > 4 * reading.maze.grid().area();
                if hides_fault || is_detail || !reading.is_convincing() {
                    continue;
                }
            }
            let is_odd = reading.is_cramped || reading.layout.is_heavy();
            // Where nothing is painted there may be a margin, or seams between fills.
            let is_in_blocks = reading.layout.is_in_blocks() && reading.is_plausible(false);
            if ink.color[3] < 128 && ink.paper[3] == 255 && !is_in_blocks {
                continue;
            }
            if rank > 0 && (reading.census.cells < 4 || is_odd && !reading.is_convincing()) {
                continue;
            }
            let inverse = inks[rank + 1..].iter().find(|other| is_paper(other.color));
            let likelier = match inverse.filter(|_| !reading.is_usual(ink)) {
                Some(inverse) => self.or_inverse(reading, ink, inverse),
                None => Some(reading),
            };
            return likelier.ok_or(self.nearest.map(|(misfit, _)| misfit));
        }
        Err(self.nearest.map(|(misfit, _)| misfit))
    }

    /// The likelier of a reading and that with its paper as the ink.
    fn or_inverse(&mut self, mut reading: Reading, ink: &Ink, inverse: &Ink) -> Option<Reading> {
        let Some(other) = self.in_ink(inverse) else {
            let is_sure = reading.is_convincing() || self.near_miss().is_none();
            let Census { pieces, openings, .. } = reading.census;
            let is_doubtful = pieces > 2 && openings > 0 || pieces > 1 && openings > 2;
            reading.notices.doubt(is_doubtful.then(either_color));
            return is_sure.then_some(reading);
        };
        match [reading.is_walled_in(&other), other.is_walled_in(&reading)] {
            [true, false] => return Some(reading),
            [false, true] => return Some(other),
            _ => {}
        }
        let [own, theirs] = [self.oddness(&reading, ink), self.oddness(&other, inverse)];
        let (mut likelier, other) = if own <= theirs { (reading, other) } else { (other, reading) };
        let is_close = own.abs_diff(theirs) <= if likelier.census.pieces > 1 { 3 } else { 1 };
        let is_doubtful = is_close || other.rivals(&likelier);
        likelier.notices.doubt(is_doubtful.then(either_color));
        Some(likelier)
    }

    /// The nearest misfit, if it is surely the picture's grid.
    fn near_miss(&self) -> Option<&(Misfit, Color)> {
        self.nearest
            .as_ref()
            .filter(|(misfit, _)| misfit.is_near() && !misfit.is_weak() && !misfit.is_loose)
    }

    /// The passages between thick walls are a drawing of a maze too. This says how unusual a reading is.
    fn oddness(&self, reading: &Reading, ink: &Ink) -> u32 {
        let (census, Size { width, height }) = (reading.census, self.pixels.size);
        let corners = [(0, 0), (width, 0), (0, height), (width, height)];
        let has_no_margin = corners
            .iter()
            .all(|&(x, y)| contrast(self.pixels.color(x, y), ink.color) < ink.contrast / 4);
        let signs = [
            (!ink.is_dark(), 2),
            (has_no_margin, 3),
            (reading.layout.is_heavy(), 3),
            (census.openings == 1, 2),
            // Read the wrong way round, each spur of the border is a piece with its own way out,
            // and each island of wall is a piece with none.
            (census.pieces > 1 && census.openings >= census.pieces.min(3), 2),
            (census.pieces > 1, 2 * census.pieces.saturating_sub(1).min(3) as u32),
            (reading.maze.grid().area() == 1, 8),
            // The lone posts of a braid pass for closed cells, and wide passages for filled ones.
            (census.cells < reading.maze.grid().area(), 3),
            (reading.is_cramped && !reading.is_bare, 3),
        ];
        signs.iter().map(|&(is_there, weight)| u32::from(is_there) * weight).sum()
    }

    fn in_ink(&mut self, ink: &Ink) -> Option<Reading> {
        let (mask, earlier) = (ink.mask(self.pixels), self.nearest.clone());
        let mut best = None::<Reading>;
        for area in Area::all(&mask) {
            let scan = Scan { pixels: self.pixels, ink, sheet: &Sheet::new(&mask, &area) };
            let Some(mut reading) = self.on_sheet(scan) else { continue };
            // A corner of a maze that nearly fits may fit a grid of its own.
            let is_corner = |(misfit, _): &(Misfit, Color)| {
                misfit.is_surely_drawn() && misfit.cells > 4 * reading.maze.grid().area()
            };
            if area.drops_marks && self.nearest.as_ref().is_some_and(is_corner) {
                continue;
            }
            reading.notices.remark(
                area.drops_marks
                    .then(|| Problem::new("what is drawn beside or below the maze is left out")),
            );
            // A title may have passed for labels or for a piece of the maze.
            if best.as_ref().is_none_or(|best| {
                reading.census.pieces <= 1
                    && (best.census.pieces > 1 || 2 * reading.marks < best.marks)
            }) {
                best = Some(reading);
            }
            if best.as_ref().is_some_and(|best| best.is_plausible(false) && best.census.pieces == 1)
            {
                break;
            }
        }
        if best.is_some() {
            self.nearest = earlier;
        }
        best
    }

    /// Each grid that is traced costs a pass over the ink. So a large maze is first looked for among
    /// those that are about as fine as its strokes.
    fn on_sheet(&mut self, scan: Scan<'_>) -> Option<Reading> {
        let (layouts, likely) =
            (Layout::all(scan.sheet, self.shape, self.cell), scan.sheet.likely_cells());
        if likely > LARGE {
            let is_likely = |layout: &&Layout| {
                let mut probes = [Fit::Exact, Fit::Close]
                    .into_iter()
                    .filter_map(|fit| Probe::new(layout, &scan.sheet.ink, fit));
                (likely / 2..16 * likely).contains(&layout.size.area())
                    && layout
                        .grid()
                        .is_some_and(|grid| probes.any(|probe| is_striking(&probe, &grid)))
            };
            let earlier = self.nearest.clone();
            let reading = self.best_of(scan, layouts.iter().filter(is_likely));
            self.nearest = earlier;
            if let Some(reading) =
                reading.filter(|own| own.is_convincing() && !own.layout.is_stretched)
            {
                return Some(reading);
            }
        }
        self.best_of(scan, layouts.iter())
    }

    /// The coarsest grid wins, unless a finer one explains more.
    fn best_of<'l>(
        &mut self,
        scan: Scan<'_>,
        layouts: impl Iterator<Item = &'l Layout>,
    ) -> Option<Reading> {
        let (mut best, mut nearest) = (None::<Reading>, None::<Misfit>);
        self.budget = 100_000 + self.pixels.size.area() / 2;
        let specks = scan.sheet.ink.count() / 200;
        for layout in layouts {
            let cells = layout.size.area();
            // The multiples of a grid of many cells fit it no better.
            let is_past = |coarser: usize| coarser >= 36 && cells > 3 * coarser;
            if let Some(best) = &best {
                let is_same_grid =
                    (best.layout.shape, best.layout.size) == (layout.shape, layout.size);
                // The chords of the inmost rings may have passed for labels among arcs.
                let is_restyled = is_same_grid && layout.shape == Shape::Polar && best.marks > 0;
                let is_settled = !best.layout.is_stretched
                    && (best.marks <= specks || is_past(best.layout.size.area()));
                if is_same_grid && best.layout.strokes == layout.strokes {
                    continue;
                } else if is_settled && !is_restyled {
                    break;
                }
            }
            if nearest
                .as_ref()
                .is_some_and(|misfit| misfit.is_final && 2 * cells > 3 * misfit.cells)
            {
                break;
            }
            let coarser =
                nearest.as_ref().filter(|misfit| misfit.is_near() && misfit.shape == layout.shape);
            if coarser.is_some_and(|misfit| is_past(misfit.cells)) {
                continue;
            }
            match self.read(scan, layout) {
                Ok(reading) => {
                    let is_excuse = nearest.as_ref().is_some_and(|own| reading.hides(own));
                    if !is_excuse && best.as_ref().is_none_or(|best| reading.beats(best, specks)) {
                        best = Some(reading);
                    }
                }
                Err(Some(misfit)) if nearest.as_ref().is_none_or(|other| misfit.beats(other)) => {
                    nearest = Some(misfit);
                }
                Err(_) => {}
            }
        }
        if let Some(misfit) = nearest
            .filter(|misfit| self.nearest.as_ref().is_none_or(|(other, _)| misfit.beats(other)))
        {
            self.nearest =
                best.is_none().then_some((misfit, scan.ink.color)).or(self.nearest.take());
        }
        best
    }

    /// The error is `None` if the layout is nowhere near.
    fn read(&mut self, scan: Scan<'_>, layout: &Layout) -> Result<Reading, Option<Misfit>> {
        let (grid, mut nearest) = (layout.grid().ok_or(None)?, None::<Misfit>);
        let probes = [Fit::Exact, Fit::Close, Fit::Rough]
            .into_iter()
            .filter_map(|fit| Probe::new(layout, &scan.sheet.ink, fit));
        for probe in probes.filter(|probe| is_promising(probe, &grid)) {
            // Tracing also passes over the ink, 64 pixels at a time.
            self.budget =
                self.budget.checked_sub(grid.area() + self.pixels.size.area() / 256).ok_or(None)?;
            let traced = trace(scan, probe, &grid);
            match traced {
                Ok(traced) => {
                    let (share, is_clear) =
                        (traced.share, !traced.is_cramped && layout.is_ordinary());
                    let reading = Reading::of(traced, layout, self.shape, self.cell.is_some());
                    return reading.map_err(|fault| {
                        let mut misfit = Misfit::new(layout, &grid, fault, share);
                        misfit.is_final =
                            is_clear && !matches!(fault, Fault::FewWalls | Fault::Cramped);
                        Some(misfit)
                    });
                }
                Err(misfit) => {
                    nearest = misfit
                        .filter(|own| nearest.as_ref().is_none_or(|other| own.beats(other)))
                        .or(nearest);
                }
            }
        }
        Err(nearest)
    }
}
