//! What the tools share: arguments, inputs, outputs, exit codes, and the layout of each report.
//!
//! This is public only so that the binaries can reach it. It is not part of the API.
#![allow(missing_docs, clippy::missing_errors_doc)]

mod advice;
mod args;
pub mod check;
pub mod club;
mod common;
mod completions;
pub mod convert;
pub mod diff;
pub mod draw;
mod entry;
mod extension;
mod findings;
pub mod floor;
pub mod game;
pub mod generate;
mod help;
mod input;
mod manual;
mod open;
mod output;
mod place;
pub mod platforms;
mod programs;
mod progress;
mod reading_flag;
mod replacement;
mod session;
pub mod solve;
pub mod stats;
mod tables;
pub mod walls;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::parser::ValueSource;

pub use manual::{MANUAL_DATE, tidy_roff};
pub use programs::{run_named, start};

use crate::input::located::name_of;
use args::{Dimensions, EndArgs, InputArgs, ReadArgs, StepCount, one_of};
use common::Common;
use entry::{Entry, Origin};
use extension::PipeFormat;
use input::Consumer;
use place::Place;
use replacement::IsKept;
use session::{Session, Status};

#[derive(Debug, thiserror::Error)]
#[error("a picture holds one map, and the input has more")]
struct OnePicture;

/// One of the filters.
trait Tool: clap::Parser {
    /// What each example does, and its command.
    const EXAMPLES: &'static [(&'static str, &'static str)];

    /// The options that `-h` shows. They must fit one screen.
    const USUAL: &'static [&'static str];

    /// Whether `-o` may write over an input.
    const IS_KEPT: IsKept = crate::format::is_kept_by;

    fn common(&self) -> &Common;

    /// The command line, for a tool that must rearrange it before it is parsed.
    fn arguments() -> Vec<OsString> {
        programs::arguments()
    }

    fn run(&self, session: &mut Session) -> anyhow::Result<()>;
}

/// Parses the arguments, runs the tool and turns the outcome into an exit code.
fn main<T: Tool>() -> ExitCode {
    exit_with_2_if_memory_runs_out();
    let whole = || help::with_help_flags(T::command());
    let arguments = T::arguments();
    let mut command =
        help::fitted(whole(), &arguments, T::USUAL, T::EXAMPLES).args_override_self(true);
    let matches = command
        .try_get_matches_from_mut(arguments)
        .unwrap_or_else(|error| help::with_tip(error).exit());
    let tool = T::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let mut session = Session::new(command.get_name(), tool.common());
    let result = match tool.common().generate {
        Some(document) => {
            for flag in command
                .get_arguments()
                .filter(|own| !["generate", "output"].contains(&own.get_id().as_str()))
            {
                let is_given =
                    matches.value_source(flag.get_id().as_str()) == Some(ValueSource::CommandLine);
                let name = flag.get_long().map_or(flag.to_string(), |name| format!("--{name}"));
                session.idle(&name, is_given, "a run without --generate");
            }
            manual::write(&mut session.out, document, whole(), T::EXAMPLES).map_err(Into::into)
        }
        None => tool.run(&mut session),
    };
    session.finish(result, T::IS_KEPT)
}

/// The grids are allocated with a check. When any lesser allocation fails, Rust says so and
/// aborts; this makes that the exit code of a job that could not be done.
fn exit_with_2_if_memory_runs_out() {
    let always = std::sync::Arc::new(true.into());
    _ = signal_hook::flag::register_conditional_shutdown(
        signal_hook::consts::SIGABRT,
        Status::Failed as i32,
        always,
    );
}
