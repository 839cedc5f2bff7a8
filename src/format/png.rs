//! `png`: one pixel a tile, where dark and opaque is solid.

use std::io::{self, Write};

use png::{Decoder, DecodingError, Limits, Transformations};

use super::container::Container;
use super::error::{Problem, ReadError};
use super::heading::Heading;
use super::{Context, Found, Tone};
use crate::maze::Size;
use crate::support::limits;
use crate::support::png::{Effort, Pixels, encode};
use crate::tiles::{Tile, TileMap};

pub(super) const SIGNATURE: &[u8] = b"\x89PNG";

impl From<DecodingError> for ReadError {
    fn from(error: DecodingError) -> Self {
        Problem::new(match error {
            DecodingError::IoError(_) => "the PNG is cut short".into(),
            error => format!("bad PNG: {error}"),
        })
        .into()
    }
}

pub(super) fn has_signs(container: &Container<'_>) -> bool {
    matches!(container, Container::Binary(head) if head.starts_with(SIGNATURE))
}

pub(super) fn read(context: &mut Context<'_>) -> Result<Option<Found>, ReadError> {
    let walls = context.options.ink.unwrap_or(Tone::Dark);
    Ok(Some(Found::lone(decode(context.source.rest()?, walls)?, Heading::default(), Vec::new())))
}

/// What a PNG says of itself before its pixels.
#[cfg(feature = "picture")]
#[derive(Debug, Clone, Copy)]
pub(super) struct Header {
    pub is_animated: bool,
    /// It has Exif data, which may turn it.
    pub has_exif: bool,
}

#[cfg(feature = "picture")]
impl Header {
    pub fn of(bytes: &[u8]) -> Result<Self, ReadError> {
        let (reader, _) = open(bytes)?;
        let info = reader.info();
        Ok(Self {
            is_animated: info.animation_control.is_some(),
            has_exif: info.exif_metadata.is_some(),
        })
    }

    /// Whether a viewer shows its rows as they are stored, which is how [`read`] takes them.
    pub fn is_as_stored(self) -> bool {
        !self.is_animated && !self.has_exif
    }
}

/// Whether a PNG is a pixel a tile beyond doubt: [`write`] wrote it, or it has a maze's shape.
#[cfg(feature = "picture")]
pub(super) fn is_plainly_tiles(bytes: &[u8], walls: Tone) -> Result<bool, ReadError> {
    /// Rows that are looked at before the whole is decoded.
    const FIRST_ROWS: usize = 5;
    let (mut reader, size) = open(bytes)?;
    let (channels, is_interlaced) =
        (reader.output_color_type().0.samples(), reader.info().interlaced);
    if is_ours(bytes, size) {
        return Ok(true);
    }
    for y in 0..size.height.min(FIRST_ROWS) {
        let Some(row) = reader.next_row()?.filter(|_| !is_interlaced) else { return Ok(false) };
        let mut posts_or_cells = row.data().chunks(channels).skip(y % 2).step_by(2);
        if !posts_or_cells.all(|pixel| (tile(pixel, walls) == Tile::Solid) == (y % 2 == 0)) {
            return Ok(false);
        }
    }
    Ok(decode(bytes, walls)?.has_maze_shape())
}

/// One bit of grey, no other chunk, and the filter Up on each row, which other programs leave off
/// at that depth. Such a file may hold any map, even one that looks drawn.
#[cfg(feature = "picture")]
fn is_ours(bytes: &[u8], size: Size) -> bool {
    const DEPTH_AND_COLOR: usize = 24;
    const FIRST_CHUNK: usize = 33;
    const UP: u8 = 2;
    /// Of the rows, packed and unpacked. The first are enough.
    const MOST_BYTES: usize = 1 << 15;
    if !bytes[DEPTH_AND_COLOR..].starts_with(&[1, 0]) {
        return false;
    }
    let (mut rest, mut packed) = (bytes.get(FIRST_CHUNK..).unwrap_or_default(), Vec::new());
    while packed.len() < MOST_BYTES
        && let Some((len, tagged)) = rest.split_first_chunk()
        && let Some(data) = tagged.strip_prefix(b"IDAT")
        && let Some((data, checked)) = data.split_at_checked(u32::from_be_bytes(*len) as usize)
    {
        packed.extend(data);
        rest = checked.get(4..).unwrap_or_default();
    }
    let (mut rows, stride) = (Vec::with_capacity(MOST_BYTES), 1 + size.width.div_ceil(8));
    // A fault is for the decoder to report.
    _ = flate2::Decompress::new(true).decompress_vec(
        &packed,
        &mut rows,
        flate2::FlushDecompress::None,
    );
    !rows.is_empty() && rows.iter().step_by(stride).all(|&filter| filter == UP)
}

type Rows<'a> = png::Reader<io::Cursor<&'a [u8]>>;

pub(super) fn open(bytes: &[u8]) -> Result<(Rows<'_>, Size), ReadError> {
    // Room for the longest row at eight bytes a pixel, and for the decoder's copy of it.
    let mut decoder =
        Decoder::new_with_limits(io::Cursor::new(bytes), Limits { bytes: 32 * limits::MAX_ROW });
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info()?;
    let size = Size::new(header.width as usize, header.height as usize);
    limits::check_size(size)?;
    Ok((decoder.read_info()?, size))
}

fn decode(bytes: &[u8], walls: Tone) -> Result<TileMap, ReadError> {
    let tile = |pixel: &[u8]| tile(pixel, walls);
    let (mut reader, size) = open(bytes)?;
    let channels = reader.output_color_type().0.samples();
    let mut tiles = Vec::new();
    if reader.info().interlaced {
        let mut pixels = limits::filled(size.area() * channels, 0)?;
        reader.next_frame(&mut pixels)?;
        tiles.extend(pixels.chunks(channels).map(tile));
    } else {
        while let Some(row) = reader.next_row()? {
            limits::reserve(&mut tiles, size.width)?;
            tiles.extend(row.data().chunks(channels).map(tile));
        }
    }
    if tiles.len() != size.area() {
        return Err(Problem::new(format!(
            "bad PNG: its first frame does not fill the {size} image"
        ))
        .into());
    }
    Ok(TileMap::from_tiles(size, tiles))
}

pub(super) fn tile(pixel: &[u8], walls: Tone) -> Tile {
    let (brightness, alpha) = match *pixel {
        [grey] => (1000 * u32::from(grey), 255),
        [grey, alpha] => (1000 * u32::from(grey), alpha),
        [red, green, blue, ref alpha @ ..] => (
            299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue),
            alpha.first().copied().unwrap_or(255),
        ),
        [] => (0, 0),
    };
    let tone = if brightness < 128_000 { Tone::Dark } else { Tone::Light };
    if tone == walls && alpha >= 128 { Tile::Solid } else { Tile::Open }
}

pub(super) fn write(out: &mut impl Write, map: &TileMap) -> io::Result<()> {
    encode(out, map.size(), Pixels::BlackOrWhite, Effort::Usual, |image| {
        map.rows().try_for_each(|row| {
            let byte = |tiles: &[Tile]| {
                tiles
                    .iter()
                    .zip((0..8).rev())
                    .map(|(&tile, bit)| u8::from(tile != Tile::Solid) << bit)
                    .sum::<u8>()
            };
            image.write_all(&row.chunks(8).map(byte).collect::<Vec<u8>>())
        })
    })
}
