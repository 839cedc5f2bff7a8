//! Points and segments, and the exact arithmetic between them.

use std::cmp::Ordering;
use std::str::FromStr;

use super::Coordinate;
use crate::ParseError;

/// A place in the plane. y points down.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Point {
    /// To the right.
    pub x: Coordinate,
    /// Down.
    pub y: Coordinate,
}

impl Point {
    /// The point at `x`, `y`.
    pub fn new(x: impl Into<Coordinate>, y: impl Into<Coordinate>) -> Self {
        Self { x: x.into(), y: y.into() }
    }

    /// The same point in a world whose y points the other way.
    #[must_use]
    pub fn mirrored(self) -> Self {
        Self { y: -self.y, ..self }
    }

    fn minus(self, other: Self) -> (i128, i128) {
        ((self.x.0 - other.x.0).into(), (self.y.0 - other.y.0).into())
    }

    pub(super) fn is_within(self, radius: Coordinate, other: Self) -> bool {
        let (dx, dy) = self.minus(other);
        dx * dx + dy * dy <= i128::from(radius.0).pow(2)
    }
}

impl FromStr for Point {
    type Err = ParseError;

    /// Parses `x,y`.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let bare = text.trim().trim_start_matches('(').trim_end_matches(')');
        let (x, y) = bare
            .split_once([',', ' '])
            .ok_or_else(|| ParseError::expected("a point X,Y, such as 3,-1.5"))?;
        Ok(Self { x: x.trim().parse()?, y: y.trim().parse()? })
    }
}

/// A straight floor, or a wall if it is vertical.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Segment {
    pub(super) left: Point,
    pub(super) right: Point,
}

impl Segment {
    /// Either end may come first.
    pub fn new(a: Point, b: Point) -> Self {
        if a.x <= b.x { Self { left: a, right: b } } else { Self { left: b, right: a } }
    }

    /// Its ends, the left one first.
    pub fn ends(self) -> [Point; 2] {
        [self.left, self.right]
    }

    pub(super) fn is_wall(self) -> bool {
        self.left.x == self.right.x
    }

    /// Its height at `x`, which lies within its span. It is not a wall.
    #[inline]
    pub(super) fn height_at(self, x: i64) -> Fraction {
        let run = self.right.x.0 - self.left.x.0;
        let rise = self.right.y.0 - self.left.y.0;
        if rise == 0 {
            return Fraction::whole(self.left.y.0);
        }
        // Unsigned division is the quicker one.
        let product =
            u128::from(rise.unsigned_abs()) * u128::from((x - self.left.x.0).unsigned_abs());
        let whole = product / run as u128;
        let change = Fraction {
            whole: whole as i64,
            over: (product - whole * run as u128) as i64,
            under: run,
        };
        if rise > 0 { change } else { change.negated() }.plus(self.left.y.0)
    }

    /// Whether the shortest way from `point` to the segment is no longer than `radius`.
    pub(super) fn is_within(self, radius: Coordinate, point: Point) -> bool {
        let (run, rise) = self.right.minus(self.left);
        let (dx, dy) = point.minus(self.left);
        let along = run * dx + rise * dy;
        let length_squared = run * run + rise * rise;
        if along <= 0 || along >= length_squared {
            return point.is_within(radius, if along <= 0 { self.left } else { self.right });
        }
        let wide_product = |a: i128, b: i128| {
            let (low, high) = a.unsigned_abs().carrying_mul(b.unsigned_abs(), 0);
            (high, low)
        };
        let across = run * dy - rise * dx;
        wide_product(across, across) <= wide_product(i128::from(radius.0).pow(2), length_squared)
    }
}

/// `whole + over / under`, where `0 <= over < under`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Fraction {
    pub whole: i64,
    over: i64,
    under: i64,
}

impl Fraction {
    pub fn whole(whole: i64) -> Self {
        Self { whole, over: 0, under: 1 }
    }

    pub fn plus(self, more: i64) -> Self {
        Self { whole: self.whole + more, ..self }
    }

    fn negated(self) -> Self {
        match self.over {
            0 => Self::whole(-self.whole),
            _ => Self { whole: -self.whole - 1, over: self.under - self.over, ..self },
        }
    }

    pub fn abs(self) -> Self {
        if self.whole < 0 { self.negated() } else { self }
    }

    pub fn ceiling(self) -> i64 {
        self.whole + i64::from(self.over > 0)
    }

    pub fn compare(self, other: Self) -> Ordering {
        let scaled = |a: Self, b: Self| i128::from(a.over) * i128::from(b.under);
        self.whole.cmp(&other.whole).then_with(|| scaled(self, other).cmp(&scaled(other, self)))
    }
}
