//! Which floor a point stands on, or would fall onto. Floors are line segments, slopes included.
//!
//! ```
//! use mazekit::floors::{Coordinate, Floors, Point, Segment};
//!
//! let slope = Segment::new(Point::new(0, 0), Point::new(3, 3));
//! let floors = Floors::new(vec![slope]);
//! let under = floors.below(Point::new(1, -5), Coordinate::ZERO).expect("a floor");
//! assert_eq!((under.id(), under.y(), under.is_on()), (0, Coordinate::from(1), false));
//! assert!(floors.on(Point::new(1, 1), Coordinate::ZERO).is_some());
//! ```

mod columns;
mod coordinate;
mod guide;
mod level;
mod segment;
mod slopes;

pub use coordinate::Coordinate;
pub use level::{items_within, top_surfaces};
pub use segment::{Point, Segment};

use self::columns::Index;
use self::segment::Fraction;
use self::slopes::Slopes;

/// The floor that was found under a point.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Contact {
    id: usize,
    y: Coordinate,
    is_on: bool,
}

impl Contact {
    /// The floor's place among the segments, from 0.
    pub fn id(self) -> usize {
        self.id
    }

    /// The floor's height at the point's x.
    pub fn y(self) -> Coordinate {
        self.y
    }

    /// Whether the point is on the floor, within the tolerance, and not just above it.
    pub fn is_on(self) -> bool {
        self.is_on
    }
}

/// Segments with an index over them. Every answer is exact.
#[derive(Debug, Clone)]
pub struct Floors {
    segments: Vec<Segment>,
    index: Index,
    slopes: Slopes,
}

impl Floors {
    /// Vertical segments keep their numbers, but are walls and never a floor.
    pub fn new(segments: Vec<Segment>) -> Self {
        let (index, long) = Index::new(&segments);
        Self { index, slopes: Slopes::new(&segments, long.into_iter()), segments }
    }

    /// The floor nearest the point within `tolerance` above or below it, else the first one met
    /// going straight down. End points count, and ties go to the lowest id.
    #[inline]
    pub fn below(&self, point: Point, tolerance: Coordinate) -> Option<Contact> {
        // More than any two coordinates are apart, and still safe to add to one.
        self.nearest(point, tolerance.0.max(0), i64::MAX / 2)
    }

    /// Like [`Self::below`], but only a floor that the point is on.
    #[inline]
    pub fn on(&self, point: Point, tolerance: Coordinate) -> Option<Contact> {
        self.nearest(point, tolerance.0.max(0), tolerance.0.max(0))
    }

    /// The ids of the floors that come within `radius` of a point, in order.
    pub fn within(&self, point: Point, radius: Coordinate) -> Vec<usize> {
        let left = point.x.0 - radius.0;
        let right = point.x.0 + radius.0;
        let y = point.y.0;
        let mut ids = Vec::new();
        for column in self.index.column_at(left)..=self.index.column_at(right) {
            let (entries, may_meet) = self.index.below(column, y - radius.0, left, right);
            let near = entries.iter().take_while(|entry| entry.ceiling <= y + radius.0);
            ids.extend(near.filter(|entry| may_meet(entry)).map(|entry| entry.id as usize));
        }
        self.slopes.search([left, right], [y - radius.0, y + radius.0], |id| {
            ids.push(id);
            y + radius.0
        });
        ids.sort_unstable();
        ids.dedup();
        ids.retain(|&id| radius.0 >= 0 && self.segments[id].is_within(radius, point));
        ids
    }

    /// The floor nearest the point that is at most `tolerance` above it or `depth` below it.
    #[inline]
    fn nearest(&self, point: Point, tolerance: i64, depth: i64) -> Option<Contact> {
        let x = point.x.0;
        let y = point.y.0;
        let (entries, may_meet) = self.index.below(self.index.column_at(x), y - tolerance, x, x);
        let mut search = Search { point, tolerance, depth, best: None };
        for entry in entries {
            if entry.ceiling > y + search.depth {
                break;
            }
            if may_meet(entry) {
                search.consider(entry.id as usize, &self.segments);
            }
        }
        self.slopes.search([x, x], [y - tolerance, y + search.depth], |id| {
            search.consider(id, &self.segments);
            y + search.depth
        });
        search.best.map(|(_, contact)| contact)
    }
}

/// For the floor nearest a point.
struct Search {
    point: Point,
    tolerance: i64,
    /// No floor further off than this can be the nearest.
    depth: i64,
    /// With its distance.
    best: Option<(Fraction, Contact)>,
}

impl Search {
    #[inline]
    fn consider(&mut self, id: usize, segments: &[Segment]) {
        let floor = segments[id];
        let x = self.point.x.0;
        let y = self.point.y.0;
        if x < floor.left.x.0 || x > floor.right.x.0 {
            return;
        }
        let height = floor.height_at(x);
        let gap = height.plus(-y).abs();
        let is_better = self
            .best
            .is_none_or(|(best_gap, best)| gap.compare(best_gap).then(id.cmp(&best.id)).is_lt());
        if height.whole >= y - self.tolerance && gap.ceiling() <= self.depth && is_better {
            self.depth = gap.ceiling();
            let contact =
                Contact { id, y: Coordinate(height.whole), is_on: self.depth <= self.tolerance };
            self.best = Some((gap, contact));
        }
    }
}
