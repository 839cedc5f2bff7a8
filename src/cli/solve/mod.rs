//! `maze-solve`: finds a path and passes the maze on.

mod json;
mod solver;

use std::process::ExitCode;

use anyhow::{Result, ensure};

use self::solver::{SolutionFormat, Solver};
use super::{Common, EndArgs, InputArgs, Session, StepCount, Tool};
use crate::input::Subject;

/// Find a path and pass the maze on
///
/// Adds start:, goal: and a shortest path: to each maze or tile map. The ends come from the
/// options, else the notes, else a Pac-Man layout's only dot, else two openings in the border. Else
/// maz and num run from the bottom left to the centre, as a micromouse does, and other maps between
/// opposite corners. With weight: notes the path is a cheapest. The exit code is 1 if there is
/// no path.
#[derive(clap::Parser)]
#[command(name = "maze-solve")]
struct Args {
    #[command(flatten)]
    ends: EndArgs,

    /// Find the longest path of a perfect maze
    #[arg(long, conflicts_with_all = ["start", "goal"])]
    longest: bool,

    /// Leave fully closed cells out, so that the corners are the first and last open cells
    #[arg(long)]
    masked: bool,

    /// Print the flood first, with its distances: once for each wave, or at most N mazes in all
    #[arg(long, value_name = "N", num_args = 0..=1, require_equals = true, default_missing_value = "all")]
    steps: Option<StepCount>,

    /// The output [default: text, or what the extension of -o names]
    #[arg(long)]
    format: Option<SolutionFormat>,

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
        ("Show the way through", "maze-gen | maze-solve | maze-draw"),
        ("Find the hardest pair of ends", "maze-gen 20x10 | maze-solve --longest --format json"),
    ];

    const USUAL: &'static [&'static str] =
        &["start", "goal", "longest", "masked", "steps", "format", "output"];

    fn common(&self) -> &Common {
        &self.common
    }

    fn run(&self, session: &mut Session) -> Result<()> {
        let mut options = self.input.read.options(session)?;
        options.masked = self.masked;
        self.ends.apply_to(&mut options);
        if self.longest {
            options.unused = vec![Subject::Start, Subject::Goal];
        }
        let mut solver = Solver {
            finds_longest: self.longest,
            is_masked: self.masked,
            steps: self.steps,
            format: session.format(self.format)?.unwrap_or(SolutionFormat::Text),
        };
        ensure!(
            self.steps.is_none() || solver.format != SolutionFormat::Json,
            "--steps prints mazes, so it does not go with JSON"
        );
        session.tells_origin = true;
        session.consume(&self.input, &options, &mut solver)
    }
}
