//! Masks: which cells of a maze are to be carved.

use std::io::Read;

use super::Reader;
use crate::input::{Expected, ReadError, ReadOptions, View};
use crate::maze::Mask;
use crate::tiles::{Legend, Tile};

/// Reads one of the book's masks, where `X` is off and `.` is on, or a picture, where dark is off.
///
/// # Errors
/// If the input is empty, malformed, in doubt or over a limit.
pub fn read_mask(input: impl Read) -> Result<Mask, ReadError> {
    let map = Reader::undrawn(input, mask_options())?.first()?;
    Ok(map.into_tiles()?.to_mask())
}

pub(crate) fn mask_options() -> ReadOptions {
    let legend = Legend::empty().with_tiles("Xx#1", Tile::Solid).with_tiles(". 0", Tile::Open);
    ReadOptions {
        legend: Some(legend),
        view: Some(View::Tiles),
        expected: Expected::Mask,
        ..ReadOptions::default()
    }
}
