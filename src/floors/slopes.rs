//! A tree for long slopes, where they are so many that every column would be full of them.
//!
//! Each node holds its slopes between two straight lines, and its halves part them by their height
//! at one end or by where they lie. A query then passes about the square root of them, and the
//! logarithm if they do not cross. Slopes that cross are cut into upright strips, in each of which
//! few of them do. The lines are in floating point with room to spare, so they only rule slopes out.
//!
//! Among 10,000 long slopes it is 18 times as fast as columns, and 6 times without its strips.

use std::ops::Range;

use super::segment::Segment;

const LEAF: usize = 16;
/// A slope is held once for each strip. There are no more strips than this many pieces allow.
const MOST_PIECES: usize = 1 << 19;

/// A slope as a line that goes on beyond its ends.
#[derive(Debug, Clone, Copy)]
struct Slope {
    id: u32,
    span: [f64; 2],
    y: f64,
    rise: f64,
}

impl Slope {
    fn height_at(&self, x: f64) -> f64 {
        self.y + self.rise * (x - self.span[0])
    }

    /// What of it lies between two x.
    fn within(&self, [left, right]: [f64; 2]) -> Option<Self> {
        let span = [self.span[0].max(left), self.span[1].min(right)];
        (span[0] <= span[1]).then(|| Self { span, y: self.height_at(span[0]), ..*self })
    }
}

#[derive(Debug, Clone, Copy, Default)]
struct Node {
    span: [f64; 2],
    /// The height at the left end and the rise, of the line above the slopes and the one below.
    lines: [[f64; 2]; 2],
    /// More than rounding can lose of a height, also by way of an x.
    spare: f64,
}

impl Node {
    fn around(slopes: &[Slope], least_spare: f64) -> Self {
        let span = [extent(slopes, |own| own.span[0])[0], extent(slopes, |own| own.span[1])[1]];
        let [left, right] = span.map(|x| extent(slopes, |own| own.height_at(x)));
        let size = |numbers: [f64; 2]| numbers[0].abs().max(numbers[1].abs());
        let spare = least_spare
            + 1e-12
                * (size(left) + size(right) + size(span) * size(extent(slopes, |own| own.rise)));
        let width = (span[1] - span[0]).max(1.0);
        let line = |side: usize, by: f64| [left[side] + by, (right[side] - left[side]) / width];
        Self { span, lines: [line(0, -spare), line(1, spare)], spare }
    }

    /// The least and the greatest height that a slope of it can have at `x`.
    #[inline]
    fn heights_at(&self, x: f64) -> [f64; 2] {
        self.lines.map(|[y, rise]| y + rise * (x - self.span[0]))
    }
}

fn extent(slopes: &[Slope], of: impl Fn(&Slope) -> f64) -> [f64; 2] {
    slopes
        .iter()
        .map(of)
        .fold([f64::MAX, f64::MIN], |[least, most], own| [least.min(own), most.max(own)])
}

#[derive(Debug, Clone, Default)]
pub(super) struct Slopes {
    /// Where the first strip begins, and how wide each is.
    left: i64,
    width: i64,
    strips: Vec<Tree>,
}

#[derive(Debug, Clone)]
struct Tree {
    /// The halves of node `n` are `2n + 1` and `2n + 2`.
    nodes: Vec<Node>,
    /// Each node has a range of these, and its halves have the halves of that.
    slopes: Vec<Slope>,
}

fn halves(all: &Range<usize>) -> [Range<usize>; 2] {
    let middle = usize::midpoint(all.start, all.end);
    [all.start..middle, middle..all.end]
}

impl Slopes {
    pub fn new(segments: &[Segment], ids: impl Iterator<Item = u32>) -> Self {
        let slope = |id: u32| {
            let Segment { left, right } = segments[id as usize];
            let rise = (right.y.0 - left.y.0) as f64 / (right.x.0 - left.x.0) as f64;
            Slope { id, span: [left.x.0 as f64, right.x.0 as f64], y: left.y.0 as f64, rise }
        };
        let slopes: Vec<_> = ids.map(slope).collect();
        if slopes.is_empty() {
            return Self::default();
        }
        let all = Node::around(&slopes, 1.0);
        let [left, right] = all.span.map(|x| x as i64);
        let count = strips_for(&slopes, &all);
        let width = (right - left) / count as i64 + 1;
        let strip = |nth: i64| {
            // A little over, for what rounding does to a large x.
            let spare = 1.0 + 1e-12 * (left.abs().max(right.abs()) as f64);
            let xs =
                [(left + nth * width) as f64 - spare, (left + (nth + 1) * width) as f64 + spare];
            Tree::new(slopes.iter().filter_map(|slope| slope.within(xs)).collect(), all.spare)
        };
        Self { left, width, strips: (0..count as i64).map(strip).collect() }
    }

    /// Offers each slope that may be within some heights somewhere between two x, the higher first,
    /// and once for each strip. `offer` returns how far down the search is still to go.
    #[inline]
    pub fn search(
        &self,
        xs: [i64; 2],
        [top, bottom]: [i64; 2],
        mut offer: impl FnMut(usize) -> i64,
    ) {
        let Some(last) = self.strips.len().checked_sub(1) else { return };
        let [first, last] = xs.map(|x| (((x - self.left).max(0) / self.width) as usize).min(last));
        let mut query = Query { xs: xs.map(|x| x as f64), top: top as f64, bottom: bottom as f64 };
        for tree in self.strips.iter().take(last + 1).skip(first) {
            if !tree.slopes.is_empty() {
                tree.visit(0, 0..tree.slopes.len(), &mut query, &mut offer);
            }
        }
    }
}

/// Enough that a slope crosses about a leaf of others in each, as far as that is worth the memory.
fn strips_for(slopes: &[Slope], all: &Node) -> usize {
    let [least, most] = extent(slopes, |own| own.rise);
    let [top, bottom] = all.heights_at(f64::midpoint(all.span[0], all.span[1]));
    let crossed = (most - least) * (all.span[1] - all.span[0]) / (bottom - top);
    let wanted = (crossed * (slopes.len() / LEAF) as f64) as usize;
    wanted.min(slopes.len().isqrt() / 4).min(MOST_PIECES / slopes.len()).max(1)
}

impl Tree {
    /// `spare` is what cutting the slopes may have lost of their heights.
    fn new(mut slopes: Vec<Slope>, spare: f64) -> Self {
        let mut nodes = Vec::new();
        let mut pending = Vec::from_iter((!slopes.is_empty()).then_some((0, 0..slopes.len())));
        while let Some((number, range)) = pending.pop() {
            let own = &mut slopes[range.clone()];
            let node = Node::around(own, spare);
            nodes.resize(nodes.len().max(number + 1), Node::default());
            nodes[number] = node;
            if own.len() > LEAF {
                part(own, node);
                pending.extend((2 * number + 1..).zip(halves(&range)));
            }
        }
        Self { nodes, slopes }
    }

    fn visit(
        &self,
        number: usize,
        range: Range<usize>,
        query: &mut Query,
        offer: &mut impl FnMut(usize) -> i64,
    ) {
        if range.len() <= LEAF {
            for slope in &self.slopes[range] {
                if query.may_meet(slope, self.nodes[number].spare) {
                    query.bottom = offer(slope.id as usize) as f64;
                }
            }
            return;
        }
        let [first, second] = halves(&range);
        let [a, b] = [(2 * number + 1, first), (2 * number + 2, second)]
            .map(|(half, range)| (query.top_of(&self.nodes[half]), half, range));
        for (top, half, range) in if a.0 <= b.0 { [a, b] } else { [b, a] } {
            if top <= query.bottom {
                self.visit(half, range, query, offer);
            }
        }
    }
}

struct Query {
    xs: [f64; 2],
    top: f64,
    bottom: f64,
}

impl Query {
    #[inline]
    fn may_meet(&self, slope: &Slope, spare: f64) -> bool {
        let a = slope.height_at(self.xs[0]);
        let b = slope.height_at(self.xs[1]);
        ((a + spare >= self.top) | (b + spare >= self.top))
            & ((a - spare <= self.bottom) | (b - spare <= self.bottom))
    }

    /// The least height of a node's slopes; infinite if none can be met.
    #[inline]
    fn top_of(&self, node: &Node) -> f64 {
        let left = self.xs[0].max(node.span[0]);
        let right = self.xs[1].min(node.span[1]);
        let [a, b] = [left, right].map(|x| node.heights_at(x));
        if left <= right && a[1].max(b[1]) >= self.top { a[0].min(b[0]) } else { f64::INFINITY }
    }
}

/// Orders slopes so that their two halves differ as much as can be.
fn part(slopes: &mut [Slope], Node { span, .. }: Node) {
    let keys: [&dyn Fn(&Slope) -> f64; 2] =
        [&|own| own.height_at(span[0]), &|own| own.height_at(span[1])];
    let middle = |own: &Slope| own.span[0] + own.span[1];
    let spread = |key: &dyn Fn(&Slope) -> f64| {
        let [least, most] = extent(slopes, key);
        most - least
    };
    // Slopes that lie side by side are parted by place, and those above one another by height.
    let lies_apart = spread(&middle) > span[1] - span[0];
    let key =
        if lies_apart { &middle } else { keys[usize::from(spread(keys[1]) > spread(keys[0]))] };
    slopes.select_nth_unstable_by(slopes.len() / 2, |a, b| key(a).total_cmp(&key(b)));
}
