//! `picture`: a maze as a program draws it, in PNG, JPEG, GIF, BMP, PNM or SVG.
//!
//! A wrong maze is far worse than a refusal, so grids are proposed freely and judged strictly:
//!
//! 1. [`palette`] finds the likely inks, and [`ink`] the pixels of each.
//! 2. [`area`] leaves out captions, and [`lines`] measures the strokes of the rest.
//! 3. [`layout`] proposes grids that would have such strokes.
//! 4. [`trace`] looks for each wall of a grid, by the shape's own geometry.
//! 5. [`reading`] closes blank space, and [`search`] picks among the grids that fit.

mod area;
mod ink;
mod layout;
mod likeness;
mod lines;
mod misfit;
mod palette;
mod probe;
mod reading;
mod residue;
mod search;
#[cfg(test)]
mod sketch;
mod svg;
mod trace;

use std::cell::LazyCell;

use self::likeness::{Likeness, is_as_likely_tiles};
use self::misfit::{Fault, Misfit};
use super::png::Header;
use super::raster::Raster;
use super::{decode, png};
use crate::input::{Format, Input, Problem, ReadError, ReadOptions, Tone, View, advice};
use crate::map::Map;
use crate::maze::Shape;

/// Whether each pixel of a picture is a tile, as far as its header and the options say.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum PixelsAreTiles {
    Yes,
    No,
    Perhaps,
}

impl PixelsAreTiles {
    fn of(options: &ReadOptions, header: Option<Header>) -> Self {
        let names_a_grid = options.format == Some(Format::Picture)
            || options.cell.is_some()
            || options.shape.is_some_and(|shape| !shape.wraps() && shape != Shape::Square);
        // One bit a pixel is how a tile map is stored, and as tiles it loses nothing.
        let is_stored_map = |own: Header| {
            own.is_marked || own.is_black_or_white && options.view == Some(View::Tiles)
        };
        if options.format == Some(Format::Png) {
            Self::Yes
        } else if names_a_grid {
            Self::No
        } else if options.wants_pixels() || header.is_some_and(is_stored_map) {
            Self::Yes
        } else {
            Self::Perhaps
        }
    }
}

pub(crate) fn read(input: &mut Input<'_>) -> Result<Map, ReadError> {
    let options = input.options.clone();
    let bytes = input.source.rest()?;
    let Some(raster) = Raster::of(bytes) else { return read_svg(input) };
    let header = if raster == Raster::Png { Some(Header::of(bytes)?) } else { None };
    let are_tiles = PixelsAreTiles::of(&options, header);
    let may_be_tiles = are_tiles != PixelsAreTiles::No;
    let walls = options.ink.unwrap_or(Tone::Dark);
    // The reader of `png` holds a byte a tile, and no pixels.
    if may_be_tiles && raster == Raster::Png && png::is_as_stored(bytes)? {
        if are_tiles == PixelsAreTiles::Yes {
            return png::read(input).map(Map::Tiles);
        } else if let Some(blocks) = png::decode_blocks(bytes, walls)? {
            return Ok(Map::Tiles(blocks));
        }
    }
    let pixels = decode::raster(raster, bytes)?;
    if are_tiles == PixelsAreTiles::Yes || may_be_tiles && pixels.has_maze_shape(walls) {
        return Ok(Map::Tiles(pixels.tiles(walls)));
    }
    search::check_shape(options.shape)?;
    let sample = palette::sample(&pixels);
    let likeness = LazyCell::new(|| Likeness::of(&pixels, &sample));
    let misfit = match search::find(&pixels, &sample, &options) {
        Ok(reading) if may_be_tiles && is_as_likely_tiles(&reading, &pixels, || *likeness) => None,
        Ok(reading) => return Ok(Map::Maze(reading.into_maze(input))),
        Err(misfit) => misfit,
    };
    let is_like_tiles = match *likeness {
        _ if !may_be_tiles || misfit.as_ref().is_some_and(Misfit::is_surely_drawn) => false,
        Likeness::Tiles => raster != Raster::Jpeg,
        Likeness::Either => raster == Raster::Png,
        Likeness::Drawing => false,
    };
    let may_be_stored = may_be_tiles && header.is_some_and(|own| own.is_black_or_white);
    if !options.falls_back_to_pixels || !is_like_tiles && !may_be_stored {
        return Err(refusal(misfit, true, is_like_tiles));
    }
    if !is_like_tiles || *likeness == Likeness::Either && options.view != Some(View::Tiles) {
        let message = "no grid of a drawn maze fits the picture, but each pixel may be a tile";
        let advice = "--from png says that this is meant";
        input.notices.doubt(Problem::new(message).advising(advice));
    }
    Ok(Map::Tiles(pixels.tiles(walls)))
}

fn read_svg(input: &mut Input<'_>) -> Result<Map, ReadError> {
    if input.options.format == Some(Format::Png) {
        return png::read(input).map(Map::Tiles);
    }
    let bytes = input.source.rest()?;
    if memchr::memmem::find(bytes, b"svg").is_none() {
        let message = "the input is no PNG, JPEG, GIF, BMP, PNM or SVG";
        return Err(Problem::new(message).advising(advice::DETECT_FORMAT).into());
    }
    let pixels = svg::paint(bytes)?;
    search::check_shape(input.options.shape)?;
    match search::find(&pixels, &palette::sample(&pixels), &input.options) {
        Ok(reading) => Ok(Map::Maze(reading.into_maze(input))),
        Err(misfit) => Err(refusal(misfit, false, false)),
    }
}

/// Says what was found, and which options would help.
fn refusal(misfit: Option<Misfit>, may_be_pixels: bool, is_like_tiles: bool) -> ReadError {
    let no_grid = if is_like_tiles {
        "no grid of walls fits the picture"
    } else {
        "no grid of walls fits the picture, and photographs and hand drawings cannot be read"
    };
    if let Some(misfit @ Misfit { fault: Fault::Seams(shape), .. }) = &misfit {
        let advice = format!("give --shape {shape} if they are joined, or else --shape square");
        return ReadError::Refused(Problem::new(misfit.to_string()).advising(advice));
    }
    let found =
        misfit.filter(Misfit::is_worth_naming).map_or(no_grid.into(), |own| own.to_string());
    let pixels = if may_be_pixels { ", and --from png reads each pixel as a tile" } else { "" };
    let advice = format!("--shape and --cell WxH, in pixels, say which grid it is{pixels}");
    let problem = Problem::new(found).advising(advice);
    // As tiles it would be well formed.
    if is_like_tiles { ReadError::Refused(problem) } else { problem.into() }
}
