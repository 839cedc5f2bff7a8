//! `maze-floor`: which floor a point is on or above.

mod report;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};

use self::report::{FloorFormat, FloorReport};
use super::{Common, ReadArgs, Session, Tool};
use crate::floors::{Coordinate, Point};
use crate::input::Subject;

/// Say which floor a point is on or above
///
/// Prints one line a point: X Y on ID FLOOR_Y, X Y above ID FLOOR_Y, or X Y none. The floor is the
/// first one met going straight down, its end points included; ties go to the lowest id. Answers
/// are exact for numbers up to 10^9 with up to nine decimal places.
///
/// An answer is never held back while it waits for input, so it can serve as a co-process.
#[derive(clap::Parser)]
#[command(name = "maze-floor")]
#[allow(clippy::doc_markdown, reason = "this is help text")]
struct Args {
    /// Points to ask about [default: the lines of standard input]
    #[arg(value_name = "X,Y")]
    points: Vec<Point>,

    /// The floors, as x1 y1 x2 y2 a line; or CSV with a header; numbered from 0
    #[arg(long, value_name = "FILE", conflicts_with_all = ["level", "pixels", "ReadArgs"])]
    segments: Option<PathBuf>,

    /// The floors are the top surfaces of this map
    #[arg(long, value_name = "FILE")]
    level: Option<PathBuf>,

    /// A point is on the nearest floor that is at most this far above or below it
    #[arg(long, value_name = "T", default_value = "0", allow_negative_numbers = true)]
    tolerance: Coordinate,

    /// List the floors, and a level's items, within this distance instead
    #[arg(long, value_name = "R", allow_negative_numbers = true)]
    within: Option<Coordinate>,

    /// Points, distances and answers count the editor's pixels, from its origin
    #[arg(long)]
    pixels: bool,

    /// y points up; in a level, from its bottom edge
    #[arg(long)]
    y_up: bool,

    /// The output [default: text, or what the extension of -o names]
    #[arg(long)]
    format: Option<FloorFormat>,

    /// Leave out the header row of CSV
    #[arg(long)]
    no_header: bool,

    #[command(flatten)]
    read: ReadArgs,

    #[command(flatten)]
    common: Common,
}

/// Runs the tool.
pub fn main() -> ExitCode {
    super::main::<Args>()
}

impl Tool for Args {
    const EXAMPLES: &'static [(&'static str, &'static str)] = &[
        ("Ask about two points and a slope", "echo 0 0 3 3 | maze-floor --segments - 1,1 2,-5"),
        (
            "Find what is near a point of a level",
            "printf '.c.\\n###\\n' | maze-floor --level - --within 1.5 0.5,0.5",
        ),
    ];

    const USUAL: &'static [&'static str] =
        &["segments", "level", "tolerance", "within", "pixels", "y-up", "game", "format"];

    fn common(&self) -> &Common {
        &self.common
    }

    /// A space before a point such as `-3,4` keeps it from being taken for an option.
    fn arguments() -> Vec<OsString> {
        let is_negative_point =
            |text: &&str| text.starts_with('-') && text.parse::<Point>().is_ok();
        let shielded = |argument: OsString| {
            argument
                .to_str()
                .filter(is_negative_point)
                .map(|point| format!(" {point}").into())
                .unwrap_or(argument)
        };
        super::programs::arguments().into_iter().map(shielded).collect()
    }

    fn run(&self, session: &mut Session) -> Result<()> {
        ensure!(
            self.tolerance.min(self.within.unwrap_or_default()) >= Coordinate::ZERO,
            "--tolerance and --within must not be negative"
        );
        let takes_stdin =
            [&self.segments, &self.level].into_iter().flatten().any(|path| path == "-");
        ensure!(
            !takes_stdin || !self.points.is_empty(),
            "the floors come from standard input, so give the points as arguments"
        );
        let format = session.format(self.format)?.unwrap_or(FloorFormat::Text);
        session.idle("--no-header", self.no_header && format != FloorFormat::Csv, "CSV");
        session.idle(
            "--tolerance",
            self.tolerance != Coordinate::ZERO && self.within.is_some(),
            "questions without --within",
        );
        session.tells_origin = self.pixels || format == FloorFormat::Json;
        let mut report = match (&self.segments, &self.level) {
            (Some(path), _) => FloorReport::of_segments(session, path, self.y_up)?,
            (_, Some(path)) => {
                let mut read = self.read.tile_options(session)?;
                read.keeps_edges = true;
                read.unused = Subject::MARKS.into();
                FloorReport::of_level(session, path, &read, self.y_up, self.pixels)?
            }
            (None, None) => bail!("give the floors with --segments FILE or --level FILE"),
        };
        report.format = format;
        (report.tolerance, report.radius) = (self.tolerance, self.within);
        if !self.no_header {
            report.write_header(&mut session.out)?;
        }
        if self.points.is_empty() {
            return report.serve(session);
        }
        Ok(self.points.iter().try_for_each(|&point| report.answer(&mut session.out, point))?)
    }
}
