//! Texts that are copied at a fixed width, whatever their true length, which takes no branch.

use std::io::{self, Write};

/// The bytes that one table entry can hold: two cells of the default size, or four on an inside line.
const NARROW: usize = 32;
const WIDE: usize = 64;
/// Entries copied between two checks for room.
const BATCH: usize = 512;

/// The text for each of 256 codes.
pub(super) enum Table {
    Narrow(Box<[[u8; NARROW]; 256]>, [u8; 256]),
    Wide(Box<[[u8; WIDE]; 256]>, [u8; 256]),
    /// Cells this large are few, so any copy will do.
    Any(Vec<Vec<u8>>),
}

impl Table {
    pub fn new(text_of: impl Fn(usize) -> String) -> Self {
        fn padded<const N: usize>(texts: &[Vec<u8>]) -> [[u8; N]; 256] {
            let mut table = [[0; N]; 256];
            table
                .iter_mut()
                .zip(texts)
                .for_each(|(slot, text)| slot[..text.len()].copy_from_slice(text));
            table
        }
        let texts: Vec<_> = (0..256).map(|code| text_of(code).into_bytes()).collect();
        let lengths = std::array::from_fn(|code| texts[code].len() as u8);
        match texts.iter().map(Vec::len).max().unwrap_or(0) {
            len if len <= NARROW => Self::Narrow(Box::new(padded(&texts)), lengths),
            len if len <= WIDE => Self::Wide(Box::new(padded(&texts)), lengths),
            _ => Self::Any(texts),
        }
    }

    #[inline]
    pub fn stamp(&self, codes: &[u8], line: &mut Text) {
        match self {
            Self::Narrow(table, lengths) => line.stamp(table, lengths, codes),
            Self::Wide(table, lengths) => line.stamp(table, lengths, codes),
            Self::Any(texts) => codes.iter().for_each(|&code| line.push(&texts[usize::from(code)])),
        }
    }
}

/// A buffer that stays initialised beyond its length, so that copies may overshoot.
#[derive(Default)]
pub(super) struct Text {
    bytes: Vec<u8>,
    pub len: usize,
}

impl Text {
    #[inline]
    fn room(&mut self, more: usize) -> &mut [u8] {
        if self.bytes.len() < self.len + more {
            self.grow(more);
        }
        &mut self.bytes[self.len..][..more]
    }

    #[cold]
    fn grow(&mut self, more: usize) {
        self.bytes.resize(self.len + more, 0);
    }

    #[inline]
    pub fn push(&mut self, text: &[u8]) {
        self.room(text.len()).copy_from_slice(text);
        self.len += text.len();
    }

    #[inline]
    pub fn end_line(&mut self, trims: bool) {
        if trims {
            self.len -=
                self.bytes[..self.len].iter().rev().take_while(|&&byte| byte == b' ').count();
        }
        self.push(b"\n");
    }

    pub fn flush(&mut self, out: &mut impl Write) -> io::Result<()> {
        out.write_all(&self.bytes[..std::mem::take(&mut self.len)])
    }

    #[inline]
    fn stamp<const N: usize>(&mut self, table: &[[u8; N]; 256], lengths: &[u8; 256], codes: &[u8]) {
        for batch in codes.chunks(BATCH) {
            let (room, mut end) = (self.room((BATCH + 1) * N), 0);
            for &code in batch {
                // `end` never reaches the divisor; saying so spares a bounds check.
                room[end % (BATCH * N)..][..N].copy_from_slice(&table[usize::from(code)]);
                end += usize::from(lengths[usize::from(code)]);
            }
            self.len += end;
        }
    }
}
