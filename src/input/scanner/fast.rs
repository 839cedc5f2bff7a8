//! The fast path for a row as programs print it: numbers up to 15, one separator between them.
//!
//! The first pass judges each byte by its two neighbours alone, so it compiles to vector code.
//! The second gathers the values without a branch. Anything unusual is left to the plain scanner.

use crate::maze::Links;

/// The bytes that are judged at once. Setting up for many costs more than a short line does.
const SHORT: usize = 32;
const LONG: usize = 256;
/// Marks a byte that does not end a number.
const SKIP: u8 = 16;

/// Replaces `row` with the line's numbers. False, with `row` in any state, if the line is unusual.
pub(crate) fn parse_row(line: &[u8], row: &mut Vec<Links>) -> bool {
    let separator =
        line.iter().take(3).copied().find(|byte| !byte.is_ascii_digit()).unwrap_or(b' ');
    let line = line.strip_suffix(&[separator]).unwrap_or(line);
    if !matches!(separator, b' ' | b',' | b'\t' | b';')
        || !line.last().is_some_and(u8::is_ascii_digit)
    {
        return false;
    }
    row.clear();
    if line.len() < SHORT {
        return parse_in_blocks::<SHORT, { SHORT + 2 }>(line, separator, row);
    }
    parse_in_blocks::<LONG, { LONG + 2 }>(line, separator, row)
}

/// `PADDED` is two more than `BLOCK`.
#[inline]
fn parse_in_blocks<const BLOCK: usize, const PADDED: usize>(
    line: &[u8],
    separator: u8,
    row: &mut Vec<Links>,
) -> bool {
    let mut window = [separator; PADDED];
    let mut values = [SKIP; PADDED];
    let mut gathered = [Links::NONE; BLOCK];
    for (index, block) in line.chunks(BLOCK).enumerate() {
        // The block, with the byte before it and the byte after it.
        window[0] = window[BLOCK];
        window[1..=block.len()].copy_from_slice(block);
        window[block.len() + 1] = line.get((index + 1) * BLOCK).copied().unwrap_or(separator);
        if !classify::<BLOCK>(&window, separator, block.len(), &mut values) {
            return false;
        }
        // A separator follows each number, so of two bytes at most one ends one.
        values[block.len()] = SKIP;
        let mut count = 0u8;
        for &[first, second] in &values.as_chunks().0[..block.len().div_ceil(2)] {
            let value = first.min(second);
            gathered[usize::from(count)] = Links::from_low_bits(value);
            count += u8::from(value < SKIP);
        }
        row.extend_from_slice(&gathered[..count.into()]);
    }
    true
}

/// Writes each number's value at its last digit and `SKIP` elsewhere. False if anything is amiss.
/// A whole block is judged, so that no loop has a remainder; only the first `len` bytes count.
#[inline]
fn classify<const BLOCK: usize>(
    window: &[u8],
    separator: u8,
    len: usize,
    values: &mut [u8],
) -> bool {
    let mut is_amiss = false;
    let last = (len - 1) as u8;
    for place in 0..BLOCK {
        let before = window[place];
        let byte = window[place + 1];
        let after = window[place + 2];
        let digit = byte.wrapping_sub(b'0');
        let is_first = before == separator;
        let is_last = after == separator;
        let is_gap = (byte == separator) & !is_first;
        let is_units = is_last & ((is_first & (digit < 10)) | (!is_first & (digit < 6)));
        let is_tens = is_first & !is_last & (digit == 1);
        is_amiss |= !(is_gap | is_units | is_tens) & (place as u8 <= last);
        values[place] =
            if is_units { digit.wrapping_add(if is_first { 0 } else { 10 }) } else { SKIP };
    }
    !is_amiss
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::numbers_of;
    use super::*;

    proptest! {
        #![proptest_config(crate::support::testing::seeded(512))]

        #[test]
        fn whatever_is_accepted_equals_the_plain_scan(line in "[0-9]{1,2}([ ,][01]?[0-6]){0,3}[ ,x]{0,2}") {
            let mut row = Vec::new();
            if parse_row(line.as_bytes(), &mut row) {
                let plain: Vec<_> = numbers_of(&line).collect();
                prop_assert_eq!(row.iter().map(|links| Some(links.bits().into())).collect::<Vec<_>>(), plain);
            }
        }
    }
}
