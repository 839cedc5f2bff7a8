//! Finds where a drawing's junctions are, and so the size of its cells.

use super::glyph::Glyph;
use super::sheet::SheetLine;
use crate::input::{Position, Problem};
use crate::maze::{Cell, Size};
use crate::support::geometry::gcd;

/// From one junction to the next in the book's drawings, whose cells are 3x1.
const USUAL_PITCH: Size = Size::new(4, 2);

/// So many larger cells do not fit a drawing of 3x1 cells by chance.
const PLAINLY_LARGER: usize = 9;

/// The evidence of a slipped line that makes it an error, and that makes it a doubt. Tuned on the
/// slip test, and on flat drawings of braided mazes.
const SURE: usize = 8;
const LIKELY: usize = 3;

#[derive(Debug, Clone, Copy)]
pub(super) struct Lattice {
    /// The column of the first junctions.
    pub left: usize,
    /// Columns and lines from one junction to the next.
    pub pitch: Size,
    /// The maze's size in cells.
    pub cells: Size,
}

impl Lattice {
    /// What is drawn at the top left corner of a cell, or one past the last.
    pub fn junction(self, lines: &[SheetLine], corner: Cell) -> Glyph {
        lines[corner.y * self.pitch.height].at(self.left + corner.x * self.pitch.width)
    }

    /// With the lattice comes a doubt, if a larger cell would fit as well.
    pub fn find(
        lines: &[SheetLine],
        cell: Option<Size>,
    ) -> Result<(Self, Option<Problem>), Problem> {
        let survey = Survey::of(lines)?;
        let left = survey.left;
        let extent = survey.extent;
        let largest = survey.largest_pitch();
        let fits = |pitch: Size| {
            largest.width.is_multiple_of(pitch.width) && largest.height.is_multiple_of(pitch.height)
        };
        let cells =
            |pitch: Size| Size::new(extent.width / pitch.width, extent.height / pitch.height);
        let pitch = match cell {
            Some(cell) => Size::new(cell.width.saturating_add(1), cell.height.saturating_add(1)),
            // Posts stand at every junction, so nothing smaller than their spacing fits.
            None if !survey.has_posts
                && fits(USUAL_PITCH)
                && !survey.has_text_on(USUAL_PITCH, largest)
                && cells(largest).area() < PLAINLY_LARGER =>
            {
                USUAL_PITCH
            }
            None => survey.intended_pitch(largest),
        };
        if !fits(pitch) || survey.has_posts && (pitch.width == 1 || pitch.height == 1) {
            return Err(survey.misfit(pitch));
        }
        let doubt = (cell.is_none() && pitch != largest && cells(largest).area() > 3).then(|| {
            let other = Size::new(largest.width - 1, largest.height - 1);
            let message = format!("cells of 3x1 fit, and so do cells of {other}");
            Problem::at(lines[0].position(left), message)
                .advising(format!("give --cell 3x1 or --cell {other}"))
        });
        let slip = || {
            let is_flat = cell.is_none() && pitch.height == 1;
            let (step, _) =
                survey.slipped_height().filter(|&(_, evidence)| is_flat && evidence >= LIKELY)?;
            let line = survey.misfit(Size::new(pitch.width, step)).line()?;
            let message = format!(
                "cells may be 0 high, or {} high if a line is missing or doubled here",
                step - 1
            );
            Some(Problem::at(Position::new(line, 1), message).advising("--cell WxH settles it"))
        };
        Ok((Self { left, pitch, cells: cells(pitch) }, doubt.or_else(slip)))
    }
}

/// Where a drawing's walls are.
struct Survey<'a> {
    lines: &'a [SheetLine],
    /// The indices of the lines that have junctions.
    rows: Vec<usize>,
    left: usize,
    /// Columns and lines from the first junction to the last.
    extent: Size,
    has_posts: bool,
}

impl<'a> Survey<'a> {
    fn of(lines: &'a [SheetLine]) -> Result<Self, Problem> {
        let rows: Vec<_> = (0..lines.len()).filter(|&y| lines[y].has_junctions()).collect();
        let left = lines
            .iter()
            .filter_map(|line| line.columns(Glyph::is_structure).next())
            .min()
            .unwrap_or(0);
        let right =
            rows.iter().filter_map(|&y| lines[y].columns(Glyph::is_structure).next_back()).max();
        let extent = Size::new(right.map_or(0, |right| right - left), lines.len() - 1);
        if extent.area() == 0 {
            return Err(Problem::at(
                lines[0].position(0),
                "the drawing has no whole cell; is it cut short?",
            ));
        }
        Ok(Self { lines, rows, left, extent, has_posts: lines[0].glyphs.contains(&Glyph::Post) })
    }

    /// Each glyph that must be in a column of junctions, as its line and its offset from `left`.
    fn columns(&self) -> impl Iterator<Item = (&SheetLine, usize)> {
        // Wide labels may have pushed the walls of their line aside.
        let is_trusted = move |line: &&SheetLine| {
            line.has_junctions()
                || !self.has_posts && !line.glyphs.windows(2).any(|pair| pair == [Glyph::Text; 2])
        };
        let lines = self.lines.iter().filter(is_trusted);
        lines.flat_map(move |line| {
            line.columns(Glyph::marks_a_column).map(move |x| (line, x - self.left))
        })
    }

    fn largest_pitch(&self) -> Size {
        Size::new(
            self.columns().fold(self.extent.width, |pitch, (_, x)| gcd(pitch, x)),
            self.rows.iter().fold(self.extent.height, |pitch, &y| gcd(pitch, y)),
        )
    }

    /// Whether a label stands on an edge of cells at `pitch` that is no edge at `largest`.
    fn has_text_on(&self, pitch: Size, largest: Size) -> bool {
        let is_new_edge = |place: usize, step: usize, old: usize| {
            place.is_multiple_of(step) && !place.is_multiple_of(old)
        };
        self.lines.iter().enumerate().any(|(y, line)| {
            let mut texts =
                line.columns(|glyph| glyph == Glyph::Text).filter_map(|x| x.checked_sub(self.left));
            texts.any(|x| {
                is_new_edge(x, pitch.width, largest.width)
                    || is_new_edge(y, pitch.height, largest.height)
            })
        })
    }

    /// One character or line out of step shrinks the largest pitch that fits. This is the pitch
    /// that the drawing was meant to have, so that the slip is reported and not read as tiny cells.
    fn intended_pitch(&self, largest: Size) -> Size {
        if self.has_posts {
            let posts: Vec<_> = self
                .rows
                .iter()
                .map(|&y| self.lines[y].columns(|glyph| glyph == Glyph::Post))
                .flat_map(gaps)
                .collect();
            let lines: Vec<_> = gaps(self.rows.iter().copied()).collect();
            let usual =
                |gaps: Vec<usize>, largest| if largest > 1 { largest } else { median(gaps).max(2) };
            return Size::new(usual(posts, largest.width), usual(lines, largest.height));
        }
        // Cells that are 0 wide or high put junctions side by side all over the drawing.
        let columns = self.lines.iter().flat_map(|line| gaps(line.columns(Glyph::marks_a_column)));
        Size::new(
            if largest.width > 1 {
                largest.width
            } else {
                common_step(&columns.collect::<Vec<_>>())
            },
            if largest.height > 1 {
                largest.height
            } else {
                let slipped = self.slipped_height().filter(|&(_, evidence)| evidence >= SURE);
                let common = || common_step(&gaps(self.rows.iter().copied()).collect::<Vec<_>>());
                // Blocks have no arms of their own, so their cells are never flat.
                let least = if self.lines[0].text.contains('█') { 2 } else { 1 };
                slipped.map_or_else(common, |(step, _)| step).max(least)
            },
        )
    }

    /// A step that all the lines of junctions keep but for one slip, and the evidence for it.
    ///
    /// If cells were 0 high, each gap in a line without junctions would be a corner that no wall
    /// touches. A perfect maze has none, and a braided one few.
    fn slipped_height(&self) -> Option<(usize, usize)> {
        let ends = [0].into_iter().chain(self.rows.iter().copied()).chain([self.extent.height]);
        let gaps: Vec<_> = gaps(ends).filter(|&gap| gap > 0).collect();
        let is_kept = |&step: &usize| {
            gaps.contains(&step) && gaps.iter().filter(|gap| !gap.is_multiple_of(step)).count() == 1
        };
        let step = (2..=16).find(is_kept)?;
        let pitch = self.largest_pitch().width;
        let bare_corners = |line: &SheetLine| {
            let corners = (self.left + pitch..self.left + self.extent.width).step_by(pitch);
            corners.filter(|&x| !line.at(x).is_structure()).count()
        };
        let inside = self.lines.iter().filter(|line| !line.has_junctions());
        Some((step, inside.map(bare_corners).sum()))
    }

    fn misfit(&self, pitch: Size) -> Problem {
        let cells = format!("cells of {}x{}", pitch.width - 1, pitch.height - 1);
        let off_column = self.columns().find(|&(_, x)| !x.is_multiple_of(pitch.width));
        let off_row = self.rows.iter().find(|&y| !y.is_multiple_of(pitch.height));
        let is_out_of_step = off_column.is_some() || off_row.is_some() && self.rows[0] == 0;
        let (line, x, message) = match (off_column, off_row) {
            (Some((line, x)), _) => (line, x, format!("this wall is out of step with {cells}")),
            (None, Some(_)) if self.rows[0] > 0 => (
                &self.lines[0],
                0,
                "the drawing starts without its top wall; is a line missing?".into(),
            ),
            (None, Some(&y)) => (
                &self.lines[y],
                0,
                format!(
                    "this wall is out of step with {cells}, as if a line above it were missing or doubled"
                ),
            ),
            (None, None) => (
                &self.lines[self.extent.height],
                0,
                format!("the drawing does not end on a whole number of {cells}; is it cut short?"),
            ),
        };
        Problem::at(line.position(self.left + x), message)
            .advising_if(is_out_of_step, "mend it, or give the size with --cell WxH")
    }
}

/// The distances between places that are in order.
fn gaps(places: impl Iterator<Item = usize>) -> impl Iterator<Item = usize> {
    places.scan(None, |last, place| Some(last.replace(place).map(|last| place - last))).flatten()
}

fn median(mut values: Vec<usize>) -> usize {
    values.sort_unstable();
    values.get(values.len() / 2).copied().unwrap_or(1)
}

/// The largest step that divides four in five of the gaps, or 1 if there are too few to tell.
fn common_step(gaps: &[usize]) -> usize {
    let divides_most =
        |step| 5 * gaps.iter().filter(|gap| gap.is_multiple_of(step)).count() >= 4 * gaps.len();
    (2..=16).rev().find(|&step| gaps.len() >= 2 && divides_most(step)).unwrap_or(1)
}
