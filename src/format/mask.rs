//! Masks: which cells of a maze are to be carved.
//!
//! A mask is not looked up in the catalog, so that a generator is linked without the other readers.

use std::io::Read;

use super::found::Found;
use super::heading::next_map;
use super::{detect, tiles};
use crate::input::{Expected, Input, LOOKAHEAD, Problem, ReadError, ReadOptions, Source, View};
use crate::maze::Mask;
use crate::picture::png;
use crate::tiles::{Legend, Tile, TileMap};

/// Reads one of the book's masks, where `X` is off and `.` is on, or a PNG, where dark is off.
///
/// # Errors
/// If the input is empty, malformed, in doubt or over a limit.
pub fn read_mask(input: impl Read) -> Result<Mask, ReadError> {
    let map = read_map(Source::new(input))?;
    Ok(Mask::from_fn(map.size(), |cell| map.tile(cell) != Tile::Solid))
}

fn read_map(mut source: Source<'_>) -> Result<TileMap, ReadError> {
    let head = source.peek(LOOKAHEAD)?;
    if head.starts_with(png::SIGNATURE) {
        if png::is_as_stored(source.rest()?)? {
            return png::read(&mut Input::new(source, ReadOptions::default()));
        }
    } else if !detect::is_binary(head)? {
        return read_text(source);
    }
    let problem = Problem::new("a mask is text, or a PNG that is still and upright");
    Err(ReadError::Refused(problem.advising("make one with maze-convert --from png --to png")))
}

fn read_text(source: Source<'_>) -> Result<TileMap, ReadError> {
    let legend = Legend::empty().with_tiles("Xx#1", Tile::Solid).with_tiles(". 0", Tile::Open);
    let options = ReadOptions {
        legend: Some(legend),
        view: Some(View::Tiles),
        expected: Expected::Mask,
        ..ReadOptions::default()
    };
    let (source, slip) = source.into_fitted_text()?;
    let mut input = Input::new(source, options);
    input.notices.slip(slip);
    let first = next_map(&mut input, tiles::read)?;
    if input.usage.symbols.characters.contains(&'1') {
        let message = "in a mask, 1 may mean on or off; write X for off and . for on";
        input.notices.doubt(Problem::new(message));
    }
    if let Some(doubt) = input.notices.take_doubts().pop() {
        return Err(ReadError::InDoubt(doubt));
    }
    match (first, next_map(&mut input, tiles::read)?) {
        (Some(Found::Tiles(mut found)), None) if found.layers.len() == 1 => {
            Ok(found.layers.remove(0).map)
        }
        _ => Err(Problem::new("one mask is needed, and the input has more").into()),
    }
}
