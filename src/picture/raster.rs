//! Tells the kinds of picture by their first bytes.

use super::png;
use crate::input::LOOKAHEAD;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Raster {
    Png,
    Jpeg,
    Gif,
    Bmp,
    Pnm,
}

impl Raster {
    /// `head` is the whole input, or at least its first mebibyte.
    pub fn of(head: &[u8]) -> Option<Self> {
        match head {
            _ if head.starts_with(png::SIGNATURE) => Some(Self::Png),
            [0xff, 0xd8, 0xff, ..] => Some(Self::Jpeg),
            [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Some(Self::Gif),
            [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..] => Some(Self::Bmp),
            [b'P', kind @ b'1'..=b'7', rest @ ..] if is_pnm(*kind, rest) => Some(Self::Pnm),
            _ => None,
        }
    }
}

/// `P1` may also be the title of a maze, so the size that follows must be that of the rest.
fn is_pnm(kind: u8, rest: &[u8]) -> bool {
    let lines = rest.split(|&byte| byte == b'\n');
    let uncommented = lines.filter_map(|line| line.split(|&byte| byte == b'#').next());
    let mut words = uncommented
        .flat_map(|line| line.split(u8::is_ascii_whitespace))
        .filter(|word| !word.is_empty());
    if kind == b'7' {
        return words.take(12).any(|word| word == b"MAXVAL");
    }
    let mut number = || str::from_utf8(words.next()?).ok()?.parse::<usize>().ok();
    let (Some(width @ 1..), Some(height @ 1..)) = (number(), number()) else { return false };
    let pixels = width.saturating_mul(height);
    let (found, expected) = match kind {
        _ if !rest[0].is_ascii_whitespace() => return false,
        b'1' => (words.map(<[u8]>::len).sum(), pixels),
        b'2' => (words.count(), pixels.saturating_add(1)),
        b'3' => (words.count(), pixels.saturating_mul(3).saturating_add(1)),
        _ => {
            let is_text = |byte: &u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
            return !rest.iter().all(is_text);
        }
    };
    found == expected || found < expected && rest.len() >= LOOKAHEAD / 2
}
