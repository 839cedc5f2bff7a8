//! The one table of the formats that can be read, in the order in which they are tried.

use super::container::Container;
use super::found::Next;
use super::{drawing, editors, grid, hex, links, maz, movingai, num, pixels, tiles};
use crate::input::{Format, Input, Setting};

/// Takes the next map from an input.
pub(super) type MapReader = Box<dyn FnMut(&mut Input<'_>) -> Next>;

pub(super) struct Entry {
    /// The format that is detected, then any other names under which it is read.
    formats: &'static [Format],
    /// Whether an input that no earlier entry claims has this format's signs.
    has_signs: fn(&Container<'_>) -> bool,
    /// What it takes from the options, besides the overrides.
    pub settings: &'static [Setting],
    /// Its reader, for one input.
    pub reader: fn() -> MapReader,
}

const CATALOG: &[Entry] = &[
    Entry {
        formats: &[Format::Png],
        has_signs: pixels::is_png,
        settings: &[Setting::Ink],
        reader: || Box::new(pixels::read),
    },
    Entry {
        formats: &[Format::Picture],
        has_signs: pixels::is_picture,
        settings: &[Setting::CellSize, Setting::Ink],
        reader: || Box::new(pixels::read),
    },
    Entry {
        formats: &[Format::Maz],
        has_signs: maz::has_signs,
        settings: &[],
        reader: || Box::new(maz::read),
    },
    Entry {
        formats: &[Format::Tiled],
        has_signs: editors::is_tiled,
        settings: &[Setting::Layers],
        reader: || Box::new(editors::read_tiled),
    },
    Entry {
        formats: &[Format::Ldtk],
        has_signs: editors::is_ldtk,
        settings: &[Setting::Layers, Setting::Level],
        reader: || Box::new(editors::ldtk_reader()),
    },
    Entry {
        formats: &[Format::Godot],
        has_signs: editors::is_godot,
        settings: &[Setting::Layers],
        reader: || Box::new(editors::read_godot),
    },
    Entry {
        formats: &[Format::Movingai],
        has_signs: movingai::has_signs,
        settings: &[Setting::Legend],
        reader: || Box::new(movingai::read),
    },
    Entry {
        formats: &[Format::Num],
        has_signs: num::has_signs,
        settings: &[],
        reader: || Box::new(num::read),
    },
    Entry {
        formats: &[Format::Drawing],
        has_signs: drawing::has_signs,
        settings: &[Setting::CellSize],
        reader: || Box::new(drawing::read),
    },
    Entry {
        formats: &[Format::Hex],
        has_signs: hex::has_signs,
        settings: &[],
        reader: || Box::new(hex::read),
    },
    Entry {
        formats: &[Format::Grid],
        has_signs: grid::has_signs,
        settings: &[],
        reader: || Box::new(grid::read),
    },
    Entry {
        formats: &[Format::Tiles, Format::Blocks],
        has_signs: tiles::has_signs,
        settings: &[Setting::Legend, Setting::Layers],
        reader: || Box::new(tiles::read),
    },
    // It needs no signs: it is whatever is left.
    Entry {
        formats: &[Format::Links, Format::Json],
        has_signs: |_| false,
        settings: &[Setting::Numbering],
        reader: || Box::new(links::read),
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
