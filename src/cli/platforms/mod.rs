//! `maze-platforms`: the platform graph of a side-view level.

mod movement;
mod questions;
mod report;

use std::process::ExitCode;

use anyhow::Result;

pub(super) use self::movement::MovementArgs;
use self::questions::LevelArgs;
pub(super) use self::report::findings_of;
use self::report::{PlatformFormat, PlatformReport};
use super::tables::TableArgs;
use super::{Common, InputArgs, Session, Tool};

/// Find the platform graph of a side-view level
///
/// Finds where a body can stand, and the quickest fall, jump or climb from each platform to each
/// other. Units are tiles, y points down, and a position is the middle of the feet. Height follows
/// a parabola; sideways the body steers freely at up to a fixed speed. Cost is time, in tiles
/// walked. The tables are platforms, links, paths, items and route.
///
/// Not modelled: momentum and run-ups, the timing of lifts, digging, enemies, and changing
/// layers on the way.
#[derive(clap::Parser)]
#[command(name = "maze-platforms", allow_negative_numbers = true)]
struct Args {
    #[command(flatten)]
    level: LevelArgs,

    /// The output [default: text, or what the extension of -o names]
    #[arg(long)]
    format: Option<PlatformFormat>,

    #[command(flatten)]
    tables: TableArgs,

    #[command(flatten)]
    movement: MovementArgs,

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
            "Fail if a level cannot be finished",
            "printf 'S....G\\n##..##\\n' | maze-platforms --check",
        ),
        ("Draw the way through", "printf 'S....G\\n##..##\\n' | maze-platforms --format picture"),
        (
            "Try an edit, with a shorter jump",
            "printf 'S.....G\\n#.....#\\n' | maze-platforms --set '3,1=#' --jump-distance 3 --route",
        ),
    ];

    const USUAL: &'static [&'static str] = &[
        "check",
        "route",
        "slack",
        "suggest",
        "game",
        "jump-height",
        "jump-distance",
        "paths",
        "format",
        "output",
    ];

    fn common(&self) -> &Common {
        &self.common
    }

    fn run(&self, session: &mut Session) -> Result<()> {
        let format = session.format(self.format)?.unwrap_or(PlatformFormat::Text);
        let mut report =
            PlatformReport::new(session, format, &self.level, &self.tables, &self.movement)?;
        let mut read = self.input.read.tile_options(session)?;
        self.level.apply_to(&mut read);
        session.each_map(&self.input, &read, |session, entry| report.add(session, entry))?;
        report.finish(session)
    }
}
