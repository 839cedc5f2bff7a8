//! Says what a picture in which no maze was found is more like: a pixel a tile, or a drawing.

use std::collections::BTreeSet;

use super::pixels::{Color, contrast};
use crate::maze::Size;

/// Nobody draws a maze in fewer pixels a side, and many levels have no more tiles.
pub(super) const SMALL: usize = 64;
const MOST_COLORS: usize = 12;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Likeness {
    Tiles,
    /// Straight lines of one pixel, far apart: a map of rooms, or a drawing.
    Either,
    /// Also a photograph.
    Drawing,
}

impl Likeness {
    pub fn of(size: Size, sample: &[Vec<Color>]) -> Self {
        let runs = || sample.iter().flat_map(|line| line.chunk_by(|&a, &b| contrast(a, b) < 4));
        let is_shaded = runs().map(|run| run[0]).collect::<BTreeSet<_>>().len() > MOST_COLORS;
        let is_small =
            size.width.max(size.height) <= SMALL || size.width.min(size.height) <= SMALL / 2;
        let has_margin =
            sample.iter().all(|line| [line[0], line[line.len() - 1]] == [sample[0][0]; 2]);
        if is_shaded && (has_margin || !is_small) {
            return Self::Drawing;
        } else if is_small {
            return Self::Tiles;
        }
        let mut lengths: Vec<_> = runs().map(<[_]>::len).collect();
        lengths.sort_unstable();
        let share = |least: usize, most: usize| {
            (lengths.partition_point(|&len| len <= most)
                - lengths.partition_point(|&len| len < least)) as f64
                / lengths.len() as f64
        };
        // Strokes are half of the runs, and have about one width. The gaps between them are wider.
        let has_strokes = share(1, 2) < 0.02 && lengths.len() > 5 * sample.len()
            || (1..SMALL).any(|width| share(width, width + width / 2 + 1) > 0.36);
        if !has_strokes || share(1, 2) > 0.62 || lengths.len() < 3 * sample.len() {
            Self::Tiles
        } else if share(1, 1) > 0.36 && share(2, 3) < 0.04 {
            Self::Either
        } else {
            Self::Drawing
        }
    }
}
