//! The largest inputs that are accepted, and allocation that fails with an error.
//!
//! The limits keep every cell and corner index within 32 bits, which the algorithms rely on.

use crate::support::geometry::Size;

/// Cells or tiles of one map held in memory.
pub(crate) const MAX_CELLS: usize = 500_000_000;
/// Cells or tiles in one row.
pub(crate) const MAX_ROW: usize = 10_000_000;
/// Bytes in one line of text: room for the longest row, or a `path:` note through every cell.
pub(crate) const MAX_LINE: usize = MAX_CELLS;
/// Bytes in a file that is held whole: a picture, an editor's file, a legend or a game file.
pub(crate) const MAX_FILE: usize = 500_000_000;
/// Bytes of source code or JSON objects around a grid, whose tokens are all held.
pub(crate) const MAX_LITERAL: usize = 100_000_000;
/// Brackets, XML elements or Tiled groups inside one another.
pub(crate) const MAX_NESTING: usize = 64;
/// Values in a Godot file, which are all held, and corners of the shapes of a scene.
pub(crate) const MAX_SCENE_VALUES: usize = 20_000_000;
/// Nodes of a Godot scene, with each instance written out.
pub(crate) const MAX_SCENE_NODES: usize = 1_000_000;
/// Bytes in the declaration of an XML entity.
pub(crate) const MAX_ENTITY: usize = 512;
/// Different prefixes that an XML file declares.
pub(crate) const MAX_NAMESPACES: usize = 64;
/// Bytes that one run of a member's program may print, or write as pictures.
#[cfg(feature = "club")]
pub(crate) const MAX_PROGRAM_OUTPUT: usize = 20_000_000;
/// Bytes in a member's folder that is copied to run a program in.
#[cfg(feature = "club")]
pub(crate) const MAX_CLUB_FOLDER: u64 = 1_000_000_000;
/// Parts along one side of a tile.
pub(crate) const MAX_DIVIDE: usize = 64;
/// Columns, lines or pixels along one side of a drawn cell.
pub(crate) const MAX_CELL_SIDE: usize = 10_000;

/// Of a picture. Viewers and libraries refuse more, and a PNG of it takes minutes.
pub(crate) const MAX_PICTURE_SIDE: usize = 1_000_000;
pub(crate) const MAX_PICTURE_PIXELS: usize = 4_000_000_000;
/// Of a frame of an animation. A GIF cannot say more of a side, and more pixels would not play.
pub(crate) const MAX_FRAME_SIDE: usize = 65_535;
pub(crate) const MAX_FRAME_PIXELS: usize = 100_000_000;

/// Elements of an SVG inside one another, or referring to one another.
#[cfg(feature = "picture")]
pub(crate) const MAX_SVG_NESTING: usize = 4 * MAX_NESTING;

/// Bytes of pixels that a picture's file may unpack to. Deflate packs at most 1,032 bytes into one.
#[cfg(feature = "picture")]
pub(crate) fn most_decoded_bytes(file_len: usize) -> usize {
    file_len.saturating_mul(4096).saturating_add(64 << 20)
}

/// Elements that an SVG may have with its references written out.
#[cfg(feature = "picture")]
pub(crate) fn most_svg_elements(file_len: usize) -> usize {
    50_000 + file_len
}

/// Pixels that the painting of an SVG may touch.
#[cfg(feature = "picture")]
pub(crate) fn most_svg_pixels(file_len: usize) -> u64 {
    300_000_000 + 4096 * file_len as u64
}

/// A map is beyond a limit, or beyond the memory that the process may have.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TooLarge {
    /// More cells than one map may hold.
    #[error("{0} is over the limit of {MAX_CELLS} cells held in memory")]
    Cells(Size),
    /// A row with more cells than a row may have.
    #[error("a row of {0} cells is over the limit of {MAX_ROW}")]
    Row(usize),
    /// A file that must be held whole has too many bytes.
    #[error("the file is over the limit of {MAX_FILE} bytes")]
    File,
    /// The system refused this many bytes.
    #[error("out of memory: the system refused {} MiB", .0.div_ceil(1 << 20))]
    Memory(usize),
}

pub(crate) fn check_file(bytes: u64) -> Result<(), TooLarge> {
    if bytes > MAX_FILE as u64 { Err(TooLarge::File) } else { Ok(()) }
}

pub(crate) fn check_row(width: usize) -> Result<(), TooLarge> {
    if width > MAX_ROW { Err(TooLarge::Row(width)) } else { Ok(()) }
}

pub(crate) fn check_size(size: Size) -> Result<(), TooLarge> {
    match size.width.checked_mul(size.height) {
        Some(cells) if cells <= MAX_CELLS => check_row(size.width),
        _ => Err(TooLarge::Cells(size)),
    }
}

/// One `value` for each cell of a grid.
pub(crate) fn grid_of<T: Clone>(size: Size, value: T) -> Result<Vec<T>, TooLarge> {
    check_size(size)?;
    filled(size.area(), value)
}

pub(crate) fn filled<T: Clone>(len: usize, value: T) -> Result<Vec<T>, TooLarge> {
    let mut values = Vec::new();
    reserve(&mut values, len)?;
    values.resize(len, value);
    Ok(values)
}

/// Makes room for one more row in a grid whose height is not known in advance.
pub(crate) fn reserve_row<T>(cells: &mut Vec<T>, width: usize) -> Result<(), TooLarge> {
    if cells.len() + width > MAX_CELLS {
        return Err(TooLarge::Cells(Size::new(width, cells.len() / width + 1)));
    }
    check_row(width)?;
    reserve(cells, width)
}

pub(crate) fn reserve<T>(values: &mut Vec<T>, more: usize) -> Result<(), TooLarge> {
    let bytes = values.len().saturating_add(more).saturating_mul(size_of::<T>());
    values.try_reserve(more).map_err(|_| TooLarge::Memory(bytes))
}
