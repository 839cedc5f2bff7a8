//! A stream of maps as an animated PNG or a GIF.
//!
//! One picture is held, and of each frame only the box that differs from it is stored.

mod encoder;

use std::io::Write;
use std::ops::{Range, RangeInclusive};

use self::encoder::Encoder;
use super::raster::Band;
use super::{DrawError, DrawOptions, Omission, Painter};
use crate::map::Map;
use crate::maze::{Cell, Size};
use crate::support::limits;
use crate::support::limits::{MAX_FRAME_PIXELS, MAX_FRAME_SIDE};

/// The last frame stays at least so many seconds, so that the result can be seen before the loop.
const FINAL_PAUSE: f64 = 2.0;

/// The kind of file that an [`Animation`] is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum AnimationFormat {
    /// A viewer that cannot play it shows the first frame.
    Png,
    /// It has 256 colours a frame, and at most 50 frames a second.
    Gif,
}

/// Frames a second.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct FrameRate(f64);

impl FrameRate {
    const RANGE: RangeInclusive<f64> = 0.1..=1000.0;

    /// `None` unless it is from 0.1 to 1000.
    pub fn new(frames_a_second: f64) -> Option<Self> {
        Self::RANGE.contains(&frames_a_second).then_some(Self(frames_a_second))
    }

    /// How long a frame shows.
    pub fn seconds(self) -> f64 {
        1.0 / self.0
    }
}

/// Twenty.
impl Default for FrameRate {
    fn default() -> Self {
        Self(20.0)
    }
}

impl std::str::FromStr for FrameRate {
    type Err = crate::ParseError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let rate = text.parse().ok().and_then(Self::new);
        rate.ok_or_else(|| crate::ParseError::expected("a number from 0.1 to 1000"))
    }
}

/// An animation that loops. Its frames wait in a temporary file until it is finished.
///
/// ```
/// use mazekit::draw::{Animation, AnimationFormat, DrawOptions, FrameRate};
/// use mazekit::format::Map;
/// use mazekit::generate::{Algorithm, Generator};
/// use mazekit::maze::Size;
///
/// let options = DrawOptions::default();
/// let mut film = Animation::new(options, AnimationFormat::Gif, FrameRate::default())?;
/// for maze in Generator::new(Algorithm::Prim, Size::new(3, 3)).steps(1, None)? {
///     film.add_frame(&Map::Maze(maze))?;
/// }
/// let mut bytes = Vec::new();
/// film.finish(&mut bytes)?;
/// assert!(bytes.starts_with(b"GIF89a"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Animation {
    painter: Painter,
    format: AnimationFormat,
    rate: FrameRate,
    /// From the first frame on.
    screen: Option<Screen>,
}

struct Screen {
    size: Size,
    band: Band,
    /// Three bytes each.
    pixels: Vec<u8>,
    /// The last frame. It is encoded once it is known whether it stays.
    waiting: Option<Patch>,
    encoder: Encoder,
}

/// A box of a picture.
struct Patch {
    corner: Cell,
    size: Size,
    pixels: Vec<u8>,
}

impl Animation {
    /// One with no frame yet.
    ///
    /// # Errors
    /// As [`Painter::new`].
    pub fn new(
        options: DrawOptions,
        format: AnimationFormat,
        rate: FrameRate,
    ) -> Result<Self, DrawError> {
        Ok(Self { painter: Painter::new(options)?, format, rate, screen: None })
    }

    /// Draws a map as the next frame, and returns what could not be shown. The first sets the size
    /// of a cell, and that of the picture.
    ///
    /// # Errors
    /// If the frame is larger than the first or over the limit, or the temporary file fails.
    pub fn add_frame(&mut self, map: &Map) -> Result<Vec<Omission>, DrawError> {
        let (side, omissions) = self.painter.with_scene(map, |frame, paint| {
            let size = frame.pixels();
            let screen = match &mut self.screen {
                Some(screen) => screen,
                None => self.screen.insert(Screen::new(size, self.format)?),
            };
            if size.width > screen.size.width || size.height > screen.size.height {
                return Err(DrawError::FrameGrows(size, screen.size));
            }
            let mut changed = screen.waiting.is_none().then_some([0..size.width, 0..size.height]);
            let mut lines = screen.pixels.chunks_mut(3 * screen.size.width).enumerate();
            screen.band.scan(frame, paint, |new| {
                if let Some((y, old)) = lines.next().filter(|(_, old)| *old != new) {
                    changed = Some(widened(changed.take(), y, old, new));
                    old.copy_from_slice(new);
                }
                Ok(())
            })?;
            let patch = screen.patch(changed.unwrap_or([0..1, 0..1]));
            if let Some(earlier) = screen.waiting.replace(patch) {
                screen.encoder.set_looping()?;
                screen.encoder.add(&earlier, self.rate.seconds())?;
            }
            Ok((frame.side, screen.band.fonts.omissions()))
        })?;
        self.painter.options.cell_size = Some(side);
        Ok(omissions)
    }

    /// Writes the file, or nothing if there is no frame.
    ///
    /// # Errors
    /// If writing fails.
    pub fn finish(self, out: &mut impl Write) -> Result<(), DrawError> {
        let Some(Screen { waiting: Some(last), mut encoder, .. }) = self.screen else {
            return Ok(());
        };
        encoder.add(&last, self.rate.seconds().max(FINAL_PAUSE))?;
        Ok(encoder.finish(out)?)
    }
}

impl Screen {
    fn new(size: Size, format: AnimationFormat) -> Result<Self, DrawError> {
        if size.width.max(size.height) > MAX_FRAME_SIDE || size.area() > MAX_FRAME_PIXELS {
            return Err(DrawError::FrameTooLarge(size));
        }
        Ok(Self {
            size,
            band: Band::new(size)?,
            pixels: limits::filled(3 * size.area(), 0)?,
            waiting: None,
            encoder: Encoder::new(format, size)?,
        })
    }

    fn patch(&self, [columns, rows]: [Range<usize>; 2]) -> Patch {
        let lines = self.pixels.chunks(3 * self.size.width).skip(rows.start).take(rows.len());
        Patch {
            corner: Cell::new(columns.start, rows.start),
            size: Size::new(columns.len(), rows.len()),
            pixels: lines
                .map(|line| &line[3 * columns.start..3 * columns.end])
                .collect::<Vec<_>>()
                .concat(),
        }
    }
}

/// Some columns and rows, and also those in which a line has changed.
fn widened(
    known: Option<[Range<usize>; 2]>,
    y: usize,
    old: &[u8],
    new: &[u8],
) -> [Range<usize>; 2] {
    let pairs = || old.iter().zip(new);
    let first = pairs().position(|(old, new)| old != new).unwrap_or(0) / 3;
    let last = pairs().rposition(|(old, new)| old != new).unwrap_or(0) / 3;
    let [columns, rows] = known.unwrap_or([first..first, y..y]);
    [columns.start.min(first)..columns.end.max(last + 1), rows.start..rows.end.max(y + 1)]
}
