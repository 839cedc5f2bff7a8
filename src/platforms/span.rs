//! A closed interval of places that the middle of the body's feet can be at.
//!
//! With the standard library's rounding, a room takes 1.3 times as long.

/// Lengths that differ by less than this are equal. Touching is allowed wherever overlapping is
/// not, so exact ties are everyday cases, and rounding must not decide them.
pub(super) const EPSILON: f64 = 1e-7;

/// The overlap that holding or touching takes: enough to show in four decimals.
pub(super) const GRIP: f64 = 2e-4;

#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub(super) struct Span {
    pub lo: f64,
    pub hi: f64,
}

/// Where a flight may begin or end, and where it would rather.
#[derive(Debug, Clone, Copy)]
pub(super) struct Endpoint {
    pub allowed: Span,
    pub comfortable: Span,
}

/// `f64::max` and `min` spend instructions on NaN, which cannot occur here.
#[inline]
fn larger(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[inline]
fn smaller(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

impl Span {
    #[inline]
    pub fn new(lo: f64, hi: f64) -> Self {
        Self { lo, hi }
    }

    #[inline]
    pub fn point(x: f64) -> Self {
        Self::new(x, x)
    }

    #[inline]
    pub fn widened(self, by: f64) -> Self {
        Self::new(self.lo - by, self.hi + by)
    }

    /// The common part, which may be inside out.
    #[inline]
    pub fn clipped(self, other: Self) -> Self {
        Self::new(larger(self.lo, other.lo), smaller(self.hi, other.hi))
    }

    /// The common part, even if it is a single point.
    #[inline]
    pub fn meet(self, other: Self) -> Option<Self> {
        Some(self.clipped(other)).filter(|common| common.len() >= -EPSILON)
    }

    /// Whether this reaches into `other`, beyond touching its ends.
    #[inline]
    pub fn enters(self, other: Self) -> bool {
        self.lo < other.hi - EPSILON && self.hi > other.lo + EPSILON
    }

    /// The smallest span that holds this one and `x`, where this one may be inside out.
    #[inline]
    pub fn including(self, x: f64) -> Self {
        Self::new(smaller(self.lo, x), larger(self.hi, x))
    }

    #[inline]
    pub fn nearest_to(self, x: f64) -> f64 {
        smaller(larger(x, self.lo), self.hi)
    }

    #[inline]
    pub fn middle(self) -> f64 {
        0.5 * (self.lo + self.hi)
    }

    #[inline]
    pub fn len(self) -> f64 {
        self.hi - self.lo
    }
}

/// The nearest whole number, for any below 2^51. Unlike `f64::round` and a cast, it takes two
/// instructions everywhere.
#[inline]
fn nearest(value: f64) -> i64 {
    /// Doubles of this size are 1 apart, so adding it rounds, and leaves the number in the low bits.
    const SHIFT: f64 = 1.5 * (1_u64 << 52) as f64;
    (value + SHIFT).to_bits() as i64 - SHIFT.to_bits() as i64
}

/// Rounds down, forgiving a rounding error.
#[inline]
pub(super) fn floor(value: f64) -> i64 {
    nearest(value + (EPSILON - 0.5))
}

#[inline]
pub(super) fn ceil(value: f64) -> i64 {
    floor(value + (1.0 - 2.0 * EPSILON))
}

#[inline]
pub(super) fn is_whole(value: f64) -> bool {
    floor(value) == ceil(value)
}

/// A number that lengths share if they are equal but for rounding errors, and that sorts as they do.
#[inline]
pub(super) fn rounded(value: f64) -> i64 {
    nearest(value.min(1e9) * 1_048_576.0)
}
