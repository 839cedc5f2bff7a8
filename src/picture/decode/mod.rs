//! Turns each kind of picture into pixels. What that costs is checked before it is spent.

mod animation;

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};

use crate::input::{Problem, ReadError};
use crate::maze::Size;
use crate::picture::pixels::Pixels;
use crate::picture::png::Header;
use crate::picture::raster::Raster;
use crate::support::limits::{self, MAX_CELLS};

pub(super) fn raster(kind: Raster, bytes: &[u8]) -> Result<Pixels, ReadError> {
    match kind {
        Raster::Gif => animation::last_frame_of_gif(bytes),
        Raster::Png if Header::of(bytes)?.is_animated => animation::last_frame_of_png(bytes),
        Raster::Png => still(ImageFormat::Png, "PNG", bytes),
        Raster::Jpeg => still(ImageFormat::Jpeg, "JPEG", bytes),
        Raster::Bmp => still(ImageFormat::Bmp, "BMP", bytes),
        Raster::Pnm => still(ImageFormat::Pnm, "PNM", bytes),
    }
}

pub(super) fn check_size(size: Size) -> Result<(), ReadError> {
    if size.area() == 0 {
        return Err(Problem::new("the picture has no pixels").into());
    }
    limits::check_size(size).map_err(|_| {
        ReadError::Refused(Problem::new(format!(
            "a picture of {size} is over the limit of {MAX_CELLS} pixels held in memory"
        )))
    })
}

/// Checks that the pixels may be held, and that a file of this length may have so many.
fn check_room(size: Size, bytes_a_pixel: usize, file: &[u8]) -> Result<(), ReadError> {
    check_size(size)?;
    let needed = size.area() * bytes_a_pixel;
    let most = limits::most_decoded_bytes(file.len());
    if needed > most {
        return Err(ReadError::Refused(Problem::new(format!(
            "a picture of {size} is over the limit for a file of {} bytes, which is {} MiB of pixels",
            file.len(),
            most >> 20
        ))));
    }
    Ok(limits::reserve(&mut Vec::<u8>::new(), needed)?)
}

fn still(format: ImageFormat, name: &str, bytes: &[u8]) -> Result<Pixels, ReadError> {
    let cut_short = || Problem::new(format!("the {name} is cut short"));
    let blame = |error| match error {
        ImageError::IoError(_) => cut_short(),
        ImageError::Decoding(error) => {
            let cause = std::error::Error::source(&error).map(|cause| format!(": {cause}"));
            Problem::new(format!("bad {name}{}", cause.unwrap_or_default().trim_end()))
        }
        error => Problem::new(format!("bad {name}: {error}")),
    };
    let mut room = Limits::no_limits();
    room.max_alloc = Some(limits::most_decoded_bytes(bytes.len()) as u64);
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.limits(room);
    let mut decoder = reader.into_decoder().map_err(blame)?;
    let (width, height) = decoder.dimensions();
    let bytes_a_pixel = decoder.color_type().bytes_per_pixel().into();
    check_room(Size::new(width as usize, height as usize), bytes_a_pixel, bytes)?;
    // The decoder paints what is missing of a JPEG grey, and says nothing.
    if format == ImageFormat::Jpeg && !has_jpeg_end(bytes) {
        return Err(cut_short().into());
    }
    let orientation = decoder.orientation();
    let mut image = DynamicImage::from_decoder(decoder).map_err(blame)?;
    if let Ok(orientation) = orientation {
        image.apply_orientation(orientation);
    }
    let size = Size::new(image.width() as usize, image.height() as usize);
    Ok(match image.color() {
        color if color.bytes_per_pixel() == color.channel_count() => {
            Pixels { size, channels: color.channel_count().into(), bytes: image.into_bytes() }
        }
        _ => Pixels { size, channels: 4, bytes: image.into_rgba8().into_raw() },
    })
}

/// Whether the marker that ends an image follows its first scan. A thumbnail before that scan has
/// markers of its own, and so may whatever follows the end.
fn has_jpeg_end(bytes: &[u8]) -> bool {
    const SCAN: u8 = 0xda;
    const END: u8 = 0xd9;
    let mut rest = &bytes[2..];
    while let [0xff, marker, high, low, ..] = *rest
        && ![SCAN, 0xff].contains(&marker)
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    memchr::memmem::find(rest, &[0xff, END]).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_end_of_the_image_itself_ends_a_jpeg() {
        let cut = b"\xff\xd8\xff\xe1\0\x06\xff\xda\xff\xd9\xff\xda\0\x02pixels".as_slice();
        assert!(!has_jpeg_end(cut));
        assert!(has_jpeg_end(&[cut, b"\xff\xd9"].concat()));
        assert!(has_jpeg_end(&[cut, b"\xff\xd9 and \xff\xda"].concat()));
    }

    #[test]
    fn a_longer_file_may_have_more_pixels() {
        assert!(check_room(Size::new(4096, 4096), 4, &[0; 35]).is_ok());
        assert!(check_room(Size::new(5000, 5000), 4, &[0; 35]).is_err());
        assert!(check_room(Size::new(5000, 5000), 4, &[0; 10_000]).is_ok());
    }
}
