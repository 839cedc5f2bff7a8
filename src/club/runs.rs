//! Runs a member's program as often as its claims need.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::marking::Marking;
use super::process::{self, End};
use super::program::{Program, shows_a_maze};
use super::sign::Sign;
use super::workspace::Workspace;
use super::{Control, Mark, State, names};
use crate::analyze::identify::AMPLE_CELLS;
use crate::input::lines::{is_words, text_of};
use crate::support::limits::MAX_PROGRAM_OUTPUT;
use crate::support::text::Decimal;

/// Mazes for a claim on each alone. A slip that shows in one maze of four is then nearly sure to.
const PLAIN_MAZES: usize = 16;
/// Runs before a batch is first tested, however small its mazes are.
const FIRST_TEST: usize = 400;
/// While a batch is too little it grows fourfold, up to this. The test of uniformity needs 3,900 of 3x3.
const MOST_RUNS: usize = 6400;
/// It grows no further once its runs have taken the time limit so many times over.
const PATIENCE: u32 = 6;
/// The output of so many runs is held at once.
const ROUND: usize = 16;
/// So much of the end of standard error is shown.
const STDERR_LINES: usize = 5;
const STDERR_COLUMNS: usize = 200;

/// What one run has made.
#[derive(PartialEq)]
struct Output {
    text: Vec<u8>,
    pictures: Vec<(PathBuf, Vec<u8>)>,
}

/// Why a run has made nothing.
struct Trouble(State, String);

struct Runner<'a> {
    program: &'a Program,
    folder: &'a Path,
    limit: Duration,
    control: &'a Control,
    /// The copies in which nothing runs now.
    idle: Mutex<Vec<Workspace>>,
}

/// `None` if the program shows no maze at all, as one does that only defines a class.
pub(super) fn mark<'a>(
    program: &Program,
    fresh: &impl Fn() -> Marking<'a>,
    control: &Control,
) -> Option<Mark> {
    let blank = fresh();
    let limit = match (program, control.timeout) {
        (Program::Source(_), _) => {
            let message = format!(
                "{program} cannot be run as it is; hand in its output, or give its command in a club file"
            );
            return Some(blank.stated(State::NotRun, message));
        }
        (_, None) => {
            return Some(
                blank.stated(State::NotRun, format!("{program} is a program; --run runs it")),
            );
        }
        (_, Some(limit)) => limit,
    };
    let runner =
        Runner { program, folder: blank.member.folder(), limit, control, idle: Mutex::default() };
    runner.mark(fresh).unwrap_or_else(|Trouble(state, message)| Some(blank.stated(state, message)))
}

impl Runner<'_> {
    fn mark<'a>(&self, fresh: &impl Fn() -> Marking<'a>) -> Result<Option<Mark>, Trouble> {
        let start = Instant::now();
        // A demo may paint several kinds of maze, and each is a batch of its own.
        let mut batches = vec![fresh()];
        let first = self.run()?;
        let has_text = shows_a_maze(&first.text[..], batches[0].options());
        let wants_a_picture = batches[0].exercise.sign == Some(Sign::Picture);
        let is_painted = !first.pictures.is_empty() && (wants_a_picture || !has_text);
        let is_prose = |line: &str| line.trim().is_empty() || is_words(line);
        if first.pictures.is_empty() && !has_text && text_of(&first.text).lines().all(is_prose) {
            return Ok(None);
        }
        self.read(&first, is_painted, &mut batches, fresh)?;
        let mut runs = 1;
        // A program that prints one batch for a fixed seed has no more to give.
        let makes_several = batches.iter().any(|own| own.mazes > 1);
        let mut is_spent = false;
        let mut wanted = batches.iter().map(runs_for).max().unwrap_or(1);
        loop {
            while runs < wanted && !is_spent && !batches.iter().any(Marking::is_settled) {
                let round = (wanted - runs).min(ROUND);
                let outputs: Result<Vec<_>, _> =
                    (0..round).into_par_iter().map(|_| self.run()).collect();
                for output in outputs? {
                    if makes_several && output == first {
                        is_spent = true;
                        continue;
                    }
                    self.read(&output, is_painted, &mut batches, fresh)?;
                }
                runs += round;
            }
            let worst = batches.iter().rev().map(Marking::mark).max_by_key(|mark| mark.state);
            let may_grow = !is_spent
                && batches[0].exercise.demands.has_tests()
                && !batches.iter().any(Marking::is_settled)
                && start.elapsed() < PATIENCE * self.limit;
            if !may_grow
                || runs >= MOST_RUNS
                || worst.as_ref().is_none_or(|own| own.state != State::Unsure)
            {
                return Ok(worst);
            }
            wanted = (4 * runs).min(MOST_RUNS);
        }
    }

    fn read<'a>(
        &self,
        output: &Output,
        is_painted: bool,
        batches: &mut Vec<Marking<'a>>,
        fresh: &impl Fn() -> Marking<'a>,
    ) -> Result<(), Trouble> {
        if !is_painted {
            batches[0].read(&format!("the output of {}", self.program), Ok(&output.text[..]));
            return Ok(());
        } else if output.pictures.is_empty() {
            return Err(Trouble(
                State::Unsure,
                format!("{} wrote a picture only in some runs", self.program),
            ));
        }
        let mut kinds = Vec::new();
        for (path, bytes) in &output.pictures {
            let kind = names::key_of_file(path);
            let nth = kinds.iter().position(|own| *own == kind).unwrap_or(kinds.len());
            if nth == kinds.len() {
                kinds.push(kind);
            }
            if nth == batches.len() {
                batches.push(fresh());
            }
            batches[nth].read(&format!("{} of {}", path.display(), self.program), Ok(&bytes[..]));
        }
        Ok(())
    }

    fn run(&self) -> Result<Output, Trouble> {
        let program = self.program;
        if self.control.is_stopped() {
            return Err(Trouble(State::NotRun, format!("{program} was stopped")));
        }
        let spare = self.idle.lock().ok().and_then(|mut idle| idle.pop());
        let workspace =
            spare.map_or_else(|| Workspace::copy_of(self.folder), Ok).map_err(|error| {
                Trouble(
                    State::NotRun,
                    format!("the folder cannot be copied to run {program}: {error}"),
                )
            })?;
        let output = self.run_in(&workspace)?;
        self.control.count_run();
        if let Ok(mut idle) = self.idle.lock() {
            idle.push(workspace);
        }
        Ok(output)
    }

    fn run_in(&self, workspace: &Workspace) -> Result<Output, Trouble> {
        let program = self.program;
        let mut command = program.command(&workspace.copy()).expect("a source is not run");
        command.env("TMPDIR", workspace.scratch());
        let name = command.get_program().to_string_lossy().into_owned();
        let not_started = |error: io::Error| match program {
            Program::Script { .. } if error.kind() == ErrorKind::NotFound => {
                format!("{program} needs {name}, which is not installed")
            }
            _ => format!("{program} cannot be started: {error}"),
        };
        let finished = process::run(command, self.limit, self.control)
            .map_err(|error| Trouble(State::NotRun, not_started(error)))?;
        let (state, cause) = match finished.end {
            End::Exited(status) if status.success() => match workspace.take_pictures() {
                Ok(pictures) => return Ok(Output { text: finished.stdout, pictures }),
                Err(error) => (State::Crash, format!("left no picture that can be read: {error}")),
            },
            End::Exited(status) => (State::Crash, format!("failed ({status})")),
            End::TimedOut => (
                State::Timeout,
                format!("was still running after {} s", Decimal(self.limit.as_secs_f64())),
            ),
            End::PrintedTooMuch => {
                let message = format!("{program} printed over {MAX_PROGRAM_OUTPUT} bytes");
                return Err(Trouble(State::Crash, message));
            }
        };
        let stderr = end_of(&finished.stderr, &workspace.copy());
        Err(Trouble(state, format!("{program} {cause}{stderr}")))
    }
}

/// How many runs like the first make enough mazes.
fn runs_for(first: &Marking<'_>) -> usize {
    if first.exercise.demands.has_tests() {
        AMPLE_CELLS.div_ceil(first.cells.max(1)).min(FIRST_TEST)
    } else {
        PLAIN_MAZES.div_ceil(first.mazes.max(1))
    }
}

/// Each of the last lines after a line feed. The name of the copy is left out, since it changes.
fn end_of(stderr: &[u8], copy: &Path) -> String {
    let text = text_of(stderr).replace(&*copy.join("").to_string_lossy(), "");
    let plain = anstream::adapter::strip_str(&text).to_string();
    let lines: Vec<_> = plain.lines().filter(|line| !line.trim().is_empty()).collect();
    let last = &lines[lines.len().saturating_sub(STDERR_LINES)..];
    last.iter()
        .flat_map(|line| std::iter::once('\n').chain(line.chars().take(STDERR_COLUMNS)))
        .collect()
}
