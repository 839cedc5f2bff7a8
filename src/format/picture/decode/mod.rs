//! Turns each kind of picture into pixels. Its size is checked before memory is taken for it.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, ImageHrefResolver, Resolvers};

use super::pixels::Pixels;
use crate::format::error::{Problem, ReadError};
use crate::format::raster::Raster;
use crate::maze::Size;
use crate::support::limits::{self, MAX_CELLS, MAX_NESTING};

/// An SVG is painted with its longer side at about this many pixels, unless its file is large.
const SVG_SIDE: f32 = 2400.0;
/// Fewer bytes than this cannot draw anything in a further pixel along that side.
const SVG_BYTES_A_PIXEL: usize = 20;

fn check(size: Size, channels: usize) -> Result<(), ReadError> {
    if size.area() == 0 {
        return Err(Problem::new("the picture has no pixels").into());
    }
    if limits::check_size(size).is_err() {
        let message =
            format!("a picture of {size} is over the limit of {MAX_CELLS} pixels held in memory");
        return Err(ReadError::Refused(Problem::new(message)));
    }
    Ok(limits::reserve(&mut Vec::<u8>::new(), size.area() * channels)?)
}

pub(super) fn raster(kind: Raster, bytes: &[u8]) -> Result<Pixels, ReadError> {
    let (format, name) = match kind {
        Raster::Png => (ImageFormat::Png, "PNG"),
        Raster::Jpeg => (ImageFormat::Jpeg, "JPEG"),
        Raster::Gif => (ImageFormat::Gif, "GIF"),
        Raster::Bmp => (ImageFormat::Bmp, "BMP"),
        Raster::Pnm => (ImageFormat::Pnm, "PNM"),
    };
    let blame = |error| match error {
        ImageError::IoError(_) => Problem::new(format!("the {name} is cut short")),
        ImageError::Decoding(error) => {
            let cause = std::error::Error::source(&error).map(|cause| format!(": {cause}"));
            Problem::new(format!("bad {name}{}", cause.unwrap_or_default().trim_end()))
        }
        error => Problem::new(format!("bad {name}: {error}")),
    };
    let (mut reader, mut room) =
        (ImageReader::with_format(Cursor::new(bytes), format), Limits::no_limits());
    room.max_alloc = Some(8 * MAX_CELLS as u64);
    reader.limits(room);
    let mut decoder = reader.into_decoder().map_err(blame)?;
    let (width, height) = decoder.dimensions();
    check(
        Size::new(width as usize, height as usize),
        decoder.color_type().bytes_per_pixel().into(),
    )?;
    // The decoder paints what is missing of a JPEG grey, and says nothing.
    if kind == Raster::Jpeg && !has_jpeg_end(bytes) {
        return Err(Problem::new("the JPEG is cut short").into());
    }
    let orientation = decoder.orientation().ok().filter(|_| kind == Raster::Jpeg);
    let mut image = DynamicImage::from_decoder(decoder).map_err(blame)?;
    if let Some(orientation) = orientation {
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

/// Whether the marker that ends the image follows its last scan.
fn has_jpeg_end(bytes: &[u8]) -> bool {
    let last = |marker: u8| memchr::memmem::rfind(bytes, &[0xff, marker]);
    last(0xd9) > last(0xda)
}

/// Without its text, and without any picture that it refers to.
pub(super) fn svg(bytes: &[u8]) -> Result<Pixels, ReadError> {
    let options = usvg::Options { max_depth: 4 * MAX_NESTING as u32, ..usvg::Options::default() };
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| None),
    };
    let tree = usvg::Tree::from_data(bytes, &options, &Resolvers { image_href })
        .map_err(|error| Problem::new(format!("bad SVG: {error}")))?;
    // There is no bound on the time that they take.
    if !tree.filters().is_empty() {
        return Err(
            Problem::new("the SVG has filters, which are not painted; save it as PNG").into()
        );
    }
    let size_at = |scale: f32| {
        let [width, height] =
            [tree.size().width(), tree.size().height()].map(|side| (side * scale).ceil() as usize);
        Size::new(width, height)
    };
    check(size_at(1.0), 0)?;
    let longer = tree.size().width().max(tree.size().height());
    let most = (2.0 * SVG_SIDE).max((bytes.len() / SVG_BYTES_A_PIXEL) as f32);
    // A whole number keeps sharp edges sharp.
    let scale = (SVG_SIDE / longer).floor().max(1.0).min(most / longer);
    let size = size_at(scale);
    check(size, 4)?;
    let mut pixmap = Pixmap::new(size.width as u32, size.height as u32)
        .ok_or_else(|| Problem::new(format!("an SVG of {size} cannot be painted")))?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    Ok(Pixels { size, channels: 4, bytes: pixmap.take_demultiplied() })
}
