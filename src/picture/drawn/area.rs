//! The parts of a picture that may be the maze: all its ink, or that without a caption or a frame.

use std::ops::Range;

use crate::support::bit_grid::BitGrid;

/// Captions may be this many pixels high, however small the maze is.
const CAPTION: usize = 48;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Area {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
    /// It leaves out more than a title and a frame.
    pub drops_marks: bool,
}

impl Area {
    /// The largest first.
    pub fn all(ink: &BitGrid) -> Vec<Self> {
        let size = ink.size();
        let whole = Self { columns: 0..size.width, rows: 0..size.height, drops_marks: false }
            .tightened(ink);
        let mut areas: Vec<_> = whole.iter().flat_map(|whole| whole.parts(ink)).collect();
        let inside = areas.iter().find_map(|area| area.inside_frame(ink));
        areas.extend(inside.iter().flat_map(|inside| inside.parts(ink)));
        areas.dedup_by(|a, b| (&a.columns, &a.rows) == (&b.columns, &b.rows));
        areas
    }

    fn parts(&self, ink: &BitGrid) -> Vec<Self> {
        let Some(rows) = main_band(self.bands_down(ink)) else { return vec![self.clone()] };
        let untitled = Self { rows: rows.start..self.rows.end, ..self.clone() };
        let band = Self { rows, drops_marks: true, ..self.clone() };
        let main =
            main_band(band.bands_across(ink)).map(|columns| Self { columns, ..band.clone() });
        let parts =
            [Some(untitled), Some(band), main].into_iter().filter_map(|part| part?.tightened(ink));
        std::iter::once(self.clone()).chain(parts).collect()
    }

    fn tightened(&self, ink: &BitGrid) -> Option<Self> {
        let span = |bands: Vec<Range<usize>>| Some(bands.first()?.start..bands.last()?.end);
        Some(Self {
            columns: span(self.bands_across(ink))?,
            rows: span(self.bands_down(ink))?,
            ..*self
        })
    }

    /// The runs of columns that have ink.
    fn bands_across(&self, ink: &BitGrid) -> Vec<Range<usize>> {
        ink.runs(self.rows.clone(), self.columns.clone(), true).collect()
    }

    fn bands_down(&self, ink: &BitGrid) -> Vec<Range<usize>> {
        let has_ink =
            |&y: &usize| ink.seek(&(y..y + 1), self.columns.clone(), true) < self.columns.end;
        let rows: Vec<_> = self.rows.clone().filter(has_ink).collect();
        rows.chunk_by(|a, b| a + 1 == *b).map(|band| band[0]..band[band.len() - 1] + 1).collect()
    }

    /// What a frame holds, if paper runs right round inside it.
    fn inside_frame(&self, ink: &BitGrid) -> Option<Self> {
        let Self { columns, rows, .. } = self;
        let is_full = |y: &usize| ink.seek(&(*y..y + 1), columns.clone(), false) == columns.end;
        let depth =
            Some(rows.clone().take_while(is_full).count() + 1).filter(|&depth| depth > 1)?;
        let shrunk = |side: &Range<usize>| Some(side.start + depth..side.end.checked_sub(depth)?);
        let within = Self { columns: shrunk(columns)?, rows: shrunk(rows)?, ..*self };
        let is_apart = |inner: &Range<usize>, outer: &Range<usize>| {
            outer.start < inner.start && inner.end < outer.end
        };
        within.tightened(ink).filter(|inside| {
            is_apart(&inside.columns, &within.columns) && is_apart(&inside.rows, &within.rows)
        })
    }
}

/// The widest band, if the others are too narrow to be mazes like it.
fn main_band(bands: Vec<Range<usize>>) -> Option<Range<usize>> {
    let main = bands.iter().max_by_key(|band| band.len())?.clone();
    let most = (main.len() / 4).max(CAPTION).min(main.len() * 3 / 4);
    bands.into_iter().all(|band| band == main || band.len() <= most).then_some(main)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::Size;

    #[test]
    fn a_title_and_a_frame_are_left_out_in_turn() {
        let rows = [
            "########", "#      #", "#      #", "#  ##  #", "#  ##  #", "#      #", "#      #",
            "########",
        ];
        let art = [&["  ##    ", "        "][..], &rows].concat().concat();
        let ink = BitGrid::pack(Size::new(8, 10), art.as_bytes(), |own| own == b'#');
        let areas: Vec<_> =
            Area::all(&ink).into_iter().map(|area| (area.columns, area.rows)).collect();
        assert_eq!(areas, [(0..8, 0..10), (0..8, 2..10), (3..5, 5..7)]);
    }
}
