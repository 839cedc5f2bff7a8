//! Spells corners and rings. They are nearly all of a report, so this is written by hand.

use std::io::{self, Write};

use crate::support::text::push_integer;
use crate::table::{Dialect, Value};
use crate::tiles::Units;
use crate::walls::{Corner, Rectangle};

/// One ring can have millions of corners, so rings are written this many at a time.
const PIECE: usize = 4096;

/// Turns corners into the report's coordinates.
#[derive(Debug, Clone, Copy)]
pub(super) struct Ruler {
    pub units: Units,
    /// The origin and the steps, if no coordinate has a sign or decimals, as is usual.
    natural: Option<[[i64; 2]; 2]>,
}

impl Ruler {
    pub fn new(units: Units) -> Self {
        Self { units, natural: units.whole().filter(|&[[x, y], _]| x >= 0 && y >= 0) }
    }

    #[inline]
    pub fn corner(self, corner: Corner) -> [Value<'static>; 2] {
        match self.natural {
            Some(natural) => naturals(natural, corner).map(Value::Integer),
            None => self.units.point([corner.x, corner.y].map(f64::from)).map(Value::Real),
        }
    }

    /// Its least and its greatest x and y.
    #[inline]
    pub fn rectangle(self, Rectangle { min, max }: Rectangle) -> [Value<'static>; 4] {
        let ([x0, top], [x1, bottom]) = (self.corner(min), self.corner(max));
        if self.units.y(1.0) < self.units.y(0.0) {
            [x0, bottom, x1, top]
        } else {
            [x0, top, x1, bottom]
        }
    }

    /// The same as [`Self::rectangle`], if all coordinates are natural numbers.
    pub fn whole_boxes(self) -> Option<impl Fn(Rectangle) -> [u64; 4]> {
        let natural = self.natural?;
        Some(move |Rectangle { min, max }| {
            let ([x0, top], [x1, bottom]) = (naturals(natural, min), naturals(natural, max));
            [x0, top.min(bottom), x1, top.max(bottom)]
        })
    }

    /// Appends each corner as `open`, `x,y` and `close`. A long text is written out on the way.
    #[inline]
    pub fn push_corners(
        self,
        out: &mut dyn Write,
        text: &mut Vec<u8>,
        corners: &[Corner],
        [open, close]: [&[u8]; 2],
    ) -> io::Result<()> {
        for piece in corners.chunks(PIECE) {
            if text.len() > PIECE {
                spill(out, text)?;
            }
            if let Some(natural) = self.natural {
                push_pairs(
                    text,
                    piece.iter().map(|&corner| naturals(natural, corner)),
                    [open, close],
                    push_integer,
                );
            } else {
                self.push_decimals(text, piece, [open, close]);
            }
        }
        Ok(())
    }

    /// Kept apart, so that the usual loop stays small enough to be inlined with its punctuation.
    #[cold]
    fn push_decimals(self, text: &mut Vec<u8>, corners: &[Corner], around: [&[u8]; 2]) {
        let spell = |text: &mut _, number: Value<'_>| number.spell(Dialect::Text, text);
        push_pairs(text, corners.iter().map(|&corner| self.corner(corner)), around, spell);
    }

    /// Appends `[[x,y],...]`, with the first corner again at the end if it `is_closed`.
    pub fn push_ring(
        self,
        out: &mut dyn Write,
        text: &mut Vec<u8>,
        ring: &[Corner],
        is_closed: bool,
    ) -> io::Result<()> {
        text.push(b'[');
        self.push_corners(out, text, ring, [b"[", b"],"])?;
        self.push_corners(out, text, &ring[..usize::from(is_closed)], [b"[", b"],"])?;
        text.pop();
        text.push(b']');
        Ok(())
    }
}

#[inline]
fn naturals([origin, step]: [[i64; 2]; 2], Corner { x, y }: Corner) -> [u64; 2] {
    [origin[0] + i64::from(x) * step[0], origin[1] + i64::from(y) * step[1]].map(i64::cast_unsigned)
}

#[inline]
fn push_pairs<T>(
    text: &mut Vec<u8>,
    pairs: impl Iterator<Item = [T; 2]>,
    [open, close]: [&[u8]; 2],
    push: impl Fn(&mut Vec<u8>, T),
) {
    for [x, y] in pairs {
        text.extend_from_slice(open);
        push(text, x);
        text.push(b',');
        push(text, y);
        text.extend_from_slice(close);
    }
}

/// Appends `[a,b,...]`.
pub(super) fn push_list<T>(
    text: &mut Vec<u8>,
    items: impl Iterator<Item = T>,
    mut push: impl FnMut(&mut Vec<u8>, T) -> io::Result<()>,
) -> io::Result<()> {
    text.push(b'[');
    for (index, item) in items.enumerate() {
        if index > 0 {
            text.push(b',');
        }
        push(text, item)?;
    }
    text.push(b']');
    Ok(())
}

/// Writes the text out and empties it.
pub(super) fn spill(out: &mut dyn Write, text: &mut Vec<u8>) -> io::Result<()> {
    out.write_all(text)?;
    text.clear();
    Ok(())
}
