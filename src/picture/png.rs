//! `png`: one pixel a tile, where dark and opaque is solid.

use std::io::{self, Write};

use png::{Decoder, DecodingError, Limits, Transformations};

use crate::input::{Input, Problem, ReadError, Tone};
use crate::maze::Size;
use crate::support::limits;
use crate::support::png::{Effort, Pixels, Text, encode};
use crate::tiles::{Tile, TileMap};

pub(crate) const SIGNATURE: &[u8] = b"\x89PNG";

/// The keyword of the text chunk which says that each pixel is a tile, whatever the map looks like.
const MARK: &str = "mazekit";

impl From<DecodingError> for ReadError {
    fn from(error: DecodingError) -> Self {
        Problem::new(match error {
            DecodingError::IoError(_) => "the PNG is cut short".into(),
            error => format!("bad PNG: {error}"),
        })
        .into()
    }
}

pub(crate) fn read(input: &mut Input<'_>) -> Result<TileMap, ReadError> {
    let walls = input.options.ink.unwrap_or(Tone::Dark);
    let bytes = input.source.rest()?;
    if cfg!(not(feature = "picture")) && !bytes.starts_with(SIGNATURE) {
        let message = "the input is no PNG, and this build lacks the cargo feature 'picture'";
        return Err(ReadError::Refused(Problem::new(message)));
    }
    decode(bytes, walls)
}

/// What a PNG says of itself before its pixels.
#[cfg(feature = "picture")]
#[derive(Debug, Clone, Copy)]
pub(crate) struct Header {
    /// [`write`] wrote it.
    pub is_marked: bool,
    /// It has one bit of grey a pixel.
    pub is_black_or_white: bool,
    pub is_animated: bool,
}

#[cfg(feature = "picture")]
impl Header {
    pub fn of(bytes: &[u8]) -> Result<Self, ReadError> {
        let (reader, size) = open(bytes)?;
        let info = reader.info();
        let mut texts = info.uncompressed_latin1_text.iter();
        Ok(Self {
            is_marked: texts.any(|own| own.keyword == MARK && own.text == mark_for(size)),
            is_black_or_white: info.color_type == png::ColorType::Grayscale
                && info.bit_depth == png::BitDepth::One,
            is_animated: info.animation_control.is_some(),
        })
    }
}

/// Whether a viewer shows its rows as they are stored, which is how [`read`] takes them.
pub(crate) fn is_as_stored(bytes: &[u8]) -> Result<bool, ReadError> {
    let (reader, _) = open(bytes)?;
    #[cfg(feature = "picture")]
    if let Some(exif) = &reader.info().exif_metadata {
        use image::metadata::Orientation;
        if Orientation::from_exif_chunk(exif).is_some_and(|own| own != Orientation::NoTransforms) {
            return Ok(false);
        }
    }
    Ok(reader.info().animation_control.is_none())
}

/// The tiles of a PNG, if they have the shape of a maze.
#[cfg(feature = "picture")]
pub(crate) fn decode_blocks(bytes: &[u8], walls: Tone) -> Result<Option<TileMap>, ReadError> {
    /// Rows that are looked at before the whole is decoded.
    const FIRST_ROWS: usize = 5;
    let (mut reader, size) = open(bytes)?;
    let channels = reader.output_color_type().0.samples();
    if reader.info().interlaced {
        return Ok(None);
    }
    for y in 0..size.height.min(FIRST_ROWS) {
        let Some(row) = reader.next_row()? else { return Ok(None) };
        let mut posts_or_cells = row.data().chunks(channels).skip(y % 2).step_by(2);
        if !posts_or_cells.all(|pixel| (tile(pixel, walls) == Tile::Solid) == (y % 2 == 0)) {
            return Ok(None);
        }
    }
    Ok(Some(decode(bytes, walls)?).filter(TileMap::has_maze_shape))
}

/// It holds the size, because a program that enlarges a picture keeps its text.
fn mark_for(size: Size) -> String {
    format!("{size} tiles")
}

type Rows<'a> = png::Reader<io::Cursor<&'a [u8]>>;

pub(crate) fn open(bytes: &[u8]) -> Result<(Rows<'_>, Size), ReadError> {
    // Room for the longest row at eight bytes a pixel, and for the decoder's copy of it.
    let mut decoder =
        Decoder::new_with_limits(io::Cursor::new(bytes), Limits { bytes: 32 * limits::MAX_ROW });
    decoder.set_transformations(Transformations::normalize_to_color8());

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

pub(crate) fn tile(pixel: &[u8], walls: Tone) -> Tile {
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

pub(crate) fn write(out: &mut impl Write, map: &TileMap) -> io::Result<()> {
    let text = Text { keyword: MARK, value: mark_for(map.size()) };
    encode(out, map.size(), Pixels::BlackOrWhite, Effort::Usual, Some(text), |image| {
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
