//! Plays a GIF or an animated PNG to its last frame.
//!
//! The image crate copies the whole screen for each frame. A maze that grows has thousands of small
//! ones, so here each costs only its own pixels.

use std::ops::Range;

use png::{BlendOp, DisposeOp};

use super::check_room;
use crate::input::{Problem, ReadError};
use crate::maze::{Cell, Size};
use crate::picture::pixels::Pixels;

type Rgba = [u8; 4];

/// Where a frame lies, and how it comes and goes.
#[derive(Clone, Copy)]
struct Frame {
    corner: Cell,
    size: Size,
    blend: BlendOp,
    dispose: DisposeOp,
}

struct Screen {
    size: Size,
    pixels: Vec<Rgba>,
    /// What the frame that is shown leaves when it goes, and the pixel at which each run begins.
    left_behind: Vec<(usize, Vec<Rgba>)>,
}

pub(super) fn last_frame_of_gif(bytes: &[u8]) -> Result<Pixels, ReadError> {
    let blame = |error| match error {
        gif::DecodingError::Io(_) | gif::DecodingError::UnexpectedEof => {
            Problem::new("the GIF is cut short")
        }
        error => Problem::new(format!("bad GIF: {error}")),
    };
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(bytes).map_err(blame)?;
    let size = Size::new(decoder.width().into(), decoder.height().into());
    let mut screen = Screen::new(size, bytes)?;
    while let Some(own) = decoder.next_frame_info().map_err(blame)? {
        let frame = Frame {
            corner: Cell::new(own.left.into(), own.top.into()),
            size: Size::new(own.width.into(), own.height.into()),
            blend: BlendOp::Over,
            dispose: match own.dispose {
                gif::DisposalMethod::Any | gif::DisposalMethod::Keep => DisposeOp::None,
                gif::DisposalMethod::Background => DisposeOp::Background,
                gif::DisposalMethod::Previous => DisposeOp::Previous,
            },
        };
        check_room(frame.size, size_of::<Rgba>(), bytes)?;
        let mut pixels = vec![0; decoder.buffer_size()];
        decoder.read_into_buffer(&mut pixels).map_err(blame)?;
        screen.show(frame, &pixels, size_of::<Rgba>());
    }
    Ok(screen.into_pixels())
}

pub(super) fn last_frame_of_png(bytes: &[u8]) -> Result<Pixels, ReadError> {
    let (mut reader, size) = crate::picture::png::open(bytes)?;
    let mut screen = Screen::new(size, bytes)?;
    let channels = reader.output_color_type().0.samples();
    let mut pixels = vec![0; size.area() * channels];
    if reader.info().frame_control.is_none() {
        // This image is for viewers that cannot play the rest.
        reader.next_frame(&mut pixels)?;
    }
    for _ in 0..reader.info().animation_control.map_or(0, |own| own.num_frames) {
        reader.next_frame(&mut pixels)?;
        let own = reader.info().frame_control.unwrap_or_default();
        let frame = Frame {
            corner: Cell::new(own.x_offset as usize, own.y_offset as usize),
            size: Size::new(own.width as usize, own.height as usize),
            blend: own.blend_op,
            dispose: own.dispose_op,
        };
        screen.show(frame, &pixels, channels);
    }
    Ok(screen.into_pixels())
}

impl Screen {
    fn new(size: Size, file: &[u8]) -> Result<Self, ReadError> {
        check_room(size, size_of::<Rgba>(), file)?;
        Ok(Self { size, pixels: vec![[0; 4]; size.area()], left_behind: Vec::new() })
    }

    fn show(&mut self, frame: Frame, bytes: &[u8], channels: usize) {
        for (start, run) in self.left_behind.drain(..) {
            self.pixels[start..][..run.len()].copy_from_slice(&run);
        }
        let rows = bytes.chunks((frame.size.width * channels).max(1));
        for (run, row) in frame.runs_on(self.size).zip(rows) {
            let below = &mut self.pixels[run.clone()];
            match frame.dispose {
                DisposeOp::None => {}
                DisposeOp::Background => {
                    self.left_behind.push((run.start, vec![[0; 4]; run.len()]));
                }
                DisposeOp::Previous => self.left_behind.push((run.start, below.to_vec())),
            }
            for (below, own) in below.iter_mut().zip(row.chunks(channels).map(rgba)) {
                *below = if frame.blend == BlendOp::Source { own } else { over(own, *below) };
            }
        }
    }

    fn into_pixels(self) -> Pixels {
        Pixels { size: self.size, channels: 4, bytes: self.pixels.into_flattened() }
    }
}

impl Frame {
    /// The pixels of the screen that each of its rows covers.
    fn runs_on(self, screen: Size) -> impl Iterator<Item = Range<usize>> {
        let [left, right] =
            [0, self.size.width].map(|across| (self.corner.x + across).min(screen.width));
        let rows = self.corner.y..(self.corner.y + self.size.height).min(screen.height);
        rows.map(move |y| y * screen.width + left..y * screen.width + right)
    }
}

fn rgba(pixel: &[u8]) -> Rgba {
    match *pixel {
        [grey] => [grey, grey, grey, 255],
        [grey, alpha] => [grey, grey, grey, alpha],
        [red, green, blue] => [red, green, blue, 255],
        [red, green, blue, alpha] => [red, green, blue, alpha],
        _ => unreachable!("a pixel has one to four channels"),
    }
}

fn over(own: Rgba, below: Rgba) -> Rgba {
    let mut mixed = image::Rgba(below);
    image::Pixel::blend(&mut mixed, &image::Rgba(own));
    mixed.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_frame_goes_in_its_own_way_before_the_next_comes() {
        for (dispose, expected) in [
            (DisposeOp::None, [1, 2, 3]),
            (DisposeOp::Background, [1, 0, 3]),
            (DisposeOp::Previous, [1, 1, 3]),
        ] {
            let frame = |x, width, dispose| Frame {
                corner: Cell::new(x, 0),
                size: Size::new(width, 1),
                blend: BlendOp::Over,
                dispose,
            };
            let mut screen = Screen::new(Size::new(3, 1), &[]).unwrap();
            screen.show(frame(0, 3, DisposeOp::None), &[1, 1, 1], 1);
            screen.show(frame(1, 1, dispose), &[2], 1);
            // It is clear on the left, and runs off the screen on the right.
            screen.show(frame(1, 3, dispose), &[9, 0, 3, 255, 4, 255], 2);
            assert_eq!(screen.pixels.iter().map(|own| own[0]).collect::<Vec<_>>(), expected);
        }
    }
}
