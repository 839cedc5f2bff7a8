//! `picture`: a maze as a program draws it, in PNG, JPEG, GIF, BMP, PNM or SVG.

mod area;
mod blank;
mod decode;
mod ink;
mod layout;
mod lines;
mod misfit;
mod palette;
mod pixels;
mod probe;
mod reading;
mod residue;
mod trace;

use super::error::ReadError;
use super::heading::Heading;
use super::raster::Raster;
use super::{Context, Found};

pub(super) fn read(context: &mut Context<'_>) -> Result<Option<Found>, ReadError> {
    let bytes = context.source.rest()?;
    let pixels = match Raster::of(bytes) {
        Some(kind) => decode::raster(kind, bytes)?,
        None => decode::svg(bytes)?,
    };
    Ok(Some(Found::lone(pixels.tiles(), Heading::default(), Vec::new())))
}
