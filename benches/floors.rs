//! The floor index, beside an R-tree, a linear scan, and columns that do not clip their floors.

mod common;

use mazekit::floors::{Coordinate, Floors, Point, Segment};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

/// `x0 < x1`, `y0`, `y1`; whole numbers.
#[derive(Clone, Copy)]
struct Floor([f64; 4]);

impl Floor {
    fn height_at(self, x: f64) -> Option<f64> {
        let [x0, x1, y0, y1] = self.0;
        (x0 <= x && x <= x1).then(|| y0 + (y1 - y0) * (x - x0) / (x1 - x0))
    }
}

/// The first of some floors at `y` or up to `depth` below it, in plain floating point.
fn first_below(
    floors: &[Floor],
    ids: impl Iterator<Item = usize>,
    [x, y]: [f64; 2],
    depth: f64,
) -> Option<usize> {
    let heights = ids.filter_map(|id| Some((floors[id].height_at(x)?, id)));
    let within = heights.filter(|&(height, _)| y <= height && height <= y + depth);
    within.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))).map(|(_, id)| id)
}

/// Columns of one width, each sorted by its floors' lowest points.
struct PlainColumns {
    /// A floor's bottom and its id.
    columns: Vec<Vec<(f64, usize)>>,
    /// The greatest height of a floor in each column, which bounds how far a search must look.
    tallest: Vec<f64>,
}

impl PlainColumns {
    const WIDTH: f64 = 16.0;

    fn new(floors: &[Floor], side: f64) -> Self {
        let count = (side / Self::WIDTH) as usize + 4;
        let (mut columns, mut tallest) = (vec![Vec::new(); count], vec![0.0f64; count]);
        for (id, &Floor([x0, x1, y0, y1])) in floors.iter().enumerate() {
            for column in (x0 / Self::WIDTH) as usize..=(x1 / Self::WIDTH) as usize {
                columns[column].push((y0.max(y1), id));
                tallest[column] = tallest[column].max((y1 - y0).abs());
            }
        }
        for column in &mut columns {
            column.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
        Self { columns, tallest }
    }

    fn find(&self, floors: &[Floor], [x, y]: [f64; 2], depth: f64) -> Option<usize> {
        let column = (x / Self::WIDTH) as usize;
        let (entries, mut best) = (&self.columns[column], (y + depth, usize::MAX));
        for &(bottom, id) in &entries[entries.partition_point(|entry| entry.0 < y)..] {
            if bottom - self.tallest[column] > best.0 {
                break;
            }
            best = floors[id]
                .height_at(x)
                .map(|height| (height, id))
                .filter(|&found| found.0 >= y && found < best)
                .unwrap_or(best);
        }
        (best.1 != usize::MAX).then_some(best.1)
    }
}

/// Floors 4 to 31 long, a quarter of them sloped, at one density whatever their number. The long
/// slopes cross at random, or are all as steep.
fn world(count: usize, long_slopes: usize, cross: bool) -> (Vec<Floor>, f64) {
    let (side, mut below) = ((count as f64 * 400.0).sqrt() as u64, common::dice());
    let floors = (0..count).map(|id| {
        let (x, y) = (below(side), below(side));
        let corners = match (id < long_slopes, below(4)) {
            (true, _) if !cross => {
                let (left, right) = (below(side / 4), side - below(side / 4));
                [left, right, y + left, y + right]
            }
            (true, _) => [below(side / 4), side - below(side / 4), y, below(side)],
            (false, 0) => [x, x + 4 + below(28), y + 8, y + below(17)],
            (false, _) => [x, x + 4 + below(28), y, y],
        };
        Floor(corners.map(|place| place as f64))
    });
    (floors.collect(), side as f64)
}

fn point([x, y]: [f64; 2]) -> Point {
    let [x, y] = [x, y].map(|place| Coordinate::from_f64(place).expect("a small number"));
    Point::new(x, y)
}

fn main() {
    const QUERIES: usize = 20_000;
    println!(
        "| Floors | Long slopes | Query | mazekit | rstar | Plain columns | Scan | rstar / mazekit |"
    );
    println!("| --: | --: | --- | --: | --: | --: | --: | --: |");
    let few = [(900, 0), (900, 9), (100_000, 0), (100_000, 1000)]
        .map(|(count, long)| (count, long, true));
    let all = [true, false]
        .into_iter()
        .flat_map(|cross| [1000, 10_000].map(|count| (count, count, cross)));
    for (count, long_slopes, cross) in few.into_iter().chain(all) {
        let (floors, side) = world(count, long_slopes, cross);
        let long_slopes = format!("{long_slopes}{}", if cross { "" } else { ", parallel" });
        let index = Floors::new(
            floors
                .iter()
                .map(|&Floor([x0, x1, y0, y1])| Segment::new(point([x0, y0]), point([x1, y1])))
                .collect(),
        );
        let boxes = floors.iter().zip(0..).map(|(&Floor([x0, x1, y0, y1]), id)| {
            GeomWithData::new(Rectangle::from_corners([x0, y0], [x1, y1]), id)
        });
        let (tree, columns) = (RTree::bulk_load(boxes.collect()), PlainColumns::new(&floors, side));
        // Half of the points are on a floor.
        let mut below = common::dice();
        let places: Vec<[f64; 2]> = (0..QUERIES)
            .map(|query| match floors[below(count as u64) as usize] {
                Floor([x0, _, y0, _]) if query % 2 == 0 => [x0, y0],
                _ => [below(side as u64) as f64, below(side as u64) as f64],
            })
            .collect();
        let points: Vec<_> = places.iter().copied().map(point).collect();
        for (query, depth) in [("on", 0.0), ("above", 2.0 * side)] {
            let ours = |n: usize| {
                let found = if depth > 0.0 {
                    index.below(points[n], Coordinate::ZERO)
                } else {
                    index.on(points[n], Coordinate::ZERO)
                };
                found.map(mazekit::floors::Contact::id)
            };
            let rstar = |n: usize| {
                let near = tree.locate_in_envelope_intersecting(AABB::from_corners(
                    places[n],
                    [places[n][0], places[n][1] + depth],
                ));
                first_below(&floors, near.map(|found| found.data), places[n], depth)
            };
            let plain = |n: usize| columns.find(&floors, places[n], depth);
            let scan = |n: usize| first_below(&floors, 0..count, places[n], depth);
            assert!(
                (0..500).all(|n| ours(n) == scan(n) && rstar(n) == scan(n) && plain(n) == scan(n)),
                "the answers differ"
            );
            let [ours, rstar, plain, scan] = [
                nanoseconds(QUERIES, ours),
                nanoseconds(QUERIES, rstar),
                nanoseconds(QUERIES, plain),
                nanoseconds(200, scan),
            ];
            println!(
                "| {count} | {long_slopes} | {query} | {ours:.0} ns | {rstar:.0} ns | {plain:.0} ns | {scan:.0} ns | {:.1} |",
                rstar / ours
            );
        }
    }
}

fn nanoseconds(queries: usize, answer: impl Fn(usize) -> Option<usize>) -> f64 {
    1e9 * common::fastest(|| (0..queries).filter_map(&answer).sum::<usize>()) / queries as f64
}
