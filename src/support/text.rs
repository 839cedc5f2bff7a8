//! How numbers, lists and the user's own text are printed.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::fmt::{self, Display, Write};
use std::io;
use std::path::Path;

/// Prints with at most four places and no trailing zeros.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Decimal(pub f64);

impl Decimal {
    #[inline]
    pub fn push_to(self, text: &mut Vec<u8>) {
        // Most are whole or halves, and rounding is a slow call.
        let halves = (2.0 * self.0) as u32;
        if f64::from(halves) - 2.0 * self.0 == 0.0 {
            push_integer(text, (halves / 2).into());
            if halves % 2 == 1 {
                text.extend_from_slice(b".5");
            }
        } else {
            self.push_rounded(text);
        }
    }

    #[cold]
    fn push_rounded(self, text: &mut Vec<u8>) {
        // Writing to a vector cannot fail.
        _ = io::Write::write_fmt(text, format_args!("{self}"));
    }
}

impl Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A large number has no room for four more places.
        let whole = self.0 as i64;
        match self.0 - whole as f64 {
            0.0 => write!(f, "{whole}"),
            0.5 => write!(f, "{whole}.5"),
            _ => write_ten_thousandths((self.0 * 10_000.0).round() as i64, f),
        }
    }
}

pub(crate) fn write_ten_thousandths(value: i64, out: &mut impl Write) -> fmt::Result {
    if value < 0 {
        out.write_char('-')?;
    }
    let whole = value.unsigned_abs() / 10_000;
    let fraction = value.unsigned_abs() % 10_000;
    out.write_str(itoa::Buffer::new().format(whole))?;
    if fraction == 0 {
        return Ok(());
    }
    out.write_char('.')?;
    // The leading 1 keeps the fraction's leading zeros.
    out.write_str(itoa::Buffer::new().format(10_000 + fraction)[1..].trim_end_matches('0'))
}

/// Reports and pictures are mostly coordinates, so numbers below 10,000 are copied from a table.
/// Each has its digits from the left, and their count in the last byte.
static SHORT: [[u8; 8]; 10_000] = {
    let mut table = [[0; 8]; 10_000];
    let mut number = 0usize;
    while number < 10_000 {
        let len = if number == 0 { 1 } else { number.ilog10() as usize + 1 };
        let mut place = len;
        let mut rest = number;
        while place > 0 {
            place -= 1;
            table[number][place] = b'0' + (rest % 10) as u8;
            rest /= 10;
        }
        table[number][7] = len as u8;
        number += 1;
    }
    table
};

/// [`push_integer`] for a writer, which can take nothing back. A copy of a known length needs no call.
#[cfg(feature = "cli")]
#[inline]
pub(crate) fn write_integer(out: &mut (impl io::Write + ?Sized), number: u64) -> io::Result<()> {
    match number {
        0..10 => out.write_all(&SHORT[number as usize][..1]),
        10..100 => out.write_all(&SHORT[number as usize][..2]),
        100..1000 => out.write_all(&SHORT[number as usize][..3]),
        1000..10_000 => out.write_all(&SHORT[number as usize][..4]),
        _ => out.write_all(itoa::Buffer::new().format(number).as_bytes()),
    }
}

#[inline]
pub(crate) fn push_integer(line: &mut Vec<u8>, number: u64) {
    if let Some(digits) = SHORT.get(number as usize)
        && number < 10_000
    {
        let end = line.len() + usize::from(digits[7]);
        line.extend_from_slice(digits);
        line.truncate(end);
    } else {
        line.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
    }
}

/// Reads `3,4.5` or `(3, 4.5)`.
#[cfg(feature = "game-file")]
pub(crate) fn parse_point(text: &str) -> Option<[f64; 2]> {
    let (x, y) = text.trim().trim_start_matches('(').trim_end_matches(')').split_once(',')?;
    let number =
        |text: &str| text.trim().parse().ok().filter(|number| (-1e9..1e9).contains(number));
    Some([number(x)?, number(y)?])
}

/// The numbers of a list such as `2,10-14`; none if the text is no such list.
#[cfg(feature = "game-file")]
pub(crate) fn parse_ranges(text: &str) -> Vec<std::ops::RangeInclusive<i64>> {
    let range = |part: &str| {
        let part = part.trim();
        let dash = part.get(1..)?.find('-').map(|at| at + 1);
        let (first, last) = dash.map_or((part, part), |at| (&part[..at], &part[at + 1..]));
        Some(first.trim().parse().ok()?..=last.trim().parse().ok()?)
            .filter(|range| !range.is_empty())
    };
    text.split(',').map(range).collect::<Option<_>>().unwrap_or_default()
}

/// The bases in which programs print distances.
pub(crate) const LABEL_BASES: [u32; 3] = [10, 36, 16];

/// With the digits 0 to 9 and a to z, as the book labels cells.
pub(crate) fn base_36(value: usize) -> String {
    let rests = std::iter::successors(Some(value), |rest| Some(rest / 36).filter(|&rest| rest > 0));
    let digits: Vec<_> =
        rests.filter_map(|rest| char::from_digit((rest % 36) as u32, 36)).collect();
    digits.iter().rev().collect()
}

/// A file's name without its extension. Either kind of slash ends a folder, since a level may
/// hold a path from another system.
pub(crate) fn stem_of(path: &str) -> &str {
    let name = path.rsplit(['/', '\\']).find(|part| !part.is_empty()).unwrap_or_default();
    Path::new(name).file_stem().and_then(OsStr::to_str).unwrap_or_default()
}

/// `1 loop`, `2 loops`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The first `most` items, and a count of the rest.
pub(crate) fn listed<T: Display>(
    items: impl IntoIterator<Item = T>,
    separator: &str,
    most: usize,
) -> String {
    let mut items = items.into_iter();
    let shown: Vec<_> = items.by_ref().take(most).map(|item| item.to_string()).collect();
    match items.count() {
        0 => shown.join(separator),
        rest => format!("{} and {rest} more", shown.join(separator)),
    }
}

/// Whether a character could steer a terminal, break a line or reorder the text around it.
pub(crate) fn steers(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// Spells out the characters that [steer](steers).
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(steers) {
        return text.into();
    }
    let mut safe = String::new();
    for c in text.chars() {
        if steers(c) { safe.extend(c.escape_default()) } else { safe.push(c) }
    }
    safe.into()
}

/// A piece of the input, quoted and cut short for a message.
pub(crate) fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(40).collect();
    let rest = if shown.len() < text.len() { "..." } else { "" };
    format!("'{}{rest}'", printable(&shown))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_have_at_most_four_places_and_no_negative_zero() {
        let printed =
            [2.0, 2.5, 1.0 / 3.0, -0.05, -0.000_01, 0.999_99].map(|x| Decimal(x).to_string());
        assert_eq!(printed, ["2", "2.5", "0.3333", "-0.05", "0", "1"]);
    }

    #[test]
    fn integers_are_spelled_as_the_standard_library_does() {
        for number in (0..10_100).chain([u64::MAX]) {
            let mut line = Vec::new();
            push_integer(&mut line, number);
            assert_eq!(line, number.to_string().into_bytes());
        }
    }

    #[test]
    fn escape_sequences_are_spelled_out() {
        assert_eq!(printable("a\x1b[2J\tb"), "a\\u{1b}[2J\\tb");
    }
}
