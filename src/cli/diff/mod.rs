//! `maze-diff`: says what has changed between two maps.

mod json;
mod parts;
mod report;
mod sides;
mod update;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};

use self::report::{DiffFormat, Report};
use self::sides::Side;
use super::platforms::MovementArgs;
use super::{Common, ReadArgs, Session, Status, Tool};
use crate::diff::Scope;
use crate::input::Subject;
use crate::platforms::Movement;
use crate::support::text::printable;

/// Say what has changed between two maps
///
/// OLD and NEW may be in any two formats, and either may be - for standard input. Size, shape,
/// walls, terrain, items, ends, paths and labels count. Streams and projects are compared map by
/// map, by title where they have one.
///
/// As with diff, the exit code is 0 if they are the same, 1 if they differ, and 2 for trouble. Both
/// are held in memory.
#[derive(clap::Parser)]
#[command(name = "maze-diff", override_usage = "maze-diff [OPTIONS] OLD NEW")]
struct Args {
    /// The old file and the new one; with --git, what git gives
    #[arg(value_name = "FILE", required_unless_present = "generate")]
    files: Vec<PathBuf>,

    /// Compare walls and terrain alone
    #[arg(long)]
    walls: bool,

    /// Check both levels as maze-platforms does, and list the findings that are new or gone
    #[arg(long)]
    check: bool,

    /// Replace OLD with NEW's bytes, or make it, if NEW is sound
    #[arg(long, conflicts_with_all = ["git", "check", "format", "output", "map"])]
    update: bool,

    /// Be git's external diff: take its arguments, and exit with 0 where maps differ
    #[arg(long)]
    git: bool,

    /// The output [default: text, or what the extension of -o names]
    #[arg(long)]
    format: Option<DiffFormat>,

    #[command(flatten)]
    movement: MovementArgs,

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
        ("Store a snapshot", "maze-gen -s 1 | maze-diff --update expected.maze -"),
        (
            "Compare a drawing with a snapshot",
            "maze-gen -s 1 -o expected.maze; maze-gen -s 1 | maze-draw | maze-diff expected.maze -",
        ),
    ];

    const USUAL: &'static [&'static str] =
        &["walls", "check", "update", "git", "game", "format", "output"];

    fn common(&self) -> &Common {
        &self.common
    }

    fn run(&self, session: &mut Session) -> Result<()> {
        let format = session.format(self.format)?.unwrap_or(DiffFormat::Text);
        let mut options = if self.check {
            self.read.tile_options(session)?
        } else {
            self.read.options(session)?
        };
        options.judges_level = self.check;
        options.unused.push(Subject::OtherStarts);
        if self.walls && !self.check {
            options.unused.extend(Subject::MARKS);
        }
        let movement = self.movement.over(&Movement::default());
        movement.check(1)?;
        session.idle(
            "a flag of movement",
            movement != Movement::default() && !self.check,
            "--check",
        );
        session.is_report = true;
        session.is_check = !self.git;
        session.heeds_divide = true;

        let [old, new] = match &self.files[..] {
            [path] if self.git => {
                session.remark(path.display(), "it is unmerged, so it has no two sides to compare");
                return Ok(());
            }
            files if self.git => Side::of_git(files)?,
            [old, new] if self.update => return update::store(session, old, new, &options),
            [old, new] => {
                ensure!(old != "-" || new != "-", "only one of OLD and NEW can be standard input");
                ensure!(
                    old == "-" || old.exists(),
                    "{}: there is no such snapshot; --update makes it",
                    old.display()
                );
                [old, new].map(|path| Side::of_file(path))
            }
            _ => bail!("give two files, OLD and NEW; - is standard input"),
        };
        let scope = if self.walls { Scope::Walls } else { Scope::All };
        let report = Report { format, scope, movement: self.check.then_some(&self.movement) };
        let name = new.path.display().to_string();
        let streams = match sides::read(session, [old, new], &options)? {
            [Ok(old), Ok(new)] => [old, new],
            // History cannot be mended, and any other exit code would hide the files that follow.
            [Err(error), _] if self.git => {
                let line = format!(
                    "{name}: not compared, since the old version cannot be read: {error:#}"
                );
                return Ok(writeln!(session.out, "{}", printable(&line))?);
            }
            [Err(error), _] | [_, Err(error)] => return Err(error),
        };
        let differs = report.write(session, &streams)?;
        if differs && !self.git {
            session.raise(Status::No);
        } else if !differs && self.git {
            let message =
                "the file has changed, but not its maps; git diff --no-ext-diff shows how";
            session.remark(&streams[1].name, message);
        }
        Ok(())
    }
}
