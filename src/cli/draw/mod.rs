//! `maze-draw`: draws a maze or a tile map.

mod job;
mod player;

use std::process::ExitCode;

use anyhow::Result;

use self::job::{DrawFormat, DrawJob};
use super::{Common, InputArgs, Session, Tool, one_of};
use crate::draw::{DrawOptions, FrameRate, Label, Style};
use crate::maze::Cell;

/// Draw a maze or a tile map
///
/// Draws each map of the input as text, with a blank line between two, or as a page of a PDF. SVG,
/// PNG and GIF hold one map, unless it is animated.
/// The start, the goals, the path and the labels in its notes are drawn in.
///
/// A plain text drawing of links streams, in memory independent of the height. Bad input under
/// 1 MiB prints nothing; past that, the drawing stops at the error.
#[derive(clap::Parser)]
#[command(name = "maze-draw")]
struct Args {
    /// Columns inside a cell [default: 3, or as wide as the labels]
    #[arg(short, long, value_name = "COLUMNS")]
    width: Option<usize>,

    /// Lines inside a cell [default: 1]
    #[arg(short, long, value_name = "LINES")]
    height: Option<usize>,

    /// The look of the walls
    #[arg(long, default_value = "light", value_parser = one_of::<Style>())]
    style: Style,

    /// Write this in every cell
    #[arg(long, value_parser = one_of::<Label>())]
    label: Option<Label>,

    /// Colour each cell by its distance from the start
    #[arg(long)]
    heat: bool,

    /// Measure distances from this cell, instead of the maze's start
    #[arg(long, value_name = "X,Y")]
    start: Option<Cell>,

    /// Leave fully closed cells blank, so that a masked maze shows its outline
    #[arg(long)]
    masked: bool,

    /// Draw square cells smaller by this share on each side, such as 0.1; text has one inset for all F
    #[arg(long, value_name = "F", allow_negative_numbers = true)]
    inset: Option<f64>,

    /// Drop trailing spaces
    #[arg(long)]
    trim: bool,

    /// Print one line for each junction before the drawing
    #[arg(short = 'D', long)]
    debug: bool,

    /// Play the maps in place in the terminal, or make them the frames of a PNG or a GIF
    #[arg(long)]
    animate: bool,

    /// Frames a second [default: 20]
    #[arg(long, value_name = "N")]
    fps: Option<FrameRate>,

    /// The output [default: text, or what the extension of -o names]
    #[arg(long)]
    format: Option<DrawFormat>,

    /// The side of a cell in a picture [default: 32, or less for a large maze]
    #[arg(long, value_name = "PIXELS")]
    cell_size: Option<usize>,

    /// The thickness of a wall in a picture [default: a tenth of a cell]
    #[arg(long, value_name = "PIXELS")]
    wall_thickness: Option<usize>,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    common: Common,
}

/// Runs the tool.
pub fn main() -> ExitCode {
    super::main::<Args>()
}

impl Tool for Args {
    const EXAMPLES: &'static [(&'static str, &'static str)] = &[
        ("Draw wide, flat cells", "maze-gen 12x6 | maze-draw -w 6 -h 0"),
        (
            "Draw as the book does, with distances",
            "maze-gen 5x5 | maze-draw --style ascii --label distance",
        ),
        (
            "Make a picture of the solution",
            "maze-gen 30x20 | maze-solve | maze-draw --heat -o maze.png",
        ),
    ];

    const USUAL: &'static [&'static str] = &[];

    fn common(&self) -> &Common {
        &self.common
    }

    fn run(&self, session: &mut Session) -> Result<()> {
        let format = session.format(self.format)?.unwrap_or(DrawFormat::Text);
        let mut options = DrawOptions::default();
        (options.style, options.width, options.height) = (self.style, self.width, self.height);
        (options.label, options.heat, options.start) = (self.label, self.heat, self.start);
        (options.trim, options.debug, options.color) =
            (self.trim, self.debug, format == DrawFormat::Text && session.has_color());
        (options.cell_size, options.wall_thickness) = (self.cell_size, self.wall_thickness);
        (options.masked, options.inset) = (self.masked, self.inset);
        session.heeds_divide = true;
        let mut read = if self.style == Style::Outline {
            self.input.read.tile_options(session)?
        } else {
            self.input.read.options(session)?
        };
        read.falls_back_to_pixels = true;
        session.idle("--fps", self.fps.is_some() && !self.animate, "--animate");
        let rate = self.animate.then(|| self.fps.unwrap_or_default());
        let mut job = DrawJob::new(session, options, format, rate)?;
        session.consume(&self.input, &read, &mut job)?;
        job.finish(session)
    }
}
