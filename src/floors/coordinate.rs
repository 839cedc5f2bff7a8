//! Decimal numbers held exactly, so that a point on a slope is never missed by a rounding error.

use std::fmt;
use std::ops::Neg;
use std::str::FromStr;

use crate::ParseError;
use crate::support::text::write_ten_thousandths;

const PLACES: i32 = 9;
const ONE: i64 = 1_000_000_000;
/// Differences then fit 64 bits, and sums of their products 128.
const LIMIT: i64 = ONE * ONE;

/// A number from -10^9 to 10^9, exact to nine decimal places. It displays with at most four.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub struct Coordinate(pub(super) i64);

impl Coordinate {
    /// The origin, and no tolerance.
    pub const ZERO: Self = Self(0);

    /// The nearest coordinate, or `None` if the value is out of range or not a number.
    pub fn from_f64(value: f64) -> Option<Self> {
        // Scaling the two parts apart keeps large whole numbers exact.
        let whole = value as i64;
        let fraction = value - whole as f64;
        let scaled = || {
            whole * ONE + if fraction == 0.0 { 0 } else { (fraction * ONE as f64).round() as i64 }
        };
        (value.abs() <= ONE as f64).then(|| Self(scaled()))
    }

    /// The nearest floating-point number.
    pub fn to_f64(self) -> f64 {
        (self.0 / ONE) as f64 + (self.0 % ONE) as f64 / ONE as f64
    }

    /// The same height, counted upwards from another.
    #[cfg(feature = "cli")]
    pub(crate) fn measured_up_from(self, bottom: Self) -> Self {
        Self(bottom.0 - self.0)
    }
}

impl From<i16> for Coordinate {
    fn from(value: i16) -> Self {
        Self(i64::from(value) * ONE)
    }
}

impl Neg for Coordinate {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl fmt::Display for Coordinate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const DROPPED: i64 = ONE / 10_000;
        write_ten_thousandths((self.0 + self.0.signum() * DROPPED / 2) / DROPPED, f)
    }
}

impl FromStr for Coordinate {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let bad = || ParseError::expected("a number such as 12, -3.5 or 1e3");
        let (sign, unsigned) = match text.strip_prefix(['-', '−']) {
            Some(rest) => (-1, rest),
            None => (1, text.strip_prefix('+').unwrap_or(text)),
        };
        let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let exponent: i16 = exponent.parse().map_err(|_| bad())?;
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let digits = || whole.bytes().chain(fraction.bytes());
        if digits().next().is_none() || !digits().all(|digit| digit.is_ascii_digit()) {
            return Err(bad());
        }
        // One digit more than is kept, to round by.
        let wanted = whole.len() as i64 + i64::from(exponent) + i64::from(PLACES) + 1;
        let padded = digits().chain(std::iter::repeat(b'0')).take(wanted.max(0) as usize);
        let tenths = padded
            .fold(0u64, |sum, digit| sum.saturating_mul(10).saturating_add((digit - b'0').into()));
        match (tenths.saturating_add(5) / 10) as i64 {
            value @ ..=LIMIT => Ok(Self(sign * value)),
            _ => Err(ParseError::expected("a number from -1000000000 to 1000000000")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_are_read_exactly() {
        let read = |text: &str| text.parse::<Coordinate>().ok().map(|value| value.0);
        assert_eq!(read("-0.1"), Some(-ONE / 10));
        assert_eq!(read("0.30000000000000004"), read(".3"));
        assert_eq!(read("2.5e-3"), Some(2_500_000));
        assert_eq!(read("1e9"), Some(LIMIT));
        assert_eq!(["1000000001", "1e400", "nan", "", "-", "1.2.3"].map(read), [None; 6]);
    }
}
