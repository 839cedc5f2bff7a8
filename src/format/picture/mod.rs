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
mod decode;
mod ink;
mod layout;
mod likeness;
mod lines;
mod misfit;
mod palette;
mod pixels;
mod probe;
mod reading;
mod residue;
mod search;
mod trace;

use std::cell::LazyCell;

use self::likeness::Likeness;
use self::misfit::{Fault, Misfit};
use self::pixels::Pixels;
use self::reading::Reading;
use self::search::Search;
use super::advice::{Advice, PictureAdvice};
use super::error::{Problem, ReadError};
use super::heading::Heading;
use super::raster::Raster;
use super::{Context, Format, Found, Tone, View, png};
use crate::maze::Size;
use crate::shapes::Shape;
use crate::tiles::TileMap;

pub(super) fn read(context: &mut Context<'_>) -> Result<Option<Found>, ReadError> {
    let options = context.options.clone();
    let bytes = context.source.rest()?;
    let raster = Raster::of(bytes);
    if raster.is_none() && options.format == Some(Format::Png) {
        return png::read(context);
    }
    if raster.is_none() && memchr::memmem::find(bytes, b"svg").is_none() {
        return Err(Problem::new("the input is no PNG, JPEG, GIF, BMP, PNM or SVG")
            .advising(Advice::DetectFormat)
            .into());
    }

    let is_given = options.format == Some(Format::Picture)
        || options.cell.is_some()
        || options.shape.is_some_and(|shape| !shape.wraps() && shape != Shape::Square);
    let walls = options.ink.unwrap_or(Tone::Dark);
    let wants_tiles = options.format == Some(Format::Png) || !is_given && options.wants_pixels();
    if raster == Some(Raster::Png)
        && png::Header::of(bytes)?.is_as_stored()
        && (wants_tiles || !is_given && png::is_plainly_tiles(bytes, walls)?)
    {
        return png::read(context);
    }
    let pixels = raster.map_or_else(|| decode::svg(bytes), |kind| decode::raster(kind, bytes))?;
    let as_tiles = |map: TileMap| Ok(Some(Found::lone(map, Heading::default(), Vec::new())));
    let may_be_tiles = raster.is_some() && !is_given;
    if raster.is_some() && wants_tiles || may_be_tiles && pixels.has_maze_shape(walls) {
        return as_tiles(pixels.tiles(walls));
    }
    let format = context.format.replace(Format::Picture);
    if let Some(shape @ (Shape::Levels | Shape::Cube | Shape::Sphere)) = options.shape {
        let message =
            format!("a picture of a {shape} maze cannot be read; print the maze as links");
        return Err(ReadError::Refused(Problem::new(message)));
    }
    let sample = palette::sample(&pixels);
    let likeness = LazyCell::new(|| Likeness::of(&pixels, &sample));
    let mut inks = palette::inks(&sample);
    inks.retain(|ink| options.ink.is_none_or(|tone| ink.is_dark() == (tone == Tone::Dark)));
    let misfit = match Search::new(&pixels, options.shape, options.cell).run(&inks) {
        Ok(reading) if !may_be_tiles || !is_as_likely_tiles(&reading, &pixels, || *likeness) => {
            context.notices.append(reading.notices.clone());
            let squares = reading.squares().filter(|_| options.shape != Some(Shape::Weave));
            return Ok(Some(squares.map_or(Found::Shaped(reading.maze), Found::Maze)));
        }
        Ok(_) => None,
        Err(misfit) => misfit,
    };
    let is_like_tiles = match *likeness {
        Likeness::Tiles => raster != Some(Raster::Jpeg),
        Likeness::Either => raster == Some(Raster::Png),
        Likeness::Drawing => false,
    };
    if may_be_tiles && is_like_tiles && !misfit.as_ref().is_some_and(Misfit::is_surely_drawn) {
        let message = "no grid of a drawn maze fits the picture, but each pixel may be a tile";
        let is_doubtful = *likeness == Likeness::Either && options.view != Some(View::Tiles);
        context.notices.doubt(is_doubtful.then(|| {
            Problem::new(message).advising(Advice::OfPicture(PictureAdvice::ConfirmPixels))
        }));
        context.format = format;
        return as_tiles(pixels.tiles(walls));
    }
    Err(refusal(misfit, raster.is_some()))
}

/// Says what was found, and which options would help.
fn refusal(misfit: Option<Misfit>, is_raster: bool) -> ReadError {
    const NO_GRID: &str =
        "no grid of walls fits the picture, and photographs and hand drawings cannot be read";
    if let Some(misfit @ Misfit { fault: Fault::Seams(shape), .. }) = &misfit {
        let advice = Advice::OfPicture(PictureAdvice::MayBeJoined(*shape));
        return ReadError::Refused(Problem::new(misfit.to_string()).advising(advice));
    }
    let found =
        misfit.filter(Misfit::is_worth_naming).map_or(NO_GRID.into(), |own| own.to_string());
    let advice = PictureAdvice::GiveGrid { may_be_pixels: is_raster };
    Problem::new(found).advising(Advice::OfPicture(advice)).into()
}

/// A map of a pixel a tile may fit a grid too: as a room or two, or as a maze with cells of one tile.
fn is_as_likely_tiles(reading: &Reading, pixels: &Pixels, likeness: impl Fn() -> Likeness) -> bool {
    // No tiles fall by chance on slanted or curved walls, and nowhere else.
    let is_exact = reading.layout.shape != Shape::Square && reading.marks == 0;
    let is_sure = reading.is_crisp || reading.is_whole() && (reading.census.loops == 0 || is_exact);
    if reading.is_cramped && !is_sure && likeness() == Likeness::Tiles {
        return true;
    }
    let (layout, Size { width, height }) = (&reading.layout, pixels.size);
    let has_margin = layout
        .spans
        .iter()
        .zip([width, height])
        .all(|(span, side)| span.start > 1.0 && span.end < side as f64 - 1.0);
    let is_small = width.max(height) <= likeness::SMALL;
    let is_doubtful = layout.is_stretched
        || reading.marks > 0
        || reading.census.pieces != 1 && reading.census.cells < 9
        || !reading.notices.is_empty()
        || reading.census.loops * 3 > reading.census.cells;
    layout.shape == Shape::Square
        && !has_margin
        && layout.thickness < 2.0
        && (layout.unit() < 2.5 || reading.maze.grid().area() < 4 || is_small && is_doubtful)
}
