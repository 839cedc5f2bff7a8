//! Encodes the frames of an animation into a temporary file.
//!
//! A PNG begins with the number of its frames, so none of it can be passed on before the last.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, Write};

use super::{AnimationFormat, Patch};
use crate::maze::Size;

/// Browsers play a shorter delay as a tenth of a second.
const LEAST_GIF_HUNDREDTHS: f64 = 2.0;
/// The crate's own middle way between time and colours, for a frame that has over 256.
const GIF_SPEED: i32 = 10;
/// Within these first bytes a PNG has the chunk that counts its frames.
const PNG_HEAD: u64 = 64;

pub(super) struct Encoder {
    /// The same file that the writer has.
    file: File,
    writer: Writer,
    frames: u32,
}

enum Writer {
    Png(Box<png::Writer<BufWriter<File>>>),
    Gif(gif::Encoder<BufWriter<File>>),
}

impl Encoder {
    pub fn new(format: AnimationFormat, Size { width, height }: Size) -> io::Result<Self> {
        let file = tempfile::tempfile().map_err(|error| {
            io::Error::new(error.kind(), format!("no temporary file for the frames: {error}"))
        })?;
        let out = BufWriter::new(file.try_clone()?);
        let writer = match format {
            AnimationFormat::Png => {
                let mut png = png::Encoder::new(out, width as u32, height as u32);
                png.set_color(png::ColorType::Rgb);
                png.set_deflate_compression(png::DeflateCompression::Level(4));
                png.set_filter(png::Filter::Up);
                png.set_animated(u32::MAX, 0)?;
                Writer::Png(Box::new(png.write_header()?))
            }
            AnimationFormat::Gif => Writer::Gif(
                gif::Encoder::new(out, width as u16, height as u16, &[])
                    .map_err(io::Error::other)?,
            ),
        };
        Ok(Self { file, writer, frames: 0 })
    }

    /// Says, before the first frame, that there will be more.
    pub fn set_looping(&mut self) -> io::Result<()> {
        match &mut self.writer {
            Writer::Gif(gif) if self.frames == 0 => {
                gif.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)
            }
            _ => Ok(()),
        }
    }

    pub fn add(&mut self, Patch { corner, size, pixels }: &Patch, seconds: f64) -> io::Result<()> {
        self.frames += 1;
        match &mut self.writer {
            Writer::Png(png) => {
                let (count, part) = fraction(seconds);
                png.reset_frame_position()?;
                png.set_frame_dimension(size.width as u32, size.height as u32)?;
                png.set_frame_position(corner.x as u32, corner.y as u32)?;
                png.set_frame_delay(count, part)?;
                Ok(png.write_image_data(pixels)?)
            }
            Writer::Gif(gif) => {
                let frame = gif::Frame {
                    left: corner.x as u16,
                    top: corner.y as u16,
                    delay: (100.0 * seconds).round().max(LEAST_GIF_HUNDREDTHS) as u16,
                    dispose: gif::DisposalMethod::Keep,
                    ..gif::Frame::from_rgb_speed(
                        size.width as u16,
                        size.height as u16,
                        pixels,
                        GIF_SPEED,
                    )
                };
                gif.write_frame(&frame).map_err(io::Error::other)
            }
        }
    }

    pub fn finish(mut self, out: &mut impl Write) -> io::Result<()> {
        let mut head = Vec::new();
        match self.writer {
            Writer::Png(png) => {
                png.finish()?;
                self.file.rewind()?;
                (&self.file).take(PNG_HEAD).read_to_end(&mut head)?;
                set_frame_count(&mut head, self.frames);
            }
            Writer::Gif(gif) => {
                gif.into_inner().map_err(io::Error::other)?.flush()?;
                self.file.rewind()?;
            }
        }
        io::copy(&mut head.as_slice().chain(self.file), out).map(drop)
    }
}

/// So many of so many parts of a second. It is exact for a whole number of frames a second.
fn fraction(seconds: f64) -> (u16, u16) {
    let rate = 1.0 / seconds;
    if (rate - rate.round()).abs() < 1e-6 {
        (1, rate.round() as u16)
    } else {
        ((1000.0 * seconds).round() as u16, 1000)
    }
}

/// The chunk is its name, the frames, the plays, and a checksum of those, of four bytes each.
fn set_frame_count(head: &mut [u8], frames: u32) {
    let start = memchr::memmem::find(head, b"acTL").expect("the header was written as animated");
    let chunk = &mut head[start..];
    chunk[4..8].copy_from_slice(&frames.to_be_bytes());
    let mut checksum = flate2::Crc::new();
    checksum.update(&chunk[..12]);
    chunk[12..16].copy_from_slice(&checksum.sum().to_be_bytes());
}
