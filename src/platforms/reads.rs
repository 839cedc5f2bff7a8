//! The tiles on which the links of a platform depend, as a range of columns for each row.

use std::ops::Range;

use super::Platform;
use super::span::{Span, ceil};
use super::sweep::Sweep;
use super::terrain::Terrain;
use super::window::{Window, overlap};

/// It holds no column, and any range that is added to it replaces it.
const NOTHING: [u32; 2] = [u32::MAX, 0];

#[derive(Debug, Clone, Default)]
pub(super) struct Reads {
    top: usize,
    /// From `top` down, the first column and the end.
    rows: Vec<[u32; 2]>,
}

impl Reads {
    /// What a sweep looked at: a tile around the body, wherever it was.
    pub fn of(terrain: &Terrain, sweep: &Sweep<'_>) -> Self {
        let mut reads = Self::default();
        for stage in &sweep.stages {
            let before = sweep.stages[stage.parent].y;
            reads.add_around(terrain, stage.span, stage.y.min(before), stage.y.max(before));
        }
        sweep.exits().for_each(|exit| reads.add(&exit.surroundings(terrain)));
        reads
    }

    /// Adds what the steps and the crawls of a platform depend on.
    pub fn add_ground(&mut self, terrain: &Terrain, platform: &Platform) {
        let y = platform.y as f64;
        let step = terrain.movement.step.min(terrain.size.height as f64);
        self.add_around(terrain, platform.standing, y - step, y + step);
        if let Some(crawl) = terrain.crawl_from(platform) {
            self.add_around(terrain, crawl.span, y, y);
        }
    }

    /// Adds all the way from any platform that has been read to any wall. Whether a wall jump is
    /// tried depends on the flights between them.
    pub fn add_ways_to_walls(&mut self, terrain: &Terrain) {
        let Some(read) = self.window() else { return };
        let movement = &terrain.movement;
        let height = movement.jump_height + movement.body_height;
        let time = movement.reach(movement.jump_height)
            + movement.fall_reach(read.rows.len() as f64 + height);
        let margin = |length: f64| ceil(length) as usize + 1;
        self.add(&read.grown(margin(time + movement.body_width), margin(height), terrain.size));
    }

    /// Adds the columns on which it depends whether rows are skipped, since that changes a path.
    pub fn add_whole_words(&mut self, terrain: &Terrain) {
        let Some(Window { columns, rows }) = self.window() else { return };
        let reach = ceil(terrain.movement.fall_reach(terrain.size.height as f64)) as usize + 1;
        let end = (columns.end + reach + 1).next_multiple_of(64).min(terrain.size.width);
        self.add(&Window { columns: columns.start.saturating_sub(reach) / 64 * 64..end, rows });
    }

    fn add_around(&mut self, terrain: &Terrain, span: Span, upper: f64, lower: f64) {
        let rows = terrain.rows_passed(upper - 1.0, lower + 1.0);
        let columns = terrain.columns_under(span.widened(1.0));
        self.add(&Window { columns, rows });
    }

    #[inline]
    pub fn add(&mut self, Window { columns, rows }: &Window) {
        for own in self.rows_mut(rows) {
            *own = [own[0].min(columns.start as u32), own[1].max(columns.end as u32)];
        }
    }

    pub fn add_all(&mut self, other: &Self) {
        for (own, more) in self.rows_mut(&other.all_rows()).iter_mut().zip(&other.rows) {
            *own = [own[0].min(more[0]), own[1].max(more[1])];
        }
    }

    fn all_rows(&self) -> Range<usize> {
        self.top..self.top + self.rows.len()
    }

    #[inline]
    fn rows_mut(&mut self, rows: &Range<usize>) -> &mut [[u32; 2]] {
        if rows.is_empty() {
            return &mut [];
        }
        if self.rows.is_empty() {
            self.top = rows.start;
        }
        if rows.start < self.top {
            self.rows.splice(0..0, std::iter::repeat_n(NOTHING, self.top - rows.start));
            self.top = rows.start;
        }
        if rows.end > self.all_rows().end {
            self.rows.resize(rows.end - self.top, NOTHING);
        }
        &mut self.rows[rows.start - self.top..rows.end - self.top]
    }

    /// The least box that holds it all, unless it is empty.
    pub fn window(&self) -> Option<Window> {
        let [start, end] =
            self.rows.iter().fold(NOTHING, |all, own| [all[0].min(own[0]), all[1].max(own[1])]);
        (start < end)
            .then(|| Window { columns: start as usize..end as usize, rows: self.all_rows() })
    }

    pub fn meets(&self, Window { columns, rows }: &Window) -> bool {
        let mut read = rows.clone().filter_map(|y| self.rows.get(y.checked_sub(self.top)?));
        read.any(|&[start, end]| overlap(&(start as usize..end as usize), columns))
    }
}
