//! Corners and rings in a report's coordinates. They are nearly all of it, so they must be quick.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use crate::support::text::push_integer;
use crate::table::{Dialect, Value};
use crate::tiles::Units;
use crate::walls::{Corner, Rectangle};

/// One ring can have millions of corners, so rings are written this many at a time.
const PIECE: usize = 4096;

/// Turns corners into the report's coordinates.
#[derive(Debug, Clone, Copy)]
pub(super) struct Ruler {
    units: Units,
    /// The origin and the steps, if no coordinate has a sign or decimals, as is usual.
    natural: Option<[[i64; 2]; 2]>,
}

impl Ruler {
    pub fn new(units: Units) -> Self {
        let natural = units.whole().filter(|&[[x, y], _]| x >= 0 && y >= 0);
        Self { units, natural }
    }

    pub fn is_y_up(self) -> bool {
        self.units.y(1.0) < self.units.y(0.0)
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
    pub fn rectangle(&self, Rectangle { min, max }: Rectangle) -> [Value<'static>; 4] {
        if let Some(natural) = self.natural {
            let [x0, top] = naturals(natural, min);
            let [x1, bottom] = naturals(natural, max);
            return [x0, top.min(bottom), x1, top.max(bottom)].map(Value::Integer);
        }
        let [x0, top] = self.corner(min);
        let [x1, bottom] = self.corner(max);
        if self.is_y_up() { [x0, bottom, x1, top] } else { [x0, top, x1, bottom] }
    }

    /// Appends ` x,y` for each corner. A long text is written out on the way.
    #[inline]
    pub fn push_corners(
        self,
        out: &mut dyn Write,
        text: &mut Vec<u8>,
        corners: &[Corner],
    ) -> io::Result<()> {
        for piece in corners.chunks(PIECE) {
            if text.len() > PIECE {
                spill(out, text)?;
            }
            if let Some(natural) = self.natural {
                push_pairs(
                    text,
                    piece.iter().map(|&corner| naturals(natural, corner)),
                    push_integer,
                );
            } else {
                self.push_decimals(text, piece);
            }
        }
        Ok(())
    }

    /// Kept apart, so that the usual loop stays small enough to be inlined.
    #[cold]
    fn push_decimals(self, text: &mut Vec<u8>, corners: &[Corner]) {
        let spell = |text: &mut _, number: Value<'_>| number.spell(Dialect::Text, text);
        push_pairs(text, corners.iter().map(|&corner| self.corner(corner)), spell);
    }
}

/// A ring in JSON: `[[x,y],...]`.
pub(super) struct Ring<'a> {
    pub ruler: &'a Ruler,
    pub corners: &'a [Corner],
    /// The first corner comes again at the end.
    pub is_closed: bool,
    /// A closed ring runs the other way round.
    pub is_reversed: bool,
}

impl Serialize for Ring<'_> {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.is_reversed {
            let corners = self.corners[..1].iter().chain(self.corners.iter().rev());
            return serializer.collect_seq(corners.map(|&own| self.ruler.corner(own)));
        }
        let corners = self.corners.iter().chain(&self.corners[..usize::from(self.is_closed)]);
        match self.ruler.natural {
            Some(natural) => serializer.collect_seq(corners.map(|&own| naturals(natural, own))),
            None => serializer.collect_seq(corners.map(|&own| self.ruler.corner(own))),
        }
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
    push: impl Fn(&mut Vec<u8>, T),
) {
    for [x, y] in pairs {
        text.push(b' ');
        push(text, x);
        text.push(b',');
        push(text, y);
    }
}

/// Writes the text out and empties it.
pub(super) fn spill(out: &mut dyn Write, text: &mut Vec<u8>) -> io::Result<()> {
    out.write_all(text)?;
    text.clear();
    Ok(())
}
