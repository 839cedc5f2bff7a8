//! The spatial index: the plane is cut into columns, each with its floors sorted by height.
//!
//! A floor is listed in every column that it crosses, with only the heights that it has there.
//! That keeps a long slope as cheap to pass over as a short floor. `benches/floors.rs` measures
//! this against an R-tree.
//!
//! Among short floors a query is 8 times as fast as with the tree of `slopes` alone.

use std::ops::Range;

use super::guide::Guide;
use super::segment::Segment;
use crate::support::groups::Groups;

/// Columns are made as narrow as this many entries a floor allows.
const ENTRIES_PER_FLOOR: usize = 6;
/// A query passes each slope that has its height somewhere in its column. If that is more than so
/// many on average, a tree is quicker.
const SLOPES_AT_A_PLACE: f64 = 8.0;

/// The part of one floor that lies in one column.
#[derive(Debug, Clone, Copy)]
pub(super) struct Entry {
    /// Its lowest point, rounded down the screen.
    bottom: i64,
    /// Nothing from this entry to the end of its column is higher than this.
    pub ceiling: i64,
    /// The x that it spans, in the units of [`Column::coarse`].
    left: u32,
    right: u32,
    pub id: u32,
}

#[derive(Debug, Clone, Copy)]
struct Column {
    left: i64,
    /// [`Column::coarse`] drops this many bits.
    shift: u32,
    heights: Guide,
    /// Where its entries end.
    end: u32,
}

impl Column {
    /// An x in 32 bits, counted from the column's left edge. It never reverses an order.
    fn coarse(&self, x: i64) -> u32 {
        ((x - self.left).max(0) >> self.shift).min(u32::MAX.into()) as u32
    }
}

#[derive(Debug, Clone)]
pub(super) struct Index {
    /// From left to right; at least one. The first also serves all that lies to its left.
    columns: Vec<Column>,
    lefts: Guide,
    entries: Vec<Entry>,
    buckets: Vec<u32>,
}

/// The left edges of the columns for some floors, and the right edge of the last.
fn edges(segments: &[Segment], ids: &[u32]) -> (Vec<i64>, i64) {
    let floors = || ids.iter().map(|&id| &segments[id as usize]);
    let mut ends: Vec<_> = floors().flat_map(|floor| [floor.left.x.0, floor.right.x.0]).collect();
    ends.sort_unstable();
    // Edges at quantiles keep the columns even however the floors are bunched.
    let mut lefts: Vec<_> = ends.iter().copied().step_by(2).collect();
    lefts.dedup();
    while floors().map(|floor| crossed(&lefts, floor).len()).sum::<usize>()
        > ENTRIES_PER_FLOOR * ids.len()
    {
        lefts = lefts.into_iter().step_by(2).collect();
    }
    (lefts, ends.last().copied().unwrap_or(0))
}

fn crossed(lefts: &[i64], floor: &Segment) -> Range<usize> {
    let column = |x: i64| lefts.partition_point(|&left| left <= x) - 1;
    column(floor.left.x.0)..column(floor.right.x.0) + 1
}

impl Index {
    /// The index of some floors, and the slopes among them that it leaves out for being too many.
    pub fn new(segments: &[Segment]) -> (Self, Vec<u32>) {
        let mut ids: Vec<_> =
            (0..segments.len() as u32).filter(|&id| !segments[id as usize].is_wall()).collect();
        let (mut lefts, mut right) = edges(segments, &ids);
        let rise = |id: u32| {
            segments[id as usize].left.y.0.abs_diff(segments[id as usize].right.y.0) as f64
        };
        let heights = || ids.iter().flat_map(|&id| segments[id as usize].ends()).map(|end| end.y.0);
        let height =
            heights().max().zip(heights().min()).map_or(0, |(most, least)| most - least) as f64;
        let rises = ids.iter().copied().map(rise).sum::<f64>();
        let mut long = Vec::new();
        if rises > SLOPES_AT_A_PLACE * height * lefts.len() as f64 {
            let least = rises / (4 * ids.len()) as f64;
            (long, ids) = ids.into_iter().partition(|&id| rise(id) > least);
            (lefts, right) = edges(segments, &ids);
        }
        let listed = ids.iter().flat_map(|&id| {
            crossed(&lefts, &segments[id as usize]).map(move |column| (column, id))
        });
        let ids = Groups::new(lefts.len().max(1), listed);

        let mut buckets = Vec::new();
        let guide = Guide::new(&lefts, 0, &mut buckets);
        let mut index = Self { columns: Vec::new(), lefts: guide, entries: Vec::new(), buckets };
        for column in 0..ids.len() {
            let edge = |column: usize| lefts.get(column).copied().unwrap_or(right);
            index.add_column(edge(column), edge(column + 1), &ids[column], segments);
        }
        (index, long)
    }

    fn add_column(&mut self, left: i64, right: i64, ids: &[u32], segments: &[Segment]) {
        let shift = (64 - (right - left).leading_zeros()).saturating_sub(31);
        let mut column = Column { left, shift, heights: self.lefts, end: 0 };
        let first = self.entries.len();
        self.entries.extend(ids.iter().map(|&id| {
            let floor = segments[id as usize];
            let span = [floor.left.x.0.max(left), floor.right.x.0.min(right)];
            let [a, b] = span.map(|x| floor.height_at(x));
            let [left, right] = span.map(|x| column.coarse(x));
            Entry {
                bottom: a.ceiling().max(b.ceiling()),
                ceiling: a.whole.min(b.whole),
                left,
                right,
                id,
            }
        }));
        let entries = &mut self.entries[first..];
        entries.sort_by_key(|entry| entry.bottom);
        entries.iter_mut().rev().fold(i64::MAX, |highest, entry| {
            entry.ceiling = entry.ceiling.min(highest);
            entry.ceiling
        });
        let bottoms: Vec<_> = entries.iter().map(|entry| entry.bottom).collect();
        column.heights = Guide::new(&bottoms, first, &mut self.buckets);
        column.end = self.entries.len() as u32;
        self.columns.push(column);
    }

    #[inline]
    pub fn column_at(&self, x: i64) -> usize {
        let Range { start, end } = self.lefts.around(x, &self.buckets);
        (start + self.columns[start..end].partition_point(|column| column.left <= x))
            .saturating_sub(1)
    }

    /// A column's entries that reach down to `y` or beyond, in order of their lowest points, and
    /// a test of whether an entry may meet the x from `left` to `right`.
    #[inline]
    pub fn below(
        &self,
        column: usize,
        y: i64,
        left: i64,
        right: i64,
    ) -> (&[Entry], impl Fn(&Entry) -> bool) {
        let column = &self.columns[column];
        let Range { start, end } = column.heights.around(y, &self.buckets);
        let first = start + self.entries[start..end].partition_point(|entry| entry.bottom < y);
        let left = column.coarse(left);
        let right = column.coarse(right);
        (&self.entries[first..column.end as usize], move |entry: &Entry| {
            (entry.left <= right) & (left <= entry.right)
        })
    }
}
