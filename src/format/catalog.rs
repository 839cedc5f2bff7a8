//! The one table of the formats that can be read, in the order in which they are tried.

use super::container::Container;
use super::error::ReadError;
#[cfg(feature = "picture")]
use super::picture::{read as read_picture, read as read_png};
#[cfg(not(feature = "picture"))]
use super::png::read as read_png;
use super::{
    Context, Format, Found, Setting, drawing, grid, hex, ldtk, links, maz, movingai, num, png,
    raster, tiled, tiles,
};

pub(super) struct Entry {
    /// The format that is detected, then any other names under which it is read.
    formats: &'static [Format],
    /// Whether an input that no earlier entry claims has this format's signs.
    has_signs: fn(&Container<'_>) -> bool,
    /// What it takes from the options, besides the overrides.
    pub settings: &'static [Setting],
    /// The next map, or `None` at the end of the input.
    pub read: fn(&mut Context<'_>) -> Result<Option<Found>, ReadError>,
}

const CATALOG: [Entry; 12] = [
    Entry {
        formats: &[Format::Png],
        has_signs: png::has_signs,
        settings: &[Setting::Ink],
        read: read_png,
    },
    Entry {
        formats: &[Format::Picture],
        has_signs: raster::has_signs,
        settings: &[Setting::CellSize, Setting::Ink],
        read: read_picture,
    },
    Entry { formats: &[Format::Maz], has_signs: maz::has_signs, settings: &[], read: maz::read },
    Entry {
        formats: &[Format::Tiled],
        has_signs: tiled::has_signs,
        settings: &[Setting::Layers],
        read: tiled::read,
    },
    Entry {
        formats: &[Format::Ldtk],
        has_signs: ldtk::has_signs,
        settings: &[Setting::Layers, Setting::Level],
        read: ldtk::read,
    },
    Entry {
        formats: &[Format::Movingai],
        has_signs: movingai::has_signs,
        settings: &[Setting::Legend],
        read: movingai::read,
    },
    Entry { formats: &[Format::Num], has_signs: num::has_signs, settings: &[], read: num::read },
    Entry {
        formats: &[Format::Drawing],
        has_signs: drawing::has_signs,
        settings: &[Setting::CellSize],
        read: drawing::read,
    },
    Entry { formats: &[Format::Hex], has_signs: hex::has_signs, settings: &[], read: hex::read },
    Entry { formats: &[Format::Grid], has_signs: grid::has_signs, settings: &[], read: grid::read },
    Entry {
        formats: &[Format::Tiles, Format::Blocks],
        has_signs: tiles::has_signs,
        settings: &[Setting::Legend, Setting::Layers],
        read: tiles::read,
    },
    // It needs no signs: it is whatever is left.
    Entry {
        formats: &[Format::Links, Format::Json],
        has_signs: |_| false,
        settings: &[Setting::Numbering],
        read: links::read,
    },
];

/// The first format whose signs the container has.
pub(super) fn claimant(container: &Container<'_>) -> Option<Format> {
    CATALOG.iter().find(|entry| (entry.has_signs)(container)).map(|entry| entry.formats[0])
}

pub(super) fn entry(format: Format) -> &'static Entry {
    let entry = CATALOG.iter().find(|entry| entry.formats.contains(&format));
    entry.expect("every format is in the catalog")
}

#[cfg(not(feature = "picture"))]
fn read_picture(_: &mut Context<'_>) -> Result<Option<Found>, ReadError> {
    let message = "the input is a picture, and this build lacks the cargo feature 'picture'";
    Err(ReadError::Refused(super::Problem::new(message)))
}
