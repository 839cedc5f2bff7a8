//! `maze-stats`: measures mazes.

mod report;

use std::process::ExitCode;

use anyhow::Result;

use self::report::{StatsFormat, StatsReport};
use super::{Common, InputArgs, Session, Tool};
use crate::input::Subject;

/// Measure mazes
///
/// Prints one row a maze: its size, inner passages, openings, regions, loops, dead ends, junctions,
/// longest path in steps (none where there are loops), straight cells, turns, the share of
/// passages that run east to west, and its cells.
#[derive(clap::Parser)]
#[command(name = "maze-stats")]
struct Args {
    /// Print one row of means over all the mazes
    #[arg(long)]
    summary: bool,

    /// Leave fully closed cells out
    #[arg(long)]
    masked: bool,

    /// The output [default: text, or what the extension of -o names]
    #[arg(long)]
    format: Option<StatsFormat>,

    /// Leave out the header row of text and CSV
    #[arg(long)]
    no_header: bool,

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
        (
            "Count an algorithm's dead ends",
            "maze-gen 20x20 -a wilson -n 100 | maze-stats --summary",
        ),
        ("Feed a script", "maze-gen -n 3 | maze-stats --format json"),
    ];

    const USUAL: &'static [&'static str] = &["summary", "masked", "format", "output"];

    fn common(&self) -> &Common {
        &self.common
    }

    fn run(&self, session: &mut Session) -> Result<()> {
        let format = session.format(self.format)?.unwrap_or(StatsFormat::Text);
        let mut report = StatsReport::new(session, format, self.summary, !self.no_header);
        let mut options = self.input.read.options(session)?;
        options.masked = self.masked;
        options.judges_maze = true;
        options.unused = Subject::MARKS.into();
        session.each_map(&self.input, &options, |session, entry| {
            report.add(session, entry, self.masked)
        })?;
        report.finish(session)
    }
}
