//! `maze-club`: checks every member's exercises.

mod interrupt;
mod report;
#[cfg(target_os = "linux")]
mod strays;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, ensure};

use self::interrupt::Interrupt;
use self::report::ReportFormat;
use super::{Common, Session, Status, Tool};
use crate::club::{Club, Control, Member, State};
use crate::support::text::{counted, listed, quoted};

const USUAL_TIMEOUT: Duration = Duration::from_secs(10);

/// Check every member's exercises
///
/// Each folder is a member. A file in it is an exercise if its name says so, as binary_tree.txt,
/// Wilsons.png or ellers_demo.rb do. It prints a table of the exercises against the members, and
/// then why each is not ok. The exit code is 0 if all that was handed in is ok, and 1 if not.
///
/// An exercise is ok, fail, unsure (too little to tell), crash, timeout or not-run.
#[derive(clap::Parser)]
#[command(name = "maze-club")]
#[allow(clippy::doc_markdown, reason = "this is help text")]
struct Args {
    /// The members' folders
    #[arg(value_name = "DIR", required_unless_present_any = ["list", "generate"])]
    folders: Vec<PathBuf>,

    /// Run the programs too. This runs other people's code, with all your rights and no sandbox
    #[arg(long)]
    run: bool,

    /// End a program after so many seconds of one run [default: 10]
    #[arg(long, value_name = "S", value_parser = seconds)]
    timeout: Option<Duration>,

    /// A TOML file that picks or adds exercises, and gives members' own files and commands
    #[arg(long, value_name = "FILE")]
    club: Option<PathBuf>,

    /// Print the exercises, with their other names and their claims
    #[arg(long, conflicts_with_all = ["folders", "run"])]
    list: bool,

    /// The report's format [default: text, or what the extension of -o names]
    #[arg(long)]
    format: Option<ReportFormat>,

    #[command(flatten)]
    common: Common,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
    let seconds = seconds.filter(|own| (0.001..=86_400.0).contains(own));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds, from 0.001 to 86400")
}

/// Runs the tool.
pub fn main() -> ExitCode {
    super::main::<Args>()
}

impl Tool for Args {
    const EXAMPLES: &'static [(&'static str, &'static str)] = &[
        ("See the exercises", "maze-club --list"),
        (
            "Check what a member's program has printed",
            "mkdir -p one; maze-gen --braid 1 > one/braid.txt; maze-club one",
        ),
        (
            "Run the program, for a CI job's summary",
            "mkdir -p one; echo maze-gen --braid 1 > one/braid.sh; maze-club --run --format markdown one",
        ),
    ];

    const USUAL: &'static [&'static str] = &["run", "timeout", "club", "list", "format", "output"];

    fn common(&self) -> &Common {
        &self.common
    }

    fn run(&self, session: &mut Session) -> Result<()> {
        let format = session.format(self.format)?.unwrap_or(ReportFormat::Text);
        session.idle("--timeout", self.timeout.is_some() && !self.run, "--run");
        let club = match &self.club {
            Some(path) => session.read_whole(path, Club::read)?,
            None => Club::book(),
        };
        if self.list {
            return report::write_exercises(session, format, club.exercises());
        }
        session.is_check = true;
        session.is_report = true;
        let members = self.members(session, &club);
        let total: usize = members.iter().map(Member::handed_in).sum();
        ensure!(
            total > 0,
            "no file is named like an exercise, so nothing was checked; --list prints the names"
        );

        let mut control = Control::default();
        let watched = control.clone();
        session.progress.follow(move || match watched.runs() {
            0 => format!("{} of {total} marked", watched.marks()),
            runs => format!("{} of {total} marked, {}", watched.marks(), counted(runs, "run")),
        });
        let marks = if self.run {
            control.timeout = Some(self.timeout.unwrap_or(USUAL_TIMEOUT));
            let interrupt = Interrupt::watch(&control)?;
            let marks = club.mark(&members, &control);
            session.progress.hide(true);
            interrupt.finish()?;
            marks
        } else {
            club.mark(&members, &control)
        };
        if marks.iter().any(|mark| mark.state != State::Ok) {
            session.raise(Status::No);
        }
        report::write_marks(session, format, club.exercises(), &members, &marks)
    }
}

impl Args {
    fn members(&self, session: &mut Session, club: &Club) -> Vec<Member> {
        let mut folders: Vec<&Path> = Vec::new();
        for path in &self.folders {
            if path.is_file() {
                let cause = "this is a file, and a member is a folder; a pattern such as members/*/ takes only folders";
                session.report(Status::Failed, format_args!("{}: {cause}", path.display()));
            } else if !folders.contains(&path.as_path()) {
                folders.push(path);
            }
        }
        let mut members = Vec::new();
        for (folder, name) in folders.iter().zip(names_of(&folders)) {
            match club.member(&name, folder) {
                Ok(member) => {
                    remark_on_files(session, folder, &member);
                    members.push(member);
                }
                Err(error) => {
                    session.report(Status::Failed, format_args!("{}: {error}", folder.display()));
                }
            }
        }
        let is_absent = |&name: &&str| members.iter().all(|own| own.name() != name);
        // A name that is mistyped would leave its member's own files and commands unchecked.
        let unnamed =
            members.iter().find(|own| club.named_members().all(|name| name != own.name()));
        for name in club.named_members().filter(is_absent) {
            let cause = format!("no folder was given for the member {}", quoted(name));
            match unnamed.map(|own| quoted(own.name())) {
                Some(other) => session.report(
                    Status::Failed,
                    format_args!("--club: {cause}, who may be {other}; mend the name, give that folder too, or give {other} an empty table"),
                ),
                None => session.remark("--club", cause),
            }
        }
        members
    }
}

/// Each folder's own name, or its whole path where another has that name too.
fn names_of(folders: &[&Path]) -> Vec<String> {
    let own = |folder: &Path| {
        let whole =
            if folder.file_name().is_some() { Ok(folder.into()) } else { folder.canonicalize() };
        Some(whole.ok()?.file_name()?.to_string_lossy().into_owned())
    };
    let names: Vec<_> = folders.iter().map(|folder| own(folder)).collect();
    let is_unique = |name: &String| names.iter().flatten().filter(|&own| own == name).count() == 1;
    let pairs = names.iter().zip(folders);
    pairs
        .map(|(name, folder)| {
            name.clone().filter(is_unique).unwrap_or(folder.display().to_string())
        })
        .collect()
}

fn remark_on_files(session: &mut Session, folder: &Path, member: &Member) {
    let files = member.unmatched();
    if !files.is_empty() {
        let verb = if files.len() == 1 { "matches" } else { "match" };
        let names = listed(files.iter().map(|path| path.display()), ", ", 3);
        let message = format!("{} {verb} no exercise: {names}", counted(files.len(), "file"));
        session.remark(folder.display(), message);
    }
}
