//! Spells corners and rings. They are nearly all of a report, so this is written by hand.

use std::io::{self, Write};

use crate::table::{Value, push_integer};
use crate::walls::{Corner, Rectangle};

/// One ring can have millions of corners, so rings are written this many at a time.
const PIECE: usize = 4096;

/// Turns corners into the report's coordinates.
#[derive(Debug, Clone, Copy)]
pub(super) struct Ruler(u64);

impl Ruler {
    pub fn new(scale: u64) -> Self {
        Self(scale)
    }

    #[inline]
    pub fn corner(self, Corner { x, y }: Corner) -> [Value<'static>; 2] {
        [x, y].map(|place| Value::Integer(u64::from(place) * self.0))
    }

    #[inline]
    pub fn rectangle(self, Rectangle { min, max }: Rectangle) -> [Value<'static>; 4] {
        let ([x0, y0], [x1, y1]) = (self.corner(min), self.corner(max));
        [x0, y0, x1, y1]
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
            for &Corner { x, y } in piece {
                text.extend_from_slice(open);
                push_integer(text, u64::from(x) * self.0);
                text.push(b',');
                push_integer(text, u64::from(y) * self.0);
                text.extend_from_slice(close);
            }
        }
        Ok(())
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
