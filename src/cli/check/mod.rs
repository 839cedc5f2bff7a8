//! `maze-check`: says whether a maze is valid, and whether it is what its author claims.

mod batch;
mod case;
mod checker;
mod claims;
mod json;
mod verdicts;

use std::process::ExitCode;

use anyhow::{Result, ensure};

use self::batch::BatchReport;
use self::checker::Checker;
use self::claims::ClaimArgs;
use self::verdicts::Verdicts;
use super::{Common, EndArgs, InputArgs, PipeFormat, Session, Tool};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

/// Say whether a maze is valid, and whether it is what its author claims
///
/// Prints one verdict a maze, naming the format that it read. Errors go to standard error, up to
/// 20 a maze, and so does a drawing of the evidence. The exit code is 0 if every maze is valid and
/// every claim holds, and 1 if not.
///
/// A file of several mazes is a batch of its own, and the files of one maze are a batch together.
/// On a terminal or with -q, a file's batch is summed up in one line, with one example of what fails.
///
/// Without claims or --pass it streams, in memory independent of the height.
#[derive(clap::Parser)]
#[command(name = "maze-check")]
struct Args {
    /// Print no verdicts; what fails is still said on standard error
    #[arg(short, long)]
    quiet: bool,

    /// Copy the good mazes to standard output; the verdicts go to standard error
    #[arg(long)]
    pass: bool,

    /// The verdicts' format [default: text, or what the extension of -o names]
    #[arg(long)]
    format: Option<Format>,

    #[command(flatten)]
    ends: EndArgs,

    #[command(flatten)]
    claims: ClaimArgs,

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
            "Check that a drawing is a perfect maze",
            "maze-gen | maze-draw --style ascii | maze-check --perfect",
        ),
        (
            "Check a generator by a batch of its mazes",
            "maze-gen 20x20 -a eller -s 1 -n 100 | maze-check -q --algorithm eller",
        ),
        ("Guard a pipeline", "maze-gen | maze-check -q --pass --closed | maze-draw"),
    ];

    const USUAL: &'static [&'static str] = &[
        "quiet",
        "pass",
        "perfect",
        "connected",
        "braided",
        "size",
        "algorithm",
        "distances",
        "solution",
        "same-as",
    ];

    fn common(&self) -> &Common {
        &self.common
    }

    fn run(&self, session: &mut Session) -> Result<()> {
        ensure!(
            !self.pass || self.format != Some(Format::Json),
            "--pass and --format json both need standard output"
        );
        let format = if self.pass {
            session.format::<PipeFormat>(None).map(|_| None)?
        } else {
            session.format(self.format)?
        };
        let verdicts = match format {
            _ if self.quiet => Verdicts::Quiet,
            _ if self.pass => Verdicts::Messages,
            Some(Format::Json) => Verdicts::Json,
            _ => Verdicts::Text,
        };
        let has_verdicts = !self.quiet && !self.pass;
        session.idle(
            "--format",
            self.format.is_some() && !has_verdicts,
            "verdicts, without --quiet or --pass",
        );
        let mut options = self.input.read.options(session)?;
        let mut demands = self.claims.demands(session)?;
        demands.apply_to(&mut options);
        if self.pass {
            // All that a map holds is passed on.
            options.unused.clear();
            options.judges_maze = demands.needs_perfect();
        }
        let uses_ends = demands.needs_path() || self.pass;
        self.ends.apply_to(&mut options);
        for (flag, is_given) in
            [("--start", options.start.is_some()), ("--goal", !options.goals.is_empty())]
        {
            session.idle(flag, is_given && !uses_ends, "--solution, --longest and --pass");
        }
        demands.same_as = self.claims.others(session, &options)?;
        session.is_check = true;
        session.is_report = !self.pass;
        session.tells_origin = self.pass || verdicts == Verdicts::Json;
        let names_files = self.input.paths().any(|path| path != "-");
        let report = BatchReport::new(session, verdicts, &demands, names_files);
        let mut checker = Checker::new(demands, &options, report, self.pass);
        session.consume(&self.input, &options, &mut checker)?;
        checker.finish(session)
    }
}
