//! Recognises UTF-16, which Windows writes with or without a byte order mark.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

/// Bytes that are enough to judge by.
const SAMPLE: usize = 1024;

pub(in crate::format) fn utf16_encoding(head: &[u8]) -> Option<&'static Encoding> {
    let is_ascii = |unit: u16| matches!(unit, 0x09 | 0x0A | 0x0D | 0x1B | 0x20..=0x7E);
    // Arrows, box characters and blocks.
    let is_drawn = |unit: u16| matches!(unit, 0xA0..=0xFF | 0x2000..=0x27FF);
    let is_text = |order: fn([u8; 2]) -> u16| {
        let units = || head[..head.len().min(SAMPLE)].as_chunks().0.iter().map(|&pair| order(pair));
        let is_picture = || {
            units().all(|unit| is_ascii(unit) || is_drawn(unit))
                && units().any(|unit| unit >> 8 == 0x25)
                && head.iter().take(SAMPLE).any(|&byte| byte == 0)
        };
        units().take(2).filter(|&unit| is_ascii(unit)).count() == 2 || is_picture()
    };
    match head {
        [0xFF, 0xFE, ..] => Some(UTF_16LE),
        [0xFE, 0xFF, ..] => Some(UTF_16BE),
        _ if is_text(u16::from_le_bytes) => Some(UTF_16LE),
        _ => is_text(u16::from_be_bytes).then_some(UTF_16BE),
    }
}
