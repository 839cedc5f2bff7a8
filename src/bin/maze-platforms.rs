//! `maze-platforms`: the platform graph of a side-view level.

use std::process::ExitCode;

use anyhow::Result;
use mazekit::cli::report::{LevelArgs, PlatformFormat, PlatformReport, TableArgs};
use mazekit::cli::{self, Common, InputArgs, Session, Tool};
use mazekit::platforms::Movement;

/// Find the platform graph of a side-view level
///
/// Finds where a body can stand, and the quickest fall, jump or climb from each platform to each
/// other. Units are tiles, y points down, and a position is the middle of the feet. Height follows
/// a parabola; sideways the body steers freely at up to a fixed speed. Cost is time, in tiles
/// walked. The tables are platforms, links, paths, items and route.
///
/// Not modelled: momentum and run-ups, a top falling speed, moving platforms, springs, digging,
/// enemies, changing layers on the way, and slopes.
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

    /// The highest ledge that the body can get onto
    #[arg(long, value_name = "H", default_value_t = 3.0, help_heading = "Movement")]
    jump_height: f64,

    /// How far a full jump carries it over level ground
    #[arg(long, value_name = "D", default_value_t = 5.0, help_heading = "Movement")]
    jump_distance: f64,

    /// Its collision box
    #[arg(long, value_name = "WxH", default_value = "0.8x0.9", value_parser = body, help_heading = "Movement")]
    body: (f64, f64),

    /// The longest drop that it survives, from the top of its flight
    #[arg(long, value_name = "N", help_heading = "Movement")]
    max_fall: Option<f64>,

    /// It may drop through a one-way platform that it stands on
    #[arg(long, help_heading = "Movement")]
    drop_through: bool,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    common: Common,
}

fn body(text: &str) -> Result<(f64, f64), &'static str> {
    let sides = text
        .split_once(['x', 'X'])
        .and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
    sides.ok_or("expected WxH in tiles, such as 0.8x1.8")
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

    fn common(&self) -> &Common {
        &self.common
    }

    fn run(&self, session: &mut Session) -> Result<()> {
        let mut movement = Movement::default();
        (movement.jump_height, movement.jump_distance) = (self.jump_height, self.jump_distance);
        (movement.body_width, movement.body_height) = self.body;
        (movement.max_fall, movement.drop_through) = (self.max_fall, self.drop_through);
        let format = session.format(self.format)?.unwrap_or(PlatformFormat::Text);
        let mut report = PlatformReport::new(session, format, &self.level, &self.tables, movement)?;
        let read = self.input.read.tile_options(session)?;
        session.each_map(&self.input, &read, |session, entry| report.add(session, entry))?;
        report.finish(session)
    }
}

fn main() -> ExitCode {
    cli::main::<Args>()
}
